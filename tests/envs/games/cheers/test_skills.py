from collections import Counter

import numpy as np
import pytest

import gamenight
from tests.envs.games.cheers.positions import about_to_spin, cheers
from tests.support import odds, on_offer, play

SKILLS = ["trivia", "normism", "cliffism", "dare", "expert_trivia"]


def trivia_odds(state):
    """Each of two seats' chances at red trivia, from a state in which nobody has moved."""
    first = play(state.copy(), "first Carla", "spin 1", "go f6")
    second = play(state.copy(), "first Cliff", "spin 1", "go k6")
    return [odds(first).get("right", 0), odds(second).get("right", 0)]


def drawn(carla, cliff, **options):
    levels = [f"{skill} {level}" for level in (carla, cliff) for skill in SKILLS]
    return play(cheers(skills="random", **options).new_state(), *levels)


def test_one_table_serves_every_seat():
    assert trivia_odds(cheers(skills={"Trivia": "70%"}).new_state()) == [0.7, 0.7]


def test_each_seat_may_have_its_own_table_with_defaults_for_the_rest():
    assert trivia_odds(cheers(skills=[{"trivia": 0.9}, {"dare": 0.1}]).new_state()) == [0.9, 0.55]


@pytest.mark.parametrize(("skill", "outcome"), [(0, "wrong"), (1, "right")])
def test_a_skill_of_0_or_1_leaves_one_outcome(skill, outcome):
    assert odds(play(about_to_spin("e6", "j6", skills={"trivia": skill}), "spin 1", "go f6")) == {outcome: 1}


def test_random_skills_are_drawn_one_at_a_time_from_five_levels():
    levels = ["lowest", "low", "middle", "high", "highest"]
    assert odds(cheers(skills="random").new_state()) == {f"trivia {level}": 0.2 for level in levels}
    assert trivia_odds(drawn("lowest", "high")) == [0.35, 0.65]


def test_open_skills_are_seen_by_everyone():
    assert not np.array_equal(drawn("low", "low").observation(0), drawn("low", "high").observation(0))
    assert drawn("low", "high").to_dict(0)["skills"]["seats"][1]["levels"]["trivia"] == "high"


def test_hidden_skills_are_seen_only_by_their_owner():
    one, other = drawn("low", "low", hidden_skills=True), drawn("low", "high", hidden_skills=True)
    assert np.array_equal(one.observation(0), other.observation(0)) and one.to_dict(0) == other.to_dict(0)
    assert not np.array_equal(one.observation(1), other.observation(1))
    assert not any("levels" in seat for seat in one.to_dict(gamenight.SPECTATOR)["skills"]["seats"])


def test_a_hidden_table_of_skills_does_not_show_either():
    weak, strong = (
        play(about_to_spin("e6", "j6", skills=[{"trivia": skill}, {}], hidden_skills=True), "spin 1")
        for skill in (0.1, 0.9)
    )
    assert np.array_equal(weak.observation(1), strong.observation(1))
    assert not np.array_equal(weak.observation(0), strong.observation(0))


def test_the_draw_of_a_hidden_skill_is_named_only_to_its_owner():
    state = cheers(skills="random", hidden_skills=True).new_state()
    outcome = state.move_number("trivia high")
    assert [state.move_name(outcome, seat) for seat in (0, 1)] == ["trivia high", "trivia drawn"]
    assert len(set(on_offer(state))) == 5


def test_hits_and_misses_are_public_when_skills_are_hidden():
    state = about_to_spin("d6", "j6", hidden_skills=True)
    play(state, "spin 1", "go c6", "right", "spin 1", "go c7", "dare Cliff", "task bow", "attempt", "failed")
    play(state, "spin 1", "go b6", "right", "spin 1", "go a6", "wrong")
    seats = state.to_dict(gamenight.SPECTATOR)["skills"]["seats"]
    assert [seat["tallies"] for seat in seats] == [{"trivia": [0, 2], "normism": [1, 0]}, {"dare": [1, 0]}]


def test_a_redraw_favours_the_levels_that_explain_the_tallies():
    state = play(drawn("middle", "middle", hidden_skills=True), "first Carla")
    for _ in range(20):
        play(state, "spin 1", "go f6", "right", "spin 1", "go e6", "right")
    redraws = [state.redrawn(1, seed).to_dict()["skills"]["seats"][0]["levels"] for seed in range(200)]
    assert Counter(levels["trivia"] for levels in redraws)["highest"] > 190
    assert len({levels["dare"] for levels in redraws}) == 5
