"""Who acts next when no space says otherwise, and the vote that may come first."""

from gamenight.envs.compiled.engine import CHANCE, wait_for
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.memory import Record
from gamenight.envs.games.game_game.layout import PICKING, ROLLING, VOTING
from gamenight.envs.games.game_game.pieces import UNDECIDED
from gamenight.envs.games.game_game.places import last_place


@rule
def give_roll(state: Record, seat: int) -> None:
    state.turn = seat
    wait_for(state, CHANCE, ROLLING)


@rule
def give_pick(state: Record, seat: int) -> None:
    state.turn = seat
    wait_for(state, seat, PICKING)


@rule
def last_place_picks(rules: Record, state: Record) -> None:
    if not vote_comes_first(rules, state, False):
        give_pick(state, last_place(rules, state))


@rule
def vote_comes_first(rules: Record, state: Record, landing_due: bool) -> bool:
    """Call the vote on the speed-up, if somebody has just become the first to reach Halftime."""
    if state.pace != UNDECIDED:
        return False
    for seat in range(rules.players):
        if state.players[seat].space >= rules.first_halftime:
            state.votes, state.landing_due = 0, landing_due
            wait_for(state, 0, VOTING)
            return True
    return False
