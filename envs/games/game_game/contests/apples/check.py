"""Completing and checking a state of Apples Against Humanity. `redraw` and `check` never read the options."""

from gamenight.envs.compiled.engine import NOBODY, UNKNOWN
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.streams import STREAM, below
from gamenight.envs.contest.layout import IDLE
from gamenight.envs.contest.rounds import LOTS, MAX_TIEBREAKS, check_contenders, default_contenders
from gamenight.envs.contest.table import TABLE, entrant_bits, has_seat
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.games.game_game.contests.apples.layout import (
    ANSWERING,
    BOTH,
    CHOOSING_DECK,
    DECKS,
    DRAWING,
    FULL_HAND,
    JUDGING,
    KINDS,
    NO_ANSWER,
    RULES,
    STATE,
    WITS,
)
from gamenight.envs.games.game_game.contests.apples.rules import (
    answers_prompt,
    has_card_down,
    in_play,
    judge_due,
    next_draw,
    prompts_judged,
    prompts_to_answer,
    round_length,
)


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    """Work out the judge, and leave to `redraw` any hand or answer that is needed and was not written."""
    default_contenders(state, table)
    state.decks = rules.decks
    if state.phase < CHOOSING_DECK:
        return
    if state.judge == NOBODY:
        state.judge = judge_due(rules, state, table)
    for seat in range(rules.players):
        cards, answer = state.hands[seat], state.answers[seat]
        if table.entrants[seat] and cards.held[0] + cards.held[1] == 0:
            cards.hand[0] = UNKNOWN
            for deck in range(len(DECKS)):
                cards.held[deck] = _due_in_hand(answer, deck) if in_play(state, deck) else 0
        if answer.face_down == NO_ANSWER and has_card_down(rules, state, seat):
            answer.face_down = UNKNOWN


@rule
def _due_in_hand(answer: Record, deck: int) -> int:
    return FULL_HAND - int(answer.face_up != NO_ANSWER and (answer.face_up - 1) // WITS == deck)


@kernel(RULES, STATE, TABLE, STREAM)
def redraw(rules: Record, state: Record, table: Record, stream: Record) -> None:
    for seat in range(rules.players):
        cards, answer = state.hands[seat], state.answers[seat]
        if cards.hand[0] == UNKNOWN:
            _deal_hand(cards, answer.face_down, stream)
        if answer.face_down == UNKNOWN:
            answer.face_down = _any_answer(state, cards, stream) if has_card_down(rules, state, seat) else NO_ANSWER


@rule
def _deal_hand(cards: Record, face_down: int, stream: Record) -> None:
    for card in range(KINDS):
        cards.hand[card] = 0
    for deck in range(len(DECKS)):
        for place in range(cards.held[deck]):
            is_known = place == 0 and face_down > NO_ANSWER and (face_down - 1) // WITS == deck
            cards.hand[face_down - 1 if is_known else deck * WITS + below(stream, WITS)] += 1


@rule
def _any_answer(state: Record, cards: Record, stream: Record) -> int:
    """Each playable card in the hand is as likely."""
    answer, passed = NO_ANSWER, 0
    for card in range(KINDS):
        if cards.hand[card] and in_play(state, card // WITS):
            passed += cards.hand[card]
            if below(stream, passed) < cards.hand[card]:
                answer = card + 1
    return answer


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    for seat in range(rules.players):
        for deck in range(len(DECKS)):
            count = 0
            for wit in range(WITS):
                count += state.hands[seat].hand[deck * WITS + wit]
            if count != state.hands[seat].held[deck]:
                raise ImpossibleState("`held` counts the cards of each deck in the hand")
    if state.phase != IDLE:
        check_contenders(state, table)
        _check_round(rules, state, table)
        _check_cards(rules, state, table)


@rule
def _check_round(rules: Record, state: Record, table: Record) -> None:
    judge, judged, length = judge_due(rules, state, table), prompts_judged(state), round_length(state)
    if not state.tiebreaks and state.contenders != entrant_bits(table):
        raise ImpossibleState("until a tiebreak, everyone outside the Circle contends")
    if not in_play(state, state.prompt):
        raise ImpossibleState("the prompt is from a deck that is not in play")
    if state.phase == LOTS:
        if judge != NOBODY and state.tiebreaks < MAX_TIEBREAKS:
            raise ImpossibleState("lots are drawn only with nobody left to judge, or after ten tiebreaks")
        return
    if judge == NOBODY or (state.phase != DRAWING and state.judge != judge):
        raise ImpossibleState("each entrant judges in turn, and the lowest-ranked seat outside a tie judges that")
    if judged > length - int(state.phase != DRAWING):
        raise ImpossibleState("the scores add up to more prompts than this round has room for")
    for seat in range(rules.players):
        answered = length - int(not state.tiebreaks) - prompts_to_answer(rules, state, table, seat)
        if state.scores[seat] > (answered if has_seat(state.contenders, seat) else 0):
            raise ImpossibleState("a seat has won more prompts than it has answered")
    if state.phase == CHOOSING_DECK and (
        state.actor != table.opener or judged or state.tiebreaks or state.decks != BOTH
    ):
        raise ImpossibleState("the seat whose turn it is chooses a deck, for the first prompt of a game with both")
    if state.phase == ANSWERING and not answers_prompt(state, state.actor):
        raise ImpossibleState("only a contender who is not the judge answers")


@rule
def _check_cards(rules: Record, state: Record, table: Record) -> None:
    if state.phase == DRAWING and next_draw(rules, state, table)[0] == NOBODY:
        raise ImpossibleState("a card is drawn only for a hand that is short")
    for seat in range(rules.players):
        cards, answer = state.hands[seat], state.answers[seat]
        if (answer.face_up != NO_ANSWER) != (state.phase == JUDGING and answers_prompt(state, seat)):
            raise ImpossibleState("each contender but the judge has a card face up for the verdict, and only then")
        for deck in range(len(DECKS)):
            is_refilled = state.phase >= CHOOSING_DECK and table.entrants[seat] and in_play(state, deck)
            if is_refilled and cards.held[deck] != _due_in_hand(answer, deck):
                raise ImpossibleState("an entrant has five cards of each deck in play, counting one that is face up")
        if (answer.face_down != NO_ANSWER) != has_card_down(rules, state, seat):
            raise ImpossibleState("the seats between the judge and the actor have a card face down, and no others")
        if answer.face_down != NO_ANSWER and not cards.hand[answer.face_down - 1]:
            raise ImpossibleState("a card that is face down is still listed in its hand")
        played = answer.face_down + answer.face_up
        if played != NO_ANSWER and not in_play(state, (played - 1) // WITS):
            raise ImpossibleState("an answer is from a deck that is not in play")
