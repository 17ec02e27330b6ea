"""Cash Cab: one player climbs four questions, and may stop after any right answer."""

import numpy as np

from gamenight.envs.compiled.engine import CHANCE, MAX_SEATS, OVER, VALUES, declare_winner, seat_after, wait_for
from gamenight.envs.compiled.jit import Routine, kernel, rule
from gamenight.envs.compiled.listing import LISTING, offer, offer_attempt, offer_range
from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.contest.interface import Contest, Format, Play
from gamenight.envs.contest.layout import ContestLayout
from gamenight.envs.contest.table import TABLE, contest_rules, count_attempt, own_skill, seen_skill
from gamenight.envs.core.definition import Kernels, Position
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Number
from gamenight.envs.core.layout import Phase
from gamenight.envs.core.skills import Skill
from gamenight.envs.core.spaces import Actions, Feature, Observation
from gamenight.envs.games.game_game.contests._cash_cab_ladder import draw_ladder
from gamenight.envs.render.scene import Panel

QUESTIONS = ("first", "second", "third", "red_light")
FARES = np.array([0, 1, 2, 4, 7])
"""Spaces won, by right answers."""
_COST_OF_GIMP = 0.3

LAYOUT = ContestLayout(
    [
        Phase("gimp", "A Gimp may pass that on."),
        Phase("question", "A question: `right` or `wrong`.", chance=True),
        Phase("decide", "Stop, or go on."),
    ],
    right=Number(0, len(QUESTIONS) - 1, optional=True, doc="Right answers so far."),
)
PASSING_GIMP, QUESTION, DECIDING = LAYOUT.phase_numbers()
ACTIONS = Actions(
    pass_gimp=(MAX_SEATS - 1, "`gimp Player 2`: pass the Gimp to the player 1 to 7 seats up."),
    stay_gimp=(1, "`stay gimp`."),
    stop=(1, "`stop`: move the spaces won so far."),
    go=(1, "`go on`: risk them on the next question."),
)
PASS_GIMP, STAY_GIMP, STOP, GO_ON = ACTIONS.starts()
OBSERVATION = Observation(
    phase=Feature("Passing the Gimp, answering, or deciding.", 3),
    right=Feature("Right answers so far, one-hot.", len(QUESTIONS)),
    skills=Feature("The rider's skill in each question.", len(QUESTIONS)),
)
RULES, STATE = contest_rules(), LAYOUT.dtype


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    if table.gimp == table.opener:
        wait_for(state, table.opener, PASSING_GIMP)
    else:
        wait_for(state, CHANCE, QUESTION)


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == PASSING_GIMP:
        offer_range(listing, PASS_GIMP, rules.players - 1)
        offer(listing, STAY_GIMP)
    else:
        offer(listing, STOP)
        offer(listing, GO_ON)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    offer_attempt(listing, own_skill(rules, table, table.opener, 0, state.right))


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == QUESTION:
        count_attempt(rules, table, table.opener, 0, move)
        state.right += move
        wait_for(state, table.opener if move else OVER, DECIDING)
    else:
        if move < STAY_GIMP:
            table.gimp = seat_after(table.opener, move - PASS_GIMP + 1, rules.players)
        wait_for(state, CHANCE, QUESTION)
    if move == STOP or state.right == len(QUESTIONS):
        state.score = FARES[state.right]
        declare_winner(state, table.opener)


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    seen.phase[state.phase - PASSING_GIMP] = 1
    seen.right[state.right] = 1
    for question in range(len(QUESTIONS)):
        seen.skills[question] = seen_skill(rules, table, seat, table.opener, 0, question)


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    if state.actor >= 0 and state.actor != table.opener:
        raise ImpossibleState("only the seat whose turn it is rides the Cash Cab")
    if state.phase == PASSING_GIMP and (table.gimp != table.opener or state.right):
        raise ImpossibleState("only the Gimp can pass it on, and only before the first question")
    if state.phase == DECIDING and not state.right:
        raise ImpossibleState("the choice to stop comes after a right answer")


@kernel(RULES, STATE, TABLE, LISTING, STREAM)
def choose(rules: Record, state: Record, table: Record, listing: Record, stream: Record) -> int:
    """Slow down the best-placed rival who still rolls; go on while that is worth more spaces than stopping."""
    if state.phase == PASSING_GIMP:
        for rank in range(rules.players):
            rival = table.ranking[rank]
            if rival != table.opener and table.entrants[rival]:
                return PASS_GIMP + (rival - table.opener) % rules.players - 1
        return PASS_GIMP
    return GO_ON if _going_on(rules, table, state.right, _if_wrong(rules, table)) > _fare(table, state.right) else STOP


@kernel(RULES, STATE, TABLE, VALUES)
def estimate(rules: Record, state: Record, table: Record, values: Record) -> None:
    stopping = _fare(table, state.right) if state.phase == DECIDING else 0.0
    values.seats[table.opener] = max(_going_on(rules, table, state.right, _if_wrong(rules, table)), stopping)


@rule
def _fare(table: Record, right: int) -> float:
    return float(min(FARES[right], table.to_finish))


@rule
def _going_on(rules: Record, table: Record, question: int, if_wrong: float) -> float:
    """The spaces to expect from trying this question, and stopping at the best moment after it."""
    worth = _fare(table, len(QUESTIONS))
    for later in range(len(QUESTIONS) - 1, question - 1, -1):
        right = own_skill(rules, table, table.opener, 0, later)
        worth = right * max(worth, _fare(table, later + 1)) + (1 - right) * if_wrong
    return worth


@rule
def _if_wrong(rules: Record, table: Record) -> float:
    """Last place picks next, so it can afford to be bold while it has rides left."""
    worth = -_COST_OF_GIMP
    for _ in range(table.retries):
        worth = _going_on(rules, table, 0, worth)
    return worth


class CashCab(Play):
    name = "cash_cab"
    title = "Cash Cab"
    brief = (
        "One player faces four questions, each harder than the last, and may stop after any right answer to move 1, "
        "2, 4 or 7 spaces. A wrong answer wins nothing and makes them the Gimp. A rider who is the Gimp may first "
        "pass that on."
    )
    layout = LAYOUT
    actions = ACTIONS
    observation = OBSERVATION
    kernels = Kernels(start, legal_moves, chance_outcomes, apply, observe, check=check)

    def describe(self, state: Record, table: Record, move: int) -> Event:
        if state.phase == QUESTION:
            verdict = "right" if move else "wrong"
            words = f"{self.seat_names[table.opener]} gets question {state.right + 1} {verdict}"
            return Event(verdict, words, {"kind": "answer", "success": bool(move)})
        if move < STAY_GIMP:
            seat = seat_after(int(table.opener), move - PASS_GIMP + 1, self.players)
            name = self.seat_names[seat]
            return Event(f"gimp {name}", f"Pass the Gimp to {name}", {"kind": "gimp", "seat": seat})
        return {
            STAY_GIMP: Event("stay gimp", "Stay the Gimp", {"kind": "stay_gimp"}),
            STOP: Event("stop", f"Stop and move {FARES[state.right]}", {"kind": "stop"}),
            GO_ON: Event("go on", f"Go on for {FARES[state.right + 1]} spaces", {"kind": "go_on"}),
        }[move]

    def prompt(self, position: Position) -> str:
        rider, right = self.seat_names[position["opener"]], position["right"]
        return {
            "gimp": f"{rider} hails the Cash Cab, and may pass on the Gimp.",
            "question": f"{rider} faces Cash Cab question {right + 1}.",
            "decide": f"{rider} can stop with {FARES[right]} or go on for {FARES[right + 1]}.",
        }[position["phase"]]

    def text(self, position: Position) -> str:
        return f"{position['right']} of {len(QUESTIONS)} right, worth {FARES[position['right']]} spaces"

    def draw(self, panel: Panel, position: Position) -> None:
        draw_ladder(panel, position, self.title, self.seat_names[position["opener"]], FARES.tolist())

    def heuristic(self) -> Routine:
        return choose.bind(self.rules)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


SKILL = Skill("cash_cab", "Answering each Cash Cab question.", (0.85, 0.70, 0.55, 0.35), QUESTIONS)
CONTEST = Contest(CashCab.title, (SKILL,), Format.SOLO, play=CashCab)
