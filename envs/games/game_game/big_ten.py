"""The Big Ten as the track sees them: numbering them, starting one, and rolling for its winner."""

from gamenight.envs.compiled.engine import CHANCE, wait_for
from gamenight.envs.compiled.jit import call, rule
from gamenight.envs.compiled.listing import normalise, offer, offer_evenly, offer_outcome
from gamenight.envs.compiled.memory import Record, address_of, scratch, view
from gamenight.envs.compiled.skills import average_seen, tally
from gamenight.envs.contest.hosting import contest_in, wipe_contest
from gamenight.envs.contest.interface import Format
from gamenight.envs.contest.table import TABLE
from gamenight.envs.games.game_game.layout import PICK, PLAYED_CONTEST, ROLLED_CONTEST, TABLE_OFFSET
from gamenight.envs.games.game_game.pieces import BIG_TEN, MAX_CASH_CABS_IN_A_ROW, UNASSIGNED
from gamenight.envs.games.game_game.places import FIELD, count_outside_circle, in_circle, rank_field, rank_of
from gamenight.envs.games.game_game.turns import give_roll

ONE_WINNER, TEAMS, SOLO = int(Format.WINNER), int(Format.TEAMS), int(Format.SOLO)
LEAST_WEIGHT = 1e-12
"""What a skill of 0 weighs, so that a contest among such players still has a winner."""


@rule
def has_number(state: Record, game: int) -> bool:
    for number in range(BIG_TEN):
        if state.numbers[number] == game:
            return True
    return False


@rule
def lowest_free_number(state: Record) -> int:
    """`BIG_TEN` once every number has its game."""
    number = 0
    while number < BIG_TEN and state.numbers[number] != UNASSIGNED:
        number += 1
    return number


@rule
def cabs_left(rules: Record, state: Record) -> int:
    """How many more times in a row a game for one may be picked."""
    return MAX_CASH_CABS_IN_A_ROW - (0 if rules.only_solo_games else state.cash_cabs)


@rule
def offer_picks(rules: Record, state: Record, listing: Record) -> None:
    cabs_barred = cabs_left(rules, state) == 0
    for game in range(BIG_TEN):
        if not (cabs_barred and rules.games[game].format == SOLO):
            offer(listing, PICK + game)


@rule
def start_contest(rules: Record, state: Record, game: int) -> None:
    """The seat whose turn it is has landed on this game, or picked it."""
    entry = rules.games[game]
    state.game = game
    state.cash_cabs = min(state.cash_cabs + 1, MAX_CASH_CABS_IN_A_ROW) if entry.format == SOLO else 0
    if entry.format == ONE_WINNER and count_outside_circle(rules, state) == 1:
        give_roll(state, state.turn)
    elif entry.played:
        lay_table(rules, state)
        wipe_contest(entry.hosted, state)
        call(entry.hosted.start, contest_in(entry.hosted, state), table_of(state))
        wait_for(state, contest_in(entry.hosted, state).actor, PLAYED_CONTEST)
    else:
        wait_for(state, CHANCE, ROLLED_CONTEST)


@rule
def table_of(state: Record) -> Record:
    return view(address_of(state) + TABLE_OFFSET, TABLE)


@rule
def lay_table(rules: Record, state: Record) -> None:
    state.opener = state.turn
    state.to_finish = rules.length + 1 - max(state.players[state.turn].space, 0)
    rank_field(rules, state, state.ranking)
    for seat in range(rules.players):
        state.entrants[seat] = takes_part(rules, state, seat)
    state.retries = cabs_left(rules, state) if state.ranking[rules.players - 1] == state.turn else 0


@rule
def takes_part(rules: Record, state: Record, seat: int) -> bool:
    return rules.games[state.game].format == TEAMS or not in_circle(state, seat)


@rule
def strength(rules: Record, state: Record, viewer: int, seat: int, game: int) -> float:
    """A seat's weight in a rolled game, as far as `viewer` knows it."""
    entry = rules.games[game]
    if not entry.by_skill:
        return 0.5
    total = average_seen(rules.skills, state.skills, viewer, seat, entry.first_skill)
    for skill in range(entry.first_skill + 1, entry.first_skill + entry.rolled_skills):
        total += average_seen(rules.skills, state.skills, viewer, seat, skill)
    return total if entry.rolled_skills == 1 else total / entry.rolled_skills


@rule
def offer_winners(rules: Record, state: Record, listing: Record) -> None:
    """Each entrant by their skill; or each team, named by its leader, by the sum of its two."""
    if (
        rules.games[state.game].format == ONE_WINNER
        and rules.skills_alike
        and count_outside_circle(rules, state) == rules.players
    ):
        offer_evenly(listing, 0, rules.players)  # The usual case, which needs no weighing.
        return
    if rules.games[state.game].format == TEAMS:
        ranking = scratch(FIELD).ranking
        rank_field(rules, state, ranking)
        for rank in range(rules.players // 2):
            leader, partner = ranking[rank], ranking[rules.players - 1 - rank]
            weight = strength(rules, state, leader, leader, state.game)
            weight += strength(rules, state, partner, partner, state.game)
            offer_outcome(listing, leader, max(weight, LEAST_WEIGHT))
    else:
        for seat in range(rules.players):
            if not in_circle(state, seat):
                offer_outcome(listing, seat, max(strength(rules, state, seat, seat, state.game), LEAST_WEIGHT))
    normalise(listing)


@rule
def team_ranked(rules: Record, state: Record, rank: int) -> tuple[int, int]:
    """The leader and the trailing partner of the team that has a player of this rank."""
    leading_rank = min(rank, rules.players - 1 - rank)
    leader, partner = 0, 0
    for seat in range(rules.players):
        own = rank_of(rules, state, seat)
        leader += seat * int(own == leading_rank)
        partner += seat * int(own == rules.players - 1 - leading_rank)
    return leader, partner


@rule
def tally_rolled_contest(rules: Record, state: Record, winner: int) -> None:
    if not rules.skills.hidden:
        return
    entry, partner = rules.games[state.game], winner
    if entry.format == TEAMS:
        partner = team_ranked(rules, state, rank_of(rules, state, winner))[1]
    for seat in range(rules.players):
        if takes_part(rules, state, seat):
            for skill in range(entry.first_skill, entry.first_skill + entry.rolled_skills):
                tally(rules.skills, state.skills, seat, skill, int(seat == winner or seat == partner))
