import pytest

import gamenight
from tests.envs.games.yahtzee.positions import PAR, game, hand, tiebreak

FIVE = [1, 2, 3, 4, 6]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": [1] * 6}, "there are 5 dice"),
        ({"dice": [1, 2, 3, 4, 7]}, "outside 1 to 6"),
        ({"dice": [1, 2]}, "with five dice"),
        ({"rolls": 0}, "after 1 to 3 rolls"),
        ({"phase": "roll", "actor": "chance"}, "needs a die to throw"),
        ({"phase": "roll", "actor": "chance", "dice": [1], "rolls": 0}, "before the first roll"),
        ({"phase": "lots", "actor": "chance"}, "fill one box each"),
        ({"phase": "half"}, "only where the halves alternate"),
        ({"half": "lower"}, "the options set"),
        ({"turn": 1}, "no other seat moves"),
        ({"turn": 1, "actor": 1}, "fill one box each"),
        ({"contenders": [0]}, "all who take part"),
        ({"scores": [5, 0]}, "not the total"),
        ({"tiebreaks": 1, "rolls": 1}, "every sheet is full"),
        ({"sheets": [{"boxes": {"twos": 3}}] * 2}, "no hand scores"),
        ({"sheets": [{"boxes": {"chance": 20}}] * 2}, "only in the half"),
        ({"sheets": [{"boxes": {"sixs": 6}}] * 2}, "sixes"),
        ({"sheets": [{"boxes": PAR}] * 2}, "no open box"),
        ({"sheets": [{"extra_yahtzees": 1}] * 2}, "extra Yahtzee"),
        ({"sheets": [{"boxes": PAR}] * 2, "actor": "over", "winner": 0}, "highest score, alone"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(change, cause):
    with pytest.raises(gamenight.ImpossibleState, match=cause):
        game(2).state_from_dict(hand(FIVE, {}, {}).to_dict() | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scores": [0, 12]}, "0 until then"),
        ({"turn": 1}, "once it is played"),
        ({"phase": "choose", "actor": 0, "dice": FIVE, "rolls": 3}, "no choice after"),
        ({"phase": "lots", "scores": [6, 6]}, "after 10 tiebreaks"),
        ({"sheets": [{"boxes": PAR}, {"boxes": PAR | {"ones": 4}}]}, "share the highest total"),
    ],
)
def test_an_impossible_tiebreak_is_refused_with_its_cause(change, cause):
    with pytest.raises(gamenight.ImpossibleState, match=cause):
        tiebreak(**change)


def test_a_lone_score_must_match_the_sheet():
    with pytest.raises(gamenight.ImpossibleState, match="lone player's score"):
        hand(FIVE, score=500)
