"""The Winner's Circle and Rock/Paper/Scissors."""

import numpy as np
import pytest

from tests.envs.games.game_game.positions import about_to_roll, places, point_for_circle, point_for_last, waiting_for
from tests.support import odds, play

DRAW = ["throw rock", "throw rock"]


def arriving(*others):
    return play(about_to_roll(43, *others), "roll 6")


@pytest.mark.parametrize("roll", [2, 6])
def test_passing_the_last_space_enters_the_circle_and_faces_last_place(roll):
    state = play(about_to_roll(43, 9, 4, 7), f"roll {roll}")
    assert (places(state)[0], state.phase, state.actor) == ("circle 1", "throw", 0)
    assert play(state, "throw rock").actor == 2


def test_a_newcomer_stands_behind_the_lowest_occupant_and_gaps_stay_open():
    assert places(arriving("circle 2", "circle 5", 4)) == ("circle 6", "circle 2", "circle 5", 4)


@pytest.mark.parametrize(("high", "low"), [("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")])
def test_each_throw_beats_one_and_loses_to_one(high, low):
    assert play(arriving(9, 7, 4), f"throw {high}", f"throw {low}").to_dict()["points"] == [1, 0]
    assert play(arriving(9, 7, 4), f"throw {low}", f"throw {high}").to_dict()["points"] == [0, 1]


def test_two_points_out_of_three_make_the_champion():
    state = point_for_last(point_for_circle(arriving(9, 7, 4)))
    assert state.winner is None
    assert point_for_circle(state).payoffs() == pytest.approx([1, -1 / 3, -1 / 3, -1 / 3])


def test_a_beaten_contender_waits_in_the_circle_and_last_place_picks():
    state = point_for_last(arriving(9, 4, 7), 2)
    assert (places(state)[0], waiting_for(state)) == ("circle 1", ("pick", 2))


def test_each_arrival_gives_every_occupant_a_match_from_the_best_place_down():
    state = arriving("circle 3", "circle 1", 4)
    for contender in (2, 1, 0):
        assert (waiting_for(state), state.to_dict()["points"]) == (("throw", contender), [0, 0])
        assert point_for_circle(state.copy(), 2).winner == contender
        point_for_last(state, 2)
    assert waiting_for(state) == ("pick", 3)


def test_with_everyone_in_the_circle_a_last_place_who_beats_them_all_is_champion():
    state = point_for_last(arriving("circle 1", "circle 2", "circle 3"), 5)
    assert state.winner is None
    assert point_for_last(state).winner == 0


def test_a_throw_is_hidden_until_both_are_made():
    start = arriving(9, 7, 4)
    assert start.move_name(start.move_number("throw rock"), seat=3) == "throw"
    rock, paper = play(start.copy(), "throw rock"), play(start, "throw paper")
    assert (rock.to_dict(3), rock.text(3)) == (paper.to_dict(3), paper.text(3))
    assert np.array_equal(rock.observation(3), paper.observation(3))
    assert not np.array_equal(rock.observation(0), paper.observation(0))


def test_earlier_throws_are_public():
    players = play(arriving(9, 7, 4), *DRAW, "throw paper", "throw scissors").to_dict(1)["players"]
    assert [(players[seat]["last_throw"], players[seat]["throws"]) for seat in (0, 3)] == [
        ("paper", [1, 1, 0]),
        ("scissors", [1, 0, 1]),
    ]


def test_draws_are_replayed_and_after_30_in_a_row_lots_settle_the_point():
    state = play(arriving(9, 7, 4), *DRAW * 29)
    assert (state.phase, state.actor, state.to_dict()["points"]) == ("throw", 0, [0, 0])
    assert odds(play(state, *DRAW)) == {"winner Player 0": 0.5, "winner Player 3": 0.5}
    state = state.game.state_from_dict(state.to_dict())
    assert play(state, "winner Player 3", *DRAW).to_dict()["points"] == [0, 1]


def test_a_point_starts_the_count_of_draws_again():
    assert play(point_for_last(play(arriving(9, 7, 4), *DRAW * 29)), *DRAW).phase == "throw"
