"""Made-up games whose true strengths are known."""

import numpy as np

from gamenight.eval.statistics.outcomes import Outcomes
from gamenight.eval.statistics.ratings import ELO


def planted_games(strengths, effects, blocks, seed, shared=0.7):
    """Blocks of rotations. In a share of them every game has the same luck, seat by seat or bot by bot."""
    random, bots, players = np.random.default_rng(seed), len(strengths), len(effects)
    order = random.random((blocks, bots)).argsort(axis=1)
    places = (random.random((blocks, 1, players)).argsort(axis=2) + np.arange(bots)[:, None]) % bots
    seats = order[np.arange(blocks)[:, None, None], places].astype(np.int32)
    luck = random.gumbel(size=seats.shape)
    kind = random.random((blocks, 1, 1))
    luck = np.where(kind < shared, luck[:, :1], luck)
    if bots >= players:
        of_bot = random.gumbel(size=(blocks, bots))[np.arange(blocks)[:, None, None], seats]
        luck = np.where(kind < shared / 4, of_bot, luck)
    winner = ((np.array(strengths)[seats] + effects) / ELO + luck).argmax(axis=2)
    return np.arange(blocks), seats, winner, np.full(winner.shape, -1)


def planted(strengths, effects, blocks, seed=0):
    outcomes = Outcomes(len(strengths), len(effects))
    outcomes.add(*planted_games(strengths, effects, blocks, seed))
    return outcomes


def repeated(bots, games, blocks=100):
    """The same block again and again. A game is (lineup, winner) or (lineup, -1, forfeiter)."""
    outcomes = Outcomes(bots, len(games[0][0]))
    columns = zip(*[(*game, -1)[:3] for game in games], strict=True)
    outcomes.add(np.arange(blocks), *(np.array([column] * blocks) for column in columns))
    return outcomes
