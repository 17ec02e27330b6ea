"""The list in which a game offers its legal moves, or its chance outcomes with their odds."""

import numpy as np

from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.memory import Array, Record, copy_bytes, record

MAX_CHOICES = 256
LIST_ALL = -1.0

LISTING = record(
    count=np.int64,
    # A driver that only wants a sample says so here, from 0 to 1; a wide event may then offer just that outcome.
    draw=np.float64,
    moves=(np.int16, MAX_CHOICES),
    odds=(np.float64, MAX_CHOICES),
)


@rule
def offer(listing: Record, move: int) -> None:
    listing.moves[listing.count] = move
    listing.count += 1


@rule
def offer_range(listing: Record, first: int, count: int) -> None:
    listed = listing.count
    for step in range(count):
        listing.moves[listed + step] = first + step
    listing.count = listed + count


@rule
def offer_all(listing: Record, moves: Array, count: int) -> None:
    """A whole choice: the first `count` of an int16 array."""
    copy_bytes(listing.moves, moves, 2 * count)
    listing.count = count


@rule
def is_offered(listing: Record, move: int) -> bool:
    for index in range(listing.count):
        if listing.moves[index] == move:
            return True
    return False


@rule
def offer_outcome(listing: Record, outcome: int, odds: float) -> None:
    """An outcome that cannot happen is left out."""
    if odds > 0:
        listing.odds[listing.count] = odds
        offer(listing, outcome)


@rule
def offer_attempt(listing: Record, success: float) -> None:
    """Outcome 1 with the chance `success`, or else 0."""
    offer_outcome(listing, 0, 1 - success)
    offer_outcome(listing, 1, success)


@rule
def offer_evenly(listing: Record, first: int, count: int) -> None:
    """A whole event: `count` outcomes from `first` up, each as likely."""
    if listing.draw >= 0:
        offer_outcome(listing, first + int(listing.draw * count), 1.0)
        return
    for outcome in range(first, first + count):
        offer_outcome(listing, outcome, 1 / count)


@rule
def offer_weighted(listing: Record, weights: Array, total: float) -> None:
    """A whole event: outcome i in proportion to `weights[i]`, whole numbers that add up to `total`."""
    if listing.draw >= 0:
        left = int(listing.draw * total)
        for outcome in range(len(weights)):
            left -= int(weights[outcome])
            if left < 0:
                offer_outcome(listing, outcome, 1.0)
                return
    for outcome in range(len(weights)):
        offer_outcome(listing, outcome, weights[outcome] / total)


@rule
def normalise(listing: Record) -> None:
    """Turn the weights offered so far into odds."""
    total = 0.0
    for index in range(listing.count):
        total += listing.odds[index]
    if listing.draw >= 0:
        listing.draw *= total  # Scaling the draw picks the same outcome, and is cheaper.
        return
    for index in range(listing.count):
        listing.odds[index] /= total


@rule
def outcome_at(listing: Record, draw: float) -> int:
    """The outcome on which a draw from 0 to 1 falls. It does not branch on the draw, which is unpredictable."""
    passed = 0
    total = 0.0
    for index in range(listing.count - 1):
        total += listing.odds[index]
        passed += int(total <= draw)
    return int(listing.moves[passed])
