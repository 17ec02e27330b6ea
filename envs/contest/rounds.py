"""Contests that go to the highest score: who still contends, tiebreaks among the tied, and at last lots."""

from collections.abc import Sequence
from typing import Any

from gamenight.envs.compiled.engine import CHANCE, MAX_SEATS, NOBODY, declare_winner, seat_after, wait_for
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.listing import normalise, offer_outcome
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.layout import SeatSet
from gamenight.envs.contest.table import count_seats, entrant_bits, has_seat, next_among
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Number, PerSeat
from gamenight.envs.core.layout import Phase

MAX_TIEBREAKS = 10
"""A tie that has been replayed this often goes to lots."""

LOTS_PHASE = Phase("lots", "Lots settle a tie: `winner Player 2`.", chance=True)
LOTS = 1
"""A contest lists `LOTS_PHASE` first, which gives it this number."""


def round_fields(highest: int, scores_doc: str) -> dict[str, Any]:
    """The fields that the rules below work on."""
    return {
        "contenders": SeatSet(optional=True, doc="The seats that can still win. By default, all who take part."),
        "tiebreaks": Number(0, MAX_TIEBREAKS, optional=True, doc="Tiebreaks begun."),
        "scores": PerSeat(Number(0, highest), optional=True, doc=scores_doc),
    }


@rule
def default_contenders(state: Record, table: Record) -> None:
    """For `start` and `restore`: unless the state says otherwise, every entrant contends."""
    if not state.contenders:
        state.contenders = entrant_bits(table)


@rule
def first_contender(rules: Record, state: Record, table: Record) -> int:
    """The opener, or the next contender up from them."""
    if has_seat(state.contenders, table.opener):
        return table.opener
    return next_among(state.contenders, table.opener, rules.players)


@rule
def next_contender(rules: Record, state: Record, table: Record, seat: int) -> int:
    """Who follows `seat` in a round that began at the opener, or `NOBODY` if that was the last."""
    for _ in range(rules.players):
        seat = seat_after(seat, 1, rules.players)
        if seat == table.opener:
            break
        if has_seat(state.contenders, seat):
            return seat
    return NOBODY


@rule
def top_scorers(state: Record) -> int:
    best, tied = -1, 0
    for seat in range(MAX_SEATS):
        if has_seat(state.contenders, seat) and state.scores[seat] >= best:
            tied = 1 << seat | (tied if state.scores[seat] == best else 0)
            best = state.scores[seat]
    return tied


@rule
def lowest_seat(seats: int) -> int:
    return count_seats((seats & -seats) - 1)


@rule
def needs_tiebreak(state: Record) -> bool:
    """End a round. A lone top scorer wins; the tied go to lots or, if this is true, start again from no score."""
    tied = top_scorers(state)
    if count_seats(tied) == 1:
        declare_winner(state, lowest_seat(tied))
        return False
    state.contenders = tied
    if state.tiebreaks == MAX_TIEBREAKS:
        wait_for(state, CHANCE, LOTS)
        return False
    state.tiebreaks += 1
    for seat in range(MAX_SEATS):
        state.scores[seat] = 0
    return True


@rule
def offer_lots(listing: Record, seats: int) -> None:
    """The outcome is the winning seat."""
    for seat in range(MAX_SEATS):
        offer_outcome(listing, seat, 1.0 * has_seat(seats, seat))
    normalise(listing)


@rule
def check_contenders(state: Record, table: Record) -> None:
    if not state.contenders or state.contenders & ~entrant_bits(table):
        raise ImpossibleState("the contenders are among those who take part, and there is at least one")
    if (state.tiebreaks or state.phase == LOTS) and count_seats(state.contenders) < 2:
        raise ImpossibleState("a tie is between at least two contenders")


def lots_event(seat_names: Sequence[str], seat: Any) -> Event:
    name = seat_names[seat]
    return Event(f"winner {name}", f"{name} wins the draw of lots", {"kind": "lots", "seat": int(seat)})
