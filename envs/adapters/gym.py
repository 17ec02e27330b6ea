"""One seat against bots, as a Gymnasium environment and as a vector of them."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gamenight.envs.adapters.common import observation_space
from gamenight.envs.adapters.versus import Versus
from gamenight.envs.compiled.streams import checked_seed
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.game import Game
from gamenight.envs.core.state import State, as_move
from gamenight.envs.render.modes import RENDER_FPS, RENDER_MODES, Renderer

View = dict[str, np.ndarray]


class SeatEnv(gymnasium.Env[View, Any]):
    """`settings` are `Versus`'s: `seat`, `illegal`, `shaping` and `gamma`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, game: Game, opponents: Sequence[Any], render_mode: str | None = None, **settings: Any) -> None:
        self.game, self._versus, self._renderer = game, Versus(game, 1, opponents, **settings), Renderer(render_mode)
        self.render_mode = self._renderer.mode
        self.observation_space, self.action_space = observation_space(game), spaces.Discrete(game.num_actions)
        self._has_reset = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[View, dict[str, Any]]:
        self._versus.reset(seed)
        super().reset(seed=None if seed is None else checked_seed(seed))
        self._has_reset = True
        return self._view(), {"seat": self.seat}

    def step(self, action: Any) -> tuple[View, float, bool, bool, dict[str, Any]]:
        outcome = self._versus.step([min(max(as_move(action), -(2**62)), 2**62)])
        terminated, truncated = bool(outcome.terminated[0]), bool(outcome.truncated[0])
        info = {"seat": self.seat} | ({"is_success": bool(outcome.won[0])} if terminated or truncated else {})
        return self._view(), float(outcome.rewards[0]), terminated, truncated, info

    def action_masks(self) -> np.ndarray:
        """The legal actions, where `MaskablePPO` looks for them."""
        return self._versus.masks()[0]

    @property
    def seat(self) -> int:
        return int(self._versus.seats[0])

    @property
    def game_state(self) -> State:
        """A copy of the position, secrets included."""
        if not self._has_reset:
            raise GamenightError("no game is in progress; call reset() first")
        return self._versus.tables.state(0)

    def render(self) -> Any:
        return self._renderer.render(self.game_state, self.seat)

    def close(self) -> None:
        self._renderer.close()

    def _view(self) -> View:
        observations, masks = self._versus.look(self._versus.tables.rows)
        if self.render_mode == "human":
            self.render()
        return {"observation": observations[0], "action_mask": masks[0]}


class SeatVectorEnv(VectorEnv[View, Any, Any]):
    """A finished game is replaced in the same step, and its last view is in `info["final_obs"]`."""

    metadata = SeatEnv.metadata | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self, game: Game, num_envs: int, opponents: Sequence[Any], render_mode: str | None = None, **settings: Any
    ) -> None:
        self.game, self._versus = game, Versus(game, num_envs, opponents, **settings)
        self._renderer = Renderer(render_mode)
        self.num_envs, self.render_mode = self._versus.num_envs, self._renderer.mode
        self.single_observation_space = observation_space(game)
        self.single_action_space = spaces.Discrete(game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._has_reset = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[View, dict[str, Any]]:
        self._versus.reset(seed)
        super().reset(seed=None if seed is None else checked_seed(seed))
        self._has_reset = True
        return self._whole_view(), self._seats()

    def step(self, actions: Any) -> tuple[View, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        outcome, info = self._versus.step(actions), dict[str, Any]()
        ended = outcome.terminated | outcome.truncated
        if ended.any():
            rows = np.flatnonzero(ended)
            last, final = self._view(rows), np.full(self.num_envs, None, object)
            for place, row in enumerate(rows):
                final[row] = {key: values[place] for key, values in last.items()}
            final_info = self._seats() | {"_seat": ended.copy(), "is_success": outcome.won, "_is_success": ended.copy()}
            info = {"final_obs": final, "_final_obs": ended, "final_info": final_info, "_final_info": ended.copy()}
            self._versus.restart(rows)
        view = self._whole_view()
        return view, outcome.rewards.astype(np.float64), outcome.terminated, outcome.truncated, info | self._seats()

    def action_masks(self) -> np.ndarray:
        return self._versus.masks()

    def render(self) -> Any:
        """A frame or text for every game; in the mode `human`, the first game is shown."""
        if not self._has_reset:
            raise GamenightError("no game is in progress; call reset() first")
        shown = range(1 if self.render_mode == "human" else self.num_envs)
        frames = tuple(
            self._renderer.render(self._versus.tables.state(row), int(self._versus.seats[row])) for row in shown
        )
        return None if frames[0] is None else frames

    def close_extras(self, **kwargs: Any) -> None:
        self._renderer.close()

    def _whole_view(self) -> View:
        if self.render_mode == "human":
            self.render()
        return self._view(self._versus.tables.rows)

    def _view(self, rows: np.ndarray) -> View:
        observations, masks = self._versus.look(rows)
        return {"observation": observations, "action_mask": masks}

    def _seats(self) -> dict[str, np.ndarray]:
        return {"seat": self._versus.seats.copy(), "_seat": np.ones(self.num_envs, bool)}
