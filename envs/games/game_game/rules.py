"""The kernels of The GAME Game: what is on offer in each phase, and which rule each choice sets off."""

from gamenight.envs.compiled.engine import CHANCE, OVER, ask_for_sample, seat_after, wait_for
from gamenight.envs.compiled.jit import call, kernel, rule
from gamenight.envs.compiled.listing import (
    LISTING,
    normalise,
    offer,
    offer_attempt,
    offer_evenly,
    offer_outcome,
    offer_range,
    outcome_at,
)
from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.skills import (
    offer_skill_levels,
    redraw_skills,
    skill_of,
    start_skill_draws,
    take_skill_level,
    tally,
)
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.contest.hosting import (
    apply_in_contest,
    contest_in,
    offer_contest_moves,
    redraw_contest,
    wipe_contest,
)
from gamenight.envs.games.game_game import layout as at
from gamenight.envs.games.game_game.advancing import (
    end_contest,
    end_halftime_show,
    land,
    offer_roll,
    reward_victor,
    roll,
    roll_for_leader,
)
from gamenight.envs.games.game_game.big_ten import (
    LEAST_WEIGHT,
    has_number,
    lowest_free_number,
    offer_picks,
    offer_winners,
    start_contest,
    table_of,
    tally_rolled_contest,
)
from gamenight.envs.games.game_game.cards import (
    draw_earthquake,
    draw_truth,
    face_consequences,
    offer_cards,
    quake,
    truths_on_offer,
    whole_deck,
)
from gamenight.envs.games.game_game.layout import RULES, STATE
from gamenight.envs.games.game_game.opening import line_up, number_the_games, offer_next_in_line
from gamenight.envs.games.game_game.pieces import (
    BIG_TEN,
    CANDOUR_SKILL,
    EARTHQUAKE_SKILL,
    FAST,
    FIXED,
    HALFTIME_SKILL,
    NORMAL,
    UNASSIGNED,
)
from gamenight.envs.games.game_game.places import force_move, in_circle, last_place
from gamenight.envs.games.game_game.showdown import award_point, redraw_throws, throw
from gamenight.envs.games.game_game.turns import last_place_picks

NOBODY_CAUGHT = 0
"""Outcome s + 1 of the name check catches seat s."""
_LONG_RUN = 1000


@kernel(RULES, STATE)
def start(rules: Record, state: Record) -> None:
    state.pace = rules.starting_pace
    for number in range(BIG_TEN):
        state.numbers[number] = number if rules.numbering == FIXED else UNASSIGNED
    if start_skill_draws(rules.skills, state.skills):
        wait_for(state, CHANCE, at.DRAWING_SKILLS)
    else:
        number_the_games(rules, state)


@kernel(RULES, STATE, LISTING)
def legal_moves(rules: Record, state: Record, listing: Record) -> None:
    phase = state.phase
    if phase == at.PLAYED_CONTEST:
        offer_contest_moves(rules.games[state.game].hosted, state, table_of(state), listing)
    elif phase == at.PICKING:
        offer_picks(rules, state, listing)
    elif phase == at.THROWING:
        offer_range(listing, at.THROW, 3)
    elif phase == at.TELLING:
        offer(listing, at.ANSWER)
        offer(listing, at.REFUSE)
    elif phase == at.NAMING_GIMP:
        for steps in range(rules.players):
            if seat_after(state.turn, steps, rules.players) != state.gimp:
                offer(listing, at.GIMP + steps)
        offer(listing, at.LEAVE_GIMP)
    elif phase == at.TARGETING:
        offer_range(listing, at.TARGET, rules.players)
    elif phase == at.CHALLENGING:
        for steps in range(1, rules.players):
            if not in_circle(state, seat_after(state.turn, steps, rules.players)):
                offer(listing, at.CHALLENGE + steps - 1)
    elif phase == at.VOTING:
        offer_range(listing, at.VOTE, 2)
    else:
        for game in range(BIG_TEN):
            if not has_number(state, game):
                offer(listing, at.NUMBER + game)


@kernel(RULES, STATE, LISTING)
def chance_outcomes(rules: Record, state: Record, listing: Record) -> None:
    phase = state.phase
    if phase == at.PLAYED_CONTEST:
        hosted = rules.games[state.game].hosted
        call(hosted.chance_outcomes, contest_in(hosted, state), table_of(state), listing)
    elif phase == at.ROLLED_CONTEST:
        offer_winners(rules, state, listing)
    elif phase == at.NAME_CHECK:
        offer_outcome(listing, NOBODY_CAUGHT, 1 - rules.name_rule)
        if not 0 <= listing.draw < 1 - rules.name_rule:
            for seat in range(rules.players):
                offer_outcome(listing, seat + 1, rules.name_rule / rules.players)
    elif phase == at.ROLLING:
        offer_roll(rules, state, listing)
    elif phase == at.LEADER_ROLLING or phase == at.TRIPPING:
        offer_evenly(listing, 1, 3)
    elif phase == at.PARTNER_ROLLING:
        offer_evenly(listing, 1, 6)
    elif phase == at.DRAWING_TRUTH:
        offer_cards(listing, truths_on_offer(rules, state), rules.truth_count)
    elif phase == at.CANDOUR:
        offer_attempt(listing, _skill(rules, state, state.turn, CANDOUR_SKILL) ** (2 * rules.daring[state.card]))
    elif phase == at.EARTHQUAKE_TASK:
        offer_attempt(listing, _skill(rules, state, state.turn, EARTHQUAKE_SKILL))
    elif phase == at.DRAWING_EARTHQUAKE:
        offer_cards(listing, whole_deck(rules.earthquake_count) & ~state.earthquake_used, rules.earthquake_count)
    elif phase == at.HALFTIME_SHOW:
        for performer in (state.turn, state.rival):
            offer_outcome(listing, performer, max(_skill(rules, state, performer, HALFTIME_SKILL), LEAST_WEIGHT))
        normalise(listing)
    elif phase == at.DRAWING_LOTS:
        offer_outcome(listing, state.turn, 0.5)
        offer_outcome(listing, last_place(rules, state), 0.5)
    elif phase == at.POLE_GAME:
        offer_next_in_line(rules, state, listing)
    elif phase == at.SHUFFLING:
        for game in range(BIG_TEN):
            if not has_number(state, game):
                offer_outcome(listing, game, 1.0)
        normalise(listing)
    else:
        offer_skill_levels(listing)


@kernel(RULES, STATE, int)
def apply(rules: Record, state: Record, move: int) -> None:
    phase = state.phase
    if at.ROLLED_CONTEST <= phase <= at.NAME_CHECK:
        if _contest_is_settled(rules, state, move):
            reward_victor(rules, state)
    elif phase == at.ROLLING or phase == at.PARTNER_ROLLING:
        roll(rules, state, move, phase == at.PARTNER_ROLLING and state.showdown_due == 1)
    elif phase == at.PICKING:
        start_contest(rules, state, move - at.PICK)
    elif phase == at.LEADER_ROLLING:
        roll_for_leader(rules, state, move)
    elif at.DRAWING_TRUTH <= phase <= at.TARGETING:
        _apply_on_card_space(rules, state, move)
    elif phase == at.THROWING:
        throw(rules, state, move - at.THROW + 1)
    elif phase == at.DRAWING_LOTS:
        award_point(rules, state, move)
    elif phase == at.TRIPPING:
        force_move(rules, state, state.turn, -move)
        last_place_picks(rules, state)
    elif phase == at.CHALLENGING:
        state.rival = seat_after(state.turn, move - at.CHALLENGE + 1, rules.players)
        wait_for(state, CHANCE, at.HALFTIME_SHOW)
    elif phase == at.HALFTIME_SHOW:
        loser = state.rival if move == state.turn else state.turn
        tally(rules.skills, state.skills, move, HALFTIME_SKILL, 1)
        tally(rules.skills, state.skills, loser, HALFTIME_SKILL, 0)
        end_halftime_show(rules, state, move, loser)
    elif phase == at.VOTING:
        _vote(rules, state, move - at.VOTE)
    elif phase == at.CLAIMING:
        state.numbers[rules.track[state.players[state.turn].space]] = move - at.NUMBER
        start_contest(rules, state, move - at.NUMBER)
    elif phase == at.POLE_GAME:
        line_up(rules, state, move)
    elif phase != at.DRAWING_SKILLS:
        state.numbers[lowest_free_number(state)] = move if phase == at.SHUFFLING else move - at.NUMBER
        number_the_games(rules, state)
    elif take_skill_level(rules.skills, state.skills, move):
        number_the_games(rules, state)


@kernel(RULES, STATE, LISTING, STREAM)
def settle(rules: Record, state: Record, listing: Record, stream: Record) -> None:
    for _ in range(_LONG_RUN):
        if state.actor != CHANCE:
            return
        ask_for_sample(listing, stream)
        chance_outcomes(rules, state, listing)
        apply(rules, state, outcome_at(listing, listing.draw))


@kernel(RULES, STATE, STREAM)
def redraw(rules: Record, state: Record, stream: Record) -> None:
    redraw_skills(rules.skills, state.skills, stream)
    redraw_throws(rules, state, stream)
    for index in range(rules.keeper_count):
        redraw_contest(rules.games[rules.keepers[index]].hosted, state, table_of(state), stream)
    if state.phase == at.PLAYED_CONTEST and not rules.games[state.game].hosted.keeps:
        redraw_contest(rules.games[state.game].hosted, state, table_of(state), stream)


@rule
def _contest_is_settled(rules: Record, state: Record, move: int) -> bool:
    if state.phase == at.ROLLED_CONTEST:
        tally_rolled_contest(rules, state, move)
        return end_contest(rules, state, move, 0)
    if state.phase == at.NAME_CHECK:
        if move != NOBODY_CAUGHT:
            state.gimp = move - 1
        return True
    return _played_contest_is_settled(rules, state, move)


@rule
def _played_contest_is_settled(rules: Record, state: Record, move: int) -> bool:
    hosted = rules.games[state.game].hosted
    apply_in_contest(hosted, state, table_of(state), move)
    contest = contest_in(hosted, state)
    if contest.actor != OVER:
        state.actor = contest.actor
        return False
    winner, prize = contest.winner, contest.score
    wipe_contest(hosted, state)
    return end_contest(rules, state, winner, prize)


@rule
def _apply_on_card_space(rules: Record, state: Record, move: int) -> None:
    phase = state.phase
    if phase == at.DRAWING_TRUTH:
        draw_truth(rules, state, move)
    elif phase == at.CANDOUR:
        tally(rules.skills, state.skills, state.turn, CANDOUR_SKILL, move)
        if move:
            wait_for(state, state.turn, at.TELLING)
        else:
            face_consequences(rules, state)
    elif phase == at.TELLING:
        if move == at.ANSWER:
            last_place_picks(rules, state)
        else:
            face_consequences(rules, state)
    elif phase == at.EARTHQUAKE_TASK:
        tally(rules.skills, state.skills, state.turn, EARTHQUAKE_SKILL, move)
        if move:
            wait_for(state, state.turn, at.NAMING_GIMP)
        else:
            state.gimp = state.turn
            last_place_picks(rules, state)
    elif phase == at.NAMING_GIMP:
        if move != at.LEAVE_GIMP:
            state.gimp = seat_after(state.turn, move - at.GIMP, rules.players)
        wait_for(state, CHANCE, at.DRAWING_EARTHQUAKE)
    elif phase == at.DRAWING_EARTHQUAKE:
        draw_earthquake(rules, state, move)
    else:
        quake(rules, state, seat_after(state.turn, move - at.TARGET, rules.players))


@rule
def _vote(rules: Record, state: Record, in_favour: int) -> None:
    state.votes += in_favour
    if state.actor < rules.players - 1:
        state.actor += 1
        return
    state.pace = FAST if 2 * state.votes > rules.players else NORMAL
    if state.landing_due:
        land(rules, state)
    else:
        last_place_picks(rules, state)


@rule
def _skill(rules: Record, state: Record, seat: int, skill: int) -> float:
    return skill_of(rules.skills, state.skills, seat, skill, 0)
