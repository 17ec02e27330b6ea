import functools

import gamenight
from gamenight.envs.games.yahtzee.contest import ContestOptions
from gamenight.envs.games.yahtzee.definition import Yahtzee, YahtzeeOptions

PAR = {"ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}
LOWER_PAR = {"three of a kind": 20, "four of a kind": 0, "full house": 25, "small straight": 30}
LOWER_PAR |= {"large straight": 40, "yahtzee": 0, "chance": 22}


class AlternatingOptions(YahtzeeOptions):
    half: ContestOptions.__annotations__["half"] = "alternate"


@functools.cache
def game(players=1, half="upper"):
    """With `half="alternate"`, the contest as a host runs it."""
    if half == "alternate":
        return gamenight.Game(Yahtzee(AlternatingOptions.parse({"players": players})))
    return gamenight.load("yahtzee", players=players, half=half)


def without(boxes, *names):
    return {box: points for box, points in boxes.items() if box not in names}


def hand(dice, *sheets, half="upper", rolls=3, actor=0, **more):
    """A choice with these dice. Each sheet is given by its boxes; with none, one player has an empty sheet."""
    sheets = [{"boxes": boxes} for boxes in sheets or [{}]]
    position = {"actor": actor, "phase": "choose", "rolls": rolls, "dice": dice, "sheets": sheets}
    return game(len(sheets), half).state_from_dict(position | more)


def tiebreak(half="upper", players=2, **more):
    """The start of a tiebreak between equal sheets."""
    sheets = [{"boxes": PAR if half == "upper" else LOWER_PAR}] * players
    position = {"actor": "chance", "phase": "roll", "tiebreaks": 1, "sheets": sheets}
    return game(players, half).state_from_dict(position | more)


def scores(state):
    return state.to_dict()["scores"]
