"""How each bot does against each other one, and alpha-rank for bots that beat each other in a circle."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from gamenight.envs.core.errors import GamenightError
from gamenight.eval.statistics.intervals import Estimate, RatioSums
from gamenight.eval.statistics.outcomes import Outcomes, by_bot

ALPHA = 10.0
POPULATION = 50
MAX_ALPHA = 1e9


def head_to_head(outcomes: Outcomes) -> list[list[Estimate | None]]:
    """In games where both sat, the row's wins per seat as a share of the row's plus the column's.

    None on the diagonal, and where two bots never met or neither won.
    """
    bots, each_group = outcomes.bots, []
    for group in outcomes.groups():
        held = by_bot(group.seats, np.ones(group.seats.shape), bots)
        each_group.append((by_bot(group.seats, group.credit, bots) / np.maximum(held, 1)).T @ (held > 0))
    wins = np.array(each_group).reshape(-1, bots, bots)
    matrix: list[list[Estimate | None]] = [[None] * bots for _ in range(bots)]
    for row, column in itertools.combinations(range(bots), 2):
        either = wins[:, row, column] + wins[:, column, row]
        if (telling := either > 0).any():
            sums = RatioSums(1)
            sums.add(wins[telling, row, column, None], either[telling, None])
            share = matrix[row][column] = sums.rate(0)
            matrix[column][row] = Estimate(1 - share.value, 1 - share.high, 1 - share.low)
    return matrix


def alpha_rank(matrix: Sequence[Sequence[Estimate | float | None]], alpha: float = ALPHA) -> list[float]:
    """The share of time that an evolving population spends on each bot. A pair without a result counts as even."""
    if not 0 <= alpha <= MAX_ALPHA:
        raise GamenightError(f"alpha is from 0 to {MAX_ALPHA:g}, not {alpha}", "alpha")
    shares = np.array([[_share(cell) for cell in row] for row in matrix])
    masses = _log_stationary(_log_takeover(alpha * (shares.T - shares)))
    masses = np.exp(masses - masses.max())
    return [float(mass) for mass in masses / masses.sum()]


def _share(cell: Estimate | float | None) -> float:
    return 0.5 if cell is None else cell.value if isinstance(cell, Estimate) else cell


def _log_takeover(edge: np.ndarray) -> np.ndarray:
    """The chance that one newcomer with this edge takes over: (1 - e^-edge) / (1 - e^(-POPULATION * edge))."""
    size = np.where(edge == 0, 1, np.abs(edge))
    if_better = np.log(np.expm1(-size) / np.expm1(-POPULATION * size))
    return np.where(edge == 0, -math.log(POPULATION), if_better + (POPULATION - 1) * np.minimum(edge, 0))


def _log_stationary(moves: np.ndarray) -> np.ndarray:
    """Grassmann, Taksar and Heyman's elimination, in logarithms: it never subtracts, so tiny chances survive."""
    moves = moves.copy()
    for last in range(len(moves) - 1, 0, -1):
        moves[:last, last] -= np.logaddexp.reduce(moves[last, :last])
        moves[:last, :last] = np.logaddexp(moves[:last, :last], moves[:last, last, None] + moves[last, :last])
    masses = np.zeros(len(moves))
    for state in range(1, len(moves)):
        masses[state] = np.logaddexp.reduce(masses[:state] + moves[:state, state])
    return masses
