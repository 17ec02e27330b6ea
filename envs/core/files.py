"""The one place where users' files are read."""

import codecs
import json
import os
import tomllib
from pathlib import Path
from typing import Any

from gamenight.envs.core.errors import GamenightError

MAX_TOML_BYTES = 1_000_000
MAX_JSON_BYTES = 32_000_000
MAX_NESTING = 16

PathLike = str | os.PathLike[str]


def read_text(path: PathLike, limit: int) -> str:
    """A file's text, whatever byte-order mark and line endings it was saved with."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise GamenightError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit:
        raise GamenightError(f"{path} is larger than the limit of {limit:,} bytes")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GamenightError(f"{path}, line {line}: this is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ").rstrip("\x1a")


def read_toml(path: PathLike) -> dict[str, Any]:
    text = read_text(path, MAX_TOML_BYTES)
    try:
        return within_nesting(tomllib.loads(text), str(path))
    except RecursionError:
        raise _too_deep(str(path)) from None
    except GamenightError:
        raise
    except ValueError as error:
        raise GamenightError(f"{path} is not valid TOML: {error}") from None


def read_json(path: PathLike) -> Any:
    return parse_json(read_text(path, MAX_JSON_BYTES), str(path))


def parse_json(text: str, source: str) -> Any:
    try:
        document = _JSON.decode(text)
        return document if text.count("{") + text.count("[") <= MAX_NESTING else within_nesting(document, source)
    except RecursionError:
        raise _too_deep(source) from None
    except GamenightError:
        raise
    except ValueError as error:
        raise GamenightError(f"{source} is not valid JSON: {error}") from None


def write_atomically(path: PathLike, data: bytes) -> None:
    """Write so that a kill at any moment leaves the old file or the new one."""
    target = Path(path)
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise GamenightError(f"cannot write {path}: {error.strerror}") from None


def within_nesting(document: Any, source: str) -> Any:
    level = [document]
    for _ in range(MAX_NESTING + 1):
        containers = [
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        ]
        if not containers:
            return document
        level = [item for container in containers for item in container]
    raise _too_deep(source)


def _too_deep(source: str) -> GamenightError:
    return GamenightError(f"{source} is nested deeper than the limit of {MAX_NESTING} levels")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise ValueError(f"the key {key!r} appears twice")
        document[key] = value
    return document


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats)
