import copy
import pickle
import subprocess
import sys

import pytest

import gamenight
from gamenight.envs.render import modes
from gamenight.envs.render.modes import RENDER_MODES, Renderer
from gamenight.envs.render.picture import frame, picture


@pytest.fixture
def state():
    return gamenight.load("cheers").new_state()


def test_each_mode_returns_its_own_kind(state):
    assert Renderer("ansi").render(state) == state.text()
    assert (Renderer("rgb_array").render(state) == frame(state)).all()
    assert Renderer(None).render(state) is None


def test_an_unknown_mode_gets_a_suggestion():
    with pytest.raises(gamenight.GamenightError, match="did you mean 'rgb_array'"):
        Renderer("rgb_aray")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_human_prints_where_there_is_no_display(state, monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)
    renderer = Renderer("human")
    assert renderer.render(state) is None
    renderer.close()
    assert capsys.readouterr().out.strip() == state.text().strip()


class FakeWindow:
    def __init__(self):
        self.is_open, self.shown = True, []
        self.show = lambda image: self.shown.append(image)

    def close(self):
        self.is_open = False


def test_human_keeps_one_window_which_a_copy_does_not_share(state, monkeypatch):
    windows = []
    monkeypatch.setattr(modes, "_open_window", lambda title: windows.append(FakeWindow()) or windows[-1])
    renderer = Renderer("human")
    renderer.render(state)
    renderer.render(state)
    pickle.loads(pickle.dumps(renderer)).render(state)
    renderer.close()
    assert [(window.is_open, len(window.shown)) for window in windows] == [(False, 2), (True, 1)]
    assert windows[0].shown[0] == picture(state)


@pytest.mark.parametrize("mode", [*RENDER_MODES, None])
def test_a_copy_keeps_the_mode(mode):
    assert copy.deepcopy(Renderer(mode)).mode == mode


def test_text_does_not_import_pillow():
    script = (
        "import sys, gamenight; from gamenight.envs.render.modes import Renderer;"
        "Renderer('ansi').render(gamenight.load('cheers').new_state()); sys.exit('PIL' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
