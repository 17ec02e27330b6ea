"""Pictionary."""

from gamenight.envs.contest.interface import Contest, Format
from gamenight.envs.core.skills import Skill

SKILLS = (Skill("drawing", "Drawing in Pictionary.", 0.7), Skill("guessing", "Guessing in Pictionary.", 0.7))
CONTEST = Contest("Pictionary", SKILLS, Format.TEAMS, rolled_skills=2)
