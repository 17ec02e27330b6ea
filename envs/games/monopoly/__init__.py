"""Monopoly, in The GAME Game's short version: the richest after three laps wins."""

from gamenight.envs.contest.standalone import Standalone
from gamenight.envs.core.options import Options
from gamenight.envs.games.monopoly.contest import CONTEST


class Monopoly(Standalone):
    """Buy, build and steal deeds for three laps of the board. The richest wins."""

    contest = CONTEST
    options_model = Options


DEFINITION = Monopoly
