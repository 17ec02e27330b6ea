"""Uno as a game of its own."""

from typing import Self

from pydantic import model_validator

from gamenight.envs.contest.standalone import Standalone
from gamenight.envs.core.skills import SkillOptions, resolve_skills
from gamenight.envs.games.uno.contest import CONTEST


class UnoOptions(SkillOptions):
    @model_validator(mode="after")
    def _resolve(self) -> Self:
        self.skills = resolve_skills(CONTEST.played_skills, self.skills, self.players)
        return self


class UnoGame(Standalone):
    contest = CONTEST
    options_model = UnoOptions
