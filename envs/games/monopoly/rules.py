"""Monopoly's kernels: what is on offer, and what each move or outcome does."""

from gamenight.envs.compiled.engine import CHANCE, NOBODY, declare_winner, wait_for
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import LISTING, normalise, offer, offer_outcome, offer_weighted
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.rounds import LOTS
from gamenight.envs.contest.table import TABLE, count_seats, entrant_bits, next_among
from gamenight.envs.games.monopoly import board, cards, estate, layout, turns
from gamenight.envs.games.monopoly.board import DECK_AT, DEEDS, PRICE, RAISES, ROLL_WAYS, ROLLS, UTILITY_RATES
from gamenight.envs.games.monopoly.estate import BANK, bank_pays
from gamenight.envs.games.monopoly.layout import RULES, STATE


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    for deed in range(DEEDS):
        state.deeds[deed].owner = BANK
    for seat in range(rules.players):
        if table.entrants[seat]:
            bank_pays(state, seat, board.STARTING_CASH)
    state.houses_left, state.hotels_left = board.HOUSES, board.HOTELS
    state.card, state.leader, state.creditor, state.bankrupt = -1, NOBODY, BANK, NOBODY
    state.turn = table.opener
    wait_for(state, CHANCE, layout.DEALING)


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    seat, player = state.actor, state.players[state.actor]
    first, moves = 0, 0  # Moves that name a deed: bit m for the move `first` + m.
    if state.phase == layout.MANAGING:
        offer(listing, layout.ROLL)
        if player.jail_rolls and player.cash >= board.FINE:
            offer(listing, layout.PAY_FINE)
        if player.jail_rolls and player.pardons:
            offer(listing, layout.USE_PARDON)
        first, moves = layout.BUILD, estate.improvements(state, seat)
    elif state.phase == layout.BUYING:
        offer(listing, layout.BUY)
        offer(listing, layout.AUCTION)
    elif state.phase == layout.BIDDING:
        offer(listing, layout.PASS)
        for size in range(len(RAISES)):
            if state.bid + RAISES[size] <= player.cash:
                offer(listing, layout.RAISE + size)
    elif state.phase == layout.IN_DEBT:
        first, moves = layout.SELL, estate.ways_to_raise(state, seat)
    else:
        offer(listing, layout.STEAL_NOTHING)
        first, moves = layout.STEAL, estate.stealable(state, seat)
    while moves:
        if moves & 1:
            offer(listing, first)
        first, moves = first + 1, moves >> 1


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == layout.ROLLING or state.phase == layout.METERING:
        offer_weighted(listing, ROLL_WAYS, 36.0)
        return
    outcomes = 0  # Bit o for the outcome o: a card, a deed or a seat.
    if state.phase == layout.DRAWING:
        deck = DECK_AT[state.players[state.turn].space]
        outcomes = cards.cards_left(state, deck) << deck * cards.DECK_SIZE
    elif state.phase == layout.DEALING:
        for deed in range(DEEDS):
            outcomes |= int(state.deeds[deed].owner == BANK) << deed
    else:
        outcomes = estate.richest(state, table)
    for outcome in range(2 * cards.DECK_SIZE):
        offer_outcome(listing, outcome, float(outcomes >> outcome & 1))
    normalise(listing)


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    step = _take_outcome(rules, state, table, move) if state.actor == CHANCE else _take_move(state, table, move)
    turns.carry_on(rules, state, table, step)


@rule
def _take_outcome(rules: Record, state: Record, table: Record, outcome: int) -> int:
    if state.phase == LOTS:
        declare_winner(state, outcome)
        return turns.WAIT
    if state.phase == layout.DEALING:
        entrants = entrant_bits(table)
        state.deeds[outcome].owner = state.turn
        state.turn = next_among(entrants, state.turn, rules.players)
        dealt = DEEDS - estate.unowned(state)
        return turns.WAIT if dealt < board.DEALT * count_seats(entrants) else turns.BEFORE_ROLL
    if state.phase == layout.DRAWING:
        return turns.take_card(rules, state, table, outcome)
    state.dice[0], state.dice[1] = ROLLS[outcome, 0], ROLLS[outcome, 1]
    if state.phase == layout.ROLLING:
        return turns.take_roll(state)
    rent = UTILITY_RATES[2] * (state.dice[0] + state.dice[1])
    return turns.charge(state, state.turn, state.deeds[turns.deed_here(state)].owner, rent, layout.BILL)


@rule
def _take_move(state: Record, table: Record, move: int) -> int:
    seat = int(state.actor)
    if move == layout.ROLL:
        wait_for(state, CHANCE, layout.ROLLING)
        return turns.WAIT
    if move == layout.PAY_FINE or move == layout.USE_PARDON:
        _leave_jail(state, seat, move)
        return turns.BEFORE_ROLL
    if move == layout.BUY:
        return turns.buy(state, seat, PRICE[turns.deed_here(state)])
    if move == layout.AUCTION:
        return turns.open_auction(state, table)
    if state.phase == layout.BIDDING:
        if move == layout.PASS:
            state.bidders &= ~(1 << seat)
        else:
            state.bid, state.leader = state.bid + RAISES[move - layout.RAISE], seat
        return turns.ASK_FOR_BID
    if state.phase == layout.STEALING:
        if move != layout.STEAL_NOTHING:
            state.deeds[move - layout.STEAL].owner = seat
        return turns.END_MOVE
    estate.change_deed(state, seat, move)
    return turns.SETTLE if state.phase == layout.IN_DEBT else turns.BEFORE_ROLL


@rule
def _leave_jail(state: Record, seat: int, move: int) -> None:
    player = state.players[seat]
    player.jail_rolls = 0
    if move == layout.PAY_FINE:
        bank_pays(state, seat, -board.FINE)
    else:
        deck = 0 if player.pardons & 1 else 1
        player.pardons &= ~(1 << deck)
        state.drawn |= 1 << deck * cards.DECK_SIZE
