import functools

import gamenight

SPARE = ["yellow 1", "yellow 2"]
"""Cards that keep a hand clear of the call."""


@functools.cache
def uno(players):
    return gamenight.load("uno", players=players)


def written(*hands, **fields):
    """Seat 0 is to play on a red 5. A number stands for a hand of that many unknown cards."""
    players = [{"held": hand} if isinstance(hand, int) else {"hand": hand} for hand in hands]
    return {"actor": 0, "phase": "play", "top": "red 5", "players": players} | fields


def position(*hands, **fields):
    return uno(len(hands)).state_from_dict(written(*hands, **fields))


def three(card, colour):
    """A hand with `card`, and two more of `colour`."""
    return [card, f"{colour} 8", f"{colour} 9"]


def facts(state, *keys):
    return tuple(state.to_dict()[key] for key in keys)
