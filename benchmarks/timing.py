"""Measuring a rate."""

import os
import time
from collections.abc import Callable

Work = Callable[[], int]
"""Does a little work, and returns how many units it did."""


def pin_to_one_core() -> None:
    """Before any thread starts, so that JAX's threads inherit it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def best_rates(works: dict[str, Work], seconds: float, rounds: int = 20) -> dict[str, float]:
    """Units a second: each one's best round. Rounds take turns, so a busy spell does not fall on one of them."""
    for work in works.values():
        work()
    rates = dict.fromkeys(works, 0.0)
    for _ in range(rounds):
        for name, work in works.items():
            units, started = 0, time.perf_counter()
            while (elapsed := time.perf_counter() - started) < seconds / rounds:
                units += work()
            rates[name] = max(rates[name], units / elapsed)
    return rates
