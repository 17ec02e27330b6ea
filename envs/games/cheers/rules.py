"""The rules of Cheers."""

from gamenight.envs.compiled.engine import CHANCE, declare_winner, seat_after, wait_for
from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.listing import (
    LISTING,
    offer,
    offer_all,
    offer_attempt,
    offer_evenly,
    offer_outcome,
    offer_range,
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
from gamenight.envs.games.cheers.layout import (
    ANSWER,
    ASK,
    ASKING,
    ATTEMPT,
    CHALLENGE,
    CHALLENGE_QUESTION,
    CHOOSING,
    DARE,
    DRAWING_SKILLS,
    FIRST_PLAYER,
    GO,
    MOVING,
    NICKEL_QUESTION,
    PERFORMING,
    REFUSE,
    REPLYING,
    RULES,
    SETTING_DARE,
    SPINNING,
    STATE,
    STEALING,
    TAKE,
    TASK,
    TRIVIA,
)
from gamenight.envs.games.cheers.pieces import (
    ALL_NICKELS,
    DARE_SKILL,
    DARES,
    NICKELS,
    NO_LETTER,
    NORMISM_SKILL,
    NOWHERE,
    QUESTIONS,
)


@kernel(RULES, STATE)
def start(rules: Record, state: Record) -> None:
    for seat in range(len(state.players)):
        state.players[seat].space = rules.seats[seat].start
        state.players[seat].letter = NO_LETTER
    wait_for(state, CHANCE, DRAWING_SKILLS if start_skill_draws(rules.skills, state.skills) else FIRST_PLAYER)


@kernel(RULES, STATE, LISTING)
def legal_moves(rules: Record, state: Record, listing: Record) -> None:
    here = state.players[state.turn].space
    if state.phase == MOVING:
        paths = paths_of(rules, state.turn)
        offer_all(listing, paths.ends[here, state.spin], paths.end_count[here, state.spin])
    elif state.phase == CHOOSING:
        offer(listing, ANSWER)
        if rules.spaces[here].dare:
            offer_range(listing, DARE, rules.players - 1)
        for steps in range(1, rules.players):
            if can_be_challenged(state.players[seat_after(state.turn, steps, rules.players)], here):
                offer(listing, CHALLENGE + steps - 1)
    elif state.phase == SETTING_DARE:
        offer_range(listing, TASK, len(DARES))
    elif state.phase == REPLYING:
        offer(listing, ATTEMPT)
        offer(listing, REFUSE)
    elif state.phase == ASKING:
        offer_range(listing, ASK, len(QUESTIONS))
    else:
        for colour in range(len(NICKELS)):
            if holds(state.players[state.rival].nickels, colour):
                offer(listing, TAKE + colour)


@kernel(RULES, STATE, LISTING)
def chance_outcomes(rules: Record, state: Record, listing: Record) -> None:
    if state.phase == SPINNING:
        for wedge in range(rules.wedge_count):
            offer_outcome(listing, wedge, rules.wedges[wedge].odds)
    elif state.phase == FIRST_PLAYER:
        offer_evenly(listing, 0, rules.players)
    elif state.phase == DRAWING_SKILLS:
        offer_skill_levels(listing)
    else:
        seat, skill, part = skill_tested(rules, state)
        offer_attempt(listing, skill_of(rules.skills, state.skills, seat, skill, part))


@kernel(RULES, STATE, int)
def apply(rules: Record, state: Record, move: int) -> None:
    phase = state.phase
    if phase == SPINNING:
        spin(rules, state, rules.wedges[move])
    elif phase == MOVING:
        land(rules, state, rules.window[state.players[state.turn].space, move - GO])
    elif phase == TRIVIA or phase == NICKEL_QUESTION or phase == PERFORMING or phase == CHALLENGE_QUESTION:
        seat, skill, _ = skill_tested(rules, state)
        tally(rules.skills, state.skills, seat, skill, move)
        settle_attempt(rules, state, move == 1)
    elif phase == CHOOSING:
        choose(rules, state, move)
    elif phase == SETTING_DARE:
        state.dare = move - TASK
        wait_for(state, state.rival, REPLYING)
    elif phase == REPLYING:
        if move == ATTEMPT:
            wait_for(state, CHANCE, PERFORMING)
        else:
            spin_again(state)
    elif phase == ASKING:
        state.question = move - ASK
        wait_for(state, CHANCE, CHALLENGE_QUESTION)
    elif phase == STEALING:
        state.players[state.rival].nickels &= ~(1 << (move - TAKE))
        win_nickel(rules, state, move - TAKE, state.question)
    elif phase == FIRST_PLAYER:
        state.turn = move
        spin_again(state)
    elif take_skill_level(rules.skills, state.skills, move):
        wait_for(state, CHANCE, FIRST_PLAYER)


@kernel(RULES, STATE, STREAM)
def redraw(rules: Record, state: Record, stream: Record) -> None:
    redraw_skills(rules.skills, state.skills, stream)


@rule
def spin(rules: Record, state: Record, wedge: Record) -> None:
    state.spin, state.colour = wedge.number, wedge.colour
    if paths_of(rules, state.turn).end_count[state.players[state.turn].space, wedge.number]:
        wait_for(state, state.turn, MOVING)
    else:
        wait_for(state, CHANCE, TRIVIA)


@rule
def land(rules: Record, state: Record, space: int) -> None:
    player = state.players[state.turn]
    if rules.spaces[space].leads_to != NOWHERE:
        player.space = rules.spaces[space].leads_to
        wait_for(state, CHANCE, TRIVIA)
        return
    player.space = space
    if has_a_choice(rules, state):
        wait_for(state, state.turn, CHOOSING)
    else:
        ask_what_the_space_offers(rules, state)


@rule
def has_a_choice(rules: Record, state: Record) -> bool:
    here = state.players[state.turn].space
    for seat in range(rules.players):
        if can_be_challenged(state.players[seat], here) and seat != state.turn:
            return True
    return rules.spaces[here].dare


@rule
def choose(rules: Record, state: Record, move: int) -> None:
    if move == ANSWER:
        ask_what_the_space_offers(rules, state)
    elif move < CHALLENGE:
        state.rival = seat_after(state.turn, move - DARE + 1, rules.players)
        wait_for(state, state.turn, SETTING_DARE)
    else:
        state.rival = seat_after(state.turn, move - CHALLENGE + 1, rules.players)
        wait_for(state, state.rival, ASKING)


@rule
def ask_what_the_space_offers(rules: Record, state: Record) -> None:
    player = state.players[state.turn]
    at_stake = offers_nickel(rules.spaces[player.space], player.nickels, player.letter)
    wait_for(state, CHANCE, NICKEL_QUESTION if at_stake else TRIVIA)


@rule
def skill_tested(rules: Record, state: Record) -> tuple[int, int, int]:
    """Whose skill decides the question or dare under way, which skill, and which part of it."""
    if state.phase == TRIVIA:
        return state.turn, rules.trivia_skill, state.colour
    if state.phase == PERFORMING:
        return state.rival, DARE_SKILL, state.dare
    if state.phase == CHALLENGE_QUESTION:
        return state.turn, NORMISM_SKILL + state.question, 0
    return state.turn, NORMISM_SKILL + rules.spaces[state.players[state.turn].space].letter, 0


@rule
def settle_attempt(rules: Record, state: Record, success: bool) -> None:
    player = state.players[state.turn]
    if state.phase == PERFORMING:
        if success:
            state.players[state.rival].chip = True
            end_turn(rules, state)
        else:
            spin_again(state)
    elif not success:
        if state.phase == CHALLENGE_QUESTION:
            player.space = rules.seats[state.turn].start
        end_turn(rules, state)
    elif state.phase == TRIVIA:
        spin_again(state)
    elif state.phase == NICKEL_QUESTION:
        win_nickel(rules, state, rules.spaces[player.space].nickel, rules.spaces[player.space].letter)
    else:
        wait_for(state, state.turn, STEALING)


@rule
def win_nickel(rules: Record, state: Record, colour: int, letter: int) -> None:
    player = state.players[state.turn]
    player.nickels |= 1 << colour
    player.letter = letter_after_nickel(rules, player.letter, letter)
    spin_again(state)
    if player.nickels == ALL_NICKELS:
        declare_winner(state, state.turn)


@rule
def end_turn(rules: Record, state: Record) -> None:
    if state.players[state.turn].chip:
        state.players[state.turn].chip = False
    else:
        state.turn = seat_after(state.turn, 1, rules.players)
    spin_again(state)


@rule
def spin_again(state: Record) -> None:
    state.dare = 0  # Forgotten, so that search sees every dare end in the same positions.
    wait_for(state, CHANCE, SPINNING)


@rule
def paths_of(rules: Record, seat: int) -> Record:
    return rules.paths[rules.seats[seat].room]


@rule
def holds(nickels: int, colour: int) -> bool:
    return nickels >> colour & 1 == 1


@rule
def can_be_challenged(player: Record, space: int) -> bool:
    return player.space == space and player.nickels != 0


@rule
def offers_nickel(space: Record, nickels: int, bound_to: int) -> bool:
    return (
        space.nickel >= 0 and not holds(nickels, space.nickel) and (bound_to == NO_LETTER or bound_to == space.letter)
    )


@rule
def letter_after_nickel(rules: Record, bound_to: int, won_with: int) -> int:
    return won_with if rules.solids and bound_to == NO_LETTER else bound_to
