"""The end game: each player in the Winner's Circle plays last place at Rock/Paper/Scissors, best of three."""

from gamenight.envs.compiled.engine import CHANCE, UNKNOWN, declare_winner, wait_for
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.streams import below
from gamenight.envs.games.game_game.layout import DRAWING_LOTS, MAX_THROWS_COUNTED, THROWING
from gamenight.envs.games.game_game.pieces import MAX_DRAWS_IN_A_ROW, NO_THROW
from gamenight.envs.games.game_game.places import in_circle, last_place, rank_of, seat_ranked
from gamenight.envs.games.game_game.turns import last_place_picks


@rule
def start_showdown(rules: Record, state: Record) -> None:
    _start_match(state, seat_ranked(rules, state, 0))


@rule
def _start_match(state: Record, contender: int) -> None:
    state.turn = contender
    state.points[0], state.points[1], state.draws = 0, 0, 0
    wait_for(state, contender, THROWING)


@rule
def throw(rules: Record, state: Record, hand: int) -> None:
    contender, last = state.players[state.turn], last_place(rules, state)
    if state.actor == state.turn:
        contender.throw = hand
        state.actor = last
        return
    first, contender.throw = contender.throw, NO_THROW
    _show(contender, first)
    _show(state.players[last], hand)
    if first != hand:
        award_point(rules, state, state.turn if first == hand % 3 + 1 else last)
        return
    state.draws += 1
    if state.draws == MAX_DRAWS_IN_A_ROW:
        wait_for(state, CHANCE, DRAWING_LOTS)
    else:
        state.actor = state.turn


@rule
def _show(player: Record, hand: int) -> None:
    player.last_throw = hand
    player.throws[hand - 1] = min(player.throws[hand - 1] + 1, MAX_THROWS_COUNTED)


@rule
def award_point(rules: Record, state: Record, seat: int) -> None:
    state.points[int(seat != state.turn)] += 1
    state.draws = 0
    wait_for(state, state.turn, THROWING)
    if state.points[0] == 2:
        declare_winner(state, state.turn)
    elif state.points[1] == 2:
        next_up = seat_ranked(rules, state, rank_of(rules, state, state.turn) + 1)
        if not in_circle(state, next_up):
            last_place_picks(rules, state)
        elif next_up == seat:
            declare_winner(state, seat)  # Everyone is in the Circle, and last place has beaten them all.
        else:
            _start_match(state, next_up)


@rule
def has_thrown(state: Record, seat: int) -> bool:
    """Whether this seat's throw is made and not yet shown."""
    return state.phase == THROWING and seat == state.turn and state.actor >= 0 and state.actor != seat


@rule
def redraw_throws(rules: Record, state: Record, stream: Record) -> None:
    for seat in range(rules.players):
        if state.players[seat].throw == UNKNOWN:
            state.players[seat].throw = 1 + below(stream, 3) if has_thrown(state, seat) else NO_THROW
