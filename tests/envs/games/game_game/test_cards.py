"""Truth or Consequences, Earthquakes, and the forced moves that they bring."""

import pytest

from tests.envs.games.game_game.positions import about_to_roll, drawing_card, game_game, gimp, places, waiting_for
from tests.support import odds, on_offer, play

THREE_TRUTHS = {"cards": ["Sung?", "Danced?", "Lied?"]}


def on_truth(*others, truths=(), used=(), **options):
    fields = {"truth_used": list(used)}
    return play(about_to_roll({"space": 11, "truths": list(truths)}, *others, fields=fields, **options), "roll 1")


def on_earthquake(**options):
    return play(about_to_roll(15, 9, 7, 4, **options), "roll 1")


def move(who, spaces):
    return {"effect": "move", "who": who, "spaces": spaces}


def test_the_default_decks_hold_24_truths_of_rising_daring_and_16_earthquakes():
    options = game_game().options
    daring = [card["daring"] for card in options["truth_deck"]["cards"]]
    assert (len(set(daring)), daring, len(options["earthquake_deck"]["cards"])) == (24, sorted(daring), 16)


@pytest.mark.parametrize(("card", "willing"), [(6, 0.8), (12, 0.64), (24, 0.64**2)])
def test_the_chance_of_bearing_to_answer_is_candour_to_twice_the_daring(card, willing):
    state = play(on_truth(9, 7, 4, skills={"candour": 0.64}), f"card {card}")
    assert odds(state) == pytest.approx({"willing": willing, "unwilling": 1 - willing})


def test_an_answer_costs_nothing_and_last_place_picks():
    state = play(on_truth(9, 7, 4), "card 1", "willing", "answer")
    assert (places(state), gimp(state), waiting_for(state)) == ((12, 9, 7, 4), 3, ("pick", 3))


@pytest.mark.parametrize("events", [["unwilling"], ["willing", "refuse"]])
@pytest.mark.parametrize(
    ("others", "after", "last"),
    [
        ((20, 9, 4), (8, 20, 9, 4), 3),
        ((9, 8, 7), (6, 9, 8, 7), 0),
        ((20, 1, "line 1"), ("line 1", 20, 1, "line 2"), 3),
        ((20, "line 1", "line 2"), ("line 2", 20, "line 1", "line 3"), 3),
        ((20, 19, 18), (12, 20, 19, 18), 0),
    ],
    ids=["one back", "past pawns", "front of the line", "in the line", "already last"],
)
def test_the_consequences_are_gimp_and_a_place_behind_the_next_player(events, others, after, last):
    state = play(on_truth(*others), "card 1", *events)
    assert (places(state), gimp(state), waiting_for(state)) == (after, 0, ("pick", last))


def test_a_truth_is_never_a_used_card_or_one_that_the_player_has_had():
    assert odds(on_truth(9, 7, 4, truths=[1], truth_deck=THREE_TRUTHS)) == {"card 2": 0.5, "card 3": 0.5}
    after = play(on_truth(9, 7, 4, truths=[1], used=[2], truth_deck=THREE_TRUTHS), "card 3").to_dict()
    assert (after["truth_used"], after["players"][0]["truths"]) == ([2, 3], [1, 3])


def test_an_empty_truth_deck_is_reshuffled():
    state = on_truth(9, 7, 4, used=[1, 2], truth_deck=THREE_TRUTHS)
    assert odds(state) == {"card 3": 1}
    assert play(state, "card 3").to_dict()["truth_used"] == []


def test_a_truth_deck_holding_only_cards_that_the_player_has_had_is_reshuffled():
    state = on_truth(9, 7, 4, truths=[3], used=[1, 2], truth_deck=THREE_TRUTHS)
    assert (on_offer(state), state.to_dict()["truth_used"]) == (["card 1", "card 2"], [])


def test_the_truth_space_is_blank_for_a_player_who_has_had_every_card():
    assert waiting_for(on_truth(9, 7, 4, truths=[1, 2, 3], truth_deck=THREE_TRUTHS)) == ("pick", 3)


def test_the_largest_deck_can_be_drawn_to_its_last_card():
    state = on_truth(9, 7, 4, used=range(1, 63), truth_deck={"cards": [f"Won {count}?" for count in range(63)]})
    after = play(state, "card 63").to_dict()
    assert (after["truth_used"], after["players"][0]["truths"]) == ([], [63])


def test_the_earthquake_task_goes_by_skill():
    assert odds(on_earthquake(skills={"earthquake": 0.9})) == pytest.approx({"steady": 0.9, "fumbled": 0.1})


def test_a_failed_task_makes_the_gimp_and_draws_no_card():
    state = play(on_earthquake(), "fumbled")
    assert (gimp(state), waiting_for(state), state.to_dict()["earthquake_used"]) == (0, ("pick", 3), [])


@pytest.mark.parametrize(("choice", "after"), [("gimp Player 0", 0), ("gimp Player 2", 2), ("leave gimp", 3)])
def test_after_the_task_naming_a_gimp_is_optional_and_comes_before_the_card(choice, after):
    state = play(on_earthquake(), "steady", choice)
    assert (gimp(state), state.phase) == (after, "earthquake card")


def test_without_the_task_the_card_is_drawn_at_once():
    assert odds(on_earthquake(earthquake_task=False)) == {f"card {number}": 1 / 16 for number in range(1, 17)}


def test_earthquakes_are_drawn_without_replacement_and_reshuffled_when_empty():
    state = on_earthquake(earthquake_task=False, fields={"earthquake_used": list(range(3, 17))})
    assert on_offer(state) == ["card 1", "card 2"]
    play(state, "card 1", "pick Uno", "winner Player 0", "roll 3")
    assert on_offer(state) == ["card 2"]
    assert play(state, "card 2").to_dict()["earthquake_used"] == []


@pytest.mark.parametrize(
    ("who", "after"),
    [
        ("drawer", (12, 14, 6, 2)),
        ("gimp", (10, 14, 8, 2)),
        ("leader", (10, 16, 6, 2)),
        ("last", (10, 14, 6, 4)),
        ("leading_half", (12, 16, 6, 2)),
        ("trailing_half", (10, 14, 8, 4)),
        ("everyone", (12, 16, 8, 4)),
    ],
)
def test_a_card_moves_whom_it_names_and_sets_off_no_space(who, after):
    state = drawing_card(move(who, 2), 10, 14, 6, 2, gimp=2)
    assert (places(state), waiting_for(state)) == (after, ("pick", 3))


def test_a_chosen_player_may_be_anyone_even_the_drawer():
    state = drawing_card(move("chosen", 2), 14, 10, 6, 2, turn=1)
    assert (state.actor, sorted(on_offer(state))) == (1, [f"target Player {seat}" for seat in range(4)])
    assert places(play(state, "target Player 1")) == (14, 12, 6, 2)


@pytest.mark.parametrize(
    ("before", "spaces", "after"),
    [
        ((10, 13, 6, 2), 3, (12, 13, 6, 2)),
        ((10, 11, 12, 2), 2, (10, 11, 12, 2)),
        ((18, 20, 6, 2), 9, (19, 20, 6, 2)),
        ((10, 7, 6, 2), -3, (5, 7, 6, 2)),
        ((4, 2, 1, "line 1"), -2, ("line 1", 2, 1, "line 2")),
        ((2, 9, 8, 7), -5, ("line 1", 9, 8, 7)),
    ],
    ids=["short of a pawn", "nowhere", "never into the Circle", "back past pawns", "no free space", "off the track"],
)
def test_a_forced_move_ends_on_the_nearest_free_space_at_or_before_its_target(before, spaces, after):
    assert places(drawing_card(move("drawer", spaces), *before)) == after


def test_a_player_in_the_line_can_be_moved_forward_but_not_back():
    before = (9, 7, "line 1", "line 2")
    assert places(drawing_card(move("gimp", 3), *before, gimp=2)) == (9, 7, 3, "line 1")
    assert places(drawing_card(move("gimp", -3), *before, gimp=2)) == before


def test_a_group_keeps_its_order():
    assert places(drawing_card(move("everyone", 1), 9, 8, 7, 6)) == (10, 9, 8, 7)
    assert places(drawing_card(move("everyone", -2), 4, 3, 2, 1)) == (2, 1, "line 1", "line 2")


def test_a_swap_trades_two_places_even_with_the_line():
    card = {"effect": "swap", "who": "drawer", "other": "last"}
    state = drawing_card(card, 9, 7, "line 1", "line 2")
    assert (places(state), waiting_for(state)) == (("line 2", 7, "line 1", 9), ("pick", 0))


def test_a_card_that_passes_the_gimp_frees_the_last_one():
    assert gimp(drawing_card({"effect": "gimp", "who": "leader"}, 9, 12, 6, 2)) == 1


@pytest.mark.parametrize("card", [move("leader", -4), {"effect": "swap", "who": "drawer", "other": "leader"}])
def test_only_a_push_moves_a_circle_occupant(card):
    assert places(drawing_card(card, 9, "circle 1", 6, 2)) == (9, "circle 1", 6, 2)


@pytest.mark.parametrize(
    ("who", "before", "after"),
    [
        ("leader", ("circle 1", 6), ("circle 2", 6)),
        ("leader", ("circle 1", "circle 2"), ("circle 2", "circle 1")),
        ("leader", (12, 6), (12, 6)),
        ("everyone", ("circle 3", "circle 4"), ("circle 4", "circle 5")),
    ],
    ids=["leaves a gap", "swaps with the holder", "nobody there", "past the number of players"],
)
def test_a_push_drops_a_circle_occupant_one_place(who, before, after):
    assert places(drawing_card({"effect": "push", "who": who}, 9, *before, 2)) == (9, *after, 2)
