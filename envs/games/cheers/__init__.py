"""Cheers (1992): walk the bar, answer trivia, and collect a nickel of each colour."""

from gamenight.envs.games.cheers.definition import Cheers

DEFINITION = Cheers
