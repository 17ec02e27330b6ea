"""Pictureka: everyone searches at once for each card, and the first to three cards wins."""

from gamenight.envs.compiled.engine import CHANCE, VALUES, declare_winner, wait_for
from gamenight.envs.compiled.jit import Routine, kernel
from gamenight.envs.compiled.listing import LISTING, normalise, offer_outcome
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.interface import Contest, Play
from gamenight.envs.contest.layout import ContestLayout, SeatSet
from gamenight.envs.contest.table import TABLE, contest_rules, count_attempt, entrant_bits, own_skill
from gamenight.envs.core.definition import Kernels, Position
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Number, PerSeat
from gamenight.envs.core.layout import Phase
from gamenight.envs.core.skills import Skill
from gamenight.envs.core.spaces import Observation
from gamenight.envs.games.game_game.contests import _scoreboard as board
from gamenight.envs.render.scene import Panel

CARDS_TO_WIN = 3
_LEAST_WEIGHT = 1e-12

LAYOUT = ContestLayout(
    [Phase("search", "Who finds the picture first: `found by Player 2`.", chance=True)],
    contenders=SeatSet(used=False),
    scores=PerSeat(Number(0, CARDS_TO_WIN - 1), optional=True, doc="Cards won."),
)
(SEARCHING,) = LAYOUT.phase_numbers()
OBSERVATION = Observation(scores=board.SCORES)
RULES, STATE = contest_rules(), LAYOUT.dtype


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    state.contenders = entrant_bits(table)
    wait_for(state, CHANCE, SEARCHING)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    for seat in range(rules.players):
        if table.entrants[seat]:
            offer_outcome(listing, seat, max(own_skill(rules, table, seat, 0, 0), _LEAST_WEIGHT))
    normalise(listing)


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, finder: int) -> None:
    for seat in range(rules.players):
        if table.entrants[seat]:
            count_attempt(rules, table, seat, 0, int(seat == finder))
    state.scores[finder] += 1
    if state.scores[finder] == CARDS_TO_WIN:
        declare_winner(state, finder)


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    board.observe_scores(rules, state, seat, CARDS_TO_WIN, seen)


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    state.contenders = entrant_bits(table)


@kernel(RULES, STATE, TABLE, VALUES)
def estimate(rules: Record, state: Record, table: Record, values: Record) -> None:
    for seat in range(rules.players):
        values.seats[seat] = CARDS_TO_WIN * own_skill(rules, table, seat, 0, 0)
    board.chances_from_scores(state, values, 1.0)


class Pictureka(Play):
    name = "pictureka"
    title = "Pictureka"
    brief = "Each card goes to one searcher, by skill, and three cards win."
    layout = LAYOUT
    observation = OBSERVATION
    kernels = Kernels(start, board.no_moves, chance_outcomes, apply, observe, restore=restore)

    def describe(self, state: Record, table: Record, move: int) -> Event:
        name = self.seat_names[move]
        return Event(f"found by {name}", f"{name} finds the picture first", {"kind": "found", "seats": [move]})

    def prompt(self, position: Position) -> str:
        return "Everyone searches for the next picture."

    def text(self, position: Position) -> str:
        return board.scores_text(position | {"contenders": position["entrants"]}, self.seat_names)

    def draw(self, panel: Panel, position: Position) -> None:
        everyone, note = position | {"contenders": position["entrants"]}, "All search at once. Three cards win."
        board.draw_scores(panel, everyone, self.seat_names, self.title, note, CARDS_TO_WIN)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


SKILL = Skill("pictureka", "Weight in the search for each Pictureka card.", 0.5)
CONTEST = Contest(Pictureka.title, (SKILL,), play=Pictureka, always_weighed=True)
