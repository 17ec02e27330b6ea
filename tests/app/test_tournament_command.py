import json
import re
import subprocess
import sys

import pytest

import gamenight
from tests.envs.adapters.playing import every_game
from tests.support import ROOT


@every_game
def test_json_is_one_document_that_matches_the_library(command, name):
    status, out, err = command("tournament", name, "--games", 100, "--seed", 4, "--json")
    document = json.loads(out)
    assert status == 0 and "100/100" in err
    assert document == gamenight.tournament(name, ["heuristic", "random"], games=100, seed=4).to_dict()
    assert {"games", "truncated", "schedule", "seed", "options", "game_version"} <= set(document)
    assert {"name", "seats_played", "win_rate", "low", "high", "forfeits"} <= set(document["bots"][0])


def test_the_table_ranks_bots_with_their_intervals_and_labels_stay_text(command):
    bots = "[bold]x=random,heuristic"
    status, out, _ = command("tournament", "cheers", "--players", 4, "--bots", bots, "--games", 200)
    expected = gamenight.tournament(gamenight.load("cheers", players=4), bots, games=200)
    rows = re.findall(r"(\S+)\W+?400\D+([\d.]+%)\D+([\d.]+%) to ([\d.]+%)", out)
    assert status == 0 and "Cheers, 4 players: 200 games" in out and "fair share is 25.0%" in out
    assert rows == [
        (bot.name, f"{bot.win_rate:.2%}", f"{bot.low:.2%}", f"{bot.high:.2%}") for bot in expected.bots[::-1]
    ]


def test_the_table_says_how_many_games_were_cut_off(command):
    assert "10 games were cut off" in command("tournament", "cheers", "--games", 10, "--set", "max_moves=2")[1]


def test_set_overrides_a_game_file(command):
    settings = ["--set", "skills.trivia=0.7", "--set", "solids=true", "--set", "characters=Sam, Norm"]
    out = command("tournament", ROOT / "configs/games/cheers.toml", *settings, "--games", 2, "--json")[1]
    options = json.loads(out)["options"]
    assert (options["skills"]["trivia"], options["solids"], options["characters"]) == (0.7, True, ["Sam", "Norm"])


def test_what_a_bot_prints_in_any_process_stays_out_of_the_json():
    arguments = [
        "tournament",
        "cheers",
        "--bots=tests.agents.bots:Chatty,heuristic",
        "--games=8",
        "--workers=2",
        "--json",
    ]
    result = subprocess.run([sys.executable, "-m", "gamenight", *arguments], cwd=ROOT, capture_output=True, text=True)
    assert json.loads(result.stdout)["games"] == result.stderr.count("hello from the bot") == 8


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("chers", 1, "did you mean 'cheers'"),
        ("missing.toml", 1, "cannot read"),
        ("game_game --players 5", 1, "4, 6 or 8 players"),
        ("cheers --bots heuristc", 1, "did you mean 'heuristic'"),
        ("cheers --games 0", 1, "games is a whole number"),
        ("cheers --schedule swiss", 1, "unknown schedule"),
        ("cheers --set solid=true", 1, "did you mean 'solids'"),
        ("cheers --set skills.trivia=2", 1, "outside 0 to 1"),
        ("cheers --set solids", 2, "KEY=VALUE"),
        ("cheers --players 3 --set players=4", 2, "set twice"),
        ("cheers --set skills=random --set skills.dare=1", 2, "set twice"),
        ("cheers --games many", 2, "'--games'"),
    ],
)
def test_an_error_names_its_cause_on_standard_error(command, arguments, status, cause):
    found, out, err = command("tournament", *arguments.split(), "--json")
    assert (found, out) == (status, "") and cause in err


def test_forfeits_are_counted_and_named_and_the_run_goes_on(command):
    status, out, err = command("tournament", "cheers", "--bots=b=tests.agents.bots:Broken,random", "--games=2")
    assert status == 0 and "Forfeits" in out and "b forfeited 2 of its games: raised ZeroDivisionError" in err


def test_a_game_of_a_tournament_file_replays_from_its_folder(command, tmp_path):
    file = ROOT / "configs/tournaments/cheers_variants.toml"
    out = command("tournament", file, "--games=4", "--no-luck", "--set=max_moves=9", "--out", tmp_path, "--json")[1]
    assert [(each["games"], each["moves"]) for each in json.loads(out)["tournaments"]] == [(4, 36)] * 4
    status, out, _ = command("replay", next(tmp_path.glob("002*")), "--game=3", "--save", tmp_path / "game.json")
    assert status == 0 and "(value)" in out and command("replay", tmp_path / "game.json")[1] == out


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [
        ("heuristic random", 0, "better"),
        ("heuristic heuristic --margin 5%", 0, "equivalent"),
        ("random heuristic", 3, "worse"),
        ("heuristic random --max-games 2", 4, "undecided"),
        ("heuristic tests.agents.bots:Broken", 1, "undecided"),
    ],
)
def test_compare_gives_its_verdict_as_an_exit_status(command, arguments, status, verdict):
    found, out, _ = command("compare", "cheers", *arguments.split(), "--no-luck", "--json")
    assert (found, json.loads(out)["verdict"]) == (status, verdict)
    assert {"difference", "low", "high", "games", "truncated", "forfeits", "seed"} <= set(json.loads(out))


def test_version(command):
    assert command("--version")[:2] == (0, f"gamenight {gamenight.__version__}\n")
