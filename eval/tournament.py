"""A tournament: bots in rotating seats, and each one's win rate with its interval."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gamenight.agents.spec import BotSpec, parse_bot, split_bots
from gamenight.envs.adapters.common import checked_count
from gamenight.envs.compiled.streams import checked_seed
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.game import Game
from gamenight.envs.core.loading import GameLike, load
from gamenight.envs.core.names import match
from gamenight.eval.playing import Plan
from gamenight.eval.schedule import SCHEDULES, Schedule
from gamenight.eval.statistics import RatioSums
from gamenight.eval.workers import all_cores, play_blocks

MAX_BOTS = 64
MAX_GAMES = 10**10
MAX_WORKERS = 1024

Bots = str | Sequence[Any] | Mapping[str, Any]


@dataclass(frozen=True)
class Standing:
    name: str
    seats_played: int
    wins: int
    win_rate: float
    """Wins over seats played, so 1 / players is a fair share. `low` and `high` bound its 95% interval."""
    low: float
    high: float
    forfeits: int
    mean_score: float | None
    """Only in a game for one."""


@dataclass(frozen=True)
class Results:
    game: str
    game_version: int
    options: dict[str, Any]
    schedule: str
    seed: int
    games: int
    truncated: int
    moves: int
    bots: list[Standing]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __getitem__(self, name: str) -> Standing:
        names = [bot.name for bot in self.bots]
        return self.bots[names.index(name if name in names else match(name, names, "bot"))]

    def __str__(self) -> str:
        width = max(len(bot.name) for bot in self.bots)
        rows = [f"{bot.name:<{width}}  {bot.win_rate:6.1%}  ({bot.low:.1%} to {bot.high:.1%})" for bot in self.bots]
        return "\n".join([f"{self.game}, {self.options['players']} players, {self.games:,} games", *rows])


def tournament(
    game: GameLike,
    bots: Bots,
    games: int = 10_000,
    seed: int = 0,
    *,
    schedule: str = "mixed",
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """Play `games` games, rounded up to whole blocks. The seed alone decides the result.

    `bots` holds names, or bot objects (which play in this process), or maps labels to either.
    """
    plan = make_plan(load(game), bots, schedule, seed)
    size = plan.schedule.block_size
    blocks = range(-(-checked_count(games, "games", MAX_GAMES) // size))
    workers = all_cores() if workers is None else checked_count(workers, "workers", MAX_WORKERS)
    wins, scores, truncated, moves = RatioSums(len(plan.bots)), np.zeros(len(plan.bots)), 0, 0
    for played in play_blocks(plan, blocks, workers):
        sits = played.seats[..., None] == np.arange(len(plan.bots))
        won = played.winner[..., None] == np.arange(plan.game.players)
        wins.add((sits & won[..., None]).sum(axis=(1, 2)), sits.sum(axis=(1, 2)))
        scores += (sits[:, :, 0] * played.score[..., None]).sum(axis=(0, 1))
        truncated, moves = truncated + int((played.winner < 0).sum()), moves + int(played.moves.sum())
        if progress:
            progress(wins.blocks * size, len(blocks) * size)
    standings = [
        Standing(
            label,
            int(wins.bottom[bot]),
            int(wins.top[bot]),
            *wins.rate(bot),
            forfeits=0,
            mean_score=float(scores[bot] / wins.bottom[bot]) if plan.game.players == 1 else None,
        )
        for bot, label in enumerate(plan.labels)
    ]
    about = plan.game.name, plan.game.version, plan.game.options, plan.schedule.kind, plan.schedule.seed
    return Results(*about, len(blocks) * size, truncated, moves, standings)


def make_plan(game: Game, bots: Bots, schedule: str, seed: int) -> Plan:
    entries = _entries(bots)
    if not 1 <= len(entries) <= MAX_BOTS:
        raise GamenightError(f"a tournament has 1 to {MAX_BOTS} bots, not {len(entries)}", "bots")
    by_label: dict[str, Any] = {}
    for label, bot in entries:
        if by_label.setdefault(label, bot) != bot:
            raise GamenightError(f"two different bots have the label {label!r}; give each its own", "bots")
    numbers = tuple(list(by_label).index(label) for label, _ in entries)
    kind = match(schedule, SCHEDULES, "schedule")
    return Plan(
        game, tuple(by_label), tuple(by_label.values()), Schedule(kind, numbers, game.players, checked_seed(seed))
    )


def _entries(bots: Bots) -> list[tuple[str, Any]]:
    def parsed(bot: Any) -> Any:
        return parse_bot(bot) if isinstance(bot, str) else bot

    if isinstance(bots, Mapping):
        return [(str(label), parsed(bot)) for label, bot in bots.items()]
    if not isinstance(bots, Sequence):
        raise GamenightError("give the bots as a list", "bots")
    each = map(parsed, split_bots(bots) if isinstance(bots, str) else bots)
    return [(bot.label if isinstance(bot, BotSpec) else type(bot).__name__, bot) for bot in each]
