import re
import tomllib

import pytest

import gamenight
from tests.envs.games.game_game.positions import LINE, about_to_pick, game_game, position
from tests.support import ROOT, random_states

FIELD = (9, 7, 6, 4)
SHOWDOWN = ("circle 1", 7, 6, 4)


def quakes(**card):
    return {"earthquake_deck": {"cards": [card]}}


def ten(first):
    return {"big_ten": [first, *["Uno"] * 9]}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"players": players}, f"4, 6 or 8 players, not {players}") for players in (0, 2, 5, 10)),
        ({"speedup": "vote"}, "did you mean 'speed_up'"),
        ({"numbering": "draft"}, "did you mean 'drafted'"),
        ({"contests": "roled"}, "did you mean 'rolled'"),
        ({"name_rule": 2}, "name_rule: 2 is outside 0 to 1"),
        ({"skills": {"candor": 0.5}}, "did you mean 'candour'"),
        ({"skills": {"cash_cab": [1, 1]}}, "give one number or 4"),
        ({"track": "nowhere.toml"}, "cannot read"),
        ({"track": {"track": "F 0 Q X"}}, "unknown symbol 'Q' at space 3"),
        ({"track": {"track": "F 10 X"}}, "unknown symbol '10' at space 2"),
        ({"track": {"track": "F012X"}}, "with a gap after each"),
        ({"track": {"track": "0 " * 501}}, "2 to 500 spaces"),
        ({"track": {"track": "0 F 1"}}, "F at space 2"),
        ({"track": {"track": "0 X 1"}}, "X at space 2"),
        ({"track": {"track": 5}}, "write the track as text"),
        ({"track": {"track": "0 1"}, "speed_up": "vote"}, "no Halftime Show"),
        ({"truth_deck": {"cards": []}}, "truth_deck.cards: .*at least 1"),
        ({"truth_deck": {"cards": ["Sung?"] * 64}}, "limit of 63"),
        ({"truth_deck": {"cards": [" "]}}, "cards.0.question"),
        ({"truth_deck": {"cards": [{"question": "Sung?", "daring": 3}]}}, "daring: 3 is outside 0 to 1"),
        (quakes(effect="mvoe", who="drawer", spaces=1), "did you mean 'move'"),
        (quakes(effect="move", who="leeder", spaces=1), "did you mean 'leader'"),
        (quakes(effect="move", who="drawer"), "only a move, has `spaces`"),
        (quakes(effect="move", who="drawer", spaces=1.5), "spaces: .*integer"),
        (quakes(effect="gimp", who="drawer", spaces=1), "only a move, has `spaces`"),
        (quakes(effect="swap", who="drawer"), "has `other`"),
        (quakes(effect="swap", who="gimp", other="gimp"), "must differ"),
        (quakes(effect="gimp", who="everyone"), "single players"),
        ({"big_ten": ["Uno"] * 9}, "list ten games, not 9"),
        ({"big_ten": 10}, "big_ten: .*list"),
        (ten(""), "big_ten.0.name"),
        (ten(7), "big_ten.0"),
        (ten({"name": "Boggle", "teams": True}), "not a game for teams"),
        (ten({"name": "Darts", "contests": "played"}), "'Darts' cannot be played out"),
        (ten({"name": "Cash Cabb", "contests": "played"}), "did you mean 'Cash Cab'"),
        (ten({"name": "Darts", "options": {"legs": 3}}), "Darts has no options"),
        (ten("Halftime"), "share the skill 'halftime'"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(gamenight.GamenightError, match=cause):
        game_game(**options)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (position("roll", (9, 9, 6, 4)), "same place"),
        (position("roll", ("circle 1", "circle 1", 6, 4), turn=2), "same place"),
        (position("roll", (9, 7, "line 1", "line 3")), "has a gap"),
        (position("roll", (45, 7, 6, 4)), "players.0.space: 45 is outside 1 to 44"),
        (position("roll", ("lane 1", 7, 6, 4)), "is not a space's number"),
        (position("roll", (9, 7, 6, None)), "every player has a space"),
        (position("roll", (9, 7, 6)), "expected 4 entries"),
        (position("roll", (9, "circle 5000", 6, 4)), "leaves no room"),
        (position("roll", FIELD, gimp=4), "gimp: 4 is outside"),
        (position("roll", SHOWDOWN), "never the turn of a player in the Circle"),
        (position("roll", FIELD, pace="fast"), "does not fit the option speed_up"),
        (position("roll", FIELD, numbers=["Uno"] * 10), "numbers follow big_ten"),
        (position("roll", FIELD, earthquake_used=list(range(1, 17))), "would have been reshuffled"),
        (position("pole", LINE), "pole game is over"),
        (position("pick", FIELD, turn=3, actor=2), "whose turn it is"),
        (position("vote", FIELD, actor=0), "undecided pace"),
        (position("claim", FIELD, actor=0), "number has no game"),
        (position("trip", FIELD), "only a player on Trip"),
        (position("task", FIELD), "on an Earthquake space"),
        (position("truth card", FIELD), "on a Truth or Consequences space"),
        (position("candour", (12, 7, 6, 4), card=25), "no such card"),
        (position("candour", (12, 7, 6, 4), card=2), "among that player's `truths`"),
        (position("target", (16, 7, 6, 4), actor=0, card=1), "no chosen player"),
        (position("challenge", (22, 7, 6, 4), actor=0), "`halftime` is true"),
        (position("halftime", (22, 7, 6, 4), rival=0), "rival is another player"),
        (position("winner", FIELD, game="Cash Cab"), "'contest' for a game that is played"),
        (position("contest", FIELD, game="Cash Cab"), "the game being played"),
        (position("names", SHOWDOWN, turn=3, game="Uno", victor=0), "not a result of that game"),
        (position("throw", FIELD, actor=0), "between a player in the Circle and last place"),
        (position("throw", SHOWDOWN, actor=1), "only the Circle's player and last place throw"),
        (position("throw", SHOWDOWN, actor=0, points=[2, 0]), "would have ended the match"),
        (position("throw", SHOWDOWN, actor="over", winner=3), "Champion is in the Circle"),
        (position("lots", SHOWDOWN, draws=3), "after 30 draws"),
    ],
)
def test_an_impossible_state_is_refused_with_the_cause(written, cause):
    with pytest.raises(gamenight.ImpossibleState, match=cause):
        game_game().state_from_dict(written)


def test_a_task_is_refused_at_a_table_that_has_none():
    with pytest.raises(gamenight.ImpossibleState, match="earthquake_task off"):
        game_game(earthquake_task=False).state_from_dict(position("task", (16, 7, 6, 4)))


@pytest.mark.parametrize("move", ["pick Chess", "roll 3", "throw rock", -1, 10, 10**6])
def test_an_illegal_move_changes_nothing(move):
    state = about_to_pick(*FIELD)
    before = state.data.tobytes()
    with pytest.raises(gamenight.IllegalMove, match="pick Pictionary"):
        state.apply(move)
    assert state.data.tobytes() == before


@pytest.mark.parametrize(
    "track", ["f, 0, t,\th, x", "F\n0\nT\nH\nX\n", ["F", 0, "T", "H", "X"], "F;0;T;H;X", "F|0|T|H|X"]
)
def test_a_track_is_read_however_it_is_spaced(track):
    assert game_game(track={"Track": track}).options["track"]["track"] == "F 0 T H X"


def test_a_deck_saved_on_windows_is_the_same_deck(tmp_path):
    original = ROOT / "configs/games/decks/game_game_mild.toml"
    (saved := tmp_path / "deck.toml").write_text(original.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert game_game(truth_deck=str(saved)) == game_game(truth_deck=str(original))


def test_the_rulebooks_games_are_known_however_they_are_typed():
    typed = game_game(big_ten="UNO!, cash-cab, apples, yahtzee!, " + ", ".join(["Darts"] * 6)).options["big_ten"]
    assert [entry["name"] for entry in typed[:4]] == ["Uno", "Cash Cab", "Apples Against Humanity", "Yahtzee"]


@pytest.mark.parametrize("file", sorted(ROOT.glob("configs/games/game_game*.toml")), ids=lambda file: file.stem)
def test_each_ready_made_table_plays_to_a_champion(file):
    *_, state = random_states(gamenight.load(file), 0)
    assert state.winner is not None


def test_the_file_of_defaults_holds_the_defaults():
    assert gamenight.load(ROOT / "configs/games/game_game.toml") == gamenight.load("game_game")


def test_the_track_and_decks_on_the_doc_page_load():
    page = (ROOT / "docs/games/game_game.md").read_text(encoding="utf-8")
    track, truths, earthquakes = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[:3])
    options = game_game(track=track, truth_deck=truths, earthquake_deck=earthquakes).options
    assert [card["daring"] for card in options["truth_deck"]["cards"]] == [0.5, 0.2]
