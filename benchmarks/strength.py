"""How often one `heuristic` wins among `random` seats: each game, and each contest inside The GAME Game."""

import numpy as np

import gamenight
from gamenight.envs.compiled.engine import CHANCE, ENGINE, OVER, begin, draw_outcome, list_moves, make_move
from gamenight.envs.compiled.jit import ROUTINE, ArrayOf, call, kernel
from gamenight.envs.compiled.listing import LISTING
from gamenight.envs.compiled.memory import Array, Record, scratch, view
from gamenight.envs.compiled.steps import routine_at
from gamenight.envs.compiled.streams import STREAM, below, open_stream
from gamenight.envs.games.game_game.big_ten import SOLO, TEAMS, team_ranked
from gamenight.envs.games.game_game.layout import NAME_CHECK, RULES, STATE
from gamenight.envs.games.game_game.places import rank_of

TABLES = [
    ("cheers", {"players": 2}),
    ("game_game", {"contests": "rolled"}),
    ("game_game", {"contests": "played"}),
    *((name, {"players": 4}) for name in ("yahtzee", "uno", "monopoly")),
]


def among_random() -> None:
    print("| Game | Fair share | `heuristic` wins | 95% interval |\n| --- | ---: | ---: | ---: |")
    for name, options in TABLES:
        game = gamenight.load(name, **options)
        bot = gamenight.tournament(game, ["heuristic", "random"], 20_000, seed=1, schedule="field")["heuristic"]
        title = ", ".join([game.definition.title, f"{game.players} players", *filter(None, [options.get("contests")])])
        print(f"| {title} | {1 / game.players:.0%} | {bot.win_rate:.1%} | {bot.low:.1%} to {bot.high:.1%} |")
    game = gamenight.load("game_game")
    counts = np.zeros((len(game.definition.labels), 2), np.int64)
    _count_contests(game.definition.rules, game.engine_address, *game.heuristic.addresses, 10_000, counts)
    print("\n| Contest | Took part | Won |\n| --- | ---: | ---: |")
    for label, (entered, won) in zip(game.definition.labels, counts, strict=True):
        print(f"| {label} | {entered:,} | {won / entered:.1%} |")


@kernel(RULES, int, int, int, int, ArrayOf(np.int64, 2))
def _count_contests(rules: Record, engine_address: int, code: int, bound: int, games: int, counts: Array) -> None:
    engine, heuristic = view(engine_address, ENGINE), routine_at(scratch(ROUTINE), code, bound)
    state, listing, stream = scratch(STATE), scratch(LISTING), scratch(STREAM)
    for number in range(games):
        seat = number % rules.players
        open_stream(stream, 1, number, 0)
        begin(engine, state)
        while state.actor != OVER:
            if state.phase == NAME_CHECK:
                kind = rules.games[state.game].format
                if kind == TEAMS:
                    counts[state.game, 0] += 1
                    counts[state.game, 1] += seat in team_ranked(rules, state, rank_of(rules, state, state.victor))
                elif state.turn == seat if kind == SOLO else state.entrants[seat] == 1:
                    counts[state.game, 0] += 1
                    counts[state.game, 1] += state.victor == seat
            if state.actor == CHANCE:
                call(engine.apply, state, draw_outcome(engine, state, listing, stream))
                continue
            list_moves(engine, state, listing)
            if state.actor == seat:
                make_move(engine, state, call(heuristic, state, listing, stream))
            else:
                make_move(engine, state, listing.moves[below(stream, listing.count)])
