"""Bots as a user would write them."""

import contextlib
import os
import random
import signal
import time

import numpy as np


class First:
    def __init__(self, game=None, seed=0, **options):
        self.made_with, self.options = (game, seed), options

    def choose(self, state):
        return state.legal_moves()[0]


class FirstOfBatch:
    def __init__(self, game=None, seed=0):
        pass

    def choose_batch(self, observation, action_mask, seeds):
        return action_mask.argmax(axis=1)


class Wanderer(First):
    def reset(self, seat, seed):
        self.random = random.Random(seed)

    def choose(self, state):
        return self.random.choice(state.legal_moves())


class BatchWanderer(FirstOfBatch):
    def choose_batch(self, observation, action_mask, seeds):
        return (action_mask.cumsum(axis=1) > (seeds % action_mask.sum(axis=1))[:, None]).argmax(axis=1)


class Spy(First):
    def __init__(self, game=None, seed=0):
        self.states, self.resets = [], []

    def reset(self, seat, seed):
        self.resets.append((seat, seed))

    def choose(self, state):
        self.states.append(state)
        return super().choose(state)


class Vandal(First):
    def choose(self, state):
        move = super().choose(state)
        state.apply(move)
        state.data[:] = 0
        return move


class BatchVandal(FirstOfBatch):
    def choose_batch(self, observation, action_mask, seeds):
        moves = super().choose_batch(observation, action_mask, seeds)
        observation[:], action_mask[:], seeds[:] = 0, 0, 0
        return moves


class Says(First):
    def choose(self, state):
        return self.options["answer"]


class BatchSays(First):
    def choose_batch(self, observation, action_mask, seeds):
        action_mask[:] = 1
        return np.full(len(seeds), self.options["answer"])


class Broken(First):
    calls = 0

    def choose(self, state):
        self.calls += 1
        return super().choose(state) // (self.calls <= self.options.get("after", 0))


class BrokenReset(First):
    def reset(self, seat, seed):
        raise KeyError("no memory")


class Chatty(First):
    def reset(self, seat, seed):
        print("hello from the bot")


class Unreliable(Wanderer):
    """Fails in about one game in three, chosen by the seed."""

    def reset(self, seat, seed):
        super().reset(seat, seed)
        self.fails = seed % 3 == 0

    def choose(self, state):
        if self.fails and self.options["how"] == "hangs":
            time.sleep(60)
        if self.fails and self.options["how"] == "dies":
            os._exit(3)
        if self.fails and self.options["how"] == "is_killed":
            os.kill(os.getpid(), signal.SIGKILL)
        return 1 // (not self.fails) and super().choose(state)


class BatchUnreliable(BatchWanderer):
    def choose_batch(self, observation, action_mask, seeds):
        return np.where(seeds % 50 == 0, -1, super().choose_batch(observation, action_mask, seeds))


class KilledOnce(Wanderer):
    """Once `trigger` exists, one move ends this process or the worker's that runs it, as a full memory would."""

    def choose(self, state):
        if os.getppid() != self.options["spare"]:
            with contextlib.suppress(FileNotFoundError):
                os.remove(self.options["trigger"])
                os.kill(os.getppid() if self.options["victim"] == "worker" else os.getpid(), signal.SIGKILL)
        return super().choose(state)
