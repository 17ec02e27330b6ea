"""Monopoly, which is also a game of its own."""

from gamenight.envs.games.monopoly.contest import CONTEST

__all__ = ["CONTEST"]
