import pytest

import gamenight
from gamenight.envs.games.monopoly.board import DEED_NAMES
from gamenight.envs.games.monopoly.cards import CARD_NAMES
from tests.envs.games.monopoly.positions import owned, position

ON_BALTIC = {"space": 3}
POOR = {"cash": 0}


@pytest.mark.parametrize(
    ("players", "fields", "cause"),
    [
        ([], {"deeds": owned(0, "Bordwalk")}, "Boardwalk"),
        ([], {"deeds": owned(0, *DEED_NAMES[:9], houses=4)}, "32 houses"),
        ([], {"deeds": owned(0, *DEED_NAMES[:13], houses=5)}, "12 hotels"),
        ([], {"deeds": owned(0, "Short Line", houses=1)}, "only on streets"),
        ([], {"deeds": owned(None, "Baltic", mortgaged=True)}, "has an owner"),
        ([], {"drawn": CARD_NAMES[:16]}, "shuffled"),
        ([{"jail_rolls": 1}], {}, "space 10"),
        ([{"space": 30}], {}, "Go to Jail"),
        ([{"pardons": ["chest"]}] * 2, {}, "one pardon"),
        ([{"laps": 3}] * 2, {}, "the count comes"),
        ([{"laps": 3}, {"laps": 3, "cash": 1}], {"phase": "lots"}, "tied"),
        ([{"laps": 3}, {"laps": 3, "cash": 1}], {"actor": "over", "winner": 1}, "richest"),
        ([], {"phase": "deal", "deeds": owned(0, *DEED_NAMES[:6])}, "three deeds"),
        ([], {"phase": "card"}, "Chance or"),
        ([], {"phase": "utility"}, "rival's utility"),
        ([], {"phase": "steal"}, "Free Parking"),
        ([], {"phase": "buy"}, "on sale"),
        ([], {"phase": "manage", "actor": 1}, "whose turn"),
        ([ON_BALTIC | POOR], {"phase": "buy"}, "cannot afford"),
        ([ON_BALTIC], {"phase": "auction", "bid": 10}, "has a leader"),
        ([ON_BALTIC, POOR], {"phase": "auction", "bid": 10, "leader": 1}, "has the cash"),
        ([ON_BALTIC], {"phase": "auction", "bidders": [1]}, "has not passed"),
        ([POOR], {"phase": "debt", "owed": 10}, "can raise"),
        ([POOR], {"phase": "debt", "owed": 10, "reason": "fine", "deeds": owned(0, "Baltic")}, "a fine"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(players, fields, cause):
    with pytest.raises(gamenight.ImpossibleState, match=cause):
        position(*players, **fields)


@pytest.mark.parametrize("players", [1, 9])
def test_the_table_seats_two_to_eight(players):
    with pytest.raises(gamenight.GamenightError, match="players"):
        gamenight.load("monopoly", players=players)
