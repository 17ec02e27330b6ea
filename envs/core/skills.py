"""Skills: what a person knows or can do, as probabilities. This is their Python side; see `compiled/skills.py`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pydantic

from gamenight.envs.compiled.memory import Record
from gamenight.envs.compiled.skills import LEVELS, MAX_SKILLS, MAX_TALLY
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.event import Event
from gamenight.envs.core.fields import Field, Group, Keyed, Name, Number, PerSeat, Row
from gamenight.envs.core.names import fold, shown
from gamenight.envs.core.options import Options, probability, respell_keys

LEVEL_NAMES = ("as set", "lowest", "low", "middle", "high", "highest")
_LOWEST, _HIGHEST = 0.02, 0.98


@dataclass(frozen=True)
class Skill:
    """One skill. With `parts`, such as trivia's colours, it may be set as one number or as one a part."""

    name: str
    doc: str
    default: float | tuple[float, ...]
    parts: tuple[str, ...] = ()
    step: float = 0.1
    """How far apart its five random levels are. The middle one is the default."""

    def values(self, given: Any) -> list[float]:
        """One probability a part, from a number, a list, or a table by part."""
        count = max(len(self.parts), 1)
        if self.parts and isinstance(given, str) and "," in given:
            given = given.split(",")
        if self.parts and isinstance(given, Mapping):
            table = dict(zip(self.parts, self.values(self.default), strict=True))
            given = list((table | respell_keys(given, list(self.parts), "part")).values())
        if not self.parts or not isinstance(given, list | tuple | np.ndarray):
            return [probability(given)] * count
        if len(given) != count:
            raise GamenightError(f"give one number or {count} ({', '.join(self.parts)}), not {len(given)}")
        return [probability(value) for value in given]

    def at_level(self, level: int) -> list[float]:
        shift = (level - (LEVELS + 1) // 2) * self.step
        return [round(min(max(value + shift, _LOWEST), _HIGHEST), 6) for value in self.values(self.default)]


class SkillOptions(Options):
    """The options of a game in which skills matter."""

    skills: Any = pydantic.Field(
        default_factory=dict, description='One table for every seat, a list of one a seat, or `"random"`.'
    )
    hidden_skills: bool = pydantic.Field(
        False, description="A seat sees its own skills, and of the others only their hits and misses."
    )


def resolve_skills(skills: Sequence[Skill], given: Any, players: int) -> Any:
    """The `skills` option with every default filled in: `"random"`, one table, or one a seat."""
    if isinstance(given, str) and fold(given) == "random":
        return "random"
    if isinstance(given, Mapping):
        return _resolve_table(skills, given, "skills")
    if not isinstance(given, list | tuple):
        raise GamenightError(f'skills: give a table, one table a seat or "random", not {shown(given)}', "skills")
    if len(given) != players:
        raise GamenightError(f"skills: {len(given)} tables for {players} players; give one a seat", "skills")
    return [_resolve_table(skills, table, f"skills.{seat}") for seat, table in enumerate(given)]


def _resolve_table(skills: Sequence[Skill], given: Any, path: str) -> dict[str, Any]:
    where = path
    try:
        if not isinstance(given, Mapping):
            raise GamenightError(f"expected a table of skills, not {shown(given)}")
        table = respell_keys(given, [skill.name for skill in skills], "skill")
        resolved = {}
        for skill in skills:
            where = f"{path}.{skill.name}"
            values = skill.values(table.get(skill.name, skill.default))
            resolved[skill.name] = values if len(set(values)) > 1 else values[0]
    except GamenightError as error:
        raise GamenightError(f"{where}: {error}", where) from None
    return resolved


def fill_skill_rules(rules: Record, skills: Sequence[Skill], options: SkillOptions) -> None:
    """Fill a `SKILL_RULES` record from resolved options."""
    assert len(skills) <= MAX_SKILLS
    rules.players, rules.count = options.players, len(skills)
    rules.random, rules.hidden = options.skills == "random", options.hidden_skills
    rules.miss_weight[:] = 1
    tables = options.skills if isinstance(options.skills, list) else [options.skills] * options.players
    for number, skill in enumerate(skills):
        levels = [skill.at_level(level) for level in range(1, LEVELS + 1)]
        for seat, table in enumerate(tables):
            values = np.array([skill.values(skill.default if rules.random else table[skill.name]), *levels])
            rules.chance[seat, number, :, : values.shape[1]] = values
            rules.average[seat, number] = values.mean(axis=1)


def skills_field(capacity: int) -> Group:
    """The state's `skills` field, for a game with at most `capacity` skills."""

    def names(game: Any) -> list[str]:
        return [skill.name for skill in game.skills]

    def hidden(game: Any) -> bool:
        return bool(game.options.hidden_skills)

    def random(game: Any) -> bool:
        return bool(game.options.skills == "random")

    seat: dict[str, Field] = {
        "levels": Keyed(
            names,
            _Level(LEVEL_NAMES),
            capacity,
            optional=True,
            secret=hidden,
            doc="The level of each skill that was drawn, `lowest` to `highest`. Any other is as the options set it.",
        ),
        "tallies": Keyed(
            names,
            Row(Number(0, MAX_TALLY), 2),
            capacity,
            optional=True,
            used=hidden,
            doc="Misses and hits in each skill, kept when skills are hidden.",
        ),
    }
    return Group(
        {
            "to_draw": Number(
                0, lambda game: game.players * len(game.skills), optional=True, used=random, doc="Skills still to draw."
            ),
            "seats": PerSeat(Group(seat), optional=True, doc="One entry a seat."),
        },
        optional=True,
        used=lambda game: hidden(game) or random(game),
        doc="Present when skills are random or hidden.",
    )


class _Level(Name):
    @property
    def dtype(self) -> np.dtype:
        return np.dtype(np.int8)


def skill_draw_event(game: Any, state: Record, level: int) -> Event:
    """Name an outcome of the draw for a random skill."""
    seat, number = divmod(game.players * len(game.skills) - int(state.skills.to_draw), len(game.skills))
    name, who = game.skills[number].name, game.seat_names[seat]
    detail = {"kind": "skill", "seat": seat, "skill": name}
    event = Event(
        f"{name} {LEVEL_NAMES[level]}",
        f"{who}'s {name} skill is {LEVEL_NAMES[level]}",
        detail | {"level": LEVEL_NAMES[level]},
    )
    hidden = Event(f"{name} drawn", f"{who}'s {name} skill is drawn", detail)
    return event.secret(seat, hidden) if game.options.hidden_skills else event
