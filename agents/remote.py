"""A bot behind a URL, which answers the server's own `POST /v1/move`."""

import contextlib
import functools
import http.client
import json
import os
import random
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, quote, urlsplit

from gamenight.agents.isolated.faults import BotFault, one_line
from gamenight.agents.isolated.proxy import DEFAULT_MOVE_SECONDS, MAX_MOVE_SECONDS
from gamenight.envs.core.errors import BotError
from gamenight.envs.core.game import Game
from gamenight.envs.core.state import State

KEY_VARIABLE = "GAMENIGHT_BOT_KEY"
MAX_ANSWER_BYTES = 65_536
RETRY_PAUSES = (0.05, 0.2, 0.8)
CONNECT_SECONDS = 5.0


def refuse_password(url: str) -> None:
    """The message leaves the URL out."""
    if "@" in url.partition("//")[2].partition("/")[0]:
        raise BotError(f"a bot's URL cannot hold a user or a password; put the key in {KEY_VARIABLE}", "bot")


def remote_factory(url: str) -> Callable[..., "RemoteBot"]:
    """Raises at once if nothing listens there."""
    with contextlib.closing(_connection_to(url)) as connection:
        try:
            connection.connect()
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise BotError(f"cannot reach {connection.host}:{connection.port} ({cause}); is it running?") from None
    # In a bot's own process, the parent keeps the clock, which may be set to longer than ours.
    is_clocked = getattr(sys.modules["__main__"].__spec__, "name", "") == "gamenight.agents.isolated.child"
    return functools.partial(RemoteBot, url, seconds=MAX_MOVE_SECONDS if is_clocked else DEFAULT_MOVE_SECONDS)


class RemoteBot:
    """`seconds` is for a whole move, with its retries."""

    def __init__(self, url: str, game: Game, seed: int = 0, seconds: float = DEFAULT_MOVE_SECONDS) -> None:
        self.url, self.game, self.seconds = url, game, seconds
        self._connection, parts = _connection_to(url), urlsplit(url)
        path = "/v1/move" if parts.path in ("", "/") else parts.path
        self._target = quote(f"{path}?{parts.query}" if parts.query else path, safe="%/?&=:+,;@")
        self._named = {key: value for key, value in parse_qsl(parts.query) if key == "bot"}
        self._seeds = [seed] * game.players
        self._options = [_options_seen_by(game, seat) for seat in range(game.players)]
        _key()

    def reset(self, seat: int, seed: int) -> None:
        self._seeds[seat] = seed

    def choose(self, state: State) -> int | str:
        seat = state.actor
        seed = random.Random(f"{self._seeds[seat]} {state.moves}").getrandbits(31)
        request = {"game": self.game.name, "options": self._options[seat], "state": state.to_dict(seat), "seed": seed}
        answer = _parsed(self._post(json.dumps(request | self._named).encode()))
        for key in ("move", "name"):
            if type(move := answer.get(key)) is int:
                return move
            if isinstance(move, str):
                return move if len(_key()) < 8 else _without_key(move)  # A short key may be part of a real name.
        raise BotFault('its answer is not a JSON object with a "move" or a "name"')

    def close(self) -> None:
        self._connection.close()

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_connection": _connection_to(self.url)}

    def _post(self, body: bytes) -> bytes:
        deadline = time.monotonic() + self.seconds
        for pause in (*RETRY_PAUSES, None):
            status, answer = 0, b""
            try:
                status, answer = self._exchange(body, deadline)
            except BotError:
                raise
            except (OSError, http.client.HTTPException, ValueError):
                self.close()
            if time.monotonic() >= deadline:
                self.close()
                raise BotFault(f"took more than {self.seconds:g} s")
            if status == 200:
                return answer
            if pause is None or time.monotonic() + pause >= deadline or (0 < status < 500 and status != 429):
                break
            time.sleep(pause)
        raise BotFault(_why_refused(status, answer) if status else "its server gave no HTTP answer")

    def _exchange(self, body: bytes, deadline: float) -> tuple[int, bytes]:
        connection, headers = self._connection, {"Content-Type": "application/json"}
        if key := _key():
            headers["Authorization"] = f"Bearer {key}"
        if connection.sock is None:
            connection.timeout = max(min(CONNECT_SECONDS, deadline - time.monotonic()), 0.001)
            connection.connect()
        connection.sock.settimeout(None)
        # A socket's own time-out starts again with each byte, so it would never end a slow drip.
        watchdog = threading.Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
        watchdog.daemon = True
        watchdog.start()
        try:
            connection.request("POST", self._target, body, headers)
            with connection.getresponse() as response:
                answer = response.read(MAX_ANSWER_BYTES + 1)
                if len(answer) > MAX_ANSWER_BYTES:
                    raise BotFault(f"its answer is larger than the limit of {MAX_ANSWER_BYTES:,} bytes")
                if response.length:
                    raise http.client.IncompleteRead(answer)
                return response.status, answer
        except BaseException:  # After Ctrl-C, too: a late answer would pass for the next move's.
            self.close()
            raise
        finally:
            watchdog.cancel()


def _connection_to(url: str) -> http.client.HTTPConnection:
    refuse_password(url)
    try:
        parts = urlsplit(url)
        if not parts.hostname:
            raise ValueError("it names no host")
        kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        return kind(parts.hostname, kind.default_port if parts.port is None else parts.port, timeout=CONNECT_SECONDS)
    except (ValueError, http.client.InvalidURL) as error:
        raise BotError(f"this is not a usable URL: {error}") from None


def _hang_up(channel: socket.socket) -> None:
    with contextlib.suppress(OSError):
        channel.shutdown(socket.SHUT_RDWR)


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise BotError(f"{KEY_VARIABLE} must be printable ASCII")
    return key


def _without_key(text: str) -> str:
    return text.replace(key, "[key]") if (key := _key()) else text


def _options_seen_by(game: Game, seat: int) -> dict[str, Any]:
    """Other seats' hidden skills are left at their defaults."""
    options = game.options
    if options.get("hidden_skills") and (skills := options["skills"]) != "random":
        own = skills[seat] if isinstance(skills, list) else skills
        options["skills"] = [own if other == seat else {} for other in range(game.players)]
    return options


def _parsed(answer: bytes) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(answer), dict):
            return document
    return {}


def _why_refused(status: int, answer: bytes) -> str:
    error = _parsed(answer).get("error")
    message = error.get("message") if isinstance(error, dict) else error
    detail = f": {_without_key(message)}" if isinstance(message, str) else ""
    return one_line(f"its server answered {status}{detail}" + (f"; check {KEY_VARIABLE}" if status == 401 else ""))
