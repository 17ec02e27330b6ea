"""`gamenight solve`."""

from gamenight.cli.common import AsJson, GameArgument, Players, Settings, load_game, output, print_json, progress_bar


def solve(game: GameArgument, players: Players = None, settings: Settings = None, as_json: AsJson = False) -> None:
    """Print a game's exact value under best play.

    Example: `gamenight solve cheers --set characters=Sam,Lilith`
    """
    definition = load_game(game, players, settings).definition
    with progress_bar(f"Solving {definition.title}") as progress:
        answer = definition.solve(progress)
    if as_json:
        print_json(answer.figures)
    else:
        output().print(answer.words)
