"""Yahtzee."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Yahtzee", (Skill("yahtzee", "Weight when Yahtzee is rolled.", 0.5),))
