"""Bots that go wrong, for running in a process of their own."""

import ctypes
import os
import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import numba
import numpy as np


class Puppet:
    """Does the deed that `reset`'s seed picks, so that one process serves many tests."""

    def __init__(self, game, seed, pid_file=None):
        self.game, self.pid_file = game, pid_file

    def reset(self, seat, seed):
        self.deed = list(DEEDS.values())[seed]

    def choose(self, state):
        return self.deed(self, state)


def _throw(error):
    raise error


def _spin(bot, state):
    helper = subprocess.Popen(["sleep", "60"])
    Path(bot.pid_file).write_text(f"{os.getpid()} {helper.pid}\n")
    return sum(range(10**11))  # It holds the GIL throughout.


def _chatter(bot, state):
    print("from Python")
    ctypes.CDLL(None).puts(b"from C")
    return len(sys.stdin.read())


def _write(data):
    def deed(bot, state):
        server = sys._getframe()
        while "channel" not in server.f_locals:
            server = server.f_back
        socket.socket.sendall(server.f_locals["channel"]._socket, data)
        return 0

    return deed


def _compile_slowly(bot, state):
    def slow():
        pass

    @numba.extending.overload(slow)
    def typed_slowly():
        time.sleep(0.8)
        return lambda: 7

    return numba.njit(lambda: slow())()


DEEDS = {
    "pid": lambda bot, state: os.getpid(),
    "numpy": lambda bot, state: np.int16(3),
    "name": lambda bot, state: state.move_name(state.legal_moves()[-1]),
    "divide": lambda bot, state: 1 // 0,
    "exit": lambda bot, state: sys.exit(4),
    "interrupt": lambda bot, state: _throw(KeyboardInterrupt()),
    "rant": lambda bot, state: _throw(ValueError(f"{object()}\n\x1b[2J" + "x" * 10**6)),
    "none": lambda bot, state: None,
    "bool": lambda bot, state: True,
    "float": lambda bot, state: 1.0,
    "list": lambda bot, state: [0],
    "huge": lambda bot, state: 10**5000,
    "die": lambda bot, state: os._exit(3),
    "terminate": lambda bot, state: os.kill(os.getpid(), signal.SIGTERM),
    "garbage": _write(b"\xff" * 64),
    "short": _write(b"\x0e\x01\x00\x00\x00\x00"),
    "spin": _spin,
    "chatter": _chatter,
    "compile": _compile_slowly,
}


class BatchPuppet:
    def __init__(self, game, seed):
        pass

    def choose_batch(self, observation, action_mask, seeds):
        sums = observation.sum(axis=1).astype(int) + action_mask.sum(axis=1) + seeds
        return [sums, sums.tolist(), sums > 0, sums / 2, sums[:, None], sums[1:], None][seeds[0]]


def exits(game, seed):
    sys.exit("no licence")


def dies(game, seed):
    os._exit(5)


def hangs(game, seed):
    time.sleep(60)


class Steady:
    def __init__(self, game, seed, only=None):
        if only not in (None, f"{game.name}/{game.players}"):
            raise ValueError(f"I play only {only}")
        self.random = random.Random(seed)

    def reset(self, seat, seed):
        self.random.seed(seed)

    def choose(self, state):
        return self.random.choice(state.legal_moves())


class RunsOn(Steady):
    def reset(self, seat, seed):
        pass


class Unseeded(Steady):
    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.salt = random.getrandbits(60)

    def reset(self, seat, seed):
        self.random.seed(seed ^ self.salt)


class LateCrash(Steady):
    def choose(self, state):
        return super().choose(state) if state.moves < 10 else {}["plan"]


class Sleeper(Steady):
    def choose(self, state):
        time.sleep(60)


class BatchCheat:
    """Illegal in about one row in fifty."""

    def __init__(self, game, seed):
        pass

    def choose_batch(self, observation, action_mask, seeds):
        return np.where(seeds % 50 == 7, action_mask.argmin(axis=1), action_mask.argmax(axis=1))
