"""The public names."""

from gamenight.agents.text import TextBot
from gamenight.envs.compiled.engine import CHANCE, OVER
from gamenight.envs.compiled.engine import NOBODY as SPECTATOR
from gamenight.envs.core.catalog import game_names
from gamenight.envs.core.errors import BotError, GamenightError, IllegalMove, ImpossibleState
from gamenight.envs.core.game import Game
from gamenight.envs.core.loading import load
from gamenight.envs.core.record import GameRecord
from gamenight.envs.core.state import State
from gamenight.envs.core.text_view import text_view
from gamenight.eval.checking.check_bot import check_bot
from gamenight.eval.compare import compare
from gamenight.eval.results.stored import open_results
from gamenight.eval.sweep import sweep
from gamenight.eval.tournament import tournament
from gamenight.eval.truth.exploit import exploit
from gamenight.eval.truth.regret import regret
from gamenight.eval.truth.values import move_values, win_probability
from gamenight.makers import batch, bot, env, gym_env, vector_env
from gamenight.training.start import train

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
    "TextBot",
    "batch",
    "bot",
    "check_bot",
    "compare",
    "env",
    "exploit",
    "game_names",
    "gym_env",
    "load",
    "move_values",
    "open_results",
    "regret",
    "sweep",
    "text_view",
    "tournament",
    "train",
    "vector_env",
    "win_probability",
]
