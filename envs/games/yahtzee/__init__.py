"""Yahtzee on half a scoresheet, as The GAME Game plays it."""

from gamenight.envs.games.yahtzee.definition import Yahtzee

DEFINITION = Yahtzee
