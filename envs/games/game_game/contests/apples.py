"""Apples Against Humanity."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Apples Against Humanity", (Skill("apples", "Weight when Apples Against Humanity is rolled.", 0.5),))
