"""Numbering the games, the pole game and the Starting Line."""

import pytest

from tests.envs.games.game_game.positions import (
    LINE,
    about_to_pick,
    about_to_roll,
    game_game,
    gimp,
    places,
    waiting_for,
)
from tests.support import odds, on_offer, play

GAMES = ["Pictionary", "Cash Cab", "Apples Against Humanity", "Yahtzee", "Boggle"]
GAMES += ["Uno", "Trivial Pursuit", "Monopoly", "Hedbanz", "Pictureka"]
UNNUMBERED = {"fields": {"numbers": [None] * 10}, "numbering": "first_to_land"}


def test_fixed_numbering_follows_the_rulebook():
    assert game_game().new_state().to_dict()["numbers"] == GAMES


def test_random_numbering_gives_each_number_one_of_the_games_left():
    state = play(game_game(numbering="random").new_state(), "number Pictureka")
    assert odds(state) == pytest.approx({f"number {name}": 1 / 9 for name in GAMES[:9]})
    play(state, *(f"number {name}" for name in GAMES[8::-1]))
    assert (state.phase, state.to_dict()["numbers"]) == ("pole", GAMES[::-1])


@pytest.mark.parametrize("players", [4, 6, 8])
def test_drafting_goes_up_the_seats_from_seat_0(players):
    state = game_game(players=players, numbering="drafted").new_state()
    for number, name in enumerate(GAMES[::-1]):
        assert (state.actor, len(state.legal_moves())) == (number % players, 10 - number)
        state.apply(f"number {name}")
    assert (state.phase, state.to_dict()["numbers"]) == ("pole", GAMES[::-1])


def test_the_first_to_land_on_a_number_gives_it_a_game_for_good():
    state = play(about_to_roll(3, 12, "line 1", "line 2", **UNNUMBERED), "roll 1")
    assert (state.phase, state.actor) == ("claim", 0)
    assert play(state, "number Uno").to_dict()["game"] == "Uno"
    assert play(state, "winner Player 1", "roll 6").to_dict()["game"] == "Uno"
    assert "number Uno" not in on_offer(play(state, "winner Player 1", "roll 1"))


def test_a_game_with_no_number_yet_can_be_picked_and_stays_without_one():
    state = play(about_to_pick(9, 7, 6, 4, **UNNUMBERED), "pick Uno")
    assert (state.to_dict()["game"], state.to_dict()["numbers"]) == ("Uno", [None] * 10)


def test_the_pole_game_fills_the_line_by_skill():
    state = game_game(skills=[{"pole": weight} for weight in (0.1, 0.2, 0.3, 0.4)]).new_state()
    assert list(odds(state).values()) == pytest.approx([0.1, 0.2, 0.3, 0.4])
    assert list(odds(play(state, "next Player 3")).values()) == pytest.approx([1 / 6, 2 / 6, 3 / 6])


def test_the_loser_of_the_pole_game_is_the_gimp_and_pole_rolls_first():
    state = play(game_game().new_state(), "next Player 2", "next Player 0", "next Player 3")
    assert places(state) == ("line 2", "line 4", "line 1", "line 3")
    assert (gimp(state), waiting_for(state)) == (1, ("roll", 2))


@pytest.mark.parametrize(
    ("turn", "after"), [(0, (4, *LINE[:3])), (1, ("line 1", 4, "line 2", "line 3")), (3, (*LINE[:3], 4))]
)
def test_from_any_place_in_the_line_a_roll_reaches_that_space_and_the_line_closes_up(turn, after):
    assert places(play(about_to_roll(*LINE, turn=turn), "roll 4")) == after


def test_a_false_start_goes_to_the_back_as_gimp_and_the_new_pole_rolls():
    state = play(about_to_roll(*LINE), "roll 1")
    assert (places(state), gimp(state), waiting_for(state)) == (("line 4", *LINE[:3]), 0, ("roll", 1))


def test_after_a_false_start_from_further_back_the_front_of_the_line_rolls():
    state = play(about_to_roll(9, *LINE[:3], turn=2), "roll 1")
    assert (places(state), waiting_for(state)) == ((9, "line 1", "line 3", "line 2"), ("roll", 1))


def test_a_false_start_is_judged_on_the_die_before_any_bumping():
    assert places(play(about_to_roll(9, 1, "line 1", "line 2", turn=2), "roll 1")) == (9, 1, "line 2", "line 1")
    bumped = play(about_to_roll(2, *LINE[:3], turn=1), "roll 2")
    assert (places(bumped), gimp(bumped), waiting_for(bumped)) == ((2, 1, "line 1", "line 2"), 3, ("pick", 3))


def test_the_last_player_in_the_line_cannot_false_start():
    state = play(about_to_roll(9, 7, 6, "line 1", turn=3, gimp=0), "roll 1")
    assert (places(state), gimp(state), waiting_for(state)) == ((9, 7, 6, 1), 0, ("pick", 3))


def test_a_cash_cab_fare_is_no_false_start():
    state = play(about_to_pick(9, *LINE[:3], gimp=0), "pick Cash Cab", "right", "stop")
    assert (places(state), gimp(state), waiting_for(state)) == ((9, "line 1", "line 2", 1), 0, ("pick", 2))


def test_pictionarys_leader_cannot_false_start_but_the_partner_can():
    state = play(about_to_pick(9, *LINE[:3]), "pick Pictionary", "winner Player 1", "roll 1")
    assert places(state) == (9, 1, "line 1", "line 2")
    play(state, "roll 1")
    assert (places(state), gimp(state), waiting_for(state)) == ((9, 1, "line 2", "line 1"), 2, ("roll", 3))


def test_a_track_without_a_false_start_has_none():
    assert places(play(about_to_roll(*LINE, track={"track": "5 5 5"}), "roll 1"))[0] == 1
