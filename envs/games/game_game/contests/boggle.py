"""Boggle."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Boggle", (Skill("boggle", "Weight when Boggle is rolled.", 0.5),))
