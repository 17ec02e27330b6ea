import re
import runpy
import tomllib

import pytest

import gamenight
from tests.support import ROOT

filled = runpy.run_path(str(ROOT / "docs/generate.py"))["filled"]
every_game = pytest.mark.parametrize("name", gamenight.game_names())


def page(name):
    return (ROOT / f"docs/games/{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@every_game
def test_the_tables_match_the_code(name):
    assert filled(page(name), name) == page(name), "stale: run python docs/generate.py"


@every_game
def test_a_stale_or_missing_table_is_noticed(name):
    assert filled(page(name).replace("| `max_moves` |", "| `old` |"), name) == filled(page(name), name)
    with pytest.raises(ValueError, match="must mark the tables"):
        filled(page(name).replace("generated: actions", "gone"), name)


@every_game
def test_the_examples_run_and_print_what_they_say(name, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    for code in blocks(name, "python"):
        exec(code, {})
        printed = capsys.readouterr().out.splitlines()
        assert all(claim in printed for claim in re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE))


def test_the_board_on_the_cheers_page_loads():
    (board,) = blocks("cheers", "toml")
    assert gamenight.load("cheers", board=tomllib.loads(board)).options["board"]["name"] == "nook"
