"""What a tournament counts, to tell how each bot plays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gamenight.envs.compiled.engine import MAX_SEATS
from gamenight.envs.compiled.jit import Routine
from gamenight.envs.compiled.memory import record

MAX_HABITS = 32
CHANCES, COUNT = range(2)
TALLY = record(seats=(np.int32, (MAX_SEATS, MAX_HABITS, 2)))
"""For each seat and habit: how often it could have happened, and how often it did."""


@dataclass(frozen=True)
class Habits:
    choices: dict[str, Sequence[int]]
    """Moves by kind, none in two. A seat has a chance of a kind when it is offered that and something else."""
    feats: Sequence[str] = ()
    """What `scorekeeper` counts, such as contests won. They come first in the `TALLY`."""
    scorekeeper: Routine | None = None
    """(bound, state, `TALLY`), shown every position of a game once."""

    @property
    def names(self) -> list[str]:
        return [*self.feats, *self.choices][:MAX_HABITS]
