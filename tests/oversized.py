"""Files past each stated limit, with the words that the refusal must hold."""

import json

_LEGEND = '[spaces]\n"." = {}\n'
_RECORD = '{"format": "gamenight-record", "version": 1, "game": "cheers", "game_version": 0, "options": {}, '

OVERSIZED = {
    "bytes.toml": (lambda: "# padding\n" * 3_000_000, "limit of 250,000 bytes"),
    "bytes.json": (lambda: json.dumps(["padding"] * 3_000_000), "limit of 8,000,000 bytes"),
    "brackets.toml": (lambda: "game = " + "[" * 200_000, "limit of 16 levels"),
    "tables.toml": (lambda: "game = " + "{a=" * 80_000, "limit of 16 levels"),
    "dotted.toml": (lambda: "a." * 120_000 + "a = 1", "limit of 16 levels"),
    "header.toml": (lambda: "[" + "a." * 120_000 + "a]", "limit of 16 levels"),
    "brackets.json": (lambda: "[" * 7_900_000, "limit of 16 levels"),
    "digits.json": (lambda: '{"actor": ' + "9" * 7_000_000 + "}", "digits"),
    "spaces.toml": (lambda: 'map = """\n' + ("." * 250 + "\n") * 250 + '"""\n' + _LEGEND, "512"),
    "columns.toml": (lambda: 'map = "' + "." * 200_000 + '"\n' + _LEGEND, "256"),
    "track.toml": (lambda: 'track = "' + "1 " * 100_000 + '"', "500"),
    "deck.toml": (lambda: "cards = " + json.dumps(["Have you?"] * 15_000), "63"),
    "spinner.toml": (lambda: f'game = "cheers"\nspinner = {[1] * 80_000}', "36"),
    "bots.toml": (lambda: 'game = "cheers"\nbots = ' + json.dumps(["random"] * 20_000), "64"),
    "sweep.toml": (
        lambda: f'game = "cheers"\nbots = ["random"]\n[sweep]\nmax_moves = {[*range(1, 9999)]}\nplayers = [2, 3]',
        "256",
    ),
    "players.json": (lambda: json.dumps({"actor": 0, "phase": "move", "spin": 1, "players": [{}] * 1_900_000}), "8"),
    "moves.json": (lambda: _RECORD + '"winner": null, "moves": ' + json.dumps([0] * 2_500_000) + "}", "moves.0"),
}
