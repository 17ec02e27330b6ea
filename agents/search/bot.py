"""Setting up a search for a game."""

from typing import Any

import numpy as np
from pydantic import Field

from gamenight.agents.compiled import BotOptions, CompiledBot
from gamenight.agents.search import root, tree
from gamenight.agents.search.clock import monotonic_clock
from gamenight.agents.within import with_experts
from gamenight.envs.compiled.jit import Routine
from gamenight.envs.compiled.memory import address_of, allocate
from gamenight.envs.core.foresight import TO_THE_END
from gamenight.envs.core.game import Game
from gamenight.envs.core.names import match
from gamenight.envs.core.options import Whole

DEFAULT_SIMULATIONS = 1000
MAX_SIMULATIONS = 10**9


class SearchOptions(BotOptions):
    simulations: Whole | None = Field(None, ge=1, le=MAX_SIMULATIONS, description="Positions to evaluate for a move.")
    seconds: float | None = Field(None, gt=0, le=3600, description="Time for a move. It is not repeatable.")
    horizon: Whole | None = Field(None, ge=0, le=TO_THE_END, description="Quiet positions in a sampled line.")
    caution: float = Field(1.0, ge=0, le=10, description="Standard errors by which a move must beat the guide's.")
    guide: bool = Field(True, description="Whether the game's heuristic plays out the lines.")
    evaluator: Any = Field("estimate", description="What judges a position: a name, or a function of the game.")


class SearchBot(CompiledBot):
    """Expectimax from what its seat may see. In a host's contest, it searches that contest alone."""

    options_model = SearchOptions
    options: SearchOptions

    def build(self) -> Routine:
        return with_experts(self.game, self._search(self.game), self._search)

    def _evaluator(self, game: Game) -> Routine | None:
        if callable(self.options.evaluator):
            return self.options.evaluator(game)
        return game.estimate if match(self.options.evaluator, ["estimate", "none"], "evaluator") != "none" else None

    def _search(self, game: Game) -> Routine:
        options, foresight, search = self.options, game.definition.foresight, allocate(root.SEARCH)
        states = np.zeros((tree.MAX_DEPTH + 1, -(-game.state_size // 64) * 64), np.uint8)
        routines = {
            "explore": tree.explore.bind(search.tree),
            "guide": game.heuristic if options.guide else None,
            "evaluate": self._evaluator(game),
            "lift": game.within.lift if game.within else None,
        }
        for name, routine in routines.items():
            if routine:
                search.tree[name] = routine.addresses
        search.tree.engine, search.tree.states, search.tree.stride = (
            game.engine_address,
            address_of(states),
            len(states[0]),
        )
        phases = [phase.name for phase in game.definition.layout.phase_list]
        search.phases, search.caution = len(phases), options.caution if routines["guide"] else 0
        search.tree.quiet[: len(phases)] = [not foresight.quiet or phase in foresight.quiet for phase in phases]
        search.mixed[: len(phases)] = [phase in foresight.mixed for phase in phases]
        usual_horizon = foresight.horizon if routines["evaluate"] else TO_THE_END
        search.horizon = usual_horizon if options.horizon is None else options.horizon
        search.simulations = options.simulations or (MAX_SIMULATIONS if options.seconds else DEFAULT_SIMULATIONS)
        if options.seconds:
            routines["clock"] = clock = monotonic_clock()
            search.clock, search.nanoseconds = clock.addresses, max(options.seconds * 1e9, 1)
        return root.choose.bind(search, game, states, routines)
