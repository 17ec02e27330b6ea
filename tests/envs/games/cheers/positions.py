"""Hand-written positions of Cheers.

   abcdefghijklmno
1  Bm#wb#...G###MP     Carla starts on e6, Cliff on j6 and Norm on d8.
2  mm#ww#.==.###.#     Normisms: blue a1, red a6, purple a8, green o7.
3  #m#w##.==.#....     Cliffisms: blue e1, green j1, purple o1, red h8.
4  ....x....D#.=..     Dare spaces: j4, c7, l9.
5  ##.####.###..y.     e4 leads to o11, n5 to a10, and h11 to n1.
6  r...1....2.....
7  ##D.=====..=..g
8  p.#3=..R=4...=.
9  =...=.===..D...
10 O.#5....6...=..
11 ###..7.z.8....E
"""

import functools
import json

import gamenight
from tests.support import on_offer

_SYMBOLS = {
    ".": {},
    "1": {"start": "Carla"},
    "2": {"start": "Cliff"},
    "m": {"room": "men"},
    "w": {"room": "ladies"},
    "E": {"label": "Exit"},
    "x": {"go_to": "Exit"},
    **{nickel[0]: {"nickel": nickel, "question": "N"} for nickel in ("blue", "green", "purple", "red")},
}


def board(*rows, walls=(), **symbols):
    return {"map": "\n".join(rows), "spaces": _SYMBOLS | symbols, "walls": list(walls)}


def cheers(**options):
    return _loaded(json.dumps(options))


@functools.lru_cache(maxsize=16)
def _loaded(options):
    return gamenight.load("cheers", **json.loads(options))


def player(text):
    """A space and what is held there: `e6 red blue chip N`."""
    space, *held = text.split()
    nickels = [word for word in held if word not in ("chip", "N", "C")]
    letter = next(({"letter": word} for word in held if word in ("N", "C")), {})
    return {"space": space, "nickels": nickels, "chip": "chip" in held} | letter


def about_to_spin(*players, turn=0, **options):
    position = {"actor": "chance", "phase": "spin", "turn": turn, "players": [player(text) for text in players]}
    return cheers(players=len(players), **options).state_from_dict(position)


def destinations(state, spin):
    spun = state.copy()
    spun.apply(f"spin {spin}")
    return {name.removeprefix("go ") for name in on_offer(spun)} if spun.phase == "move" else set()


def seat(state, number):
    """The inverse of `player`."""
    held = state.to_dict()["players"][number]
    return " ".join([held["space"], *held["nickels"], *["chip"] * held["chip"], *(held.get("letter") or "")])


def spinner_is_with(state):
    assert (state.phase, state.actor) == ("spin", gamenight.CHANCE)
    return state.to_dict()["turn"]
