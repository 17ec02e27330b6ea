"""The rules of Yahtzee on half a sheet."""

from gamenight.envs.compiled.engine import CHANCE, NOBODY, declare_winner, wait_for
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import LISTING, offer, offer_range
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.rounds import (
    LOTS,
    default_contenders,
    first_contender,
    needs_tiebreak,
    next_contender,
    offer_lots,
)
from gamenight.envs.contest.table import TABLE
from gamenight.envs.games.yahtzee.dice import (
    DISTINCT_HOLDS,
    HOLD_COUNT,
    KEPT,
    NO_DICE,
    ROLLS,
    offer_roll,
    rolled,
    together,
)
from gamenight.envs.games.yahtzee.layout import (
    CHOOSING,
    HOLD,
    PICK_HALF,
    PICKING_HALF,
    ROLLING,
    RULES,
    SCORE,
    STAND,
    STATE,
)
from gamenight.envs.games.yahtzee.scoring import (
    BEST_POINTS,
    FIRST_BOX,
    LOWER,
    TURNS,
    UNCHOSEN,
    UPPER,
    is_filled,
    sheet_total,
    write_in,
)


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    default_contenders(state, table)
    _begin_turn(state, table.opener)
    if rules.half != UNCHOSEN:
        state.half = rules.half
    elif state.half == UNCHOSEN:
        wait_for(state, table.opener, PICKING_HALF)
    else:
        state.half = LOWER if state.half == UPPER else UPPER


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == PICKING_HALF:
        offer_range(listing, PICK_HALF, 2)
        return
    if state.rolls < ROLLS:
        hand, listed = state.dice, listing.count
        for place in range(HOLD_COUNT[hand]):
            listing.moves[listed + place] = HOLD + DISTINCT_HOLDS[hand, place]
        listing.count = listed + HOLD_COUNT[hand]
    if state.tiebreaks:
        offer(listing, STAND)
        return
    for box in range(FIRST_BOX[state.half], FIRST_BOX[state.half] + TURNS[state.half]):
        if not is_filled(state.sheets[state.turn].filled, box):
            offer(listing, SCORE + box)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == LOTS:
        offer_lots(listing, state.contenders)
    else:
        offer_roll(listing, state.dice)


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == ROLLING:
        state.dice = together(state.dice, rolled(state.dice, move))
        state.rolls += 1
        wait_for(state, state.turn, CHOOSING)
        if state.tiebreaks and state.rolls == ROLLS:
            _score_hand(rules, state, table, STAND)
    elif state.phase == LOTS:
        declare_winner(state, move)
    elif state.phase == PICKING_HALF:
        state.half = UPPER + move - PICK_HALF
        wait_for(state, CHANCE, ROLLING)
    elif move < SCORE:
        state.dice = KEPT[state.dice, move - HOLD]
        wait_for(state, CHANCE, ROLLING)
    else:
        _score_hand(rules, state, table, move)


@rule
def _begin_turn(state: Record, seat: int) -> None:
    state.turn, state.rolls, state.dice = seat, 0, NO_DICE
    wait_for(state, CHANCE, ROLLING)


@rule
def _score_hand(rules: Record, state: Record, table: Record, move: int) -> None:
    """Write the hand down and pass the dice. When the sheets are full, or each tied player has had a hand, compare."""
    seat = state.turn
    sheet = state.sheets[seat]
    if move == STAND:
        state.scores[seat] = BEST_POINTS[state.half, state.dice]
    else:
        write_in(sheet, move - SCORE, state.dice)
        state.scores[seat] = sheet_total(sheet)
    following = next_contender(rules, state, table, seat)
    if following != NOBODY:
        _begin_turn(state, following)
    elif sheet.turns < TURNS[state.half] or needs_tiebreak(state):
        _begin_turn(state, first_contender(rules, state, table))
    elif rules.players == 1:
        state.score = state.scores[seat]
