"""A run's folder, which one process holds at a time and one config owns for good."""

import contextlib
import importlib.metadata
import json
import platform
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from gamenight.agents.learned.weights import DESCRIPTION, TENSORS
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.files import read_json, write_atomically
from gamenight.envs.core.names import shown
from gamenight.training.config import Recipe

FORMAT, VERSION = "gamenight-run", 1
RUN, CHECKPOINT, CURVE, LOGS = "run.json", "checkpoint.safetensors", "curve.png", "tensorboard"
_LIBRARIES = ("gamenight", "numpy", "numba", "torch", "stable-baselines3", "sb3-contrib")


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: importlib.metadata.version(name) for name in _LIBRARIES}


@contextlib.contextmanager
def claimed(folder: Path, recipe: Recipe, resume: bool) -> Iterator[None]:
    """Hold the folder for this run, or say why it cannot be had."""
    lock = filelock.FileLock(folder / ".lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise GamenightError(f"another process is training in {folder}", "out") from None
    except OSError as error:
        raise GamenightError(f"cannot make the folder {folder}: {error.strerror}", "out") from None
    try:
        about = {"format": FORMAT, "version": VERSION, "config": recipe.resolved(), "inputs": recipe.inputs_digest()}
        if (folder / RUN).exists():
            _check_same_run(folder, about, resume)
        elif taken := [name for name in (DESCRIPTION, TENSORS, CHECKPOINT, CURVE) if (folder / name).exists()]:
            raise GamenightError(f"{folder} holds {taken[0]}, which would be lost; choose another folder", "out")
        else:
            write_atomically(folder / RUN, f"{json.dumps(about | {'versions': versions()}, indent=2)}\n".encode())
        for name in (RUN, DESCRIPTION, TENSORS, CHECKPOINT, CURVE):
            for left_by_a_kill in folder.glob(f".{name}.*.partial"):
                left_by_a_kill.unlink()
        yield
    finally:
        lock.release()


def _check_same_run(folder: Path, about: dict[str, Any], resume: bool) -> None:
    found = read_json(folder / RUN)
    if not isinstance(found, dict) or (found.get("format"), found.get("version")) != (FORMAT, VERSION):
        raise GamenightError(f"{folder / RUN} is not a run of version {VERSION}; choose another folder", "out")
    change = _first_change(found.get("config"), about["config"], "")
    if change or found.get("inputs") != about["inputs"]:
        change = change or "the game's options or an expert's weights have changed"
        raise GamenightError(f"{folder} holds a run from another config: {change}. Choose another folder", "out")
    if not resume:
        raise GamenightError(f"{folder} already holds a run; add --resume, or choose another folder", "out")


def _first_change(old: Any, new: Any, key: str) -> str | None:
    if isinstance(old, dict) and isinstance(new, dict):
        changes = (_first_change(old.get(name), new.get(name), f"{key}.{name}") for name in new | old)
        return next(filter(None, changes), None)
    return None if old == new else f"{key[1:] or 'it'} was {shown(old)}, and is now {shown(new)}"
