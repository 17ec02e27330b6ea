"""The two card spaces: Truth or Consequences, and Earthquake."""

from gamenight.envs.compiled.engine import CHANCE, NOBODY, wait_for
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.listing import offer_outcome
from gamenight.envs.compiled.memory import Record, scratch
from gamenight.envs.games.game_game.layout import (
    CANDOUR,
    DRAWING_EARTHQUAKE,
    DRAWING_TRUTH,
    EARTHQUAKE_TASK,
    TARGETING,
)
from gamenight.envs.games.game_game.pieces import (
    LEADING_HALF,
    MOVE,
    PASS_GIMP,
    SWAP,
    THE_CHOSEN,
    THE_DRAWER,
    THE_GIMP,
    THE_LAST,
    THE_LEADER,
    TRAILING_HALF,
)
from gamenight.envs.games.game_game.places import (
    FIELD,
    force_behind,
    force_move,
    last_place,
    push_back_in_circle,
    rank_field,
    rank_of,
    seat_ranked,
    swap,
)
from gamenight.envs.games.game_game.turns import last_place_picks

_FULL_DECK = 2**63 - 1


@rule
def whole_deck(count: int) -> int:
    """A set of cards has bit c - 1 for card c."""
    return _FULL_DECK >> (63 - count)


@rule
def offer_cards(listing: Record, cards: int, deck_size: int) -> None:
    count = 0
    for place in range(deck_size):
        listing.moves[count] = place + 1
        count += cards >> place & 1
    if listing.draw >= 0:
        offer_outcome(listing, listing.moves[int(listing.draw * count)], 1.0)
        return
    for index in range(count):
        offer_outcome(listing, listing.moves[index], 1 / count)


@rule
def after_drawing(used: int, card: int, deck_size: int) -> int:
    """The used cards once this one joins them. An empty deck is reshuffled."""
    used |= 1 << (card - 1)
    return 0 if used == whole_deck(deck_size) else used


@rule
def truths_on_offer(rules: Record, state: Record) -> int:
    return whole_deck(rules.truth_count) & ~state.truth_used & ~state.players[state.turn].truths


@rule
def land_on_truth(rules: Record, state: Record) -> None:
    if state.players[state.turn].truths == whole_deck(rules.truth_count):
        last_place_picks(rules, state)
        return
    if not truths_on_offer(rules, state):
        state.truth_used = 0  # Redrawing would go through the whole deck, so it is reshuffled.
    wait_for(state, CHANCE, DRAWING_TRUTH)


@rule
def draw_truth(rules: Record, state: Record, card: int) -> None:
    state.card = card
    state.players[state.turn].truths |= 1 << (card - 1)
    state.truth_used = after_drawing(state.truth_used, card, rules.truth_count)
    wait_for(state, CHANCE, CANDOUR)


@rule
def face_consequences(rules: Record, state: Record) -> None:
    state.gimp = state.turn
    rank = rank_of(rules, state, state.turn)
    if rank < rules.players - 1:
        force_behind(rules, state, state.turn, seat_ranked(rules, state, rank + 1))
    last_place_picks(rules, state)


@rule
def land_on_earthquake(rules: Record, state: Record) -> None:
    wait_for(state, CHANCE, EARTHQUAKE_TASK if rules.earthquake_task else DRAWING_EARTHQUAKE)


@rule
def needs_a_choice(card: Record) -> bool:
    return card.who == THE_CHOSEN or (card.effect == SWAP and card.other == THE_CHOSEN)


@rule
def draw_earthquake(rules: Record, state: Record, card: int) -> None:
    state.card = card
    state.earthquake_used = after_drawing(state.earthquake_used, card, rules.earthquake_count)
    if needs_a_choice(rules.earthquakes[card]):
        wait_for(state, state.turn, TARGETING)
    else:
        quake(rules, state, NOBODY)


@rule
def quake(rules: Record, state: Record, chosen: int) -> None:
    card = rules.earthquakes[state.card]
    if card.effect == SWAP:
        swap(state, _player_named(rules, state, card.who, chosen), _player_named(rules, state, card.other, chosen))
    elif card.effect == PASS_GIMP:
        state.gimp = _player_named(rules, state, card.who, chosen)
    else:
        _shift(rules, state, card, chosen)
    last_place_picks(rules, state)


@rule
def _shift(rules: Record, state: Record, card: Record, chosen: int) -> None:
    ranking = scratch(FIELD).ranking
    rank_field(rules, state, ranking)
    first, count = 0, rules.players
    if card.who < LEADING_HALF:
        first, count = rank_of(rules, state, _player_named(rules, state, card.who, chosen)), 1
    elif card.who <= TRAILING_HALF:
        first, count = (card.who - LEADING_HALF) * rules.players // 2, rules.players // 2
    for step in range(count):
        # Whoever is furthest in the direction of travel goes first, so that a group does not block itself.
        seat = ranking[first + step if card.spaces > 0 else first + count - 1 - step]
        if card.effect == MOVE:
            force_move(rules, state, seat, card.spaces)
        else:
            push_back_in_circle(rules, state, seat)


@rule
def _player_named(rules: Record, state: Record, who: int, chosen: int) -> int:
    if who == THE_DRAWER:
        return state.turn
    if who == THE_GIMP:
        return state.gimp
    if who == THE_LEADER:
        return seat_ranked(rules, state, 0)
    return last_place(rules, state) if who == THE_LAST else chosen
