"""Uno, which is also a game of its own."""

from gamenight.envs.games.uno.contest import CONTEST

__all__ = ["CONTEST"]
