import itertools
import sys

import numpy as np
import pytest

import gamenight
from tests.agents import bots
from tests.envs.adapters.playing import every_game, started
from tests.support import all_cases, random_states

FILE = """
from {neighbour} import PLACE

class Bot:
    def choose(self, state):
        return state.move_name(state.legal_moves()[PLACE])

def make(game, seed):
    return Bot()
"""


@pytest.fixture
def state():
    return started("cheers").game_state


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_factory_gets_the_game_the_seed_and_the_options(state):
    bot = gamenight.bot("tests.agents.bots:First:depth=2:style=bold", state.game, seed=5)
    assert (bot.inner.made_with, bot.inner.options) == ((state.game, 5), {"depth": 2, "style": "bold"})


def test_a_module_is_found_in_the_working_directory(folder, state):
    (folder / "module_place.py").write_text("PLACE = -1")
    (folder / "module_bot.py").write_text(FILE.format(neighbour="module_place"))
    assert gamenight.bot("module_bot:make", state.game).choose(state) == state.legal_moves()[-1]


def test_a_file_can_import_its_neighbours_and_answer_by_name(folder, state):
    (folder / "my bots").mkdir()
    (folder / "my bots/file_place.py").write_text("PLACE = 1")
    (folder / "my bots/random.py").write_text(FILE.format(neighbour="file_place"))
    assert gamenight.bot("my bots/random.py:make", state.game).choose(state) == state.legal_moves()[1]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("heuristc", "did you mean 'heuristic'"),
        ("random:depth=2", "unknown option 'depth'"),
        ("random:deep", "key=value"),
        ("mine.py", "add :factory"),
        ("missing.py:make", "there is no file"),
        ("missing_module:make", "No module named 'missing_module'"),
        ("mine.py:maek", "did you mean 'make'"),
        ("mine.py:make", "NoneType is not a bot"),
        ("mine.py:make:depth=2", "unexpected keyword argument 'depth'"),
        ("unfinished.py:make", "SyntaxError"),
        ("http://:8000", "names no host"),
    ],
)
def test_a_bot_that_cannot_be_made_is_named_with_the_cause(folder, spec, cause):
    (folder / "mine.py").write_text("def make(game, seed): pass")
    (folder / "unfinished.py").write_text("def make(")
    with pytest.raises(gamenight.BotError, match=f"bot '{spec}'.*{cause}"):
        gamenight.bot(spec, "cheers")


@pytest.mark.parametrize("factory", ["Says", "BatchSays"])
@pytest.mark.parametrize("answer", ["-1", "0", "99999", "1.5", "null", "true", "fly"])
def test_an_illegal_answer_is_refused(state, factory, answer):
    assert 0 not in state.legal_moves()
    with pytest.raises(gamenight.IllegalMove):
        gamenight.bot(f"tests.agents.bots:{factory}:answer={answer}", state.game).choose(state)


@every_game
def test_a_bot_plays_the_same_by_state_or_by_batch_and_cannot_alter_the_real_game(name):
    game = gamenight.load(name, max_moves=150)

    def positions(bot):
        envs = gamenight.vector_env(game, 3, bot)
        views = [envs.reset(seed=0)[0]]
        for _ in range(60):
            views.append(envs.step(views[-1]["action_mask"].argmax(axis=1))[0])
        return [view["observation"].tobytes() for view in views]

    expected = positions(bots.First())
    for bot in [bots.FirstOfBatch(), bots.Vandal(), bots.BatchVandal()]:
        assert positions(bot) == expected


def test_choose_leaves_the_callers_state_alone(state):
    before = state.to_dict()
    assert gamenight.bot("tests.agents.bots:Vandal", state.game).choose(state) == state.legal_moves()[0]
    assert state.to_dict() == before


@pytest.mark.parametrize(
    "case",
    [case for case in all_cases() if case.options.get("skills") == "random" and case.options.get("hidden_skills")],
    ids=str,
)
def test_what_a_bot_is_shown_does_not_depend_on_secrets(case):
    one, other = (gamenight.bot("tests.agents.bots:Spy", case.game, seed=0) for _ in range(2))
    differed = 0
    for state in itertools.islice((state for state in random_states(case.game, 0) if state.actor >= 0), 30):
        twin = state.redrawn(state.actor, 99)
        differed += twin.to_dict() != state.to_dict()
        one.choose(state)
        other.choose(twin)
        shown = one.inner.states[-1]
        assert np.array_equal(shown.data, other.inner.states[-1].data)
        assert shown.to_dict(state.actor) == state.to_dict(state.actor)
        assert not shown.history and shown.origin == shown.data.tobytes()
    assert differed


def test_in_a_tournament_a_rivals_hidden_skills_are_redrawn_at_each_move():
    spy, game = bots.Spy(), gamenight.load("cheers", skills="random", hidden_skills=True, max_moves=40)
    gamenight.tournament(game, {"spy": spy, "random": "random"}, games=2)
    seats = [state.to_dict()["skills"]["seats"] for state in spy.states if state.actor == 0]
    own, rivals = ({str(each[seat]["levels"]) for each in seats} for seat in (0, 1))
    assert len(own) == 1 and len(rivals) > 5


def test_reset_starts_each_game_with_the_seat_and_a_seed_of_its_own():
    spy = bots.Spy()
    gamenight.tournament(gamenight.load("cheers", max_moves=4), [spy, "random"], games=10)
    assert sorted(seat for seat, _ in spy.resets) == [0] * 5 + [1] * 5
    assert len({seed for _, seed in spy.resets}) == 10
