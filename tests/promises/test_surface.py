"""A program written against a release keeps working."""

import pytest

from tests.promises.surface import current, lines_of, listed


@pytest.fixture(scope="module")
def surface():
    return set(current())


def test_nothing_public_has_gone_or_changed(surface):
    assert sorted(set(listed()) - surface) == []


def test_all_that_is_public_is_listed(surface):
    assert sorted(surface - set(listed())) == [], "run `python -m tests.promises.surface`"


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda game, seed=0, workers=1: None, False),
        (lambda game, random_seed=0: None, True),
        (lambda game, workers=1, seed=0: None, True),
        (lambda game, seed: None, True),
        (lambda game, seed=0, *, workers: None, True),
    ],
)
def test_a_line_goes_when_a_change_would_break_a_caller(later, breaks):
    assert bool(set(lines_of("play", lambda game, seed=0: None)) - set(lines_of("play", later))) == breaks
