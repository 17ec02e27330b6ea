"""Each kind of choice has its reason: change the reason, and the choice changes."""

import pytest

from tests.envs.games.cheers.positions import about_to_spin, board
from tests.support import heuristic_move, play


def choice(state, *events):
    return state.move_name(heuristic_move(play(state, *events)))


def test_it_lands_on_a_nickel_that_it_lacks_and_not_on_one_that_it_holds():
    assert choice(about_to_spin("c6", "j6"), "spin 2") == "go a6"
    assert choice(about_to_spin("c6 red", "j6"), "spin 2") != "go a6"


def test_it_walks_towards_the_nickel_that_it_lacks():
    plan = board("bg.....12.....pr")
    assert choice(about_to_spin("h1 green purple red", "i1", board=plan), "spin 2") == "go f1"
    assert choice(about_to_spin("h1 blue green purple", "i1", board=plan), "spin 2") == "go j1"


def test_it_takes_a_directional_space_only_as_a_short_cut():
    plan = board("b.1x2gp" + "." * 20 + "E.r")
    assert choice(about_to_spin("c1 blue green purple", "e1", board=plan), "spin 1") == "go d1"
    assert choice(about_to_spin("c1 green purple red", "e1", board=plan), "spin 1") == "go b1"


def test_it_goes_for_the_question_that_it_is_better_at():
    plan = board("R1r2", "#bgp", R={"nickel": "red", "question": "C"})
    for skills, expected in [
        ({"normism": 0.9, "cliffism": 0.1}, "go c1"),
        ({"normism": 0.1, "cliffism": 0.9}, "go a1"),
    ]:
        assert choice(about_to_spin("b1 blue green purple", "d1", board=plan, skills=skills), "spin 1") == expected


def test_it_keeps_its_nickels_out_of_a_rivals_reach():
    plan = board("#" * 9 + "bgpr" + "#" * 9, *["." * 22] * 2, "1" + "." * 20 + "2")
    options = {"board": plan, "spinner": [1, 2], "skills": [{}, {"normism": 0.95, "cliffism": 0.95}]}
    alone = choice(about_to_spin("f3 green purple red", "v4 blue purple red", **options), "spin 1")
    hunted = choice(about_to_spin("f3 green purple red", "i3 blue purple red", **options), "spin 1")
    assert alone.startswith("go g") and not hunted.startswith("go g")


def test_it_dares_a_clumsy_target_and_answers_trivia_against_a_deft_one():
    assert choice(about_to_spin("c6", "j6", skills={"dare": 0.05}), "spin 1", "go c7") == "dare Cliff"
    assert choice(about_to_spin("c6", "j6", skills={"dare": 0.9}), "spin 1", "go c7") == "answer"


@pytest.mark.parametrize(("dares", "target"), [((0.05, 0.3), "Cliff"), ((0.3, 0.05), "Norm")])
def test_it_dares_whoever_is_likeliest_to_fail(dares, target):
    state = about_to_spin("c6", "j6", "d8", skills=[{}, *({"dare": dare} for dare in dares)])
    assert choice(state, "spin 1", "go c7") == f"dare {target}"


def test_it_prefers_to_dare_someone_who_cannot_gain_a_chip():
    assert choice(about_to_spin("c6", "j6", "d8 chip"), "spin 1", "go c7") == "dare Norm"
    assert choice(about_to_spin("c6", "j6 chip", "d8"), "spin 1", "go c7") == "dare Cliff"


@pytest.mark.parametrize("dare", ["whistle", "bow"])
def test_it_sets_the_dare_that_the_target_is_worst_at(dare):
    state = about_to_spin("c6", "j6", skills=[{"dare": {"joke": 0}}, {"dare": {dare: 0.1}}])
    assert choice(state, "spin 1", "go c7", "dare Cliff") == f"task {dare}"


def test_it_attempts_every_dare_because_failing_costs_no_more_than_refusing():
    assert choice(about_to_spin("c6", "j6"), "spin 1", "go c7", "dare Cliff", "task juggle") == "attempt"


def test_it_challenges_when_it_is_likely_to_win_and_not_when_it_would_be_sent_far_home():
    for skill, expected in [(0.9, "challenge Cliff"), (0.05, "answer")]:
        state = about_to_spin("o9 blue red", "o8 purple", skills=[{"normism": skill, "cliffism": 0.9}, {}])
        assert choice(state, "spin 1", "go o8") == expected


def test_it_goes_out_of_its_way_to_rob_a_player_about_to_win():
    assert choice(about_to_spin("g6", "e6 blue green purple"), "spin 2") == "go e6"
    assert choice(about_to_spin("g6", "e6"), "spin 2") != "go e6"


@pytest.mark.parametrize(("normism", "question"), [(0.2, "Normism"), (0.9, "Cliffism")])
def test_it_asks_the_question_that_the_challenger_is_worse_at(normism, question):
    state = about_to_spin("i6", "j6 red", skills=[{"normism": normism}, {}])
    assert choice(state, "spin 1", "go j6", "challenge Cliff") == f"ask {question}"


def test_with_hidden_skills_it_judges_by_the_tallies():
    state = about_to_spin("i6", "j6 red", skills=[{"normism": 0.9, "cliffism": 0.1}, {}], hidden_skills=True)
    position = play(state, "spin 1", "go j6", "challenge Cliff").to_dict()
    assert choice(state) == "ask Normism"
    position["skills"]["seats"][0]["tallies"] = {"cliffism": [20, 1]}
    assert choice(state.game.state_from_dict(position)) == "ask Cliffism"


@pytest.mark.parametrize(("held", "wanted"), [("blue green purple", "red"), ("green purple red", "blue")])
def test_it_steals_the_colour_that_it_lacks(held, wanted):
    state = about_to_spin(f"i6 {held}", "j6 blue green red")
    assert choice(state, "spin 1", "go j6", "challenge Cliff", "ask Normism", "right") == f"take {wanted}"
