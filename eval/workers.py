"""Sharing blocks among cores: threads for compiled bots, which release the GIL, and processes for Python ones."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import loky

from gamenight.agents.registry import is_built_in
from gamenight.agents.spec import BotSpec
from gamenight.eval.playing import Plan, Played, Worker

_SECONDS_A_TASK = 0.2
_local = threading.local()


def all_cores() -> int:
    return int(loky.cpu_count())


def play_blocks(plan: Plan, blocks: range, workers: int) -> Iterator[Played]:
    """The blocks' games, in order."""
    own = Worker(plan)  # Faults in the bots' names show here, and all is compiled once.
    started = time.perf_counter()
    yield own.play(blocks[:1])
    blocks, size = blocks[1:], _next_size(1, time.perf_counter() - started)
    if workers == 1 or not all(isinstance(bot, BotSpec) for bot in plan.bots):
        while blocks:
            started = time.perf_counter()
            yield own.play(blocks[:size])
            blocks, size = blocks[size:], _next_size(size, time.perf_counter() - started)
        return
    pool_type = ThreadPoolExecutor if all(map(is_built_in, plan.bots)) else loky.ProcessPoolExecutor
    pool: Executor = pool_type(workers)
    pending: deque[Future[tuple[Played, float]]] = deque()
    try:
        while blocks or pending:
            while blocks and len(pending) < 2 * workers:
                share = min(size, -(-len(blocks) // workers))
                pending.append(pool.submit(_play, plan, blocks[:share]))
                blocks = blocks[share:]
            played, seconds = pending.popleft().result()
            size = _next_size(len(played.seats), seconds)
            yield played
    finally:
        for future in pending:
            future.cancel()
        pool.shutdown()


def _play(plan: Plan, blocks: range) -> tuple[Played, float]:
    if not hasattr(_local, "worker"):
        _local.worker = Worker(plan)
    started = time.perf_counter()
    return _local.worker.play(blocks), time.perf_counter() - started


def _next_size(size: int, seconds: float) -> int:
    return max(1, int(size * min(_SECONDS_A_TASK / max(seconds, 1e-6), 16)))
