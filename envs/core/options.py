"""Validation of what users write, on pydantic: forgiving about spelling, strict about meaning."""

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from gamenight.envs.compiled.engine import MAX_SEATS
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.files import path_of, read_toml
from gamenight.envs.core.names import bare, match, shown

ModelType = TypeVar("ModelType", bound=BaseModel)


def respell_keys(given: Mapping[Any, Any], names: list[str], what: str) -> dict[str, Any]:
    """A table with its keys spelt as in `names`."""
    if set(names).issuperset(given):
        return dict(given)
    table: dict[str, Any] = {}
    for key, value in given.items():
        name = key if key in names else match(key, names, what)
        if name in table:
            raise GamenightError(f"the {what} {name!r} is given twice")
        table[name] = value
    return table


class Model(BaseModel):
    """A table that a user writes. Keys match in any letter case, and an unknown one gets a suggestion."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, validate_default=True, defer_build=True)
    key_noun: ClassVar[str] = "key"

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        return respell_keys(given, list(cls.model_fields), cls.key_noun)

    @classmethod
    def parse(cls, given: Any, folder: Path | None = None) -> Self:
        """Validate `given`. Paths in it are relative to `folder`; with no folder they are refused."""
        try:
            return cls.model_validate(given, context={"folder": folder})
        except ValidationError as error:
            raise explain(error) from None


class Material(Model):
    """A part of a game that users keep in a file of its own, such as a board. See `from_file`."""

    noun: ClassVar[str]
    is_drawn: ClassVar[bool] = False
    """Whether a picture of the game shows it."""

    def summary(self) -> str:
        """Its size, in a few words."""
        raise NotImplementedError

    def fitting_options(self) -> dict[str, Any]:
        """The options to try it with, where the defaults may not do."""
        return {}


def explain(error: ValidationError, kind: type[GamenightError] = GamenightError) -> GamenightError:
    """Pydantic's first complaint, as one line."""
    problem = error.errors(include_url=False)[0]
    return complaint(problem, problem["loc"], kind)


def complaint(
    problem: Mapping[str, Any], place: Sequence[object], kind: type[GamenightError] = GamenightError
) -> GamenightError:
    field = ".".join(map(bare, place))
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        message = "this is required"
    elif problem["type"] in ("model_type", "dict_type"):
        message = f"expected a table, not {shown(problem['input'])}"
    elif problem["type"] == "too_long":
        message = f"this has more than the limit of {problem['ctx']['max_length']:,} entries"
    else:
        message = f"{problem['msg'][0].lower()}{problem['msg'][1:]}, not {shown(problem['input'])}"
    return kind(f"{field}: {message}" if field else message, field or None)


def one_of(*names: str, what: str = "value") -> BeforeValidator:
    """Annotates a `str` or a `Literal`, so that it matches loosely. A JSON Schema lists the names."""
    return BeforeValidator(lambda given: match(given, names, what), json_schema_input_type=Literal[names])


def from_file(default: Callable[[], Any], default_name: str) -> BeforeValidator:
    """Annotates a `Material` that may also be given as the path of a TOML file, or by the name of the built-in one."""

    def read(given: Any, info: ValidationInfo) -> Any:
        if given is None or (isinstance(given, str) and given.strip().casefold() == default_name):
            return default()
        if not isinstance(given, str | os.PathLike):
            return given
        folder = (info.context or {}).get("folder")
        if folder is None:
            raise GamenightError(f"a path is not allowed here; give the table itself, or {default_name!r}")
        return read_toml(path_of(given, folder))

    return BeforeValidator(read)


def probability(given: Any) -> float:
    """A number from 0 to 1, which may be written as `55%`."""
    try:
        if isinstance(given, bool):
            raise TypeError
        text = given.strip() if isinstance(given, str) else ""
        value = float(f"{text[:-1].rstrip()}e-2") if text.endswith("%") else float(given)
    except (TypeError, ValueError, OverflowError):
        raise GamenightError(f"{shown(given)} is not a number from 0 to 1 or a percentage such as '55%'") from None
    if not 0 <= value <= 1:
        advice = f"; for a percentage, write '{value:g}%'" if 1 < value <= 100 and not text.endswith("%") else ""
        raise GamenightError(f"{shown(given)} is outside 0 to 1{advice}")
    return value


def _whole(given: Any) -> Any:
    if isinstance(given, bool | np.bool_):
        raise GamenightError(f"{given} is not a whole number")
    return int(given) if isinstance(given, np.integer) else given


def _split(given: Any) -> Any:
    if isinstance(given, str):
        return [part.strip() for part in given.split(",") if part.strip()]
    return [given] if isinstance(given, int | np.integer) else given


Probability = Annotated[float, BeforeValidator(probability)]
Whole = Annotated[int, BeforeValidator(_whole)]
COMMA_SEPARATED = BeforeValidator(_split)
"""Annotates a list that may be typed as `a, b`, or as its one entry."""


class Options(Model):
    """The options that every game has. A game overrides these fields to set its own limits."""

    key_noun: ClassVar[str] = "option"

    players: Whole = Field(2, ge=2, le=8, description="Seats at the table, 2 to 8.")
    max_moves: Whole = Field(
        20_000, ge=1, le=10**9, description="Seats' moves after which a game is cut off, with no winner."
    )

    @classmethod
    def player_counts(cls) -> list[int]:
        counts = []
        for players in range(1, MAX_SEATS + 1):
            with contextlib.suppress(GamenightError):
                counts.append(cls.parse({"players": players}).players)
        return counts

    @classmethod
    def materials(cls) -> dict[str, type[Material]]:
        """The kinds of file that the game takes, by option."""
        kinds = {option: field.annotation for option, field in cls.model_fields.items()}
        return {option: kind for option, kind in kinds.items() if isinstance(kind, type) and issubclass(kind, Material)}
