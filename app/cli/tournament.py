"""`gamenight tournament`."""

import contextlib
import sys
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table

import gamenight
from gamenight.cli.common import (
    AsJson,
    GameArgument,
    Players,
    Seed,
    Settings,
    load_game,
    output,
    print_json,
    progress_bar,
)

if TYPE_CHECKING:
    from gamenight.eval.tournament import Results


def tournament(
    game: GameArgument,
    bots: Annotated[
        str, typer.Option(help="Bots, with commas between: `[label=]source[:key=value]`.")
    ] = "heuristic,random",
    games: Annotated[int, typer.Option(help="Games in all, rounded up to whole blocks of rotations.")] = 10_000,
    seed: Seed = 0,
    schedule: Annotated[
        str, typer.Option(help="`mixed`, `field` (the first bot sits once) or `round-robin`.")
    ] = "mixed",
    workers: Annotated[int | None, typer.Option(help="Cores to use. By default, all.")] = None,
    players: Players = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Compare bots over many games, with seats rotated.

    Example: `gamenight tournament cheers --players 4 --bots heuristic,random --games 20000`
    """
    loaded = load_game(game, players, settings)
    # Standard output is for the results, whatever a bot prints.
    with contextlib.redirect_stdout(sys.stderr), progress_bar(loaded.definition.title) as progress:
        results = gamenight.tournament(loaded, bots, games, seed, schedule=schedule, workers=workers, progress=progress)
    if as_json:
        print_json(results.to_dict())
    else:
        _print_table(loaded.definition.title, results)


def _print_table(title: str, results: "Results") -> None:
    players, console = results.options["players"], output()
    seats = "solitaire" if players == 1 else f"{players} players"
    console.print(f"{title}, {seats}: {results.games:,} games, {results.schedule}, seed {results.seed}")
    table = Table(Column("Bot", overflow="fold"))
    for heading in ["Seats played", "Mean score"] if players == 1 else ["Seats played", "Win rate", "95% interval"]:
        table.add_column(heading, justify="right")
    for bot in sorted(results.bots, key=lambda bot: (-bot.win_rate, -(bot.mean_score or 0))):
        figures = (
            [f"{bot.mean_score:.2f}"] if players == 1 else [f"{bot.win_rate:.2%}", f"{bot.low:.2%} to {bot.high:.2%}"]
        )
        table.add_row(bot.name, f"{bot.seats_played:,}", *figures)
    console.print(table)
    if players > 1:
        console.print(f"A fair share is {1 / players:.1%}.")
    if results.truncated:
        console.print(f"{results.truncated:,} games were cut off at max_moves, and nobody won them.")
