"""Sharing blocks among cores: threads for compiled bots, which release the GIL, and processes for Python ones."""

import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor

import loky

from gamenight.agents.registry import is_built_in
from gamenight.agents.spec import BotSpec
from gamenight.envs.core.errors import BotError
from gamenight.eval.playing import Plan, Played, Worker

_SECONDS_A_TASK = 0.2
_local = threading.local()


def all_cores() -> int:
    return int(loky.cpu_count())


def play_blocks(plan: Plan, blocks: range, workers: int) -> Iterator[Played]:
    """The blocks' games, in order."""
    own = Worker(plan)  # Faults in the bots' names show here, and all is compiled once.
    started = time.perf_counter()
    least = own.least_blocks
    yield own.play(blocks[:least])
    blocks, size = blocks[least:], _next_size(least, time.perf_counter() - started, least)
    if workers == 1 or not all(isinstance(bot, BotSpec) for bot in plan.bots):
        while blocks:
            started = time.perf_counter()
            yield own.play(blocks[:size])
            blocks, size = blocks[size:], _next_size(size, time.perf_counter() - started, least)
        return
    pool = _open_pool(plan, workers)
    pending: deque[Future[tuple[Played, float]]] = deque()
    try:
        while blocks or pending:
            while blocks and len(pending) < 2 * workers:
                share = min(size, -(-len(blocks) // workers))
                pending.append(pool.submit(_play, plan, blocks[:share]))
                blocks = blocks[share:]
            played, seconds = pending.popleft().result()
            size = _next_size(len(played.seats), seconds, least)
            yield played
    except BrokenExecutor as error:
        raise BotError("a worker process died; to see which bot ended it, use one worker") from error
    finally:
        for future in pending:
            future.cancel()
        pool.shutdown()


def _open_pool(plan: Plan, workers: int) -> Executor:
    if all(map(is_built_in, plan.bots)):
        return ThreadPoolExecutor(workers)
    return loky.ProcessPoolExecutor(workers, initializer=_print_to_standard_error)


def _print_to_standard_error() -> None:
    """Standard output is for the results, whatever a bot prints."""
    sys.stdout = sys.stderr


def _play(plan: Plan, blocks: range) -> tuple[Played, float]:
    if not hasattr(_local, "worker"):
        _local.worker = Worker(plan)
    started = time.perf_counter()
    return _local.worker.play(blocks), time.perf_counter() - started


def _next_size(size: int, seconds: float, least: int) -> int:
    return max(least, int(size * min(_SECONDS_A_TASK / max(seconds, 1e-6), 16)))
