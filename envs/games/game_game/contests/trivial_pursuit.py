"""Trivial Pursuit: everyone answers the six questions of one category, and the most right answers win."""

import math

from gamenight.envs.compiled.engine import CHANCE, NOBODY, VALUES, declare_winner, wait_for
from gamenight.envs.compiled.jit import Routine, kernel, rule
from gamenight.envs.compiled.listing import LISTING, offer, offer_evenly
from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.contest import rounds
from gamenight.envs.contest.interface import Contest, Play
from gamenight.envs.contest.layout import ContestLayout
from gamenight.envs.contest.rounds import LOTS, LOTS_PHASE
from gamenight.envs.contest.table import TABLE, contest_rules, has_seat, own_skill, seen_skill
from gamenight.envs.core.definition import Kernels, Position
from gamenight.envs.core.errors import ImpossibleState
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Name, NameSet, Seat
from gamenight.envs.core.layout import Phase
from gamenight.envs.core.skills import Skill
from gamenight.envs.core.spaces import Actions, Feature, Observation
from gamenight.envs.games.game_game.contests import _scoreboard as board
from gamenight.envs.render import widgets
from gamenight.envs.render.scene import Panel

CATEGORIES = ("geography", "entertainment", "history", "arts", "science", "sport")
QUESTIONS = 6
_ALL_CATEGORIES = 2 ** len(CATEGORIES) - 1

LAYOUT = ContestLayout(
    [
        LOTS_PHASE,
        Phase("draw", "The category is drawn blind: `category history`.", chance=True),
        Phase("answers", "A player's answers are marked: `4 right`.", chance=True),
        Phase("choose", "The trailing tied player chooses the tiebreak's category."),
    ],
    category=Name(CATEGORIES, phases=("answers",), doc="The category in play."),
    turn=Seat(phases=("answers",), doc="Whose answers are marked next."),
    chosen=NameSet(CATEGORIES, optional=True, doc="Categories already chosen for tiebreaks."),
    **rounds.round_fields(QUESTIONS, "Right answers."),
)
_, DRAWING, MARKING, CHOOSING = LAYOUT.phase_numbers()
ACTIONS = Actions(category=(len(CATEGORIES), f"`category history`: the tiebreak's. In order: {', '.join(CATEGORIES)}."))
OBSERVATION = Observation(
    scores=board.SCORES,
    edge=Feature("While choosing: the observer's skill in each category, less the best rival's.", len(CATEGORIES)),
)
RULES, STATE = contest_rules(), LAYOUT.dtype


@kernel(RULES, STATE, TABLE)
def start(rules: Record, state: Record, table: Record) -> None:
    rounds.default_contenders(state, table)
    wait_for(state, CHANCE, DRAWING)


@kernel(RULES, STATE, TABLE, LISTING)
def legal_moves(rules: Record, state: Record, table: Record, listing: Record) -> None:
    for category in range(len(CATEGORIES)):
        if not state.chosen >> category & 1:
            offer(listing, category)


@kernel(RULES, STATE, TABLE, LISTING)
def chance_outcomes(rules: Record, state: Record, table: Record, listing: Record) -> None:
    if state.phase == MARKING:
        board.offer_hits(listing, QUESTIONS, own_skill(rules, table, state.turn, 0, state.category))
    elif state.phase == DRAWING:
        offer_evenly(listing, 0, len(CATEGORIES))
    else:
        rounds.offer_lots(listing, state.contenders)


@kernel(RULES, STATE, TABLE, int)
def apply(rules: Record, state: Record, table: Record, move: int) -> None:
    if state.phase == MARKING:
        state.scores[state.turn] = move
        board.count_hits(rules, table, state.turn, QUESTIONS, move)
        state.turn = rounds.next_contender(rules, state, table, state.turn)
        if state.turn == NOBODY and rounds.needs_tiebreak(state):
            wait_for(state, _trailing_contender(rules, state, table), CHOOSING)
    elif state.phase == LOTS:
        declare_winner(state, move)
    else:
        if state.phase == CHOOSING:
            state.chosen = (state.chosen | 1 << move) % _ALL_CATEGORIES  # Once all are used, all are open again.
        state.category, state.turn = move, rounds.first_contender(rules, state, table)
        wait_for(state, CHANCE, MARKING)


@rule
def _trailing_contender(rules: Record, state: Record, table: Record) -> int:
    rank = rules.players - 1
    while not has_seat(state.contenders, table.ranking[rank]):
        rank -= 1
    return table.ranking[rank]


@rule
def _edge(rules: Record, state: Record, table: Record, seat: int, category: int) -> float:
    best = 0.0
    for rival in range(rules.players):
        if rival != seat and has_seat(state.contenders, rival):
            best = max(best, seen_skill(rules, table, seat, rival, 0, category))
    return own_skill(rules, table, seat, 0, category) - best


@kernel(RULES, STATE, TABLE, int, OBSERVATION.dtype)
def observe(rules: Record, state: Record, table: Record, seat: int, seen: Record) -> None:
    board.observe_scores(rules, state, seat, QUESTIONS, seen)
    if state.phase == CHOOSING:
        for category in range(len(CATEGORIES)):
            seen.edge[category] = _edge(rules, state, table, seat, category)


@kernel(RULES, STATE, TABLE)
def restore(rules: Record, state: Record, table: Record) -> None:
    rounds.default_contenders(state, table)


@kernel(RULES, STATE, TABLE)
def check(rules: Record, state: Record, table: Record) -> None:
    rounds.check_contenders(state, table)
    if state.chosen == _ALL_CATEGORIES:
        raise ImpossibleState("once every category has been chosen, all are open again")
    if state.phase == MARKING and not has_seat(state.contenders, state.turn):
        raise ImpossibleState("only a contender answers in Trivial Pursuit")
    if state.phase == CHOOSING and (not state.tiebreaks or state.actor != _trailing_contender(rules, state, table)):
        raise ImpossibleState("a category is chosen only for a tiebreak, by the tied player furthest back")


@kernel(RULES, STATE, TABLE, LISTING, STREAM)
def choose(rules: Record, state: Record, table: Record, listing: Record, stream: Record) -> int:
    """The category in which it most outdoes the best of its rivals."""
    best, most = 0, -math.inf
    for index in range(listing.count):
        edge = _edge(rules, state, table, state.actor, listing.moves[index])
        if edge > most:
            best, most = listing.moves[index], edge
    return best


@kernel(RULES, STATE, TABLE, VALUES)
def estimate(rules: Record, state: Record, table: Record, values: Record) -> None:
    seat = state.turn if state.phase == MARKING else NOBODY
    while seat != NOBODY:
        values.seats[seat] = QUESTIONS * own_skill(rules, table, seat, 0, state.category)
        seat = rounds.next_contender(rules, state, table, seat)
    board.chances_from_scores(state, values, 0.75)


class TrivialPursuit(Play):
    name = "trivial_pursuit"
    title = "Trivial Pursuit"
    brief = (
        "Each player answers six questions in one category, by skill, and the most right wins. In a tie, the tied "
        "player furthest back picks the next category."
    )
    layout = LAYOUT
    actions = ACTIONS
    observation = OBSERVATION
    kernels = Kernels(start, legal_moves, chance_outcomes, apply, observe, check=check, restore=restore)

    def describe(self, state: Record, table: Record, move: int) -> Event:
        if state.phase == LOTS:
            return rounds.lots_event(self.seat_names, move)
        if state.phase == MARKING:
            words = f"{self.seat_names[state.turn]} gets {move} of {QUESTIONS} right"
            return Event(f"{move} right", words, {"kind": "answers", "seat": int(state.turn), "right": move})
        name = CATEGORIES[move]
        words = f"The category is {name}" if state.phase == DRAWING else f"Break the tie on {name}"
        return Event(f"category {name}", words, {"kind": "category", "category": name})

    def prompt(self, position: Position) -> str:
        if position["phase"] == "answers":
            return f"{self.seat_names[position['turn']]}'s answers on {position['category']} are marked."
        if position["phase"] == "choose":
            return f"{self.seat_names[position['actor']]} chooses the tiebreak's category."
        return "A category is drawn blind." if position["phase"] == "draw" else "Lots settle Trivial Pursuit."

    def text(self, position: Position) -> str:
        return board.scores_text(position, self.seat_names)

    def draw(self, panel: Panel, position: Position) -> None:
        note = f"Six questions on {position.get('category', 'one category')}."
        board.draw_scores(panel, position, self.seat_names, self.title, note, QUESTIONS, height=380)
        if position["phase"] == "choose":
            for row, names in enumerate((CATEGORIES[:3], CATEGORIES[3:])):
                words = {f"category {name}": name.capitalize() for name in names}
                panel.add(*widgets.buttons(24, 512 + 52 * row, panel.width - 48, words, 44))

    def heuristic(self) -> Routine:
        return choose.bind(self.rules)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


SKILL = Skill("trivial_pursuit", "Answering a Trivial Pursuit question.", 0.5, CATEGORIES)
CONTEST = Contest(TrivialPursuit.title, (SKILL,), play=TrivialPursuit)
