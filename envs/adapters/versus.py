"""One learning seat against bots, at many tables. Gymnasium's environments and the trainers are built on this."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamenight.envs.adapters.common import OFFENDER_REWARD, IllegalActions, Shaping, checked_actions, checked_count
from gamenight.envs.adapters.tables import CALLER, Tables, is_compiled
from gamenight.envs.compiled import driver
from gamenight.envs.compiled.engine import NOBODY, OVER
from gamenight.envs.compiled.seating import seating_draws
from gamenight.envs.compiled.streams import checked_seed
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.game import Game
from gamenight.envs.core.names import shown

_MOST_REDEALS = 1000


class Outcome(NamedTuple):
    rewards: np.ndarray
    terminated: np.ndarray
    truncated: np.ndarray
    won: np.ndarray


class _OwnMemory(Tables):
    """A bot with `reset` remembers one game at a time, so each table gets a copy of it."""

    def __init__(self, game: Game, count: int, bots: Sequence[Any]) -> None:
        super().__init__(game, count, bots)
        self._copies = {
            number: [bot, *(copy.deepcopy(bot) for _ in range(count - 1))]
            for number, bot in enumerate(bots)
            if hasattr(bot, "reset") and not hasattr(bot, "choose_batch") and not is_compiled(bot)
        }

    def start_bot(self, number: int, row: int, seat: int, seed: int) -> None:
        (self._copies[number][row] if number in self._copies else self.bots[number]).reset(seat, seed)

    def moves_of(self, number: int, rows: np.ndarray) -> np.ndarray:
        if number not in self._copies:
            return super().moves_of(number, rows)
        return np.concatenate([self.ask(self._copies[number][row], np.array([row])) for row in rows])


class Versus:
    """`opponents` is one bot for all the other seats, or one for each, going up from the learner's."""

    def __init__(
        self,
        game: Game,
        num_envs: int,
        opponents: Sequence[Any],
        seat: int | None = None,
        illegal: str = "end",
        shaping: float = 0.0,
        gamma: float = 1.0,
    ) -> None:
        if seat is not None and (not isinstance(seat, int | np.integer) or not 0 <= seat < game.players):
            raise GamenightError(f"seat is from 0 to {game.players - 1}, or None for any, not {shown(seat)}", "seat")
        self.game, self.num_envs, self._fixed_seat = game, checked_count(num_envs, "num_envs"), seat
        self._check_opponents(len(opponents))
        self.tables = _OwnMemory(game, self.num_envs, opponents)
        self.seats = np.zeros(self.num_envs, np.int64)
        """The learner's seat at each table."""
        self._illegal, self._shaping = IllegalActions(illegal), Shaping(game, shaping, gamma)
        self._legal = np.zeros((self.num_envs, game.num_actions), np.int8)
        self._potential = np.zeros(self.num_envs, np.float32)
        self._playing = np.zeros(self.num_envs, bool)
        self._seed: int | None = None

    def reset(self, seed: int | None) -> None:
        if seed is not None or self._seed is None:
            self._seed = checked_seed(seed)
            self.tables.slots["number"] = self.tables.rows - driver.NEXT_EPISODE
        self.restart(self.tables.rows)

    def restart(self, rows: np.ndarray) -> None:
        """Deal the next game at these tables. One that ends before the learner's first move is passed over."""
        assert self._seed is not None
        tables, players, waiting = self.tables, self.game.players, rows
        self._suspend(rows)
        for _ in range(_MOST_REDEALS):
            numbers = tables.slots["number"][waiting] + driver.NEXT_EPISODE
            draws = seating_draws(self._seed, numbers, players)
            seats = (draws[:, 0] * players).astype(np.int64) if self._fixed_seat is None else self._fixed_seat
            self.seats[waiting] = seats
            from_learner = np.column_stack([np.full(len(waiting), CALLER), self.pick_opponents(draws[:, 1:])])
            steps_up = (np.arange(players) - self.seats[waiting, None]) % players
            tables.open(waiting, self._seed, numbers, np.take_along_axis(from_learner, steps_up, axis=1))
            tables.advance(waiting)
            waiting = waiting[tables.actors(waiting) == OVER]
            if not len(waiting):
                self._playing[rows] = True
                self._potential[rows] = self._own_potential(rows)
                return
        raise GamenightError("under these options, games end before the learner has moved")

    def pick_opponents(self, draws: np.ndarray) -> np.ndarray:
        """Each other seat's bot, by number, given a draw from 0 to 1 for each."""
        return np.broadcast_to(np.arange(draws.shape[1]) % max(len(self.tables.bots), 1), draws.shape)

    def step(self, actions: Any) -> Outcome:
        """Finished games stay as they are, until `restart`."""
        if not self._playing.all():
            raise GamenightError("no game is in progress; call reset() first")
        tables, rows, moves = self.tables, self.tables.rows, checked_actions(actions, self.num_envs)
        offends = self._offenders(moves)
        self._suspend(rows)
        tables.advance(rows[~offends], moves[~offends])
        over, winners = tables.actors(rows) == OVER, tables.headers["winner"]
        self._playing = ~(over | offends)
        rewards = np.where(offends, OFFENDER_REWARD, tables.payoffs(rows)[rows, self.seats])
        if self._shaping.weight:
            before, self._potential = self._potential, self._own_potential(rows) * self._playing
            rewards += self._shaping.reward(before, self._potential)
        truncated = over & (winners == NOBODY)
        return Outcome(rewards, ~self._playing & ~truncated, truncated, winners == self.seats)

    def look(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The learner's observations and masks, as new arrays. The next `step` is checked against these masks."""
        observations, masks = self.tables.look(rows, self.seats[rows])
        masks[~self._playing[rows]] = 0
        self._legal[rows] = masks
        return observations, masks

    def masks(self) -> np.ndarray:
        return self._legal.astype(bool)

    def _suspend(self, rows: np.ndarray) -> None:
        """An opponent may raise on its turn, and then the old masks must not let a move through."""
        self._playing[rows], self._legal[rows] = False, 0

    def _check_opponents(self, count: int) -> None:
        if count not in (1, self.game.players - 1):
            others = self.game.players - 1
            raise GamenightError(f"give one opponent, or one for each of the {others} other seats, not {count}")

    def _offenders(self, moves: np.ndarray) -> np.ndarray:
        offends, start = np.zeros(self.num_envs, bool), 0
        while (place := driver.first_illegal(self._legal[start:], moves[start:])) >= 0:
            if not start:
                self._illegal.report(self.tables.state(place), int(moves[place]))
            offends[start + place] = True
            start += place + 1
        return offends

    def _own_potential(self, rows: np.ndarray) -> np.ndarray:
        if not self._shaping.weight:
            return np.zeros(len(rows), np.float32)
        return self._shaping.potential(self.tables.states[rows])[np.arange(len(rows)), self.seats[rows]]
