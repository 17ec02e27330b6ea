"""Seat 0 takes a draw, which is a fair lottery, or plays on and lets the next seat win with its reply."""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, declare_winner, wait_for
from gamenight.envs.compiled.jit import kernel
from gamenight.envs.compiled.listing import LISTING, offer_evenly, offer_range
from gamenight.envs.compiled.memory import allocate, record
from gamenight.envs.core.definition import Definition, Kernels
from gamenight.envs.core.event import Event
from gamenight.envs.core.foresight import Foresight
from gamenight.envs.core.game import Game
from gamenight.envs.core.layout import Layout, Phase
from gamenight.envs.core.options import Options
from gamenight.envs.core.spaces import Actions, Feature, Observation

DRAW, PLAY_ON = BLUNDER, WIN = range(2)
RULES = record(players=np.int64)
LAYOUT = Layout([Phase("offer", "Draw?"), Phase("reply", "Win?"), Phase("lottery", "Anyone wins.", chance=True)])
OFFER, REPLY, LOTTERY = LAYOUT.phase_numbers()
OBSERVATION = Observation(phase=Feature("The phase.", 3))


@kernel(RULES, LAYOUT.dtype)
def start(rules, state) -> None:
    wait_for(state, 0, OFFER)


@kernel(RULES, LAYOUT.dtype, LISTING)
def legal_moves(rules, state, listing) -> None:
    offer_range(listing, 0, 2)


@kernel(RULES, LAYOUT.dtype, LISTING)
def chance_outcomes(rules, state, listing) -> None:
    offer_evenly(listing, 0, rules.players)


@kernel(RULES, LAYOUT.dtype, int)
def apply(rules, state, move) -> None:
    if state.phase == LOTTERY:
        declare_winner(state, move)
    elif state.phase == REPLY:
        declare_winner(state, 1 if move == WIN else 0)
    elif move == DRAW:
        wait_for(state, CHANCE, LOTTERY)
    else:
        wait_for(state, 1, REPLY)


@kernel(RULES, LAYOUT.dtype, int, OBSERVATION.dtype)
def observe(rules, state, seat, seen) -> None:
    seen.phase[state.phase] = 1


class CreditToy(Definition):
    name = title = "credit"
    layout = LAYOUT
    actions = Actions(choose=(2, "One or the other."))
    observation = OBSERVATION
    kernels = Kernels(start, legal_moves, chance_outcomes, apply, observe)

    def describe(self, state, move):
        return Event(str(move), str(move), {"kind": "choose"})


def credit_toy(players, mixed=()):
    definition = CreditToy(Options(players=players))
    definition.rules, definition.foresight = allocate(RULES), Foresight(mixed=mixed)
    definition.rules.players = players
    return Game(definition)
