"""The bot that plays a game's exact solution, and the worth of a move under it."""

import numpy as np

from gamenight.agents.compiled import CompiledBot, Policy
from gamenight.envs.compiled.engine import ENGINE, HEADER, VALUES
from gamenight.envs.compiled.jit import ROUTINE, Routine, call, kernel, rule
from gamenight.envs.compiled.listing import LISTING
from gamenight.envs.compiled.memory import Record, allocate, copy_bytes, record, scratch, view
from gamenight.envs.compiled.stack import unwritten
from gamenight.envs.compiled.streams import STREAM
from gamenight.envs.core.game import Game

JUDGE = record(engine=np.int64, value=ROUTINE)
TRIAL = record(words=(np.int64, 512))
"""Room for a copy of a state. It goes on the stack, because a best reply asks one bot from several threads."""


def new_judge(game: Game) -> tuple[Record, tuple[object, ...]]:
    """A `JUDGE`, and all that must live as long as it does."""
    solution = game.definition.solution()
    if game.state_size > TRIAL.itemsize:
        raise game.definition.unsolvable(f"a state is larger than the limit of {TRIAL.itemsize:,} bytes")
    judge, value = allocate(JUDGE), solution.value
    judge.engine, judge.value = game.engine_address, value.addresses
    return judge, (game, solution, value)


@rule
def worth_of_move(judge: Record, state: Record, move: int, trial: Record) -> float:
    """The actor's chance after a legal move. The solution knows no `max_moves`, so the move is not counted."""
    engine, values = view(judge.engine, ENGINE), scratch(VALUES)
    copy_bytes(trial, state, engine.state_size)
    call(engine.apply, trial, move)
    call(judge.value, trial, values)
    return values.seats[state.actor]


@kernel(JUDGE, HEADER, LISTING, STREAM)
def best_move(judge: Record, state: Record, listing: Record, stream: Record) -> int:
    best, best_worth = listing.moves[0], -1.0
    if listing.count > 1:
        trial = unwritten(TRIAL)
        for index in range(listing.count):
            worth = worth_of_move(judge, state, listing.moves[index], trial)
            if worth > best_worth:
                best, best_worth = listing.moves[index], worth
    return int(best)


class PerfectBot(CompiledBot):
    """The move that the exact solution values most. Of equals, the first on offer."""

    policy = Policy.STATE_ALONE

    def __init__(self, game: Game, seed: int = 0, **options: object) -> None:
        super().__init__(game, seed, **options)
        _ = self.routine  # A game with no solution is refused now, and not at the first move.

    def build(self) -> Routine:
        judge, needs = new_judge(self.game)
        return best_move.bind(judge, *needs)
