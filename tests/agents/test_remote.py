import contextlib
import copy
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gamenight
from gamenight.agents.remote import RemoteBot


@contextlib.contextmanager
def mock(*script):
    """Gives each answer in turn, then the last for ever."""
    seen, done = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.append(self)
            step = script[min(len(seen), len(script)) - 1]
            with contextlib.suppress(OSError):
                if step == "hang":
                    done.wait()
                elif step == "drip":
                    self.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
                    while not done.wait(0.02):
                        self.wfile.write(b"x")
                else:
                    self.wfile.write(
                        b"HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%s" % (step[0], len(step[1]), step[1])
                    )

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", seen
        finally:
            done.set()
            server.shutdown()


def first_decision(name="cheers", **options):
    state = gamenight.load(name, **options).new_state()
    while state.actor < 0:
        state.apply(state.chance_outcomes()[0][0])
    return state


def test_passing_trouble_is_retried_on_one_connection():
    state = first_decision()
    move = state.legal_moves()[-1]
    with mock((500, b""), (429, b""), (200, json.dumps({"name": state.move_name(move)}).encode())) as (url, seen):
        assert gamenight.bot(url, state.game).choose(state) == move
    assert len(seen) == 3 and len({request.client_address for request in seen}) == 1 and seen[0].path == "/v1/move"


@pytest.mark.parametrize(
    ("step", "cause", "tries"),
    [
        ("hang", "took more than", 1),
        ("drip", "took more than", 1),
        ((503, b""), "answered 503", 4),
        ((302, b""), "answered 302", 1),
        ((401, b'{"error": {"message": "no sesame-seed"}}'), r"401: no \[key\]", 1),
        ((200, b"[" * 9999), "not a JSON object", 1),
        ((200, b'{"move": true}'), "not a JSON object", 1),
        ((200, b" " * 100_000), "larger than", 1),
    ],
)
def test_a_bad_server_is_a_fault(step, cause, tries, monkeypatch):
    monkeypatch.setenv("GAMENIGHT_BOT_KEY", "sesame-seed")
    state = first_decision()
    with mock(step) as (url, seen), pytest.raises(gamenight.BotError, match=cause):
        RemoteBot(url, state.game, seconds=0.7 if isinstance(step, str) else 10).choose(state)
    assert len(seen) == tries and seen[0].headers["Authorization"] == "Bearer sesame-seed"


def test_a_request_holds_no_secret_and_repeats():
    state = first_decision("uno", hidden_skills=True, skills=[{"uno_call": 0.123}, {"uno_call": 0.456}])
    with mock((200, b'{"move": 0}')) as (url, seen):
        bot = RemoteBot(url, state.game)
        bot.choose(state)
        copy.deepcopy(bot).choose(state)
    body = seen[0].body
    assert body == seen[1].body and body["state"] == state.to_dict(state.actor) != state.to_dict()
    assert body["options"]["skills"][1 - state.actor] == {}
    assert gamenight.load("uno", **body["options"]).state_from_dict(body["state"]).legal_moves() == state.legal_moves()


def test_an_illegal_move_is_refused():
    state = first_decision()
    with mock((200, b'{"name": "fly"}')) as (url, _), pytest.raises(gamenight.GamenightError, match="not a legal move"):
        gamenight.bot(url, state.game).choose(state)


def test_an_absent_server_and_a_password_are_refused_at_once():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(gamenight.BotError, match="cannot reach"):
            gamenight.bot(f"http://{place}", "cheers")
        with pytest.raises(gamenight.BotError, match="password") as refusal:
            gamenight.bot(f"http://me:sesame@{place}", "cheers")
    assert "sesame" not in str(refusal.value)
