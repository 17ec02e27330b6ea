"""`gamenight solve`."""

from gamenight.cli.common import AsJson, GameArgument, Players, Settings, load_game, output, print_json


def solve(game: GameArgument, players: Players = None, settings: Settings = None, as_json: AsJson = False) -> None:
    """Print a game's exact value under best play.

    Example: `gamenight solve yahtzee --set half=upper`
    """
    answer = load_game(game, players, settings).definition.solve()
    if as_json:
        print_json(answer.figures)
    else:
        output().print(answer.words)
