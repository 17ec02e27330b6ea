"""The risks that a seat takes, and the contests that it wins."""

from typing import TYPE_CHECKING

from gamenight.envs.compiled.jit import kernel, rule
from gamenight.envs.compiled.memory import Record
from gamenight.envs.core.habits import CHANCES, COUNT, TALLY, Habits
from gamenight.envs.games.game_game.big_ten import SOLO, TEAMS, team_ranked
from gamenight.envs.games.game_game.layout import ACTIONS, NAME_CHECK, RULES, STATE, VOTE
from gamenight.envs.games.game_game.places import rank_of

if TYPE_CHECKING:
    from gamenight.envs.games.game_game.definition import GameGame

_RISKS = {
    "answer": "answers a Truth card",
    "cash_cab.go": "goes on in the Cash Cab",
    "uno.wild_draw_four": "plays a Wild Draw Four",
    "monopoly.buy": "buys a deed",
    "monopoly.raise_bid": "raises a bid",
    "monopoly.build": "builds",
}


def habits_of(game: "GameGame") -> Habits:
    risks = {
        _RISKS[span.name]: range(span.start, span.start + span.size) for span in ACTIONS.spans if span.name in _RISKS
    }
    choices = {"votes to speed up": [VOTE + 1], **risks}
    return Habits(choices, [f"wins {label}" for label in game.labels], _keep_score.bind(game.rules))


@kernel(RULES, STATE, TALLY)
def _keep_score(rules: Record, state: Record, tally: Record) -> None:
    if state.phase == NAME_CHECK:
        for seat in range(rules.players):
            if _took_part(rules, state, seat):
                tally.seats[seat, state.game, CHANCES] += 1
                tally.seats[seat, state.game, COUNT] += _won(rules, state, seat)


@rule
def _took_part(rules: Record, state: Record, seat: int) -> bool:
    kind = rules.games[state.game].format
    return kind == TEAMS or (state.turn == seat if kind == SOLO else state.entrants[seat] == 1)


@rule
def _won(rules: Record, state: Record, seat: int) -> bool:
    if rules.games[state.game].format == TEAMS:
        return seat in team_ranked(rules, state, rank_of(rules, state, state.victor))
    return state.victor == seat
