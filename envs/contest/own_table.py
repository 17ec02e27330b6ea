"""The kernels of a contest that is played on its own. Its state is the game's, with the table at the end."""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, HEADER, VALUES, wait_for
from gamenight.envs.compiled.jit import ROUTINE, call, kernel, rule
from gamenight.envs.compiled.listing import LISTING
from gamenight.envs.compiled.memory import Record, address_of, record, view
from gamenight.envs.compiled.skills import (
    SKILL_RULES,
    offer_skill_levels,
    redraw_skills,
    start_skill_draws,
    take_skill_level,
)
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.contest.hosting import (
    HOSTED,
    check_contest,
    choose_in_contest,
    observe_contest,
    redraw_contest,
    wipe_contest,
)
from gamenight.envs.contest.layout import IDLE
from gamenight.envs.contest.table import TABLE
from gamenight.envs.core.errors import ImpossibleState

DRAWING_SKILLS = IDLE
RULES = record(
    players=np.int64, table_offset=np.int64, hosted=HOSTED, heuristic=ROUTINE, estimate=ROUTINE, skills=SKILL_RULES
)


@rule
def table_of(rules: Record, state: Record) -> Record:
    return view(address_of(state) + rules.table_offset, TABLE)


@rule
def _lay_table(rules: Record, table: Record) -> None:
    """Everyone takes part, ranked by seat, and seat 0 opens."""
    for seat in range(rules.players):
        table.ranking[seat], table.entrants[seat] = seat, True


@kernel(RULES, HEADER)
def start(rules: Record, state: Record) -> None:
    table = table_of(rules, state)
    _lay_table(rules, table)
    if start_skill_draws(rules.skills, table.skills):
        wait_for(state, CHANCE, DRAWING_SKILLS)
    else:
        call(rules.hosted.start, state, table)


@kernel(RULES, HEADER, LISTING)
def legal_moves(rules: Record, state: Record, listing: Record) -> None:
    call(rules.hosted.legal_moves, state, table_of(rules, state), listing)


@kernel(RULES, HEADER, LISTING)
def chance_outcomes(rules: Record, state: Record, listing: Record) -> None:
    if state.phase == DRAWING_SKILLS:
        offer_skill_levels(listing)
    else:
        call(rules.hosted.chance_outcomes, state, table_of(rules, state), listing)


@kernel(RULES, HEADER, int)
def apply(rules: Record, state: Record, move: int) -> None:
    table = table_of(rules, state)
    if state.phase != DRAWING_SKILLS:
        call(rules.hosted.apply, state, table, move)
    elif take_skill_level(rules.skills, table.skills, move):
        call(rules.hosted.start, state, table)


@kernel(RULES, HEADER, int, HEADER)
def observe(rules: Record, state: Record, seat: int, seen: Record) -> None:
    if state.phase != DRAWING_SKILLS:
        observe_contest(rules.hosted, state, table_of(rules, state), seat, seen)


@kernel(RULES, HEADER, STREAM)
def redraw(rules: Record, state: Record, stream: Record) -> None:
    table = table_of(rules, state)
    redraw_skills(rules.skills, table.skills, stream)
    if state.phase != DRAWING_SKILLS:
        redraw_contest(rules.hosted, state, table, stream)
    else:
        wipe_contest(rules.hosted, state)
        wait_for(state, CHANCE, DRAWING_SKILLS)


@kernel(RULES, HEADER)
def restore(rules: Record, state: Record) -> None:
    table = table_of(rules, state)
    _lay_table(rules, table)
    if state.phase == DRAWING_SKILLS:
        if state.actor != CHANCE:
            raise ImpossibleState("in the phase 'skill' the actor is chance")
        wipe_contest(rules.hosted, state)
        wait_for(state, CHANCE, DRAWING_SKILLS)
    elif rules.hosted.restore.code:
        call(rules.hosted.restore, state, table)


@kernel(RULES, HEADER)
def check(rules: Record, state: Record) -> None:
    table = table_of(rules, state)
    if (state.phase == DRAWING_SKILLS) != (table.skills.to_draw > 0):
        raise ImpossibleState("skills.to_draw is above 0 in the phase 'skill', and only then")
    if state.phase != DRAWING_SKILLS:
        check_contest(rules.hosted, state, table)


@kernel(RULES, HEADER, LISTING, STREAM)
def choose(rules: Record, state: Record, listing: Record, stream: Record) -> int:
    return choose_in_contest(rules.hosted, rules.heuristic, state, table_of(rules, state), listing, stream)


@kernel(RULES, HEADER, VALUES)
def estimate(rules: Record, state: Record, values: Record) -> None:
    known = state.phase != DRAWING_SKILLS and rules.estimate.code != 0
    for seat in range(rules.players):
        values.seats[seat] = 0.0 if known else 1 / rules.players
    if known:
        call(rules.estimate, state, table_of(rules, state), values)
