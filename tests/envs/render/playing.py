import random

import gamenight


def positions(game, seed=0, state=None):
    """Each position of one game of random moves, the last included."""
    state, stream = state or game.new_state(), random.Random(seed)
    yield state.copy()
    while state.actor != gamenight.OVER:
        if state.actor == gamenight.CHANCE:
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply(stream.choices(outcomes, odds)[0])
        else:
            state.apply(stream.choice(state.legal_moves()))
        yield state.copy()


def played(game, seed=0, state=None):
    for last in positions(game, seed, state):  # noqa: B007
        pass
    return last
