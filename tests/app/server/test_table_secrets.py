"""What a seat is sent must not depend on anything that it cannot see."""

import random
import re
from types import SimpleNamespace

import pytest

import gamenight
from gamenight.server.tables.saved import Place, SavedTable
from gamenight.server.tables.table import Table
from gamenight.server.tables.views import view_of

HIDDEN = {"skills": "random", "hidden_skills": True}
CASES = [("uno", HIDDEN), ("cheers", HIDDEN), ("game_game", HIDDEN), ("game_game", {"contests": "rolled"})]
SECRET_WORDS = re.compile(
    r"\b(low|high|middle|average|rock|paper|scissors|wild|wit|(red|yellow|green|blue) \w+)\b", re.I
)


def new_table(name, options, mode):
    game = gamenight.load(name, players=4, **options)
    places = [Place(holder=f"seat {seat}") for seat in range(4)]
    about = {"game": name, "game_version": 0, "options": "", "bot": "random", "move_seconds": None, "seed": 1}
    return Table(SavedTable(host="seat 0", mode=mode, places=places, status="playing", **about), game)


def shown(table, holder, log_from=0):
    return view_of(SimpleNamespace(table=table, flush=lambda: None, seconds_left=None), holder, log_from)


def positions(table):
    bot = gamenight.bot("heuristic", table.game)
    while table.saved.status == "playing":
        yield table.state
        table.play(table.drawn() if table.state.actor < 0 else bot.choose(table.state), "bot")


@pytest.mark.parametrize("mode", ["online", "real"])
@pytest.mark.parametrize(("name", "options"), CASES)
def test_a_view_is_the_same_whatever_the_secrets_are(name, options, mode):
    table, sample, phases, differed = new_table(name, options, mode), random.Random(0), set(), 0
    for state in positions(table):
        phase = state.phase, state.actor < 0, state.actor == state.fields.turn, getattr(state.fields, "game", 0)
        if phase in phases and sample.random() > 0.01:
            continue
        phases.add(phase)
        for seat in (state.actor if state.actor >= 0 else 0, (state.actor + 1) % 4, gamenight.SPECTATOR):
            view, table.state = shown(table, f"seat {seat}", len(table.log)), state.redrawn(seat, 7)
            assert shown(table, f"seat {seat}", len(table.log)) == view
            differed, table.state = differed + (table.state.to_dict() != state.to_dict()), state
    assert differed


@pytest.mark.parametrize(("name", "options"), CASES)
def test_the_log_tells_a_secret_only_to_its_owner(name, options):
    table, secrets = new_table(name, options, "online"), 0
    for state in positions(table):
        if table.log and (event := table.log[-1].event).disguise:
            words = {seat: shown(table, f"seat {seat}", len(table.log) - 1).log[0].words for seat in (0, 1, -1)}
            for seat, told in words.items():
                assert told == event.words if seat == event.owner else told != event.words
                assert seat == event.owner or not SECRET_WORDS.search(told), state
            secrets += 1
            if secrets == 150:
                break
    assert secrets


def test_a_hand_is_in_no_log_but_its_own():
    table = new_table("uno", {}, "real")
    state = next(state for state in positions(table) if state.actor >= 0)
    for seat in (*range(4), gamenight.SPECTATOR):
        cards = [entry.words for entry in shown(table, f"seat {seat}").log if SECRET_WORDS.search(entry.words)]
        assert len(cards) == (state.to_dict()["players"][seat]["held"] if seat >= 0 else 0)


def test_a_shared_device_shows_only_the_hand_whose_turn_it_is():
    table = new_table("uno", {}, "online")
    state = next(state for state in positions(table) if state.actor >= 0)
    for place in table.saved.places:
        place.holder = "everyone"
    assert shown(table, "everyone").state == state.to_dict(state.actor)
