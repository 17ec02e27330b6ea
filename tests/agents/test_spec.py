import pytest

import gamenight
from gamenight.agents.spec import BotSpec, parse_bot, split_bots


@pytest.mark.parametrize(
    ("text", "label", "source", "options"),
    [
        (" random ", "random", "random", {}),
        ("deep = search:simulations=2000", "deep", "search", {"simulations": 2000}),
        ("search:c=1.5", "search:c=1.5", "search", {"c": 1.5}),
        ("lr=0.1=pack.bots:make", "lr=0.1", "pack.bots:make", {}),
        ("b=bots/b.py:make:greedy=True:style=bold", "b", "bots/b.py:make", {"greedy": True, "style": "bold"}),
        (r"w=C:\bots\b.py:make:n=1", "w", r"C:\bots\b.py:make", {"n": 1}),
        ("web=http://localhost:8000/move?a=1", "web", "http://localhost:8000/move?a=1", {}),
    ],
)
def test_a_spec_is_a_label_a_source_and_options(text, label, source, options):
    assert parse_bot(text) == BotSpec(label, source, options)


def test_a_path_that_exists_may_hold_an_equals_sign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lr=0.1.py").touch()
    assert parse_bot("lr=0.1.py:make").source == parse_bot("new=lr=0.1.py:make").source == "lr=0.1.py:make"


def test_a_list_is_split_at_commas():
    assert split_bots(" a=random, heuristic ,") == ["a=random", "heuristic"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "printable"), ("a\x1b=random", "printable"), ("x" * 2001, "1 to 2000"), ("b:n=1:n=2", "sets 'n' twice")],
    ids=["empty", "escape", "long", "twice"],
)
def test_a_malformed_spec_is_refused(text, cause):
    with pytest.raises(gamenight.BotError, match=cause):
        parse_bot(text)
