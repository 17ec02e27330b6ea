"""Fuzz the parsers: `python -m tests.fuzz [TARGET]... --seconds N`."""

import os

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")  # Numba reads this as it is imported.

import argparse
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from tests.fuzz.targets import TARGETS, trial


def fuzz(name, seeds, seconds, folder):
    """Prints each different fault once, and returns how many trials had one."""
    counts, seen = Counter(), set()
    for seed in seeds:
        started = time.process_time()
        try:
            counts["accepted" if trial(name, seed, folder) else "refused"] += 1
        except Exception as error:
            counts["faults"] += 1
            where = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
            if (kind := (where.filename, where.lineno, getattr(error.__cause__, "field", None))) not in seen:
                seen.add(kind)
                traceback.print_exception(error, limit=-3)
        seconds -= min(time.process_time() - started, 0.5)  # A longer trial was compiling.
        if seconds < 0:
            break
    print(f"{name}: {counts['accepted']:,} accepted, {counts['refused']:,} refused, {counts['faults']:,} faults")
    return counts["faults"]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description="Fuzz the parsers, and play on.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; by default, all")
    parser.add_argument("--seconds", type=float, default=30, help="of processor time, for each target")
    parser.add_argument("--trials", type=int, default=10**9, help="the most for each target")
    parser.add_argument("--seed", type=int, default=0, help="the first trial's")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()!r}")
    warnings.filterwarnings("ignore", "these weights were never trained")
    seeds = range(arguments.seed, arguments.seed + arguments.trials)
    with tempfile.TemporaryDirectory() as folder:
        faults = [fuzz(name, seeds, arguments.seconds, Path(folder)) for name in arguments.targets or TARGETS]
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
