"""`gamenight.train`. Importing this needs none of the extra `train`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gamenight.envs.core.extras import require_extra
from gamenight.envs.core.files import PathLike

if TYPE_CHECKING:
    from gamenight.training.run import Outcome, Progress


def train(
    config: PathLike | Mapping[str, Any],
    out: PathLike,
    resume: bool = False,
    *,
    progress: "Progress | None" = None,
    **overrides: Any,
) -> "Outcome":
    """Train a bot into the folder `out`, from a training file or a table like one. Keywords override its keys."""
    require_extra("train", "training")
    from gamenight.training.run import run

    return run(config, out, resume, progress, overrides)
