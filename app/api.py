"""The public names."""

from gamenight.envs.compiled.engine import CHANCE, OVER
from gamenight.envs.compiled.engine import NOBODY as SPECTATOR
from gamenight.envs.core.catalog import game_names
from gamenight.envs.core.errors import BotError, GamenightError, IllegalMove, ImpossibleState
from gamenight.envs.core.game import Game
from gamenight.envs.core.loading import load
from gamenight.envs.core.record import GameRecord
from gamenight.envs.core.state import State
from gamenight.eval.tournament import tournament
from gamenight.makers import batch, bot, env, gym_env, vector_env

__all__ = [
    "CHANCE",
    "OVER",
    "SPECTATOR",
    "BotError",
    "Game",
    "GameRecord",
    "GamenightError",
    "IllegalMove",
    "ImpossibleState",
    "State",
    "batch",
    "bot",
    "env",
    "game_names",
    "gym_env",
    "load",
    "tournament",
    "vector_env",
]
