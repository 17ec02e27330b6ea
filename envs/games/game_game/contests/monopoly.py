"""Monopoly."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Monopoly", (Skill("monopoly", "Weight when Monopoly is rolled.", 0.5),))
