"""The public names."""

from gamenight.envs.compiled.engine import CHANCE, OVER
from gamenight.envs.compiled.engine import NOBODY as SPECTATOR
from gamenight.envs.core.catalog import game_names
from gamenight.envs.core.errors import BotError, GamenightError, IllegalMove, ImpossibleState
from gamenight.envs.core.game import Game
from gamenight.envs.core.loading import load
from gamenight.envs.core.state import State

__all__ = [
    "CHANCE",
    "OVER",
    "SPECTATOR",
    "BotError",
    "Game",
    "GamenightError",
    "IllegalMove",
    "ImpossibleState",
    "State",
    "game_names",
    "load",
]
