"""How often one `heuristic` wins among `random` seats: each game, and each contest inside The GAME Game."""

import gamenight
from gamenight.eval.tournament import HABIT_GAMES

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
    results = gamenight.tournament("game_game", ["heuristic", "random"], HABIT_GAMES, seed=1, schedule="field")
    print("\n| Contest | Took part | Won |\n| --- | ---: | ---: |")
    for name, habit in results["heuristic"].habits.items():
        if name.startswith("wins "):
            print(f"| {name.removeprefix('wins ')} | {habit.chances:,} | {habit.count / habit.chances:.1%} |")
