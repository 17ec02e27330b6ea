"""How the solver numbers the states in which somebody is about to spin.

A table is indexed by turn, chip, the other player's space, the mover's space and lane. A lane is a pair of
inventories, and an inventory is a player's nickels and, under solids, their letter.
"""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, ENGINE, OVER
from gamenight.envs.compiled.jit import ROUTINE, call, kernel, rule
from gamenight.envs.compiled.memory import Record, copy_bytes, record, scratch, view
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.games.cheers.layout import SPINNING, STATE
from gamenight.envs.games.cheers.pieces import ALL_NICKELS, NO_LETTER

NO_CHIP, MOVERS_CHIP, OTHERS_CHIP = range(3)
CHIPS = 3
NICKEL_SETS = ALL_NICKELS + 1
STATE_BYTES = STATE.itemsize
_UNBOUND = ALL_NICKELS  # Nobody spins with every nickel, so under solids that number means no letter yet.

MODEL = record(
    engine=np.int64,
    spaces=np.int64,
    inventories=np.int64,
    blank=(np.uint8, STATE_BYTES),
    fixed_seat=np.int64,  # `NOBODY`, or the seat that `opponent` plays: uniformly, if it has no code.
    opponent=ROUTINE,
)
"""The game as the solver's kernels see it."""


@rule
def is_in_table(state: Record) -> bool:
    return state.actor == OVER or state.phase == SPINNING


@rule
def is_live(model: Record, lane: int) -> bool:
    """The last inventory only pads the lanes to a power of two."""
    last = model.inventories - 1
    return lane // model.inventories != last and lane % model.inventories != last


@rule
def lane_of(model: Record, state: Record) -> int:
    return _inventory_of(model, state.players[0]) * model.inventories + _inventory_of(model, state.players[1])


@rule
def chip_of(state: Record) -> int:
    return MOVERS_CHIP if state.players[state.turn].chip else OTHERS_CHIP * state.players[1 - state.turn].chip


@rule
def first_lane(model: Record, turn: int, chip: int, other: int, mover: int) -> int:
    return (((turn * CHIPS + chip) * model.spaces + other) * model.spaces + mover) * model.inventories**2


@rule
def index_of(model: Record, state: Record) -> int:
    other, mover = state.players[1 - state.turn].space, state.players[state.turn].space
    return first_lane(model, state.turn, chip_of(state), other, mover) + lane_of(model, state)


@kernel(MODEL, STATE, int, int, int, int, int)
def set_up(model: Record, state: Record, turn: int, chip: int, other: int, mover: int, lane: int) -> None:
    """The inverse of `index_of`."""
    copy_bytes(state, model.blank, STATE_BYTES)
    state.actor, state.phase, state.turn = CHANCE, SPINNING, turn
    state.players[turn].space, state.players[turn].chip = mover, chip == MOVERS_CHIP
    state.players[1 - turn].space, state.players[1 - turn].chip = other, chip == OTHERS_CHIP
    _hand_out(model, state.players[0], lane // model.inventories)
    _hand_out(model, state.players[1], lane % model.inventories)


@rule
def follow(model: Record, state: Record, move: int, after: Record) -> None:
    copy_bytes(after, state, STATE_BYTES)
    call(view(model.engine, ENGINE).apply, after, move)


@rule
def opponents_choice(model: Record, state: Record, listing: Record) -> int:
    """The place in `listing` of the move that the fixed opponent makes."""
    move = call(model.opponent, state, listing, scratch(STREAM))
    for index in range(listing.count):
        if listing.moves[index] == move:
            return index
    raise ValueError("the opponent made a move that is not legal")


@rule
def _inventory_of(model: Record, player: Record) -> int:
    if model.inventories == NICKEL_SETS:
        return int(np.int64(player.nickels))
    return _UNBOUND if player.letter == NO_LETTER else np.int64(player.nickels) + NICKEL_SETS * player.letter


@rule
def _hand_out(model: Record, player: Record, inventory: int) -> None:
    if inventory != _UNBOUND:
        player.nickels = inventory % NICKEL_SETS
        if model.inventories > NICKEL_SETS:
            player.letter = inventory // NICKEL_SETS
