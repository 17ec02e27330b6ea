"""The GAME Game: a race along a track, in which ten smaller games decide who may roll."""

from gamenight.envs.games.game_game.definition import GameGame

DEFINITION = GameGame
