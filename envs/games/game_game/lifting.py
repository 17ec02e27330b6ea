"""Lifting the running contest off the track."""

from typing import TYPE_CHECKING

import numpy as np

from gamenight.envs.compiled.engine import HEADER
from gamenight.envs.compiled.jit import kernel
from gamenight.envs.compiled.memory import Record, address_of, allocate, copy_bytes, record, view
from gamenight.envs.contest.hosting import contest_in
from gamenight.envs.contest.interface import Format
from gamenight.envs.contest.standalone import lifted
from gamenight.envs.contest.table import TABLE
from gamenight.envs.core.foresight import ContestsWithin
from gamenight.envs.games.game_game.big_ten import table_of
from gamenight.envs.games.game_game.layout import PLAYED_CONTEST, RULES, STATE
from gamenight.envs.games.game_game.pieces import BIG_TEN

if TYPE_CHECKING:
    from gamenight.envs.games.game_game.definition import GameGame

_LIFT = record(rules=np.int64, table_offsets=(np.int64, BIG_TEN))
_TABLE_SIZE = TABLE.itemsize


def contests_within(game: "GameGame") -> ContestsWithin:
    """Those with choices and one winner, in which winning the contest is all that a seat wants."""
    plan, games = allocate(_LIFT), {}
    plan.rules = address_of(game.rules)
    for place, play in game.plays.items():
        contest = game.options.big_ten[place].contest
        if contest.format == Format.WINNER and play.actions.size:
            games[place] = lifted(contest, play, game)
            plan.table_offsets[place] = games[place].rules.table_offset
    first_actions = {place: int(game.rules.games[place].hosted.first_action) for place in games}
    return ContestsWithin(_lift.bind(plan, game.rules), {**games}, first_actions)


@kernel(_LIFT, STATE, HEADER)
def _lift(plan: Record, state: Record, own: Record) -> int:
    if state.phase != PLAYED_CONTEST or not plan.table_offsets[state.game]:
        return -1
    table_offset = plan.table_offsets[state.game]
    copy_bytes(own, contest_in(view(plan.rules, RULES).games[state.game].hosted, state), table_offset)
    copy_bytes(view(address_of(own) + table_offset, TABLE), table_of(state), _TABLE_SIZE)
    return state.game
