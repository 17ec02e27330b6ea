"""The rules of Apples Against Humanity."""

from gamenight.envs.compiled.engine import (
    CHANCE,
    MAX_SEATS,
    NOBODY,
    declare_winner,
    seat_after,
    steps_between,
    wait_for,
)
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import LISTING, normalise, offer, offer_evenly, offer_outcome, offer_range
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.layout import IDLE
from gamenight.envs.contest.rounds import LOTS, default_contenders, needs_tiebreak, offer_lots
from gamenight.envs.contest.table import TABLE, count_seats, has_seat, next_among
from gamenight.envs.games.game_game.contests.apples.layout import (
    ANSWERING,
    APPEAL,
    BOTH,
    CHOOSING_DECK,
    DECKS,
    DRAWING,
    FULL_HAND,
    JUDGING,
    KINDS,
    MOST_APPEAL,
    NO_ANSWER,
    OBSERVATION,
    PLAY,
    PROMPT,
    RULES,
    STATE,
    WITS,
)


@rule
def in_play(state: Record, deck: int) -> bool:
    return state.decks == BOTH or state.decks == deck


@rule
def prompts_judged(state: Record) -> int:
    """Each one gave somebody a point."""
    points = 0
    for seat in range(MAX_SEATS):
        points += state.scores[seat]
    return points


@rule
def round_length(state: Record) -> int:
    """A prompt for each contender, but just one to part two who are tied."""
    contenders = count_seats(state.contenders)
    return 1 if state.tiebreaks and contenders == 2 else contenders


@rule
def judge_due(rules: Record, state: Record, table: Record) -> int:
    """Each entrant in turn. A tie goes before the lowest-ranked seat outside it, so the Circle judges last of all."""
    if state.tiebreaks:
        for rank in range(rules.players - 1, -1, -1):
            if not has_seat(state.contenders, table.ranking[rank]):
                return table.ranking[rank]
        return NOBODY
    judge = int(table.opener)
    for _ in range(prompts_judged(state)):
        judge = next_among(state.contenders, judge, rules.players)
    return judge


@rule
def prompts_to_answer(rules: Record, state: Record, table: Record, seat: int) -> int:
    """How many of this round's prompts a contender can still win, the current one included."""
    judged = prompts_judged(state)
    judges_before = 0
    for steps in range(steps_between(table.opener, seat, rules.players)):
        judges_before += int(has_seat(state.contenders, seat_after(table.opener, steps, rules.players)))
    return round_length(state) - judged - int(not state.tiebreaks and judges_before >= judged)


@rule
def answers_prompt(state: Record, seat: int) -> bool:
    return has_seat(state.contenders, seat) and seat != state.judge


@rule
def has_card_down(rules: Record, state: Record, seat: int) -> bool:
    """Answers come in from the judge up."""
    if state.phase != ANSWERING or not answers_prompt(state, seat):
        return False
    return steps_between(state.judge, seat, rules.players) < steps_between(state.judge, state.actor, rules.players)


@rule
def next_draw(rules: Record, state: Record, table: Record) -> tuple[int, int]:
    """The first entrant who is short of a card, and its deck; or `NOBODY`."""
    for seat in range(rules.players):
        for deck in range(len(DECKS)):
            if state.hands[seat].held[deck] < FULL_HAND and table.entrants[seat] and in_play(state, deck):
                return seat, deck
    return NOBODY, 0


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    default_contenders(state, table)
    state.decks = rules.decks
    state.prompt = 0 if rules.decks == BOTH else rules.decks
    _refill_or_go_on(rules, state, table)


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == CHOOSING_DECK:
        offer_range(listing, PROMPT, len(DECKS))
        return
    for card in range(KINDS):
        if state.hands[state.actor].hand[card] and in_play(state, card // WITS):
            offer(listing, PLAY + card)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == DRAWING:
        offer_evenly(listing, next_draw(rules, state, table)[1] * WITS, WITS)
    elif state.phase == JUDGING:
        for seat in range(rules.players):
            if state.answers[seat].face_up != NO_ANSWER:
                offer_outcome(listing, seat, APPEAL[state.prompt, state.answers[seat].face_up - 1])
        normalise(listing)
    else:
        offer_lots(listing, state.contenders)


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == LOTS:
        declare_winner(state, move)
    elif state.phase == CHOOSING_DECK:
        state.prompt = move - PROMPT
        _call_for_answer(rules, state, state.judge)
    elif state.phase == ANSWERING:
        state.answers[state.actor].face_down = move - PLAY + 1
        _call_for_answer(rules, state, state.actor)
    else:
        if state.phase == DRAWING:
            _add_to_hand(state.hands[next_draw(rules, state, table)[0]], move, 1)
        else:
            _award_prompt(rules, state, move)
        _refill_or_go_on(rules, state, table)


@rule
def _add_to_hand(cards: Record, card: int, count: int) -> None:
    cards.hand[card] += count
    cards.held[card // WITS] += count


@rule
def _call_for_answer(rules: Record, state: Record, after: int) -> None:
    """The next contender answers. Once it is back round to the judge, the cards are turned up."""
    following = next_among(state.contenders | 1 << state.judge, after, rules.players)
    if following != state.judge:
        wait_for(state, following, ANSWERING)
        return
    for seat in range(rules.players):
        answer = state.answers[seat]
        if answer.face_down != NO_ANSWER:
            _add_to_hand(state.hands[seat], answer.face_down - 1, -1)
            answer.face_up, answer.face_down = answer.face_down, NO_ANSWER
    wait_for(state, CHANCE, JUDGING)


@rule
def _award_prompt(rules: Record, state: Record, winner: int) -> None:
    state.scores[winner] += 1
    for seat in range(rules.players):
        state.answers[seat].face_up = NO_ANSWER
    if state.decks == BOTH:
        state.prompt = 1 - state.prompt


@rule
def _refill_or_go_on(rules: Record, state: Record, table: Record) -> None:
    state.judge = NOBODY
    if next_draw(rules, state, table)[0] != NOBODY:
        wait_for(state, CHANCE, DRAWING)
        return
    judged = prompts_judged(state)
    if judged == round_length(state) and not needs_tiebreak(state):
        return
    state.judge = judge_due(rules, state, table)
    if state.judge == NOBODY:
        wait_for(state, CHANCE, LOTS)
    elif state.decks == BOTH and not judged and not state.tiebreaks:
        wait_for(state, table.opener, CHOOSING_DECK)
    else:
        _call_for_answer(rules, state, state.judge)


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    for card in range(KINDS):
        seen.hand[card] = state.hands[seat].hand[card] / FULL_HAND
    if state.phase == IDLE:
        return
    seen.phase[state.phase - LOTS] = 1
    seen.prompt[state.prompt] = state.phase != CHOOSING_DECK
    seen.mixed, seen.tiebreak = state.decks == BOTH, state.tiebreaks > 0
    if state.phase != LOTS and has_seat(state.contenders, seat):
        seen.to_answer = prompts_to_answer(rules, state, table, seat) / MAX_SEATS
    for steps in range(rules.players):
        other, row = seat_after(seat, steps, rules.players), seen.seats[steps]
        row.contends, row.judges = has_seat(state.contenders, other), other == state.judge
        row.score = state.scores[other] / MAX_SEATS
        answer = state.answers[other].face_up + (state.answers[other].face_down if other == seat else NO_ANSWER)
        if answer != NO_ANSWER:
            row.appeal = APPEAL[state.prompt, answer - 1] / MOST_APPEAL
