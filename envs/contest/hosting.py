"""Running a contest from its host's compiled rules."""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, HEADER, NOBODY
from gamenight.envs.compiled.jit import ROUTINE, call, rule
from gamenight.envs.compiled.memory import Record, address_of, fill_bytes, record, view
from gamenight.envs.compiled.streams import below
from gamenight.envs.contest.interface import Play
from gamenight.envs.core.errors import ImpossibleState

MAX_PHASES = 32
_SEAT_ACTS, _CHANCE_ACTS, _EITHER_ACTS = range(3)

HOSTED = record(
    start=ROUTINE,
    legal_moves=ROUTINE,
    chance_outcomes=ROUTINE,
    apply=ROUTINE,
    observe=ROUTINE,
    redraw=ROUTINE,
    check=ROUTINE,
    restore=ROUTINE,
    state_offset=np.int64,
    wiped_size=np.int64,
    keeps=np.bool_,
    first_action=np.int64,
    first_feature=np.int64,
    who_acts=(np.int8, MAX_PHASES),
)
"""Where a contest's kernels, state, actions and features are."""


def place_contest(hosted: Record, play: Play, state_offset: int, first_action: int, first_feature: int) -> None:
    hosted.state_offset, hosted.first_action, hosted.first_feature = state_offset, first_action, first_feature
    hosted.wiped_size, hosted.keeps = play.layout.wiped_size, bool(play.layout.kept)
    for number, phase in enumerate(play.layout.phase_list):
        hosted.who_acts[number] = {False: _SEAT_ACTS, True: _CHANCE_ACTS, None: _EITHER_ACTS}[phase.chance]


def bind_contest(hosted: Record, play: Play, name: str) -> None:
    """Compile one of the contest's kernels, when the host's kernel of that name is first needed."""
    if kernel := getattr(play.kernels, name):
        hosted[name] = kernel.bind(play.rules).addresses


@rule
def contest_in(hosted: Record, state: Record) -> Record:
    """The header of the contest's own state."""
    return view(address_of(state) + hosted.state_offset, HEADER)


@rule
def wipe_contest(hosted: Record, state: Record) -> None:
    fill_bytes(state, hosted.state_offset, hosted.wiped_size, 0)
    contest_in(hosted, state).winner = NOBODY


@rule
def offer_contest_moves(hosted: Record, state: Record, table: Record, listing: Record) -> None:
    call(hosted.legal_moves, contest_in(hosted, state), table, listing)
    renumber(listing, hosted.first_action)


@rule
def renumber(listing: Record, shift: int) -> None:
    for index in range(listing.count):
        listing.moves[index] += shift


@rule
def apply_in_contest(hosted: Record, state: Record, table: Record, move: int) -> None:
    call(hosted.apply, contest_in(hosted, state), table, move if state.actor == CHANCE else move - hosted.first_action)


@rule
def observe_contest(hosted: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    section = view(address_of(seen) + 4 * hosted.first_feature, HEADER)
    call(hosted.observe, contest_in(hosted, state), table, seat, section)


@rule
def redraw_contest(hosted: Record, state: Record, table: Record, stream: Record) -> None:
    if hosted.redraw.code:
        call(hosted.redraw, contest_in(hosted, state), table, stream)


@rule
def check_contest(hosted: Record, state: Record, table: Record) -> None:
    contest = contest_in(hosted, state)
    expected = hosted.who_acts[contest.phase]
    if (expected == _SEAT_ACTS and contest.actor == CHANCE) or (expected == _CHANCE_ACTS and contest.actor >= 0):
        raise ImpossibleState("the actor does not fit the contest's phase: one is a seat's, the other chance's")
    if hosted.check.code:
        call(hosted.check, contest, table)


@rule
def choose_in_contest(
    hosted: Record, heuristic: Record, state: Record, table: Record, listing: Record, stream: Record
) -> int:
    """The contest's own rule of thumb or, if it has none, any legal move."""
    if not heuristic.code:
        return int(listing.moves[below(stream, listing.count)])
    renumber(listing, -hosted.first_action)
    move = call(heuristic, contest_in(hosted, state), table, listing, stream)
    renumber(listing, hosted.first_action)
    return move + hosted.first_action
