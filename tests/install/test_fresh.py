"""The plain install, from a wheel and from a git URL."""

import shlex
import subprocess
import sys

import pytest

from tests.install import uses
from tests.install.environment import succeed

USERS_CODE = """
import gamenight

game: gamenight.Game = gamenight.load("cheers", players=4)
moves: list[int] = game.new_state().legal_moves()
wrong: str = game.new_state().legal_moves()
gamenight.tournament(game, ["random"], games="many")
"""


@pytest.fixture(scope="module", params=["wheel", "git"])
def plain(request, fresh, clone):
    environment = fresh(request.param)
    environment.install(request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{clone.as_uri()}")
    return environment


def test_only_the_one_package_is_installed(plain):
    code = "import importlib.util as u; print(*filter(u.find_spec, 'app envs agents eval training gamenight'.split()))"
    assert plain.run("python", "-c", code).stdout.split() == ["gamenight"]
    assert plain.run("python", "-c", "import gamenight; print(gamenight.__file__)").stdout.startswith(str(plain.venv))


def test_a_shipped_bot_wins_a_tournament(plain):
    uses.play_a_tournament_with_a_shipped_bot(plain)
    assert any(plain.user.glob("home/**/*.nbi"))


def test_a_frame_is_drawn(plain):
    uses.draw_a_frame(plain)


def test_a_users_mypy_knows_the_types(plain):
    (plain.user / "work/mine.py").write_text(USERS_CODE)
    command = [sys.executable, "-m", "mypy", "--strict", "--python-executable", plain.venv / "bin/python", "mine.py"]
    report = subprocess.run(command, cwd=plain.user / "work", capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in report.splitlines() if ": error:" in line] == ["6", "7"], report


@pytest.mark.parametrize(
    ("extra", "command"), [("train", "train any.toml --out run"), ("cluster", "tournament cheers --ray nowhere")]
)
def test_a_command_names_the_extra_that_it_lacks(plain, extra, command):
    assert f"needs the extra `{extra}`" in plain.run("gamenight", *command.split(), status=1).stderr


def test_the_openspiel_bridge_names_the_extra_that_it_lacks(plain):
    code = "import gamenight\ntry: import gamenight.openspiel\nexcept gamenight.GamenightError as error: print(error)"
    assert "needs the extra `openspiel`" in plain.run("python", "-c", code).stdout


def test_the_web_page_works_after_running_the_command_that_the_refusal_gives(plain, clone):
    refusal = plain.run("gamenight", "serve", "--port", 0, status=1).stderr
    assert "needs the extra `serve`" in refusal
    succeed(shlex.split(refusal.partition("Run: ")[2]))
    uses.open_the_page_and_keep_a_table(plain, clone)
    assert any(plain.user.glob("home/**/tables.sqlite"))
