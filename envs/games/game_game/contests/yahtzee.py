"""Yahtzee, which is also a game of its own."""

from gamenight.envs.games.yahtzee.contest import CONTEST

__all__ = ["CONTEST"]
