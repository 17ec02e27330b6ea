"""Pictureka."""

from gamenight.envs.contest.interface import Contest
from gamenight.envs.core.skills import Skill

CONTEST = Contest("Pictureka", (Skill("pictureka", "Weight when Pictureka is rolled.", 0.5),))
