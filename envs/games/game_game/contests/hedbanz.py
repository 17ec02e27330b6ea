"""Hedbanz."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Hedbanz", (Skill("hedbanz", "Weight when Hedbanz is rolled.", 0.5),))
