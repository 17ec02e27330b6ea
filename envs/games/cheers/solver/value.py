"""The value of any state: expectimax through the real rules, down to the next spin."""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, ENGINE, NOBODY, OVER, VALUES
from gamenight.envs.compiled.jit import ROUTINE, ArrayOf, Routine, call, kernel, rule
from gamenight.envs.compiled.listing import LISTING
from gamenight.envs.compiled.memory import Array, Record, address_of, allocate, record, scratch, view
from gamenight.envs.compiled.stack import unwritten
from gamenight.envs.compiled.steps import list_choices
from gamenight.envs.games.cheers.layout import STATE
from gamenight.envs.games.cheers.solver.states import MODEL, follow, index_of, is_in_table, opponents_choice, set_up

LOOKUP = record(model=MODEL, table=np.int64, look_ahead=ROUTINE)
_ENTRY = record(payoff=np.float32)


def bind_value(model: Record, table: np.ndarray, *needs: object) -> Routine:
    """`table` holds the mover's payoffs, as float32."""
    lookup = allocate(LOOKUP)
    lookup.model, lookup.table = model, address_of(table)
    lookup.look_ahead = look_ahead.bind(lookup).addresses
    return value.bind(lookup, table, *needs)


@kernel(LOOKUP, STATE, VALUES)
def value(lookup: Record, state: Record, values: Record) -> None:
    chance = _first_seats_chance(lookup, state, values)
    values.seats[0] = chance
    values.seats[1] = 0.0 if state.actor == OVER and state.winner == NOBODY else 1 - chance


@kernel(LOOKUP, STATE, VALUES)
def look_ahead(lookup: Record, state: Record, values: Record) -> None:
    """Write seat 0's chance, from the states that can come next."""
    model, listing, after = lookup.model, unwritten(LISTING), unwritten(STATE)
    list_choices(view(model.engine, ENGINE), state, listing)
    if state.actor >= 0 and state.actor == model.fixed_seat and model.opponent.code:
        listing.moves[0] = listing.moves[opponents_choice(model, state, listing)]
        listing.count = 1
    result = 0.0
    for index in range(listing.count):
        follow(model, state, listing.moves[index], after)
        chance = _first_seats_chance(lookup, after, values)
        if state.actor == CHANCE:
            result += listing.odds[index] * chance
        elif state.actor == model.fixed_seat:
            result += chance / listing.count
        elif index == 0 or (chance > result) == (state.actor == 0):
            result = chance
    values.seats[0] = result


@rule
def _first_seats_chance(lookup: Record, state: Record, values: Record) -> float:
    if state.actor == OVER:
        return 1.0 if state.winner == 0 else 0.0
    if is_in_table(state):
        payoff = view(lookup.table + 4 * index_of(lookup.model, state), _ENTRY).payoff
        return 0.5 + (0.5 - state.turn) * payoff
    call(lookup.look_ahead, state, values)
    return values.seats[0]


@kernel(LOOKUP, ArrayOf(np.int64, 2))
def largest_residual(lookup: Record, samples: Array) -> float:
    """How far the table is from its own Bellman equation, at rows of (turn, chip, other, mover, lane)."""
    state, values, largest = scratch(STATE), scratch(VALUES), 0.0
    for row in range(len(samples)):
        sample = samples[row]
        set_up(lookup.model, state, sample[0], sample[1], sample[2], sample[3], sample[4])
        stored = _first_seats_chance(lookup, state, values)
        call(lookup.look_ahead, state, values)
        residual = abs(values.seats[0] - stored)
        largest = max(largest, residual if residual == residual else 1.0)
    return largest
