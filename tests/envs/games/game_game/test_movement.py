"""Dice, occupied spaces, the Halftime Show, the speed-up and the Trip."""

import pytest

from tests.envs.games.game_game.positions import about_to_pick, about_to_roll, gimp, places, point_for_last, waiting_for
from tests.support import odds, on_offer, play

SIX = pytest.approx({f"roll {number}": 1 / 6 for number in range(1, 7)})
THREE = pytest.approx({f"roll {number}": 1 / 3 for number in range(1, 4)})
_TOTALS = [six + three for six in range(1, 7) for three in range(1, 4)]
BOTH = pytest.approx({f"roll {total}": _TOTALS.count(total) / 18 for total in _TOTALS})


def test_the_gimp_rolls_three_sides_and_the_others_six():
    assert odds(about_to_roll(9, 7, 6, 4, gimp=0)) == THREE
    assert odds(about_to_roll(9, 7, 6, 4, gimp=1)) == SIX


def test_a_gimp_in_last_place_rolls_as_if_not_gimp():
    assert odds(about_to_roll(9, 7, 6, 4, turn=3, gimp=3)) == SIX


def test_the_leading_half_falls_back_from_an_occupied_space_and_that_space_acts():
    state = play(about_to_roll(7, 10, 3, 2), "roll 3")
    assert (places(state), state.to_dict()["game"]) == ((9, 10, 3, 2), "Uno")


def test_the_leading_half_may_not_move_at_all_and_then_last_place_picks():
    state = play(about_to_roll(9, 10, 11, 4, 3, 2), "roll 2")
    assert (places(state)[0], waiting_for(state)) == (9, ("pick", 5))


def test_a_leading_player_in_the_line_may_have_to_stay_there():
    state = play(about_to_roll("line 1", 1, 2, "line 2", "line 3", "line 4"), "roll 2")
    assert (places(state)[0], waiting_for(state)) == ("line 1", ("pick", 5))


def test_the_trailing_half_goes_on_past_occupied_spaces_by_rank_before_the_roll():
    state = play(about_to_roll(4, 6, 9, 10), "roll 5")
    assert (places(state), state.to_dict()["game"]) == ((11, 6, 9, 10), "Monopoly")


def test_the_trailing_half_goes_into_the_circle_if_no_space_is_free():
    assert places(play(about_to_roll(40, 43, 44, 9), "roll 3"))[0] == "circle 1"


def test_circle_occupants_count_towards_the_leading_half():
    assert places(play(about_to_roll(7, 10, "circle 1", 2), "roll 3"))[0] == 11


def test_halftime_is_against_any_opponent_outside_the_circle():
    state = play(about_to_roll(20, "circle 1", 30, "line 1"), "roll 2")
    assert (state.actor, on_offer(state)) == (0, ["challenge Player 2", "challenge Player 3"])


def test_the_halftime_show_goes_by_skill():
    state = about_to_roll(20, 9, 7, 4, skills=[{"halftime": 0.9}, {"halftime": 0.3}, {}, {}])
    expected = {"winner Player 0": 0.75, "winner Player 1": 0.25}
    assert odds(play(state, "roll 3", "challenge Player 1")) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("others", "winner", "after"),
    [
        ((30, 21, 4), 0, (22, 20, 21, 4)),
        ((9, 7, 4), 1, (8, 9, 7, 4)),
        ((40, 39, 4), 1, (38, 40, 39, 4)),
        (("line 1", 7, "line 2"), 0, (22, 21, 7, "line 1")),
        ((2, 1, "line 1"), 1, ("line 1", 2, 1, "line 2")),
        (("line 2", "line 1", "line 3"), 1, ("line 3", "line 2", "line 1", "line 4")),
        ((21, 7, 4), 0, (22, 21, 7, 4)),
    ],
    ids=["past a pawn", "back", "forward", "out of the line", "front of the line", "in the line", "own space"],
)
def test_the_halftime_loser_is_gimp_behind_the_winner_who_picks(others, winner, after):
    state = play(about_to_roll(20, *others), "roll 2", "challenge Player 1", f"winner Player {winner}")
    assert (places(state), gimp(state), waiting_for(state)) == (after, 1 - winner, ("pick", winner))


def test_halftime_comes_once_for_each_player_who_lands_there():
    state = play(about_to_roll(20, 9, 7, 4), "roll 2", "challenge Player 1", "winner Player 0", "pick Uno")
    assert waiting_for(play(state.copy(), "winner Player 0", "roll 1")) == ("pick", 3)
    assert waiting_for(play(state, "winner Player 1", "roll 2")) == ("challenge", 1)


def test_halftime_with_no_opponent_outside_the_circle_is_blank():
    assert waiting_for(play(about_to_roll(20, "circle 1", "circle 2", "circle 3"), "roll 2")) == ("pick", 0)


@pytest.mark.parametrize(("space", "speed_up", "dice"), [(24, "never", SIX), (23, "always", SIX), (24, "always", BOTH)])
def test_the_speed_up_applies_to_a_player_past_the_last_halftime_space(space, speed_up, dice):
    assert odds(about_to_roll(space, 40, 7, 4, speed_up=speed_up)) == dice


def test_under_the_speed_up_the_gimp_rolls_six_sides_unless_last():
    assert odds(about_to_roll(30, 9, 7, 4, gimp=0, speed_up="always")) == SIX
    assert odds(about_to_roll(30, 31, 32, 33, gimp=0, speed_up="always")) == BOTH


@pytest.mark.parametrize(("ayes", "pace"), [(0, "normal"), (2, "normal"), (3, "fast")])
def test_the_vote_is_public_in_seat_order_and_needs_a_strict_majority(ayes, pace):
    state = play(about_to_roll(9, 7, 20, 4, turn=2, speed_up="vote"), "roll 4")
    for seat in range(4):
        assert (state.phase, state.actor, state.to_dict(3)["votes"]) == ("vote", seat, min(seat, ayes))
        state.apply("vote yes" if seat < ayes else "vote no")
    assert state.to_dict()["pace"] == pace


def test_the_vote_is_held_once_on_reaching_halftime_and_before_the_space_acts():
    assert play(about_to_roll(20, 9, 7, 4, speed_up="vote"), "roll 1").phase == "winner"
    state = play(about_to_roll(20, 9, 7, 4, speed_up="vote"), "roll 2", *["vote no"] * 4)
    assert waiting_for(state) == ("challenge", 0)
    assert play(state, "challenge Player 1", "winner Player 0").phase == "pick"


def test_after_a_card_reaches_halftime_the_vote_comes_before_last_place_picks():
    state = play(about_to_roll(15, 9, 20, 4, speed_up="vote"), "roll 1", "steady", "leave gimp", "card 10")
    assert play(state, "target Player 2").phase == "vote"
    assert waiting_for(play(state, *["vote yes"] * 4)) == ("pick", 3)


def test_the_vote_waits_for_a_showdown():
    state = play(about_to_roll(1, "line 1", "line 2", "line 3", speed_up="vote", track={"track": "F H 0"}), "roll 6")
    assert point_for_last(state, 2).phase == "vote"
    assert waiting_for(play(state, *["vote no"] * 4)) == ("pick", 3)


def test_the_vote_waits_for_pictionarys_partner():
    state = play(about_to_pick(21, 9, 7, 4, speed_up="vote"), "pick Pictionary", "winner Player 0", "roll 3")
    assert state.phase == "partner roll"
    assert waiting_for(play(state, "roll 1", *["vote no"] * 4)) == ("truth card", 3)


@pytest.mark.parametrize(("other", "back", "after"), [(9, 1, 43), (9, 3, 41), (42, 2, 41)])
def test_a_trip_falls_back_by_the_three_sided_die_and_sets_off_no_space(other, back, after):
    state = play(about_to_roll(43, other, 7, 4), "roll 1")
    assert odds(state) == THREE
    play(state, f"roll {back}")
    assert (places(state)[0], gimp(state), waiting_for(state)) == (after, 3, ("pick", 3))
