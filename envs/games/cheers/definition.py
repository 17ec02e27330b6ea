"""Cheers, put together."""

from gamenight.envs.compiled.engine import CHANCE
from gamenight.envs.compiled.jit import Routine
from gamenight.envs.compiled.memory import Record
from gamenight.envs.core.definition import Definition, Kernels, Position
from gamenight.envs.core.event import Event
from gamenight.envs.games.cheers import drawing, heuristic, rules, terminal, words
from gamenight.envs.games.cheers.check import check
from gamenight.envs.games.cheers.layout import ACTIONS, LAYOUT
from gamenight.envs.games.cheers.observation import OBSERVATION, observe
from gamenight.envs.games.cheers.options import CheersOptions
from gamenight.envs.games.cheers.pieces import SKILLS
from gamenight.envs.games.cheers.tables import build_rules
from gamenight.envs.render.scene import Panel


class Cheers(Definition):
    name = "cheers"
    title = "Cheers"
    options_model = CheersOptions
    layout = LAYOUT
    actions = ACTIONS
    observation = OBSERVATION
    skills = SKILLS
    kernels = Kernels(rules.start, rules.legal_moves, rules.chance_outcomes, rules.apply, observe, rules.redraw, check)

    def __init__(self, options: CheersOptions) -> None:
        super().__init__(options)
        self.seat_names = options.characters
        self.floor = options.board.floor
        self.rules = build_rules(options)

    def describe(self, state: Record, move: int) -> Event:
        return (words.describe_outcome if state["actor"] == CHANCE else words.describe_move)(self, state, move)

    def prompt(self, position: Position) -> str:
        return words.prompt(self, position)

    def text(self, position: Position) -> str:
        return terminal.text(self, position)

    def panels(self, position: Position) -> list[Panel]:
        return drawing.panels(self, position)

    def heuristic(self) -> Routine:
        return heuristic.choose.bind(heuristic.plan(self.rules), self.rules)

    def estimate(self) -> Routine:
        return heuristic.estimate.bind(heuristic.plan(self.rules), self.rules)
