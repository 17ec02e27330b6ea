"""Hedbanz: each player has one timed round, and captures cards by skill."""

from gamenight.envs.compiled.engine import CHANCE, NOBODY, VALUES, declare_winner, wait_for
from gamenight.envs.compiled.jit import Routine, kernel, rule
from gamenight.envs.compiled.listing import LISTING
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest import rounds
from gamenight.envs.contest.interface import Contest, Play
from gamenight.envs.contest.layout import ContestLayout
from gamenight.envs.contest.rounds import LOTS, LOTS_PHASE
from gamenight.envs.contest.table import TABLE, contest_rules, has_seat, own_skill
from gamenight.envs.core.definition import Kernels, Position
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Seat
from gamenight.envs.core.layout import Phase
from gamenight.envs.core.skills import Skill
from gamenight.envs.core.spaces import Observation
from gamenight.envs.games.game_game.contests import _scoreboard as board
from gamenight.envs.render.scene import Panel

CARDS = 5
"""As many as a player has time to try."""

LAYOUT = ContestLayout(
    [LOTS_PHASE, Phase("guess", "A player's timed round: `captures 3`.", chance=True)],
    turn=Seat(phases=("guess",), doc="Whose round it is."),
    **rounds.round_fields(CARDS, "Cards captured."),
)
_, GUESSING = LAYOUT.phase_numbers()
OBSERVATION = Observation(scores=board.SCORES)
RULES, STATE = contest_rules(), LAYOUT.dtype


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    rounds.default_contenders(state, table)
    _start_round(rules, state, table)


@rule
def _start_round(rules: Record, state: Record, table: Record) -> None:
    state.turn = rounds.first_contender(rules, state, table)
    wait_for(state, CHANCE, GUESSING)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == LOTS:
        rounds.offer_lots(listing, state.contenders)
    else:
        board.offer_hits(listing, CARDS, own_skill(rules, table, state.turn, 0, 0))


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == LOTS:
        declare_winner(state, move)
        return
    state.scores[state.turn] = move
    board.count_hits(rules, table, state.turn, CARDS, move)
    state.turn = rounds.next_contender(rules, state, table, state.turn)
    if state.turn == NOBODY and rounds.needs_tiebreak(state):
        _start_round(rules, state, table)


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    board.observe_scores(rules, state, seat, CARDS, seen)


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    rounds.default_contenders(state, table)


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    rounds.check_contenders(state, table)
    if state.phase == GUESSING and not has_seat(state.contenders, state.turn):
        raise ImpossibleState("only a contender has a round of Hedbanz")


@kernel(RULES, STATE, TABLE, VALUES)
def estimate(rules: Record, state: Record, table: Record, values: Record) -> None:
    seat = state.turn if state.phase == GUESSING else NOBODY
    while seat != NOBODY:
        values.seats[seat] = CARDS * own_skill(rules, table, seat, 0, 0)
        seat = rounds.next_contender(rules, state, table, seat)
    board.chances_from_scores(state, values, 0.7)


class Hedbanz(Play):
    name = "hedbanz"
    title = "Hedbanz"
    brief = "Each player tries five cards, by skill, and the most captured wins."
    layout = LAYOUT
    observation = OBSERVATION
    kernels = Kernels(start, board.no_moves, chance_outcomes, apply, observe, check=check, restore=restore)

    def describe(self, state: Record, table: Record, move: int) -> Event:
        if state.phase == LOTS:
            return rounds.lots_event(self.seat_names, move)
        words = f"{self.seat_names[state.turn]} captures {move} of {CARDS} cards"
        return Event(f"captures {move}", words, {"kind": "captures", "seat": int(state.turn), "cards": move})

    def prompt(self, position: Position) -> str:
        if position["phase"] == "lots":
            return "Lots settle Hedbanz."
        return f"{self.seat_names[position['turn']]} guesses at the cards on their head."

    def text(self, position: Position) -> str:
        return board.scores_text(position, self.seat_names)

    def draw(self, panel: Panel, position: Position) -> None:
        board.draw_scores(panel, position, self.seat_names, self.title, "One timed round each. Most cards wins.", CARDS)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


CONTEST = Contest(Hedbanz.title, (Skill("hedbanz", "Capturing a card in Hedbanz.", 0.5),), play=Hedbanz)
