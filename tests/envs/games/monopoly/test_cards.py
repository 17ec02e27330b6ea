import functools
from collections import Counter

import numpy as np
import pytest

from gamenight.envs.games.monopoly.cards import CARD_NAMES
from tests.envs.games.monopoly.positions import cash, each, landing, owned, position, turn
from tests.support import odds, on_offer, play

CHANCE, CHEST = CARD_NAMES[:16], CARD_NAMES[16:]


@pytest.mark.parametrize(("space", "deck"), [(7, CHANCE), (17, CHEST)])
def test_cards_are_drawn_without_replacement(space, deck):
    assert odds(landing(space, drawn=deck[:6])) == pytest.approx({f"card {name}": 0.1 for name in deck[6:]})


def test_an_empty_deck_is_shuffled_without_a_held_pardon():
    state = landing(7, {"pardons": ["chance"]}, {"space": 4}, drawn=[name for name in CHANCE if name != "bonus"])
    assert on_offer(play(state, "card bonus", "dice 1 2")) == [f"card {name}" for name in CHANCE[1:]]


def test_a_pardon_is_kept_and_is_discarded_when_used():
    assert each(play(landing(17), "card chest pardon"), "pardons") == [["chest"], []]
    state = position({"space": 10, "jail_rolls": 3, "pardons": ["chest"]}, phase="manage")
    assert play(state, "use pardon").to_dict()["drawn"] == ["chest pardon"]


@pytest.mark.parametrize(
    ("card", "space", "dollars"),
    [
        ("chance Go", 0, 200),
        ("to Illinois", 24, 200),
        ("to Boardwalk", 39, 0),
        ("day train", 5, 200),
        ("meter reading", 12, 200),
        ("chance arrest", 10, 0),
        ("windfall", 36, 150),
        ("parking ticket", 36, -15),
    ],
)
def test_a_card_moves_forward_or_pays(card, space, dollars):
    state = play(landing(36), f"card {card}")
    assert (each(state, "space")[0], cash(state)[0]) == (space, 1500 + dollars)


def test_three_steps_back_can_draw_a_second_card():
    assert on_offer(play(landing(36), "card wrong turn")) == [f"card {name}" for name in CHEST]


def test_the_railway_card_doubles_the_rent_once():
    state = play(landing(7, {}, {}, {"space": 12}, deeds=owned(1, "Pennsylvania RR")), "card night train")
    assert cash(state) == [1450, 1550, 1500]
    assert cash(play(state, "dice 4 6", "dice 1 2")) == [1450, 1575, 1475]


def test_the_utility_card_charges_ten_times_a_new_roll():
    state = play(landing(22, deeds=owned(1, "Water Works")), "card meter reading", "dice 4 4")
    assert (cash(state), turn(state)) == ([1420, 1580], 1)


@pytest.mark.parametrize(("space", "card", "bill"), [(7, "new roofs", 200), (17, "new drains", 275)])
def test_repairs_charge_for_each_house_and_hotel(space, card, bill):
    deeds = owned(0, "Park Place", houses=4) | owned(0, "Boardwalk", houses=5) | owned(1, "Baltic", houses=2)
    assert cash(play(landing(space, deeds=deeds), f"card {card}"))[0] == 1500 - bill


def test_paying_every_rival_goes_on_after_a_debt():
    state = play(landing(7, {"cash": 60}, {}, {}, {}, deeds=owned(0, "Boardwalk")), "card dinner party")
    assert cash(state) == [10, 1550, 1500, 1500]
    assert cash(play(state, "mortgage Boardwalk")) == [110, 1550, 1550, 1550]


def test_collecting_from_every_rival_can_put_one_in_debt():
    state = play(landing(17, {}, {"cash": 0}, {}, deeds=owned(1, "Baltic")), "card whip-round")
    assert state.actor == 1
    assert cash(play(state, "mortgage Baltic")) == [1520, 20, 1490]


def _rests(state):
    """Where a roll leaves seat 0, and on how many doubles, once its cards are drawn."""
    if state.phase != "card":
        return {(int(state.fields.players[0].space), int(state.fields.doubles)): 1.0}
    return _after_chance(state)


def _after_chance(state):
    ends = Counter()
    for outcome, chance in state.chance_outcomes():
        for end, share in _rests(play(state.copy(), outcome)).items():
            ends[end] += chance * share
    return ends


@functools.cache
def long_run_shares():
    """Solve the chain over (space, doubles) that the rules themselves make, with fresh decks and no stay in jail."""
    states = [(space, doubles) for space in range(40) if space != 30 for doubles in range(3)]
    chain = np.zeros((len(states), len(states)))
    for row, (space, doubles) in enumerate(states):
        for end, chance in _after_chance(position({"space": space}, doubles=doubles)).items():
            chain[row, states.index(end)] = chance
    equations = np.vstack([chain.T - np.eye(len(states)), np.ones(len(states))])
    shares = np.linalg.lstsq(equations, np.eye(len(states) + 1)[-1], rcond=None)[0]
    return np.bincount([space for space, _ in states], shares)


@pytest.mark.parametrize(("space", "percent"), [(10, 6.2195), (24, 3.1858), (0, 3.0961)])
def test_the_long_run_landing_shares_are_the_known_ones(space, percent):
    assert 100 * long_run_shares()[space] == pytest.approx(percent, abs=0.00005)
