"""Rates with intervals. Games in a block share their luck, so the block is the unit of evidence."""

from typing import NamedTuple

import numpy as np


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class RatioSums:
    """Running sums for ratios of block totals, such as wins over seats played: one ratio for each column."""

    def __init__(self, shape: int | tuple[int, ...]) -> None:
        self.blocks = 0
        self.top, self.bottom, self._top_squared, self._product, self._bottom_squared = (
            np.zeros(shape) for _ in range(5)
        )

    def add(self, top: np.ndarray, bottom: np.ndarray) -> None:
        """One row a block."""
        self.blocks += len(top)
        self.top += top.sum(axis=0)
        self.bottom += bottom.sum(axis=0)
        self._top_squared += (top * top).sum(axis=0)
        self._product += (top * bottom).sum(axis=0)
        self._bottom_squared += (bottom * bottom).sum(axis=0)

    def ratio(self, column: int | tuple[int, ...]) -> float:
        return float(self.top[column] / self.bottom[column]) if self.bottom[column] else 0.0

    def variance(self, column: int | tuple[int, ...], floor: float = 0.0) -> float:
        """Of the ratio. `floor` is added to the blocks' squared errors, for samples too even to trust."""
        ratio = self.ratio(column)
        errors = self._top_squared[column] - 2 * ratio * self._product[column] + ratio**2 * self._bottom_squared[column]
        return float((max(errors, 0) + floor) / self.bottom[column] ** 2 * self.blocks / (self.blocks - 1))

    def mean(self, column: int | tuple[int, ...]) -> Estimate:
        """With Student's 95% interval."""
        ratio = self.ratio(column)
        if self.blocks < 2 or not self.bottom[column]:
            return Estimate(ratio, -np.inf, np.inf)
        margin = self._quantile() * self.variance(column) ** 0.5
        return Estimate(ratio, ratio - margin, ratio + margin)

    def rate(self, column: int | tuple[int, ...]) -> Estimate:
        """For a count of successes: Wilson's 95% interval, at the number of trials that the blocks are worth."""
        rate = self.ratio(column)
        if self.blocks < 2 or not self.bottom[column]:
            return Estimate(rate, 0.0, 1.0)
        trials = rate * (1 - rate) / self.variance(column, floor=0.5) if 0 < rate < 1 else self.blocks
        pull = self._quantile() ** 2 / trials
        centre = (rate + pull / 2) / (1 + pull)
        margin = (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5 / (1 + pull)
        return Estimate(rate, min(max(centre - margin, 0.0), rate), max(min(centre + margin, 1.0), rate))

    def _quantile(self) -> float:
        from scipy.special import stdtrit  # Slow to import, and only needed at the end.

        return float(stdtrit(self.blocks - 1, 0.975))
