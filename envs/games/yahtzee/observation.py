"""What a seat sees. Nothing in Yahtzee is hidden."""

from gamenight.envs.compiled.engine import seat_after
from gamenight.envs.compiled.jit import kernel
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.layout import IDLE
from gamenight.envs.contest.table import TABLE, has_seat
from gamenight.envs.games.yahtzee.dice import DICE, FACES, SIZE
from gamenight.envs.games.yahtzee.layout import CHOOSING, OBSERVATION, RULES, STATE
from gamenight.envs.games.yahtzee.scoring import (
    FIRST_BOX,
    TURNS,
    UNCHOSEN,
    UPPER,
    UPPER_TARGET,
    YAHTZEE_POINTS,
    box_points,
    holds_fifty,
    is_filled,
    upper_subtotal,
)


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    if state.half != UNCHOSEN:
        seen.half[state.half - UPPER] = 1
    if state.phase == IDLE:
        return
    first, boxes = FIRST_BOX[state.half], TURNS[state.half]
    seen.tiebreak = state.tiebreaks > 0
    seen.rolls[state.rolls] = 1
    for die in range(SIZE[state.dice]):
        face = FACES[state.dice, die] - 1
        seen.dice[die, face] = 1
        seen.counts[face] += 1 / DICE
    if state.phase == CHOOSING:
        filled = 0 if state.tiebreaks else state.sheets[state.turn].filled
        for place in range(boxes):
            if not is_filled(filled, first + place):
                seen.points[place] = box_points(state.dice, first + place, filled) / YAHTZEE_POINTS
    best_rival = 0
    for steps in range(rules.players):
        other = seat_after(seat, steps, rules.players)
        if has_seat(state.contenders, other):
            player, sheet = seen.players[steps], state.sheets[other]
            player.contends, player.turn = 1, other == state.turn
            player.score = min(state.scores[other] / 250, 1.0)
            for place in range(boxes):
                player.open[place] = not is_filled(sheet.filled, first + place)
            player.bonus = min(upper_subtotal(sheet) / UPPER_TARGET + holds_fifty(sheet), 1.0)
            if steps:
                best_rival = max(best_rival, state.scores[other])
    seen.lead = max(min((state.scores[seat] - best_rival) / 100, 1.0), -1.0)
