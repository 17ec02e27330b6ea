"""The `gamenight` command. Each subcommand is a module here, and imports what is slow only when it runs."""

import sys
from typing import Annotated

import typer

import gamenight
from gamenight.cli import exploit, replay, solve, tournament, train
from gamenight.envs.core.errors import GamenightError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown")
for command in (tournament.tournament, train.train, solve.solve, exploit.exploit, replay.replay):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"gamenight {gamenight.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Party board games for AI players.

    Example: `gamenight tournament cheers --bots heuristic,random`
    """


def main() -> None:
    try:
        app(prog_name="gamenight")
    except GamenightError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
