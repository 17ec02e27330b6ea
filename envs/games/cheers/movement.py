"""Where a spin can take a pawn: exactly that many steps, and no space twice."""

import numpy as np

from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.memory import Record, record, scratch
from gamenight.envs.games.cheers.layout import RULES
from gamenight.envs.games.cheers.pieces import MAX_SPACES, MAX_SPIN, WINDOW, WINDOW_SIDE

_WALK = record(
    path=(np.int16, MAX_SPIN + 1),
    tried=(np.int16, MAX_SPIN + 1),
    on_path=(np.uint8, MAX_SPACES),
    ended=(np.uint8, (MAX_SPIN + 1, WINDOW)),
)
_QUEUE = record(spaces=(np.int16, MAX_SPACES))


@kernel(RULES, int)
def trace_paths(rules: Record, room: int) -> None:
    """From the neighbours, fill in where each spin can end, and the odds that a spin can end on each space."""
    paths = rules.paths[room]
    for origin in range(rules.space_count):
        _list_ends(rules, paths, origin)
        _count_steps(paths, origin)
        for index in range(rules.wedge_count):
            wedge = rules.wedges[index]
            for end in range(paths.end_count[origin, wedge.number]):
                paths.landing_odds[origin, rules.window[origin, paths.ends[origin, wedge.number, end]]] += wedge.odds


@rule
def _list_ends(rules: Record, paths: Record, origin: int) -> None:
    walk = scratch(_WALK)
    walk.path[0] = origin
    walk.on_path[origin] = True
    steps = 0
    while steps >= 0:
        here = walk.path[steps]
        if steps == MAX_SPIN or walk.tried[steps] == paths.neighbour_count[here]:
            walk.on_path[here] = False
            steps -= 1
            continue
        there = paths.neighbours[here, walk.tried[steps]]
        walk.tried[steps] += 1
        if not walk.on_path[there]:
            steps += 1
            walk.path[steps], walk.tried[steps], walk.on_path[there] = there, 0, True
            walk.ended[steps, _offset(rules.spaces[origin], rules.spaces[there])] = True
    for spin in range(1, MAX_SPIN + 1):
        for offset in range(WINDOW):
            if walk.ended[spin, offset]:
                paths.ends[origin, spin, paths.end_count[origin, spin]] = offset
                paths.end_count[origin, spin] += 1


@rule
def _count_steps(paths: Record, origin: int) -> None:
    queue, steps, done, found = scratch(_QUEUE).spaces, paths.steps_apart[origin], 0, 1
    queue[0] = origin
    while done < found:
        here = queue[done]
        done += 1
        for index in range(paths.neighbour_count[here]):
            there = paths.neighbours[here, index]
            if there != origin and not steps[there]:
                steps[there], queue[found] = min(steps[here] + 1, 255), there
                found += 1


@rule
def _offset(origin: Record, end: Record) -> int:
    return (end.row - origin.row + MAX_SPIN) * WINDOW_SIDE + end.column - origin.column + MAX_SPIN
