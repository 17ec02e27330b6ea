import pytest

import gamenight
from tests.envs.games.uno.positions import position, uno, written

HAND = ["red 1", "blue 2"]
DEAL = {"actor": "chance", "phase": "deal", "turn": 0, "top": None}


@pytest.mark.parametrize(
    ("hands", "fields", "cause"),
    [
        ((["red 0"], ["red 0"]), {}, "more often than the deck"),
        ((["red 5", "red 5"], 3), {}, "more often than the deck"),
        ((["red 10"], 3), {}, "red 10"),
        ((60, 60), {}, "more cards than the deck"),
        ((HAND, HAND), {"stock": []}, "do not add up"),
        ((HAND, HAND), {"players": [{"hand": HAND, "held": 3}, {"held": 3}]}, "held is the number"),
        ((["blue 2"], 3), {}, "no card to play"),
        ((HAND, []), {}, "no cards is out"),
        ((HAND, 3), {"top": "wild"}, "colour that was called"),
        ((HAND, 3), {"colour": "blue"}, "the top card's"),
        ((HAND, 3), {"top": None, "discards": ["red 3"]}, "no top card"),
        ((HAND, 3), {"owed": 0}, "at least one card"),
        ((HAND, 3), {"turn": 1}, "only that player acts"),
        ((HAND, 3, 3), {"out": [0]}, "still in"),
        ((HAND, 3), {"out": [1]}, "has won"),
        ((HAND, 3), {"actor": "over", "turn": 0, "winner": 0}, "only player still in"),
        ((HAND, 3), {"actor": "chance", "phase": "call", "turn": 0}, "down to one card"),
        ((2, 5), DEAL, "one at a time"),
        ((54, 54), DEAL, "will not go round"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(hands, fields, cause):
    with pytest.raises(gamenight.ImpossibleState, match=cause):
        position(*hands, **fields)


def test_an_unknown_mover_is_refused_when_no_card_left_could_follow():
    deck = uno(2).new_state().to_dict()["stock"]
    gone = [card for card in deck if card.startswith(("red", "wild")) or card.endswith("5")]
    with pytest.raises(gamenight.ImpossibleState, match="no card to play"):
        uno(2).state_from_dict(written(3, 3, discards=gone))


@pytest.mark.parametrize(
    ("options", "cause"), [({"players": 1}, "players"), ({"players": 9}, "players"), ({"skills": {"call": 1}}, "call")]
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(gamenight.GamenightError, match=cause):
        gamenight.load("uno", **options)
