"""Completing a state that was written by hand, and refusing one that cannot be."""

from gamenight.envs.compiled.engine import NOBODY, seat_after
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.table import TABLE, count_seats, entrant_bits, has_seat
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.games.uno.cards import COLOUR_SET, COPIES, DECK_SIZE, KINDS, NO_CARD, NO_COLOUR, WILD, can_play
from gamenight.envs.games.uno.layout import CALLING, DEALING, LONGEST_RUN, PLAYING, RULES, STATE
from gamenight.envs.games.uno.rules import still_in


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    if state.top == NO_CARD:
        return
    state.discards[state.top] = max(state.discards[state.top], 1)
    if state.colour == NO_COLOUR:
        if state.top >= WILD:
            raise ImpossibleState("a wild on top needs the colour that was called")
        state.colour = COLOUR_SET[state.top]


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    _check_cards(rules, state)
    _check_pile(state)
    _check_seats(rules, state, table)
    player = state.players[state.turn]
    if state.phase == DEALING:
        _check_deal(rules, state, table)
    elif state.phase == CALLING:
        if player.held != 1 or state.top == NO_CARD or state.owed == LONGEST_RUN:
            raise ImpossibleState("the call comes just after playing down to one card")
    elif not state.owed:
        raise ImpossibleState("the player to move owes at least one card")
    elif state.winner == NOBODY and not can_play(player.hand, state.top, state.colour):
        raise ImpossibleState("the player to move has no card to play, and so would be out")


@rule
def _check_cards(rules: Record, state: Record) -> None:
    for card in range(KINDS):
        copies, fewest = state.stock[card] + state.discards[card], min(state.stock[card], state.discards[card])
        for seat in range(rules.players):
            copies += state.players[seat].hand[card]
            fewest = min(fewest, state.players[seat].hand[card])
        if copies != COPIES[card] or fewest < 0:
            raise ImpossibleState("the hands, the discards and the stock do not add up to the deck")
    for seat in range(rules.players):
        held = 0
        for card in range(KINDS):
            held += state.players[seat].hand[card]
        if held != state.players[seat].held:
            raise ImpossibleState("held is the number of cards in the hand")


@rule
def _check_pile(state: Record) -> None:
    if state.top == NO_CARD:
        played = 0
        for card in range(KINDS):
            played += state.discards[card]
        if played or state.colour != NO_COLOUR or state.out or state.reversed or state.owed != 1:
            raise ImpossibleState("with no top card, nothing has been played and nobody is out")
    elif not state.discards[state.top] or state.colour == NO_COLOUR:
        raise ImpossibleState("the top card is among the discards, and sets a colour")
    elif state.top < WILD and state.colour != COLOUR_SET[state.top]:
        raise ImpossibleState("the colour is the top card's, unless that is a wild")


@rule
def _check_seats(rules: Record, state: Record, table: Record) -> None:
    seats = still_in(state, table)
    for seat in range(rules.players):
        held = state.players[seat].held
        if not table.entrants[seat] and (held or has_seat(state.out, seat)):
            raise ImpossibleState("a seat that takes no part holds no cards and cannot be out")
        if has_seat(seats, seat) and not held and state.phase != DEALING:
            raise ImpossibleState("a player with no cards is out")
    if not has_seat(seats, state.turn) or (state.actor >= 0 and state.actor != state.turn):
        raise ImpossibleState("the turn belongs to a player who is still in, and only that player acts")
    if state.winner != NOBODY:
        if seats != 1 << state.winner or state.phase != PLAYING:
            raise ImpossibleState("the winner is the only player still in, in the phase 'play'")
    elif count_seats(seats) == 1 and state.phase != DEALING:
        raise ImpossibleState("the last player still in has won")


@rule
def _check_deal(rules: Record, state: Record, table: Record) -> None:
    if state.top != NO_CARD:
        raise ImpossibleState("no card is played during the deal")
    rounds, this_round = state.players[state.turn].held, 1
    for steps in range(rules.players):
        seat = seat_after(table.opener, steps, rules.players)
        if seat == state.turn:
            this_round = 0
        if table.entrants[seat] and state.players[seat].held != rounds + this_round:
            raise ImpossibleState("cards are dealt one at a time, round the table from the opener")
    if (rounds + 1) * count_seats(entrant_bits(table)) > DECK_SIZE:
        raise ImpossibleState("the deal ends when the stock will not go round again")
