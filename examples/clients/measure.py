"""What the three examples share: the game that they learn, and how their bots are measured."""

from collections.abc import Callable
from types import SimpleNamespace

import numpy as np
from pettingzoo import AECEnv

import gamenight

GAME = gamenight.load("cheers", players=2, max_moves=1000)
UNSEEN_SEED = 1_000_000


def training_env() -> AECEnv:
    # A win comes long after the choices that earn it, so progress is paid along the way.
    # An action outside the mask raises, so a dropped mask cannot go unnoticed.
    return gamenight.env(GAME, shaping=1.0, illegal="raise")


def report(when: str, choose_batch: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]) -> None:
    bots = {"learner": SimpleNamespace(choose_batch=choose_batch), "random": "random"}
    result = gamenight.tournament(GAME, bots, games=400, seed=UNSEEN_SEED)["learner"]
    print(f"{when}: wins {result.win_rate:.1%} against random ({result.low:.1%} to {result.high:.1%})", flush=True)
