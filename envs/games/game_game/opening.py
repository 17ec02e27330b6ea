"""Before the first roll: skills, the games' numbers, and the pole game."""

from gamenight.envs.compiled.engine import CHANCE, wait_for
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.listing import normalise, offer_outcome
from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.skills import skill_of, tally
from gamenight.envs.games.game_game.big_ten import LEAST_WEIGHT, lowest_free_number
from gamenight.envs.games.game_game.layout import DRAFTING, POLE_GAME, SHUFFLING
from gamenight.envs.games.game_game.pieces import AT_RANDOM, BIG_TEN, DRAFTED, POLE_SKILL, UNRANKED
from gamenight.envs.games.game_game.places import count_in_line, seat_ranked
from gamenight.envs.games.game_game.turns import give_roll


@rule
def number_the_games(rules: Record, state: Record) -> None:
    number = lowest_free_number(state)
    if number < BIG_TEN and rules.numbering == AT_RANDOM:
        wait_for(state, CHANCE, SHUFFLING)
    elif number < BIG_TEN and rules.numbering == DRAFTED:
        wait_for(state, number % rules.players, DRAFTING)
    else:
        wait_for(state, CHANCE, POLE_GAME)


@rule
def offer_next_in_line(rules: Record, state: Record, listing: Record) -> None:
    for seat in range(rules.players):
        if state.players[seat].space == UNRANKED:
            offer_outcome(listing, seat, max(skill_of(rules.skills, state.skills, seat, POLE_SKILL, 0), LEAST_WEIGHT))
    normalise(listing)


@rule
def line_up(rules: Record, state: Record, seat: int) -> None:
    place = count_in_line(rules, state) + 1
    state.players[seat].space = -place
    tally(rules.skills, state.skills, seat, POLE_SKILL, int(2 * place <= rules.players))
    if place == rules.players - 1:
        loser = seat_ranked(rules, state, 0)  # The one not yet in the line outranks it.
        state.players[loser].space = -rules.players
        state.gimp = loser
        tally(rules.skills, state.skills, loser, POLE_SKILL, 0)
        give_roll(state, seat_ranked(rules, state, 0))
