"""Committed games, so that a change of rules shows as a diff. Renew: `python -m tests.envs.test_playthroughs`."""

import hashlib
import itertools
import json
import random

import numpy as np
import pytest

import gamenight
from tests.support import ROOT, heuristic_move, playthrough_cases, random_event

FOLDER = ROOT / "tests/playthroughs"
RANDOM_EVENTS = 150
"""After these the heuristic takes over, which keeps the files short and still reaches the end."""


def playthrough(case):
    game, rng = case.game, random.Random(0)
    state = game.new_state()
    lines = [f"# {case}, version {game.version}", "# actor | phase | event | on offer | digest of all observations"]
    while state.actor != gamenight.OVER:
        steered = game.heuristic and state.actor >= 0 and len(state.history) >= RANDOM_EVENTS
        event = heuristic_move(state) if steered else random_event(state, rng)
        actor = "*" if state.actor == gamenight.CHANCE else state.actor
        lines.append(f"{actor} | {state.phase} | {state.move_name(event)} | {_offer(state)} | {_digest(state)}")
        state.apply(event)
    return "\n".join([*lines, f"{state.status()} | {_digest(state)}", json.dumps(state.to_dict()), ""])


def _offer(state):
    """Names that share their first word and their odds are run together: `spin 1,2,3 @0.3333`."""
    odds, runs = dict(state.chance_outcomes()), []
    entries = [(*event.name.partition(" ")[::2], odds.get(move)) for move, event in state.events().items()]
    for (verb, chance), run in itertools.groupby(entries, lambda entry: (entry[0], entry[2])):
        runs.append(f"{verb} {','.join(entry[1] for entry in run)}".strip() + (f" @{chance:.4g}" if chance else ""))
    return "; ".join(runs)


def _digest(state):
    seen = np.array([state.observation(seat) for seat in range(state.game.players)], np.float64)
    # A prime scale keeps round numbers off the edges, where a last bit could tip them.
    return hashlib.sha256(np.floor(seen * 997 + 0.4321).astype("<i2").tobytes()).hexdigest()[:6]


@pytest.mark.parametrize("name", playthrough_cases())
def test_playthrough_is_as_committed(name):
    file = FOLDER / f"{name}.txt"
    committed = file.read_text(encoding="utf-8") if file.exists() else ""
    played = playthrough(playthrough_cases()[name])
    assert played.splitlines() == committed.splitlines(), "if this is meant: python -m tests.envs.test_playthroughs"


def test_no_playthrough_is_left_over():
    assert {file.stem for file in FOLDER.glob("*.txt")} <= set(playthrough_cases())


if __name__ == "__main__":
    texts = {name: playthrough(case) for name, case in playthrough_cases().items()}
    for old in FOLDER.glob("*.txt"):
        old.unlink()
    for name, text in texts.items():
        (FOLDER / f"{name}.txt").write_text(text, encoding="utf-8")
    print(f"Wrote {len(texts)} playthroughs")
