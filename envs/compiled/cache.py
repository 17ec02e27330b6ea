"""Where compiled code is kept: a folder named by a hash of every source file that went into it.

Numba's own cache looks only at the file of the outermost function, so it would keep running an edited rule.
"""

import functools
import hashlib
import importlib.util
import os
import re
import sys
from pathlib import Path

import numba

from gamenight.envs.core.home import private_temporary_folder, user_folder, writable

_FROM_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_PLAIN_IMPORT = re.compile(r"^import ([\w.]+)", re.MULTILINE)
_INERT = (
    "gamenight.envs.render.",
    *(f"gamenight.envs.core.{name}" for name in ("definition", "files", "home", "names", "options")),
)
"""Modules from which nothing reaches compiled code, so that editing one recompiles nothing."""


@functools.cache
def cache_root() -> Path:
    """The user's cache folder or, without a writable home, a private temporary one."""
    chosen = os.environ.get("GAMENIGHT_CACHE")
    folder = writable(Path(os.path.expanduser(chosen)).absolute()) if chosen else user_folder("cache")
    return folder or private_temporary_folder()


@functools.cache
def source_digest(module_name: str) -> str:
    """A hash of a module and of all that it imports, directly or not, from gamenight or from its own package."""
    own_packages = {"gamenight", module_name.partition(".")[0]}
    seen: set[str] = set()
    waiting = [module_name]
    while waiting:
        name = waiting.pop()
        if name not in seen and name in sys.modules and name.partition(".")[0] in own_packages and not _is_inert(name):
            seen.add(name)
            waiting.extend(_imports(name))
    return hashlib.sha256("\0".join(_source(name) for name in sorted(seen)).encode()).hexdigest()[:20]


def _is_inert(module_name: str) -> bool:
    return module_name.startswith(_INERT)


@functools.cache
def _source(module_name: str) -> str:
    file = getattr(sys.modules[module_name], "__file__", None)
    return Path(file).read_text(encoding="utf-8") if file and os.path.isfile(file) else ""


def _imports(module_name: str) -> list[str]:
    source = _source(module_name)
    found = _PLAIN_IMPORT.findall(source)
    for origin, names in _FROM_IMPORT.findall(source):
        parent = importlib.util.resolve_name(origin, sys.modules[module_name].__package__)
        for name in re.findall(r"\w+", re.sub(r" as \w+|#.*", "", names)):
            found.append(f"{parent}.{name}" if f"{parent}.{name}" in sys.modules else parent)
    return found


def remember_sources(module_name: str) -> None:
    """Read the sources while they are being imported, so that a later edit cannot mislabel the running code."""
    if module_name in sys.modules:
        source_digest(module_name)


def kernel_folder(module_name: str, signature: str) -> Path:
    """A record's type can depend on modules that were found, not imported by name, so the signature counts too."""
    digest = hashlib.sha256((source_digest(module_name) + signature).encode()).hexdigest()[:20]
    checks = "-checked" if numba.config.BOUNDSCHECK else ""
    return cache_root() / f"numba-{numba.__version__}" / f"{module_name}-{digest}{checks}"
