"""Boggle: the grid holds words of several lengths. Each is found by skill, and scores only for a lone finder."""

import math

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, VALUES, declare_winner, wait_for
from gamenight.envs.compiled.jit import Routine, kernel, rule
from gamenight.envs.compiled.listing import LISTING, offer_outcome
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest import rounds
from gamenight.envs.contest.interface import Contest, Play
from gamenight.envs.contest.layout import ContestLayout
from gamenight.envs.contest.rounds import LOTS, LOTS_PHASE
from gamenight.envs.contest.table import TABLE, contest_rules, count_attempt, count_seats, has_seat, own_skill
from gamenight.envs.core.definition import Kernels, Position
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Number
from gamenight.envs.core.layout import Phase
from gamenight.envs.core.skills import Skill
from gamenight.envs.core.spaces import Observation
from gamenight.envs.games.game_game.contests import _scoreboard as board
from gamenight.envs.render.scene import Panel

LENGTHS = ("three", "four", "five", "six", "seven", "eight")
POINTS = np.array([1, 1, 2, 3, 5, 11])
WORDS_A_LENGTH = 2
WORDS = WORDS_A_LENGTH * len(LENGTHS)
_GOOD_SCORE = 15

LAYOUT = ContestLayout(
    [LOTS_PHASE, Phase("word", "Who found the next word: `found by Player 0, Player 2` or `nobody`.", chance=True)],
    words=Number(0, WORDS - 1, optional=True, phases=("word",), doc="Words already read out, shortest first."),
    **rounds.round_fields(WORDS_A_LENGTH * int(POINTS.sum()), "Points for the words read out."),
)
_, READING = LAYOUT.phase_numbers()
OBSERVATION = Observation(scores=board.SCORES)
RULES, STATE = contest_rules(), LAYOUT.dtype


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    rounds.default_contenders(state, table)
    wait_for(state, CHANCE, READING)


@rule
def _chance_of_finding(rules: Record, state: Record, table: Record, seat: int, word: int) -> float:
    if not has_seat(state.contenders, seat):
        return 0.0
    skill = own_skill(rules, table, seat, 0, word // WORDS_A_LENGTH)
    return 1 - math.sqrt(1 - skill) if state.tiebreaks else skill  # A tiebreak has half the time.


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    """A word's outcome is the set of seats that found it."""
    if state.phase == LOTS:
        rounds.offer_lots(listing, state.contenders)
    elif listing.draw >= 0:
        offer_outcome(listing, _draw_finders(rules, state, table, listing.draw), 1.0)
    else:
        for finders in range(1 << rules.players):
            odds = 1.0
            for seat in range(rules.players):
                finds = _chance_of_finding(rules, state, table, seat, state.words)
                odds *= finds if has_seat(finders, seat) else 1 - finds
            offer_outcome(listing, finders, odds)


@rule
def _draw_finders(rules: Record, state: Record, table: Record, draw: float) -> int:
    """Each seat splits what is left of the one draw."""
    finders, width = 0, 1.0
    for seat in range(rules.players):
        finding = width * _chance_of_finding(rules, state, table, seat, state.words)
        found = int(draw < finding or finding == width)
        finders |= found << seat
        draw, width = draw - (1 - found) * finding, found * finding + (1 - found) * (width - finding)
    return finders


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == LOTS:
        declare_winner(state, move)
        return
    if count_seats(move) == 1:
        state.scores[rounds.lowest_seat(move)] += POINTS[state.words // WORDS_A_LENGTH]
    if rules.skills.hidden and not state.tiebreaks:
        for seat in range(rules.players):
            if has_seat(state.contenders, seat):
                count_attempt(rules, table, seat, 0, int(has_seat(move, seat)))
    state.words += 1
    if state.words == WORDS:
        state.words = 0
        rounds.needs_tiebreak(state)


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    board.observe_scores(rules, state, seat, _GOOD_SCORE, seen)


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    rounds.default_contenders(state, table)


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    rounds.check_contenders(state, table)
    unclaimed = 0
    for word in range(state.words if state.phase == READING else WORDS):
        unclaimed += POINTS[word // WORDS_A_LENGTH]
    for seat in range(rules.players):
        unclaimed -= state.scores[seat]
    if unclaimed < 0:
        raise ImpossibleState("the Boggle scores come to more than the words read out are worth")


@kernel(RULES, STATE, TABLE, VALUES)
def estimate(rules: Record, state: Record, table: Record, values: Record) -> None:
    for word in range(state.words, WORDS if state.phase == READING else 0):
        for seat in range(rules.players):
            points = POINTS[word // WORDS_A_LENGTH] * _chance_of_finding(rules, state, table, seat, word)
            values.seats[seat] += points / 2  # About half of them are shared.
    board.chances_from_scores(state, values, 3.0)


class Boggle(Play):
    name = "boggle"
    title = "Boggle"
    brief = "Each player finds words by skill, and only a lone finder scores."
    layout = LAYOUT
    observation = OBSERVATION
    kernels = Kernels(start, board.no_moves, chance_outcomes, apply, observe, check=check, restore=restore)

    def describe(self, state: Record, table: Record, move: int) -> Event:
        if state.phase == LOTS:
            return rounds.lots_event(self.seat_names, move)
        seats, length = [seat for seat in range(self.players) if has_seat(move, seat)], state.words // WORDS_A_LENGTH
        who = ", ".join(self.seat_names[seat] for seat in seats) or "nobody"
        result = f", for {POINTS[length]}" if len(seats) == 1 else ", so it scores nothing" * bool(seats)
        words = f"A word of {LENGTHS[length]} letters is found by {who}{result}"
        return Event(f"found by {who}", words, {"kind": "found", "seats": seats})

    def prompt(self, position: Position) -> str:
        if position["phase"] == "lots":
            return "Lots settle Boggle."
        return f"Who found word {position['words'] + 1}, of {LENGTHS[position['words'] // WORDS_A_LENGTH]} letters?"

    def text(self, position: Position) -> str:
        return board.scores_text(position, self.seat_names)

    def draw(self, panel: Panel, position: Position) -> None:
        note = f"{position.get('words', WORDS)} of {WORDS} words read out. A shared word scores nothing."
        board.draw_scores(panel, position, self.seat_names, self.title, note, _GOOD_SCORE)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


SKILL = Skill("boggle", "Finding a Boggle word of each length.", (0.6, 0.5, 0.4, 0.3, 0.2, 0.12), LENGTHS, step=0.05)
CONTEST = Contest(Boggle.title, (SKILL,), play=Boggle)
