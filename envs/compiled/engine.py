"""What generic compiled code knows of a game: the start of its state, and the addresses of its kernels."""

import numpy as np

from gamenight.envs.compiled.jit import ROUTINE, call, rule
from gamenight.envs.compiled.listing import LIST_ALL, outcome_at
from gamenight.envs.compiled.memory import Array, Record, fill_bytes, record
from gamenight.envs.compiled.streams import uniform

CHANCE = -1
OVER = -2
NOBODY = -1
UNKNOWN = -1
"""What a secret field holds between being concealed and being redrawn."""

MAX_SEATS = 8
MAX_SECRETS = 128
MAX_CHANCE_IN_A_ROW = 1_000_000

HEADER = record(
    actor=np.int32,
    phase=np.int32,
    winner=np.int32,
    moves=np.int32,
    cut_off_at=np.int32,  # Who was to act when the game was cut off.
    score=np.int32,  # What a game for one pays, in hundredths.
)
"""How every state begins."""

VALUES = record(seats=(np.float64, MAX_SEATS))
"""Each seat's estimated chance of winning."""

ENGINE = record(
    players=np.int64,
    max_moves=np.int64,
    state_size=np.int64,
    start=ROUTINE,
    legal_moves=ROUTINE,
    chance_outcomes=ROUTINE,
    apply=ROUTINE,
    observe=ROUTINE,
    redraw=ROUTINE,
    settle=ROUTINE,
    secret_count=np.int64,
    secrets=(record(owner=np.int32, offset=np.int32, length=np.int32), MAX_SECRETS),
)


@rule
def seat_after(seat: int, steps: int, players: int) -> int:
    """The seat `steps` up from this one, round the table. `steps` is at most `players`."""
    later = seat + steps
    return later - players if later >= players else later


@rule
def steps_between(seat: int, other: int, players: int) -> int:
    """How many seats up from `seat` the other one sits."""
    return other - seat if other >= seat else other - seat + players


@rule
def wait_for(state: Record, actor: int, phase: int) -> None:
    state.actor, state.phase = actor, phase


@rule
def declare_winner(state: Record, seat: int) -> None:
    state.winner = seat
    state.actor = OVER


@rule
def begin(engine: Record, state: Record) -> None:
    fill_bytes(state, 0, engine.state_size, 0)
    state.winner = NOBODY
    call(engine.start, state)


@rule
def list_moves(engine: Record, state: Record, listing: Record) -> None:
    listing.count = 0
    call(engine.legal_moves, state, listing)


@rule
def list_outcomes(engine: Record, state: Record, listing: Record) -> None:
    listing.count = 0
    listing.draw = LIST_ALL
    call(engine.chance_outcomes, state, listing)


@rule
def ask_for_sample(listing: Record, stream: Record) -> None:
    listing.count = 0
    listing.draw = uniform(stream)


@rule
def draw_outcome(engine: Record, state: Record, listing: Record, stream: Record) -> int:
    ask_for_sample(listing, stream)
    call(engine.chance_outcomes, state, listing)
    return outcome_at(listing, listing.draw)


@rule
def cut_off(state: Record) -> None:
    state.cut_off_at = state.actor
    state.actor = OVER


@rule
def make_move(engine: Record, state: Record, move: int) -> None:
    """Apply a seat's legal move, and count it against `max_moves`."""
    call(engine.apply, state, move)
    state.moves += 1
    if state.moves >= engine.max_moves and state.actor != OVER:
        cut_off(state)


@rule
def settle(engine: Record, state: Record, listing: Record, stream: Record) -> None:
    """Draw chance outcomes until a seat must move or the game is over."""
    if engine.settle.code:
        call(engine.settle, state, listing, stream)
    for _ in range(MAX_CHANCE_IN_A_ROW):
        if state.actor != CHANCE:
            return
        call(engine.apply, state, draw_outcome(engine, state, listing, stream))
    cut_off(state)


@rule
def redraw_for(engine: Record, state: Record, seat: int, stream: Record) -> None:
    """Replace all that `seat` cannot see. The secrets are wiped first, so the result cannot depend on them."""
    for index in range(engine.secret_count):
        secret = engine.secrets[index]
        if secret.owner != seat:
            fill_bytes(state, secret.offset, secret.length, 255)
    if engine.secret_count:
        call(engine.redraw, state, stream)


@rule
def pay(engine: Record, state: Record, rewards: Array) -> None:
    """Write each seat's payoff for a game that is over."""
    for seat in range(engine.players):
        if state.winner == NOBODY:
            rewards[seat] = 0
        elif engine.players == 1:
            rewards[seat] = state.score / 100
        else:
            rewards[seat] = 1 if seat == state.winner else -1 / (engine.players - 1)
