import pytest

import gamenight
from tests.envs.games.cheers.positions import board, cheers, player

ROOMY = ("12bg", "..pr")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "players: .* 2, not 1"),
        ({"players": 9}, "players: .* 8, not 9"),
        ({"players": 2.5}, "players: .*integer"),
        ({"players": True}, "players: True is not a whole number"),
        ({"max_moves": 0}, "max_moves: "),
        ({"solid": True}, "unknown option 'solid'; did you mean 'solids'"),
        ({"solids": "perhaps"}, "solids: .*boolean"),
        ({"skills": {"trivia": 1.2}}, "skills.trivia: 1.2 is outside 0 to 1"),
        ({"skills": {"dare": -0.1}}, "skills.dare: -0.1 is outside 0 to 1"),
        ({"skills": {"dare": float("nan")}}, "skills.dare: nan is outside 0 to 1"),
        ({"skills": [{}, {"normism": "high"}]}, "skills.1.normism: 'high' is not a number"),
        ({"skills": {"triva": 0.5}}, "did you mean 'trivia'"),
        ({"skills": {"trivia": [0.5, 0.5]}}, "one number or 6"),
        ({"skills": [{}]}, "1 tables for 2 players"),
        ({"skills": "randm"}, '"random"'),
        ({"characters": ["Carla", "Fraser"]}, "did you mean 'Frasier'"),
        ({"characters": ["Sam", "sam"]}, "same character"),
        ({"characters": ["Sam", "Norm"], "players": 3}, "2 named for 3 players"),
        ({"spinner": [1, 7]}, "spinner.1.number: .* 6, not 7"),
        ({"spinner": []}, "spinner: .*at least 1"),
        ({"spinner": [1] * 37}, "spinner: .*limit of 36"),
        ({"board": "nowhere.toml"}, "board: cannot read nowhere.toml"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(gamenight.GamenightError, match=cause):
        gamenight.load("cheers", **options)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (board("12bg", ".pr", "...."), "ragged: row 2 has 3 squares, and others have 4"),
        (board("12bg", ".?pr"), r"unknown symbol '\?' at b2"),
        (board("12bgp#r"), "from a1, Carla cannot reach a red nickel"),
        (board("12bgp"), "cannot reach a red nickel"),
        (board("12bgpwr"), "from b1, Cliff cannot reach a red nickel"),
        (board("12bgpr", walls=["e1 f1"]), "cannot reach a red nickel"),
        (board("12bgprx#E."), "from i1, Carla cannot reach a blue nickel"),
        (board("1.bgpr"), "no start square for Cliff"),
        (board("121bgpr"), "a1 and c1 both have start 'Carla'"),
        (board("12bgprx"), "unknown label in the go_to at g1"),
        (board("12bgprxE", E={"label": "Exit", "room": "men"}), "g1 leads into a bathroom"),
        (board(*ROOMY, **{"1": {"start": "Carla", "room": "men"}}), "Carla starts in the wrong bathroom"),
        (board(*ROOMY, r={"nickel": "red"}), "both a nickel and a question"),
        (board(*ROOMY, r={"nickel": "rde", "question": "N"}), "did you mean 'red'"),
        (board(*ROOMY, r={"nickel": "red", "question": "N", "dare": True}), "only one of"),
        (board(*ROOMY, xx={}), "must be one character"),
        (board(*ROOMY, walls=["a1 z9"]), "must name two spaces"),
        (board(*ROOMY, walls=["a1 b2"]), "share no side"),
        (board(""), "the map is empty"),
        (board("12bgpr" + "#" * 251), "limit of 256 squares"),
        (board("12bgpr" + "." * 21, *["." * 27] * 18), "limit of 512 spaces"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(plan, cause):
    with pytest.raises(gamenight.GamenightError, match=cause):
        gamenight.load("cheers", board=plan)


def test_a_nickel_that_the_spinner_always_overshoots_is_out_of_reach():
    with pytest.raises(gamenight.GamenightError, match="cannot reach a green nickel"):
        gamenight.load("cheers", board=board("12bgpr"), spinner=[2])


def test_solids_needs_every_colour_in_each_letter():
    with pytest.raises(gamenight.GamenightError, match="with the letter C, which solids needs"):
        gamenight.load("cheers", board=board("12bgprR", R={"nickel": "red", "question": "C"}), solids=True)


def test_a_board_of_512_spaces_loads_and_its_columns_go_past_z():
    game = gamenight.load("cheers", board=board("." * 26 + "bgpr21", *["." * 32] * 15), spinner=[1, 2])
    assert game.new_state().to_dict()["players"][0]["space"] == "af1"


def position(*players, **changes):
    held = [player(text) for text in players or ("e6", "j6")]
    return {"actor": 0, "phase": "move", "spin": 3, "players": held} | changes


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (position("c1", "j6"), "players.0.space: unknown name 'c1'"),
        (position("e6", "e1"), "bathroom"),
        (position("e4", "j6"), "directional space"),
        (position("e6 red red", "j6"), "players.0.nickels: 'red' is listed twice"),
        (position("e6 gren", "j6"), "did you mean 'green'"),
        (position("e6 blue green purple red", "j6"), "holds all four"),
        (position("e6"), "players: expected 2 entries, not 1"),
        (position(spin=7), "spin: 7 is outside 1 to 6"),
        (position(colour="red"), "no wedge"),
        (position(actor=2), "actor: 2 is outside 0 to 1"),
        (position(actor="chance", turn=0), "the actor is a seat"),
        (position(turn=1), "whose turn it is"),
        (position(phase="moving"), "did you mean 'move'"),
        (position(spinn=3), "unknown key 'spinn'; did you mean 'spin'"),
        (position(version=2), "reads version 1, not 2"),
        (position(moves=10**6), "cut off"),
        (position(winner=0), "a game with a winner"),
        (position(actor="over", turn=0), "has a winner"),
        (position(phase="choose"), "nothing to choose"),
        (position(phase="nickel", actor="chance", turn=0), "offers that player no nickel"),
        (position(phase="dare", rival=1), "from a dare space"),
        (position("c7", "j6", phase="dare", rival=0), "themselves"),
        (position("c7", "j6", phase="dare"), "rival: this is required"),
        (position(phase="steal", rival=1, question="Normism"), "same space who holds a nickel"),
        (position("f6", "j6", phase="first", actor="chance"), "before the first spin"),
        ([], "a JSON object"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(written, cause):
    with pytest.raises(gamenight.ImpossibleState, match=cause):
        cheers().state_from_dict(written)


def test_a_short_hand_written_state_loads():
    state = cheers().state_from_dict(position("E6 Red", "j6", actor=1))
    assert (state.actor, state.to_dict()["turn"], state.to_dict()["colour"]) == (1, 1, "yellow")


def test_a_state_is_at_most_a_kilobyte():
    assert cheers(players=8, skills="random", hidden_skills=True).new_state().data.nbytes <= 1000
