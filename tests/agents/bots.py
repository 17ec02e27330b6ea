"""Bots as a user would write them."""

import os
import random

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


class Quitter(First):
    """Ends its own process, unless that is the one named."""

    def reset(self, seat, seed):
        if os.getpid() != self.options["spare"]:
            os._exit(1)
