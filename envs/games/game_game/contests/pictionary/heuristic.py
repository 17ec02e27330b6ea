"""Choosing Pictionary's first drawer, and working out who will win."""

import numpy as np

from gamenight.envs.compiled.engine import MAX_SEATS, NOBODY, VALUES
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import LISTING
from gamenight.envs.compiled.memory import Array, Record, record, scratch
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.contest.rounds import LOTS
from gamenight.envs.contest.table import TABLE, has_seat, seen_skill
from gamenight.envs.games.game_game.contests.pictionary.layout import (
    CATEGORIES,
    CHOOSING_DRAWER,
    DRAW_FIRST,
    DRAWING_SKILL,
    GUESS_FIRST,
    GUESSING,
    GUESSING_SKILL,
    ROUNDS,
    RULES,
    STATE,
)
from gamenight.envs.games.game_game.contests.pictionary.rules import has_tried, roles, rounds_left

_FINAL_SCORES = record(odds=(np.float64, (MAX_SEATS // 2, ROUNDS + 1)))


@kernel(RULES, STATE, TABLE, LISTING, STREAM)
def choose(rules: Record, state: Record, table: Record, listing: Record, stream: Record) -> int:
    """Each partner draws in one of the two later rounds either way, so only the first round's point is at stake."""
    seat, category = state.actor, 1 << state.category
    drawing = _chance_of_point(rules, table, seat, seat, state.team, category)
    return DRAW_FIRST if drawing >= _chance_of_point(rules, table, seat, state.team, seat, category) else GUESS_FIRST


@rule
def _chance_of_point(rules: Record, table: Record, viewer: int, drawer: int, guesser: int, categories: int) -> float:
    """In a round whose category is any of these, given as one bit each."""
    clear, count = 0.0, 0
    for category in range(len(CATEGORIES)):
        if categories >> category & 1:
            clear += seen_skill(rules, table, viewer, drawer, DRAWING_SKILL, category)
            count += 1
    return clear / count * seen_skill(rules, table, viewer, guesser, GUESSING_SKILL, 0)


@kernel(RULES, STATE, TABLE, VALUES)
def estimate(rules: Record, state: Record, table: Record, values: Record) -> None:
    """Each team's chance of outscoring all the others, at its leader's seat. A tie counts for half."""
    odds, teams, total = scratch(_FINAL_SCORES).odds, rules.players // 2, 0.0
    for team in range(teams):
        if has_seat(state.contenders, table.ranking[team]):
            _fill_final_scores(rules, state, table, team, odds)
    for team in range(teams):
        for score in range(ROUNDS + 1):
            chance = odds[team, score]
            for rival in range(teams):
                if rival != team and has_seat(state.contenders, table.ranking[rival]):
                    beaten = odds[rival, score] / 2
                    for lower in range(score):
                        beaten += odds[rival, lower]
                    chance *= beaten
            values.seats[table.ranking[team]] += chance
            total += chance
    for seat in range(rules.players):
        values.seats[seat] /= total


@rule
def _fill_final_scores(rules: Record, state: Record, table: Record, team: int, odds: Array) -> None:
    """The odds of each score with which a team may end the set, by the skills that everyone can see."""
    if state.phase == LOTS:
        odds[team, 0] = 1.0
        return
    leader = table.ranking[team]
    odds[team, state.scores[leader]] = 1.0
    drawer, guesser = roles(rules, state, table, leader)
    current = 1 << state.category if state.phase >= CHOOSING_DRAWER else 0
    unused = (1 << len(CATEGORIES)) - 1 & ~(state.earlier | current)
    for ahead in range(rounds_left(state)):
        point = _chance_of_point(rules, table, NOBODY, drawer, guesser, current if current and not ahead else unused)
        if not ahead and has_tried(rules, state, table, team):
            point = 0.0
        elif not ahead and state.phase == GUESSING and leader == state.team:
            point = seen_skill(rules, table, NOBODY, guesser, GUESSING_SKILL, 0)
        for score in range(ROUNDS, 0, -1):
            odds[team, score] += point * (odds[team, score - 1] - odds[team, score])
        odds[team, 0] *= 1 - point
        drawer, guesser = guesser, drawer
