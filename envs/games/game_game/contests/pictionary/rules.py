"""The rules of Pictionary."""

from gamenight.envs.compiled.engine import CHANCE, NOBODY, declare_winner, steps_between, wait_for
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import LISTING, normalise, offer, offer_attempt, offer_outcome
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.rounds import LOTS, MAX_TIEBREAKS, check_contenders, needs_tiebreak, offer_lots
from gamenight.envs.contest.table import TABLE, count_attempt, count_seats, has_seat, own_skill, seen_skill
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.games.game_game.contests.pictionary.layout import (
    CATEGORIES,
    CHOOSING_DRAWER,
    DRAW_FIRST,
    DRAWING_SKILL,
    GUESS_FIRST,
    GUESSING,
    GUESSING_SKILL,
    OBSERVATION,
    PICKING_CATEGORY,
    ROUNDS,
    RULES,
    SKETCHING,
    STATE,
)


@rule
def rank_of(rules: Record, table: Record, seat: int) -> int:
    rank = 0
    while rank < rules.players - 1 and table.ranking[rank] != seat:
        rank += 1
    return rank


@rule
def partner_of(rules: Record, table: Record, seat: int) -> int:
    return int(table.ranking[rules.players - 1 - rank_of(rules, table, seat)])


@rule
def roles(rules: Record, state: Record, table: Record, leader: int) -> tuple[int, int]:
    """A team's drawer and guesser in this round."""
    partner = partner_of(rules, table, leader)
    return (partner, int(leader)) if has_seat(state.drawers, partner) else (int(leader), partner)


@rule
def is_sudden_death(state: Record) -> bool:
    return state.tiebreaks > 0 and count_seats(state.contenders) == 2


@rule
def rounds_left(state: Record) -> int:
    return 1 if is_sudden_death(state) else ROUNDS - state.played


@rule
def has_tried(rules: Record, state: Record, table: Record, rank: int) -> bool:
    """Whether the team whose leader has this rank has had its attempt in this round."""
    return state.phase >= SKETCHING and rank < rank_of(rules, table, state.team)


@rule
def _opens_set(state: Record) -> bool:
    return state.played == 0 and not is_sudden_death(state)


@rule
def _leaders(rules: Record, table: Record) -> int:
    leaders = 0
    for rank in range(rules.players // 2):
        leaders |= 1 << table.ranking[rank]
    return leaders


@rule
def _team_from(rules: Record, state: Record, table: Record, first_rank: int) -> int:
    """The first contending team from this rank down, or `NOBODY`."""
    for rank in range(first_rank, rules.players // 2):
        if has_seat(state.contenders, table.ranking[rank]):
            return table.ranking[rank]
    return NOBODY


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    state.contenders, state.team = _leaders(rules, table), table.ranking[0]
    wait_for(state, CHANCE, PICKING_CATEGORY)


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    offer(listing, DRAW_FIRST)
    offer(listing, GUESS_FIRST)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == LOTS:
        offer_lots(listing, state.contenders)
    elif state.phase == PICKING_CATEGORY:
        for category in range(len(CATEGORIES)):
            offer_outcome(listing, category, 1.0 - (state.earlier >> category & 1))
        normalise(listing)
    else:
        drawer, guesser = roles(rules, state, table, state.team)
        if state.phase == SKETCHING:
            offer_attempt(listing, own_skill(rules, table, drawer, DRAWING_SKILL, state.category))
        else:
            offer_attempt(listing, own_skill(rules, table, guesser, GUESSING_SKILL, 0))


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == LOTS:
        declare_winner(state, move)
        return
    if state.phase == PICKING_CATEGORY:
        state.category = move
        _call_team(rules, state, table, state.team if _opens_set(state) else NOBODY)
        return
    following = _team_from(rules, state, table, rank_of(rules, table, state.team) + 1)
    if state.phase == CHOOSING_DRAWER:
        state.drawers |= 1 << (state.actor if move == DRAW_FIRST else state.team)
        _call_team(rules, state, table, following)
        return
    drawer, guesser = roles(rules, state, table, state.team)
    if state.phase == SKETCHING:
        count_attempt(rules, table, drawer, DRAWING_SKILL, move)
    else:
        count_attempt(rules, table, guesser, GUESSING_SKILL, move)
        state.scores[state.team] += move
    if state.phase == SKETCHING and move:
        wait_for(state, CHANCE, GUESSING)
    elif following != NOBODY:
        state.team = following
        wait_for(state, CHANCE, SKETCHING)
    else:
        _end_round(rules, state, table)


@rule
def _call_team(rules: Record, state: Record, table: Record, chooser: int) -> None:
    """This team chooses its drawer or, with `NOBODY` left to choose, the first team sketches."""
    if chooser == NOBODY:
        state.team = _team_from(rules, state, table, 0)
        wait_for(state, CHANCE, SKETCHING)
    else:
        state.team = chooser
        wait_for(state, partner_of(rules, table, chooser), CHOOSING_DRAWER)


@rule
def _end_round(rules: Record, state: Record, table: Record) -> None:
    wait_for(state, CHANCE, PICKING_CATEGORY)
    if rounds_left(state) > 1:
        state.played += 1
        state.earlier |= 1 << state.category
    else:
        state.played, state.earlier = 0, 0
        needs_tiebreak(state)
    state.team = _team_from(rules, state, table, 0)
    guessers = 0
    for rank in range(rules.players // 2):
        if has_seat(state.contenders, table.ranking[rank]):
            guessers |= 1 << roles(rules, state, table, table.ranking[rank])[1]
    state.drawers = 0 if _opens_set(state) else guessers


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    seen.phase[state.phase - LOTS] = 1
    seen.rounds_left, seen.tiebreak = rounds_left(state) / ROUNDS, state.tiebreaks > 0
    for category in range(len(CATEGORIES)):
        seen.categories[category] = -(state.earlier >> category & 1)
    if state.phase >= CHOOSING_DRAWER:
        seen.categories[state.category] = 1
    for rank in range(rules.players):
        other, partner = table.ranking[rank], table.ranking[rules.players - 1 - rank]
        leader = other if rank < rules.players // 2 else partner
        row = seen.seats[steps_between(seat, other, rules.players)]
        row.partner, row.contends = partner == seat, has_seat(state.contenders, leader)
        row.score, row.is_up = state.scores[leader] / ROUNDS, leader == state.team
        row.draws = has_seat(state.drawers, other)
        row.guessing = seen_skill(rules, table, seat, other, GUESSING_SKILL, 0)
        if state.phase >= CHOOSING_DRAWER:
            row.drawing = seen_skill(rules, table, seat, other, DRAWING_SKILL, state.category)


@rule
def _knows_drawer(rules: Record, state: Record, table: Record, rank: int) -> bool:
    if not has_seat(state.contenders, table.ranking[rank]):
        return False
    if state.phase == CHOOSING_DRAWER:
        return rank < rank_of(rules, table, state.team)
    return state.phase >= SKETCHING or not _opens_set(state)


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    if not state.contenders:
        state.contenders = _leaders(rules, table)
    if state.team == NOBODY:
        state.team = partner_of(rules, table, state.actor) if state.actor >= 0 else _team_from(rules, state, table, 0)
    for rank in range(rules.players // 2):
        if _knows_drawer(rules, state, table, rank):
            state.drawers |= 1 << roles(rules, state, table, table.ranking[rank])[0]


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    check_contenders(state, table)
    leaders = _leaders(rules, table)
    if state.contenders & ~leaders or (not state.tiebreaks and state.contenders != leaders):
        raise ImpossibleState("the contenders are the teams' leaders: all of them, until a tiebreak")
    if state.team == NOBODY or not has_seat(state.contenders, state.team):
        raise ImpossibleState("`team` is the leader of a contending team, whose trailing partner makes its choice")
    if state.phase == LOTS:
        if state.tiebreaks < MAX_TIEBREAKS:
            raise ImpossibleState("lots are drawn only after ten tiebreaks")
        return
    if state.phase == PICKING_CATEGORY and state.team != _team_from(rules, state, table, 0):
        raise ImpossibleState("a round starts with the first contending team")
    if state.phase == CHOOSING_DRAWER and not (
        _opens_set(state) and state.actor == partner_of(rules, table, state.team)
    ):
        raise ImpossibleState("a team's trailing partner chooses the drawer, and only for the first round of a set")
    if is_sudden_death(state) and state.played:
        raise ImpossibleState("each round of sudden death is a tiebreak of its own, so `played` is 0")
    if count_seats(state.earlier) > state.played or (
        state.phase >= CHOOSING_DRAWER and state.earlier >> state.category & 1
    ):
        raise ImpossibleState("each round of a set has one category, and none comes twice")
    for rank in range(rules.players // 2):
        leader, partner = table.ranking[rank], table.ranking[rules.players - 1 - rank]
        if count_seats(state.drawers & (1 << leader | 1 << partner)) != int(_knows_drawer(rules, state, table, rank)):
            raise ImpossibleState("a contending team has one drawer once it has chosen, and any other has none")
        attempts = state.played + int(has_tried(rules, state, table, rank))
        if state.scores[partner] or state.scores[leader] > (attempts if has_seat(state.contenders, leader) else 0):
            raise ImpossibleState("a team's points stand at its leader's seat, and are no more than its attempts")
