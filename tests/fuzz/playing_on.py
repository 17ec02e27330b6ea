"""What must hold of any state that was accepted, and of all that follow it."""

import numpy as np

import gamenight
from gamenight.envs.render.picture import picture
from tests.support import heuristic_move, random_event, through_json


def play_on(state, rng, events=40):
    """Any error in here is a fault, a `GamenightError` too."""
    try:
        for _ in range(events):
            if len(state.history) < 3 or state.actor == gamenight.OVER or rng.random() < 0.1:
                _look(state, rng)
            if state.actor == gamenight.OVER:
                break
            state.apply(_next_event(state, rng))
        _look(state, rng)
    except gamenight.GamenightError as error:
        raise AssertionError(f"accepted, and then refused: {error}") from error


def _next_event(state, rng):
    if state.actor >= 0 and state.game.heuristic and rng.random() < 0.5:
        return heuristic_move(state, rng.randrange(2**32))
    assert state.legal_moves() or state.chance_outcomes(), "the game is stuck"
    return random_event(state, rng)


def _look(state, rng):
    game, seat = state.game, rng.randrange(state.game.players)
    position = through_json(state.to_dict())
    assert game.state_from_dict(position).to_dict() == position, "JSON does not come back the same"
    game.state_from_dict(through_json(state.to_dict(seat)), rng.randrange(2**32))
    assert np.all(np.abs(state.observation(seat)) <= 1), "an observation is outside -1 to 1"
    if state.actor == gamenight.CHANCE:
        assert abs(sum(chance for _, chance in state.chance_outcomes()) - 1) < 1e-9, "the odds do not sum to 1"
    state.events()
    state.text(seat).encode()
    game.definition.panels(state.to_dict(seat))
    if rng.random() < 0.002:
        picture(state, seat)
