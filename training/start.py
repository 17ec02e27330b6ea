"""`gamenight.train`. Importing this needs none of the extra `train`."""

import importlib.util
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.files import PathLike

if TYPE_CHECKING:
    from gamenight.training.run import Outcome, Progress

_EXTRA = ("torch", "stable_baselines3", "sb3_contrib", "tensorboard", "filelock")


def train(
    config: PathLike | Mapping[str, Any],
    out: PathLike,
    resume: bool = False,
    *,
    progress: "Progress | None" = None,
    **overrides: Any,
) -> "Outcome":
    """Train a bot into the folder `out`, from a training file or a table like one. Keywords override its keys."""
    for name in _EXTRA:
        if importlib.util.find_spec(name) is None:
            raise GamenightError(f'training needs {name}; in gamenight\'s folder, run: pip install ".[train]"')
    from gamenight.training.run import run

    return run(config, out, resume, progress, overrides)
