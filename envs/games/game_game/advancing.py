"""Rolling, landing, and what the winner of a contest gets."""

from gamenight.envs.compiled.engine import CHANCE, NOBODY, wait_for
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.listing import offer_evenly, offer_outcome
from gamenight.envs.compiled.memory import Record
from gamenight.envs.games.game_game.big_ten import SOLO, TEAMS, start_contest, team_ranked
from gamenight.envs.games.game_game.cards import land_on_earthquake, land_on_truth
from gamenight.envs.games.game_game.layout import (
    CHALLENGING,
    CLAIMING,
    LEADER_ROLLING,
    NAME_CHECK,
    PARTNER_ROLLING,
    TRIPPING,
)
from gamenight.envs.games.game_game.pieces import (
    BIG_TEN,
    EARTHQUAKE,
    FALSE_START,
    FAST,
    HALFTIME,
    TRIP,
    TRUTH,
    UNASSIGNED,
)
from gamenight.envs.games.game_game.places import (
    advance,
    count_in_line,
    count_outside_circle,
    force_behind,
    in_circle,
    in_line,
    last_place,
    put,
    rank_of,
    seat_ranked,
)
from gamenight.envs.games.game_game.showdown import start_showdown
from gamenight.envs.games.game_game.turns import give_pick, give_roll, last_place_picks, vote_comes_first


@rule
def dice_of(rules: Record, state: Record, seat: int) -> tuple[bool, bool]:
    """Whether this seat's roll takes the six-sided die, and whether it takes the three-sided one."""
    gimpy = state.gimp == seat and last_place(rules, state) != seat
    sped_up = state.pace == FAST and state.players[seat].space > rules.last_halftime
    return sped_up or not gimpy, sped_up != gimpy


@rule
def offer_roll(rules: Record, state: Record, listing: Record) -> None:
    six_sided, three_sided = dice_of(rules, state, state.turn)
    if six_sided and three_sided:
        for total in range(2, 10):
            offer_outcome(listing, total, min(total - 1, 10 - total, 3) / 18)
    else:
        offer_evenly(listing, 1, 6 if six_sided else 3)


@rule
def roll(rules: Record, state: Record, die: int, showdown_due: bool) -> None:
    false_start = die == 1 and in_line(state, state.turn) and rules.track[1] == FALSE_START
    if false_start and count_in_line(rules, state) > 1:
        waiting = count_in_line(rules, state)
        put(rules, state, state.turn, -waiting)
        state.gimp = state.turn
        if showdown_due:
            start_showdown(rules, state)
        else:
            give_roll(state, seat_ranked(rules, state, rules.players - waiting))
    else:
        move_and_land(rules, state, die, showdown_due)


@rule
def move_and_land(rules: Record, state: Record, spaces: int, showdown_due: bool) -> None:
    moved = advance(rules, state, state.turn, spaces)
    if showdown_due or in_circle(state, state.turn):
        start_showdown(rules, state)
    elif not moved:
        last_place_picks(rules, state)
    elif not vote_comes_first(rules, state, True):
        land(rules, state)


@rule
def land(rules: Record, state: Record) -> None:
    player = state.players[state.turn]
    space = rules.track[player.space]
    if space < BIG_TEN:
        if state.numbers[space] == UNASSIGNED:
            wait_for(state, state.turn, CLAIMING)
        else:
            start_contest(rules, state, state.numbers[space])
    elif space == TRUTH:
        land_on_truth(rules, state)
    elif space == EARTHQUAKE:
        land_on_earthquake(rules, state)
    elif space == TRIP:
        wait_for(state, CHANCE, TRIPPING)
    elif space == HALFTIME and not player.halftime and count_outside_circle(rules, state) > 1:
        player.halftime = True
        wait_for(state, state.turn, CHALLENGING)
    else:
        last_place_picks(rules, state)


@rule
def end_halftime_show(rules: Record, state: Record, winner: int, loser: int) -> None:
    state.gimp = loser
    force_behind(rules, state, loser, winner)
    give_pick(state, winner)


@rule
def end_contest(rules: Record, state: Record, winner: int, prize: int) -> bool:
    """Note the result, and say whether the reward comes at once, with no check on names."""
    state.victor, state.prize = winner, prize
    if winner == NOBODY:
        state.gimp = state.turn
    wait_for(state, CHANCE, NAME_CHECK)
    return rules.name_rule == 0


@rule
def reward_victor(rules: Record, state: Record) -> None:
    if state.victor == NOBODY:
        last_place_picks(rules, state)
    elif rules.games[state.game].format == SOLO:
        move_and_land(rules, state, state.prize, False)
    elif rules.games[state.game].format == TEAMS:
        state.turn, state.rival = team_ranked(rules, state, rank_of(rules, state, state.victor))
        if in_circle(state, state.turn):
            _partner_rolls(rules, state, False)
        else:
            wait_for(state, CHANCE, LEADER_ROLLING)
    else:
        give_roll(state, state.victor)


@rule
def roll_for_leader(rules: Record, state: Record, die: int) -> None:
    advance(rules, state, state.turn, die)
    _partner_rolls(rules, state, in_circle(state, state.turn))


@rule
def _partner_rolls(rules: Record, state: Record, showdown_due: bool) -> None:
    if in_circle(state, state.rival):
        last_place_picks(rules, state)
    else:
        state.turn, state.showdown_due = state.rival, showdown_due
        wait_for(state, CHANCE, PARTNER_ROLLING)
