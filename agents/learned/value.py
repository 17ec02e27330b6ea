"""A value network: each seat's chance of winning, as one seat sees it. Its bot looks one move ahead."""

import math

import numpy as np

from gamenight.agents.learned.network import NETWORK, ROW, fill_network, forward
from gamenight.agents.learned.weights import Weights
from gamenight.agents.search.setup import Leaves, new_search
from gamenight.envs.compiled.engine import ENGINE, HEADER, MAX_SEATS, VALUES, seat_after
from gamenight.envs.compiled.jit import ROUTINE, Routine, call, kernel, rule
from gamenight.envs.compiled.memory import Record, allocate, fill_bytes, record, view
from gamenight.envs.compiled.stack import unwritten
from gamenight.envs.core.errors import BotError
from gamenight.envs.core.game import Game
from gamenight.envs.core.names import shown

LEAST_PRIOR = 1e-4
MAX_REDRAWS = 1000
JUDGE = record(engine=np.int64, observation_size=np.int64, prior=ROUTINE, network=NETWORK)


def judge_routine(weights: Weights, game: Game) -> Routine:
    """(bound, state, seat, `VALUES`). Any number of threads may use it."""
    if weights.method != "value":
        raise BotError(f"a position is judged by weights of the method 'value', not {weights.method!r}")
    weights.check_fits(game)
    judge, inputs = allocate(JUDGE), weights.tensor("value.0.weight", None, None).shape[1]
    if not inputs <= game.observation_size <= len(allocate(ROW).numbers):
        raise BotError(f"the network takes {inputs} numbers, and an observation has {game.observation_size}")
    judge.engine, judge.observation_size = game.engine_address, game.observation_size
    if weights.settings.get("prior") or game.players == 1:
        if game.estimate is None:
            raise BotError(f"these weights correct an estimate, and {game.name} has none")
        judge.prior = game.estimate.addresses
    return _judge.bind(judge, game, fill_network(judge.network, weights, "value", inputs, MAX_SEATS))


def value_routine(weights: Weights, game: Game, redraws: int | None = None) -> Routine:
    redraws = redraws or weights.settings.get("redraws", 1)
    if not isinstance(redraws, int) or not 1 <= redraws <= MAX_REDRAWS:
        raise BotError(f"the setting redraws is a whole number from 1 to {MAX_REDRAWS}, not {shown(redraws)}")
    guide = game.heuristic if weights.settings.get("guide") else None
    return new_search(
        game, Leaves(judge=judge_routine(weights, game)), guide, simulations=1, horizon=0, redraws=redraws
    )


@kernel(JUDGE, HEADER, int, VALUES)
def _judge(judge: Record, state: Record, viewer: int, values: Record) -> None:
    players, row = view(judge.engine, ENGINE).players, unwritten(ROW)
    gather_inputs(judge, state, viewer, row, values)
    if players == 1:
        return  # There is nobody to beat, so the estimated score stands.
    forward(judge.network, row)
    top, total = -math.inf, 0.0
    for steps in range(players):
        top = max(top, row.numbers[steps])
    for steps in range(players):
        seat = seat_after(viewer, steps, players)
        values.seats[seat] = max(values.seats[seat], LEAST_PRIOR) * math.exp(row.numbers[steps] - top)
        total += values.seats[seat]
    for seat in range(players):
        values.seats[seat] /= total


@rule
def gather_inputs(judge: Record, state: Record, viewer: int, row: Record, prior: Record) -> None:
    """The observation, and the chances that the network corrects: zeros, if it has no prior."""
    fill_bytes(row, 0, 4 * judge.observation_size, 0)
    call(view(judge.engine, ENGINE).observe, state, viewer, row)
    for seat in range(MAX_SEATS):
        prior.seats[seat] = 0.0
    if judge.prior.code:
        call(judge.prior, state, prior)
