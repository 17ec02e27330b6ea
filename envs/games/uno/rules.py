"""The rules: deal everything, follow the pile or be out, and be the last one left holding cards."""

from gamenight.envs.compiled.engine import CHANCE, MAX_SEATS, declare_winner, seat_after, wait_for
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import LISTING, offer_attempt, offer_range, offer_weighted
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.table import TABLE, count_attempt, count_seats, entrant_bits, has_seat, own_skill
from gamenight.envs.games.uno.cards import (
    CARD_PLAYED,
    COLOUR_SET,
    COLOURS,
    COPIES,
    DECK_SIZE,
    DRAW_FOUR,
    DRAW_TWO,
    KINDS,
    NO_CARD,
    NO_COLOUR,
    PER_COLOUR,
    REVERSE,
    SKIP,
    VALUE_OF,
    WILD,
    WILD_DRAW_FOUR,
    can_play,
    may_draw_four,
)
from gamenight.envs.games.uno.layout import (
    CALL_SKILL,
    CALLING,
    DEALING,
    PLAY_DRAW_FOUR,
    PLAY_WILD,
    PLAYING,
    RULES,
    STATE,
)


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    for card in range(KINDS):
        state.stock[card] = COPIES[card]
    state.turn, state.owed, state.top, state.colour = table.opener, 1, NO_CARD, NO_COLOUR
    wait_for(state, CHANCE, DEALING)


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    hand = state.players[state.turn].hand
    for colour in range(len(COLOURS)):
        first = colour * PER_COLOUR
        if state.top == NO_CARD or colour == state.colour:
            for card in range(first, first + PER_COLOUR):
                _offer_if(listing, card, hand[card] > 0)
        elif state.top < WILD:
            same_value = first + VALUE_OF[state.top]
            _offer_if(listing, same_value, hand[same_value] > 0)
    if hand[WILD]:
        offer_range(listing, PLAY_WILD, len(COLOURS))
    if hand[WILD_DRAW_FOUR] and may_draw_four(hand, state.colour):
        offer_range(listing, PLAY_DRAW_FOUR, len(COLOURS))


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == DEALING:
        offer_weighted(listing, state.stock, float(_undealt(state)))
    else:
        offer_attempt(listing, own_skill(rules, table, state.turn, CALL_SKILL, 0))


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    player = state.players[state.turn]
    if state.phase == DEALING:
        if _deal(rules, state, table, move):
            return
        goes_out = False
    elif state.phase == PLAYING:
        _discard(state, player, move)
        if player.held == 1:
            wait_for(state, CHANCE, CALLING)
            return
        goes_out = player.held == 0
    else:
        count_attempt(rules, table, state.turn, CALL_SKILL, move)
        goes_out = move == 0
    if not goes_out and not state.owed:
        _take_effect(rules, state, still_in(state, table))
    _find_who_can_play(rules, state, table, goes_out)


@rule
def still_in(state: Record, table: Record) -> int:
    return entrant_bits(table) & ~state.out


@rule
def next_in_play(rules: Record, state: Record, seats: int) -> int:
    """The first of `seats` after the one whose turn it is, in the direction of play."""
    seat, step = int(state.turn), rules.players - 1 if state.reversed else 1
    for _ in range(rules.players):
        seat = seat_after(seat, step, rules.players)
        if has_seat(seats, seat):
            break
    return seat


@rule
def _offer_if(listing: Record, move: int, legal: bool) -> None:
    """It does not branch on the hand, which is unpredictable."""
    listing.moves[listing.count] = move
    listing.count += int(legal)


@rule
def _undealt(state: Record) -> int:
    cards = DECK_SIZE
    for seat in range(MAX_SEATS):
        cards -= state.players[seat].held
    return cards


@rule
def _deal(rules: Record, state: Record, table: Record, card: int) -> bool:
    """Whether the deal goes on. It ends when the stock will not go round again."""
    player, entrants = state.players[state.turn], entrant_bits(table)
    state.stock[card] -= 1
    player.hand[card] += 1
    player.held += 1
    state.turn = next_in_play(rules, state, entrants)
    return state.turn != table.opener or _undealt(state) >= count_seats(entrants)


@rule
def _discard(state: Record, player: Record, move: int) -> None:
    card = CARD_PLAYED[move]
    player.hand[card] -= 1
    player.held -= 1
    state.discards[card] += 1
    state.top, state.colour = card, COLOUR_SET[move]
    state.owed -= 1


@rule
def _take_effect(rules: Record, state: Record, seats: int) -> None:
    """The last card of a turn acts, and the turn passes."""
    value = VALUE_OF[state.top]
    if value == REVERSE:
        state.reversed = 1 - state.reversed
    if value == SKIP or (value == REVERSE and count_seats(seats) == 2):
        state.turn = next_in_play(rules, state, seats)
    state.turn = next_in_play(rules, state, seats)
    state.owed = 2 if value == DRAW_TWO else 4 if value == DRAW_FOUR else 1


@rule
def _find_who_can_play(rules: Record, state: Record, table: Record, goes_out: bool) -> None:
    """Each player who cannot play is out, and what they owed lapses. The last one left wins without playing."""
    seats = still_in(state, table)
    while seats != 1 << state.turn:
        if not goes_out and can_play(state.players[state.turn].hand, state.top, state.colour):
            wait_for(state, state.turn, PLAYING)
            return
        state.out |= 1 << state.turn
        seats &= ~state.out
        state.turn, state.owed, goes_out = next_in_play(rules, state, seats), 1, False
    state.phase = PLAYING
    declare_winner(state, state.turn)
