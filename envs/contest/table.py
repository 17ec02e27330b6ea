"""The table at which a contest is played: who takes part, their standing and their skills. The host lays it."""

from typing import Any

import numpy as np

from gamenight.envs.compiled.engine import MAX_SEATS, seat_after
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.memory import Record, record
from gamenight.envs.compiled.skills import SKILL_RULES, skill_of, skill_seen, tally
from gamenight.envs.core.fields import Field, Flag, Group, Number, PerSeat, Seat
from gamenight.envs.core.skills import skills_field

MAX_TABLE_SKILLS = 24


def table_fields(gimp: Field) -> dict[str, Field]:
    """A host lists these among its own fields, together and in this order."""
    return {
        "opener": Seat(used=False),  # Who landed on or picked the game. Always an entrant.
        "gimp": gimp,
        "to_finish": Number(0, 0, used=False),  # Spaces that would take the opener to the end of the host's track.
        "retries": Number(0, 0, used=False),  # How often the opener could start again after losing a game for one.
        "ranking": PerSeat(Seat(), used=False),  # Every seat, from first place to last.
        "entrants": PerSeat(Flag(), used=False),
        "skills": skills_field(MAX_TABLE_SKILLS),
    }


TABLE = Group(table_fields(Seat())).dtype


def contest_rules(**settings: Any) -> np.dtype:
    """The type of a contest's rules record, with fields for any options of its own."""
    return record(players=np.int64, first_skill=np.int64, skills=SKILL_RULES, **settings)


@rule
def own_skill(rules: Record, table: Record, seat: int, skill: int, part: int) -> float:
    """A seat's true chance in one of this contest's skills, counted from 0."""
    return skill_of(rules.skills, table.skills, seat, rules.first_skill + skill, part)


@rule
def seen_skill(rules: Record, table: Record, viewer: int, seat: int, skill: int, part: int) -> float:
    """The same, as far as `viewer` knows. Observations and heuristics use this one."""
    return skill_seen(rules.skills, table.skills, viewer, seat, rules.first_skill + skill, part)


@rule
def count_attempt(rules: Record, table: Record, seat: int, skill: int, hit: int) -> None:
    tally(rules.skills, table.skills, seat, rules.first_skill + skill, hit)


@rule
def entrant_bits(table: Record) -> int:
    """The entrants as a set of seats: bit s for seat s."""
    seats = 0
    for seat in range(MAX_SEATS):
        seats |= int(table.entrants[seat]) << seat
    return seats


@rule
def has_seat(seats: int, seat: int) -> bool:
    return seats >> seat & 1 == 1


@rule
def count_seats(seats: int) -> int:
    count = 0
    for seat in range(MAX_SEATS):
        count += seats >> seat & 1
    return count


@rule
def next_among(seats: int, seat: int, players: int) -> int:
    """The first of `seats` up from `seat`, round the table; `seat` itself if there is no other."""
    for steps in range(1, players):
        if has_seat(seats, seat_after(seat, steps, players)):
            return seat_after(seat, steps, players)
    return seat
