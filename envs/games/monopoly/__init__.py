"""Monopoly, in The GAME Game's short version: the richest after three laps wins."""

from gamenight.envs.contest.standalone import Standalone
from gamenight.envs.core.options import Options
from gamenight.envs.games.monopoly.contest import CONTEST
from gamenight.envs.render.cover import Cover


class Monopoly(Standalone):
    contest = CONTEST
    cover = Cover("#8fbfa0", "house", ("#1e8449", "#c0392b", "#1e8449"))
    options_model = Options


DEFINITION = Monopoly
