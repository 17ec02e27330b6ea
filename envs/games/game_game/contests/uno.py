"""Uno."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Uno", (Skill("uno", "Weight when Uno is rolled.", 0.5),))
