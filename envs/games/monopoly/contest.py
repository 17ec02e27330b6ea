"""Monopoly as The GAME Game plays it: three laps, no trading, and a theft on Free Parking."""

from gamenight.envs.compiled.jit import Routine
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.interface import Contest, Play
from gamenight.envs.core.definition import Kernels, Position
from gamenight.envs.core.event import Event
from gamenight.envs.core.foresight import Foresight
from gamenight.envs.core.skills import Skill
from gamenight.envs.games.monopoly import words
from gamenight.envs.games.monopoly.chances import estimate
from gamenight.envs.games.monopoly.check import check, restore
from gamenight.envs.games.monopoly.drawing import draw_board
from gamenight.envs.games.monopoly.heuristic import choose
from gamenight.envs.games.monopoly.layout import ACTIONS, LAYOUT
from gamenight.envs.games.monopoly.observation import OBSERVATION, observe
from gamenight.envs.games.monopoly.rules import apply, chance_outcomes, legal_moves, start
from gamenight.envs.render.scene import Panel


class MonopolyPlay(Play):
    name = "monopoly"
    title = "Monopoly"
    brief = (
        "The richest player wins, in cash, deeds and buildings, once all have been round three times or one is "
        "bankrupt. Buy the deed that you land on or it is auctioned, and pay rent on a rival's. Two streets of a "
        "colour are enough to build on, before any roll of yours. Free Parking lets you steal a deed with no "
        "buildings. There is no trading."
    )
    layout = LAYOUT
    actions = ACTIONS
    observation = OBSERVATION
    kernels = Kernels(start, legal_moves, chance_outcomes, apply, observe, check=check, restore=restore)
    foresight = Foresight(quiet=("roll",))
    good_play = 3.3

    def describe(self, state: Record, table: Record, move: int) -> Event:
        return words.describe(self.seat_names, state, move)

    def prompt(self, position: Position) -> str:
        return words.prompt(self.seat_names, position)

    def text(self, position: Position) -> str:
        return words.text(self.seat_names, position)

    def draw(self, panel: Panel, position: Position) -> None:
        draw_board(panel, self.seat_names, position)

    def heuristic(self) -> Routine:
        return choose.bind(self.rules)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


SKILL = Skill("monopoly", "Weight when Monopoly is rolled.", 0.5)
CONTEST = Contest(MonopolyPlay.title, (SKILL,), play=MonopolyPlay, only_when_rolled=1)
