"""Playing a tournament's blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gamenight.agents.registry import make_bot
from gamenight.agents.spec import BotSpec
from gamenight.envs.adapters.tables import Tables, is_compiled
from gamenight.envs.core.errors import BotError
from gamenight.envs.core.game import Game
from gamenight.eval.schedule import Schedule

_GAMES_AT_ONCE = 256


@dataclass(frozen=True)
class Plan:
    """All that decides a tournament's games."""

    game: Game
    labels: tuple[str, ...]
    bots: tuple[Any, ...]
    """For each label a `BotSpec`, or a bot that is already made."""
    schedule: Schedule


@dataclass(frozen=True)
class Played:
    """The games of some blocks. Each array is [blocks, games in a block, ...]."""

    seats: np.ndarray
    winner: np.ndarray
    moves: np.ndarray
    score: np.ndarray


class _NamingFaults(Tables):
    def __init__(self, plan: Plan, count: int, bots: Sequence[Any]) -> None:
        super().__init__(plan.game, count, bots)
        self._labels = plan.labels

    def start_bot(self, number: int, row: int, seat: int, seed: int) -> None:
        try:
            super().start_bot(number, row, seat, seed)
        except Exception as error:
            raise self._fault(number, error) from error

    def moves_of(self, number: int, rows: np.ndarray) -> np.ndarray:
        try:
            return super().moves_of(number, rows)
        except Exception as error:
            raise self._fault(number, error) from error

    def _fault(self, number: int, error: Exception) -> BotError:
        return BotError(f"bot {self._labels[number]!r} failed: {type(error).__name__}: {error}")


class Worker:
    """One worker's bots, each made once."""

    def __init__(self, plan: Plan) -> None:
        self.plan, seed = plan, plan.schedule.seed
        bots = [make_bot(bot, plan.game, seed) if isinstance(bot, BotSpec) else bot for bot in plan.bots]
        one_game_at_a_time = any(not is_compiled(bot) and not hasattr(bot, "choose_batch") for bot in bots)
        self._tables = _NamingFaults(plan, 1 if one_game_at_a_time else _GAMES_AT_ONCE, bots)
        in_batches = not one_game_at_a_time and not all(map(is_compiled, bots))
        self.least_blocks = -(-_GAMES_AT_ONCE // plan.schedule.block_size) if in_batches else 1
        """A bot with `choose_batch` takes about as long for one game as for many."""

    def play(self, blocks: range) -> Played:
        schedule, tables, numbers = self.plan.schedule, self._tables, np.array(blocks)
        lineups = schedule.lineups(numbers)
        seats, numbers = lineups.reshape(-1, schedule.players), numbers.repeat(schedule.block_size)
        headers = []
        for start in range(0, len(seats), len(tables.rows)):
            rows = tables.rows[: len(seats) - start]
            tables.open(rows, schedule.seed, numbers[start + rows], seats[start + rows])
            tables.advance(rows)
            headers.append(tables.headers[rows])
        results = np.concatenate(headers).reshape(lineups.shape[:2])
        return Played(lineups, results["winner"], results["moves"], results["score"])
