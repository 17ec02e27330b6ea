"""Seconds from `import gamenight` to the first move, in a new process."""

import os
import subprocess
import sys
import tempfile

_FIRST_MOVE = """
import time
started = time.perf_counter()
import gamenight
env = gamenight.env({name!r}, **{options!r})
env.reset(seed=0)
env.step(int(env.last()[0]["action_mask"].argmax()))
print(time.perf_counter() - started)
"""


def first_and_later_use(name: str, options: dict[str, object]) -> tuple[float, float]:
    """With an empty cache, and then the best of three with a full one."""
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", _FIRST_MOVE.format(name=name, options=options)]
        environment = os.environ | {"GAMENIGHT_CACHE": cache}
        runs = [subprocess.run(command, env=environment, capture_output=True, check=True) for _ in range(4)]
    first, *later = (float(run.stdout) for run in runs)
    return first, min(later)
