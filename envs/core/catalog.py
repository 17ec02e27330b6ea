"""Finding games: each folder of `envs/games` is one."""

import functools
import importlib
import pkgutil

from gamenight.envs import games
from gamenight.envs.core.definition import Definition
from gamenight.envs.core.names import fold, match


@functools.cache
def game_names() -> tuple[str, ...]:
    """Every game's name. None of them is imported."""
    return tuple(sorted(module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg))


def definition_of(name: str) -> type[Definition]:
    plain = fold(name).removeprefix("gamenight/").removeprefix("the ").removesuffix(" v0")
    known = [game for game in game_names() if fold(game).replace(" ", "") == plain.replace(" ", "")]
    folder = known[0] if known else match(name, game_names(), "game")
    return importlib.import_module(f"{games.__name__}.{folder}").DEFINITION
