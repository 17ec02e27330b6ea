"""A toy game with a secret, in which one fault at a time can be planted. Each seat is dealt a card, then they race."""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, UNKNOWN, declare_winner
from gamenight.envs.compiled.jit import kernel
from gamenight.envs.compiled.listing import LISTING, offer, offer_evenly, offer_outcome
from gamenight.envs.compiled.memory import allocate, record
from gamenight.envs.compiled.streams import STREAM, below
from gamenight.envs.core.definition import Definition, Kernels
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Group, Number, PerSeat
from gamenight.envs.core.game import Game
from gamenight.envs.core.layout import Layout, Phase
from gamenight.envs.core.options import Options
from gamenight.envs.core.spaces import Actions, Feature, Observation

(
    SOUND,
    BROKEN_INVARIANT,
    SHORT_ODDS,
    NEGATIVE_ODDS,
    UNLISTED_SAMPLE,
    NO_MOVE,
    MOVE_TWICE,
    MOVE_TOO_HIGH,
    NOT_A_NUMBER,
    LOUD_OBSERVATION,
    PEEKING_OBSERVATION,
    PEEKING_MOVES,
    PEEKING_HEURISTIC,
    ILLEGAL_HEURISTIC,
    IMPOSSIBLE_REDRAW,
    ENDLESS,
    ENDLESS_CHANCE,
    NO_SUCH_SEAT,
    MEDDLING_OBSERVER,
    OUT_OF_BOUNDS,
) = range(20)

CARDS, GOAL = 3, 10
RULES = record(fault=np.int64)
LAYOUT = Layout(
    [Phase("deal", "Cards are dealt.", chance=True), Phase("step", "One step or two.")],
    total=Number(0, GOAL + 1),
    players=PerSeat(Group({"card": Number(0, CARDS - 1, secret=True)})),
)
STATE = LAYOUT.dtype
OBSERVATION = Observation(total=Feature("Steps taken."), card=Feature("The observer's card.", CARDS))


@kernel(RULES, STATE)
def start(rules, state) -> None:
    state.actor = CHANCE


@kernel(RULES, STATE, LISTING)
def legal_moves(rules, state, listing) -> None:
    if rules.fault == NO_MOVE:
        return
    offer(listing, 0)
    if rules.fault != PEEKING_MOVES or state.players[1 - state.actor].card:
        offer(listing, 0 if rules.fault == MOVE_TWICE else 2 if rules.fault == MOVE_TOO_HIGH else 1)


@kernel(RULES, STATE, LISTING)
def chance_outcomes(rules, state, listing) -> None:
    if rules.fault == SHORT_ODDS:
        offer_outcome(listing, 0, 0.999)
    elif rules.fault == UNLISTED_SAMPLE:
        offer_outcome(listing, int(listing.draw >= 0), 1.0)
    else:
        offer_evenly(listing, 0, CARDS**2)
    if rules.fault == NEGATIVE_ODDS:
        listing.odds[0] -= 0.5
        listing.odds[1] += 0.5


@kernel(RULES, STATE, int)
def apply(rules, state, move) -> None:
    if state.actor == CHANCE:
        state.players[0].card, state.players[1].card = divmod(move, CARDS)
        if rules.fault != ENDLESS_CHANCE:
            state.actor, state.phase = 2 * (rules.fault == NO_SUCH_SEAT), 1
        return
    state.total += 0 if rules.fault == ENDLESS else move + 1
    if state.total >= GOAL and rules.fault != BROKEN_INVARIANT:
        declare_winner(state, state.actor)
    else:
        state.actor = 1 - state.actor


@kernel(RULES, STATE, int, OBSERVATION.dtype)
def observe(rules, state, seat, seen) -> None:
    seen.total = np.nan if rules.fault == NOT_A_NUMBER else state.total / (1 if rules.fault == LOUD_OBSERVATION else 20)
    card = state.players[1 - seat if rules.fault == PEEKING_OBSERVATION else seat].card
    seen.card[card + (rules.fault == OUT_OF_BOUNDS)] = 1
    state.moves += rules.fault == MEDDLING_OBSERVER


@kernel(RULES, STATE, STREAM)
def redraw(rules, state, stream) -> None:
    for seat in range(2):
        if state.players[seat].card == UNKNOWN and rules.fault != IMPOSSIBLE_REDRAW:
            state.players[seat].card = below(stream, CARDS)


@kernel(RULES, STATE)
def check(rules, state) -> None:
    if (state.total >= GOAL) != (state.winner >= 0):
        raise ImpossibleState("reaching the goal wins")
    if min(state.players[0].card, state.players[1].card) < 0:
        raise ImpossibleState("everyone holds a card")


@kernel(RULES, STATE, LISTING, STREAM)
def choose(rules, state, listing, stream) -> int:
    if rules.fault == PEEKING_HEURISTIC:
        return state.players[1 - state.actor].card % 2
    return 2 if rules.fault == ILLEGAL_HEURISTIC else listing.moves[below(stream, listing.count)]


class Toy(Definition):
    name = title = "toy"
    layout = LAYOUT
    actions = Actions(step=(2, "One step or two."))
    observation = OBSERVATION
    kernels = Kernels(start, legal_moves, chance_outcomes, apply, observe, redraw, check)

    def describe(self, state, move):
        name = f"deal {move}" if state.actor == CHANCE else f"step {move + 1}"
        return Event(name, name, {"kind": name.split()[0]})

    def heuristic(self):
        return choose.bind(self.rules)


def toy(fault=SOUND):
    definition = Toy(Options(max_moves=100))
    definition.rules = allocate(RULES)
    definition.rules.fault = fault
    return Game(definition)
