"""Trivial Pursuit."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Trivial Pursuit", (Skill("trivial_pursuit", "Weight when Trivial Pursuit is rolled.", 0.5),))
