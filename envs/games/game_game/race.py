"""Each seat's chance of the title, if the track is a race and each showdown a toss of a coin."""

import math

import numpy as np

from gamenight.envs.compiled.engine import MAX_SEATS, NOBODY, VALUES
from gamenight.envs.compiled.jit import ROUTINE, call, rule
from gamenight.envs.compiled.memory import Record, copy_bytes, record, scratch
from gamenight.envs.compiled.skills import LEVELS
from gamenight.envs.contest.hosting import contest_in
from gamenight.envs.games.game_game import layout as at
from gamenight.envs.games.game_game.advancing import dice_of
from gamenight.envs.games.game_game.big_ten import (
    LEAST_WEIGHT,
    ONE_WINNER,
    SOLO,
    TEAMS,
    cabs_left,
    strength,
    table_of,
    team_ranked,
)
from gamenight.envs.games.game_game.layout import STATE
from gamenight.envs.games.game_game.pieces import BIG_TEN, FAST
from gamenight.envs.games.game_game.places import count_outside_circle, in_circle, last_place, rank_of
from gamenight.envs.games.game_game.turns import give_pick

PLAN = record(
    rules=np.int64,
    legal_moves=ROUTINE,
    apply=ROUTINE,
    games=(record(heuristic=ROUTINE, estimate=ROUTINE, good_play=np.float64), BIG_TEN),
)
OUTLOOK = record(
    viewer=np.int64,  # Whose knowledge of the skills is used. `NOBODY` knows what is public.
    speed=(np.float64, MAX_SEATS),  # How often each seat wins a game, with 1 for the average.
)

SIX_SIDED, THREE_SIDED = 3.5, 2.0
"""Mean rolls."""
_STATE_SIZE = STATE.itemsize
_MIDDLING = (LEVELS + 1) // 2
_LEAST_ODDS = 1e-7
_GIMP_DRAG = 0.7
_PLAIN_PICK = 0.5
"""In spaces: the cost of being the Gimp, and the worth of a pick with no Cash Cab to take."""
_LEAD_WEIGHT = 0.33
_SKILL_WEIGHT = 0.36
"""Fitted to who won games between heuristics. A lead is worth little, because last place picks so often."""


@rule
def size_up(plan: Record, rules: Record, state: Record, viewer: int, outlook: Record) -> None:
    outlook.viewer = viewer
    for game in range(BIG_TEN):
        total = 0.0
        for seat in range(rules.players):
            total += weight_in(plan, rules, state, viewer, seat, game)
        for seat in range(rules.players):
            outlook.speed[seat] += weight_in(plan, rules, state, viewer, seat, game) / total * rules.players / BIG_TEN


@rule
def weight_in(plan: Record, rules: Record, state: Record, viewer: int, seat: int, game: int) -> float:
    """A viewer trusts itself to play better than the others."""
    skill = max(strength(rules, state, viewer, seat, game), LEAST_WEIGHT)
    return skill * (1 + plan.games[game].good_play) if seat == viewer else skill


@rule
def copied(trial: Record, state: Record) -> Record:
    copy_bytes(trial, state, _STATE_SIZE)
    return trial


@rule
def title_chances(plan: Record, rules: Record, state: Record, outlook: Record, chances: Record) -> None:
    by_place, odds = scratch(VALUES), scratch(VALUES)
    arrived = rules.players - count_outside_circle(rules, state)
    _chances_by_place(rules, state, arrived, by_place)
    _odds_of_arriving_next(plan, rules, state, outlook, odds)
    total, later_places = 0.0, 0.0
    for seat in range(rules.players):
        total += odds.seats[seat]
    for place in range(arrived + 1, rules.players):
        later_places += by_place.seats[place]
    for seat in range(rules.players):
        if in_circle(state, seat):
            chances.seats[seat] = by_place.seats[rank_of(rules, state, seat)]
            continue
        runner_up = 0.0  # It stands for all the later places, which are worth little.
        for other in range(rules.players):
            if other != seat:
                runner_up += odds.seats[other] / total * odds.seats[seat] / (total - odds.seats[other])
        chances.seats[seat] = odds.seats[seat] / total * by_place.seats[arrived] + runner_up * later_places


@rule
def _chances_by_place(rules: Record, state: Record, arrived: int, by_place: Record) -> None:
    """What each place in the Circle is worth, over the showdown under way and one for each arrival to come."""
    unsettled = 1.0
    if state.phase >= at.THROWING:
        rank, ahead = rank_of(rules, state, state.turn), state.points[0] - state.points[1]
        by_place.seats[rank] = 0.5 + 0.25 * ahead
        unsettled = _showdown(rules, rank + 1, arrived, 1 - by_place.seats[rank], by_place)
    elif state.phase == at.PARTNER_ROLLING and state.showdown_due:
        unsettled = _showdown(rules, 0, arrived, unsettled, by_place)
    for occupants in range(arrived + 1, rules.players + 1):
        unsettled = _showdown(rules, 0, occupants, unsettled, by_place)


@rule
def _showdown(rules: Record, first: int, occupants: int, unsettled: float, by_place: Record) -> float:
    for place in range(first, occupants):
        won = unsettled if place == rules.players - 1 else unsettled / 2
        by_place.seats[place] += won
        unsettled -= won
    return unsettled


@rule
def _odds_of_arriving_next(plan: Record, rules: Record, state: Record, outlook: Record, odds: Record) -> None:
    """As the end nears, a lead counts for more and skill for less."""
    due, to_go, least = scratch(VALUES), scratch(VALUES), math.inf
    _spaces_due(plan, rules, state, outlook.viewer, due)
    for seat in range(rules.players):
        if not in_circle(state, seat):
            to_go.seats[seat] = _distance(rules, state, max(state.players[seat].space, 0) + due.seats[seat])
            least = min(least, to_go.seats[seat])
    race_left, most = max(least, 0.0) + 1, -math.inf
    for seat in range(rules.players):
        if not in_circle(state, seat):
            odds.seats[seat] = _SKILL_WEIGHT * math.log(outlook.speed[seat]) * math.sqrt(race_left)
            odds.seats[seat] -= _LEAD_WEIGHT * to_go.seats[seat] / race_left
            most = max(most, odds.seats[seat])
    for seat in range(rules.players):
        if not in_circle(state, seat):
            odds.seats[seat] = math.exp(odds.seats[seat] - most) + _LEAST_ODDS


@rule
def _distance(rules: Record, state: Record, space: float) -> float:
    """To the Circle. Spaces that will be crossed with two dice count for less."""
    distance = rules.length + 1 - space
    if state.pace == FAST:
        distance -= min(distance, rules.length - rules.last_halftime) * THREE_SIDED / (SIX_SIDED + THREE_SIDED)
    return distance


@rule
def _spaces_due(plan: Record, rules: Record, state: Record, viewer: int, due: Record) -> None:
    """What each seat can expect from the roll, prize or pick at stake, less the drag of being the Gimp."""
    phase, last = state.phase, last_place(rules, state)
    if phase < at.ROLLING:
        for seat in range(rules.players):
            due.seats[seat] = SIX_SIDED * int(state.players[seat].space == -1)
        return
    if phase == at.ROLLING:
        due.seats[state.turn] = _mean_roll(rules, state, state.turn)
    elif phase == at.LEADER_ROLLING:
        due.seats[state.turn], due.seats[state.rival] = THREE_SIDED, SIX_SIDED
    elif phase == at.PARTNER_ROLLING:
        due.seats[state.turn] = SIX_SIDED
    elif phase == at.ROLLED_CONTEST or phase == at.PLAYED_CONTEST:
        _spaces_at_stake(plan, rules, state, viewer, due)
    elif phase == at.NAME_CHECK and state.victor != NOBODY:
        due.seats[state.victor] = state.prize if rules.games[state.game].format == SOLO else 1
        _turn_into_spaces(rules, state, state.game, due)
    elif phase == at.PICKING:
        due.seats[state.turn] = _worth_of_the_pick(plan, rules, state, viewer, state.turn)
    elif phase == at.NAME_CHECK or phase == at.TRIPPING or at.DRAWING_TRUTH <= phase <= at.TARGETING:
        due.seats[last] = _worth_of_the_pick(plan, rules, state, viewer, last)
        due.seats[state.turn] -= THREE_SIDED * int(phase == at.TRIPPING)
    if state.gimp != last:
        due.seats[state.gimp] -= _GIMP_DRAG


@rule
def _spaces_at_stake(plan: Record, rules: Record, state: Record, viewer: int, due: Record) -> None:
    estimate = plan.games[state.game].estimate
    if state.phase == at.PLAYED_CONTEST and estimate.code:
        call(estimate, contest_in(rules.games[state.game].hosted, state), table_of(state), due)
        _turn_into_spaces(rules, state, state.game, due)
    elif rules.games[state.game].format == SOLO:
        due.seats[state.turn] = THREE_SIDED * strength(rules, state, viewer, state.turn, state.game)
    else:
        spaces_from_game(plan, rules, state, viewer, state.game, due)


@rule
def spaces_from_game(plan: Record, rules: Record, state: Record, viewer: int, game: int, due: Record) -> None:
    """What each seat can expect from a game for several, going by skills."""
    for seat in range(rules.players):
        sits_out = rules.games[game].format == ONE_WINNER and in_circle(state, seat)
        due.seats[seat] = 0.0 if sits_out else weight_in(plan, rules, state, viewer, seat, game)
    _turn_into_spaces(rules, state, game, due)


@rule
def _turn_into_spaces(rules: Record, state: Record, game: int, due: Record) -> None:
    """`due` comes as each seat's weight in a game. A game for one gives spaces already."""
    total = LEAST_WEIGHT**2
    for seat in range(rules.players):
        total += due.seats[seat]
    if rules.games[game].format == TEAMS:
        for rank in range(rules.players // 2):
            leader, partner = team_ranked(rules, state, rank)
            chance = (due.seats[leader] + due.seats[partner]) / total
            due.seats[leader], due.seats[partner] = chance * THREE_SIDED, chance * SIX_SIDED
    elif rules.games[game].format == ONE_WINNER:
        for seat in range(rules.players):
            due.seats[seat] *= _mean_roll(rules, state, seat) / total


@rule
def _mean_roll(rules: Record, state: Record, seat: int) -> float:
    six_sided, three_sided = dice_of(rules, state, seat)
    return SIX_SIDED * six_sided + THREE_SIDED * three_sided


@rule
def _worth_of_the_pick(plan: Record, rules: Record, state: Record, viewer: int, seat: int) -> float:
    worth = _PLAIN_PICK
    for game in range(BIG_TEN):
        if rules.games[game].format == SOLO and cabs_left(rules, state):
            worth = max(worth, spaces_from_solo(plan, rules, state, viewer, seat, game))
    return worth


@rule
def spaces_from_solo(plan: Record, rules: Record, state: Record, viewer: int, seat: int, game: int) -> float:
    """What a seat can expect from a game for one: start it on a copy, and ask it."""
    trial, due = copied(scratch(STATE), state), scratch(VALUES)
    if rules.skills.hidden and seat != viewer:
        for skill in range(rules.skills.count):
            trial.skills.seats[seat].levels[skill] = _MIDDLING
    give_pick(trial, seat)
    call(plan.apply, trial, at.PICK + game)
    _spaces_at_stake(plan, rules, trial, viewer, due)
    return due.seats[seat]
