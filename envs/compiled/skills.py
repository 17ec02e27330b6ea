"""Skills in compiled code. `rules` is a `SKILL_RULES` record, and `skills` is the state's `skills` field."""

import math

import numpy as np

from gamenight.envs.compiled.engine import MAX_SEATS, UNKNOWN
from gamenight.envs.compiled.jit import rule
from gamenight.envs.compiled.listing import offer_evenly
from gamenight.envs.compiled.memory import Record, record, scratch
from gamenight.envs.compiled.streams import uniform

MAX_SKILLS = 32
MAX_PARTS = 10
MAX_TALLY = 10_000
AS_SET = 0
LEVELS = 5
"""Level 0 is a skill as the options set it, and 1 to 5 are those that a random skill is drawn from."""
_MIDDLE = 3
_PRIOR_ATTEMPTS = 10

SKILL_RULES = record(
    players=np.int64,
    count=np.int64,
    random=np.bool_,
    hidden=np.bool_,
    chance=(np.float64, (MAX_SEATS, MAX_SKILLS, LEVELS + 1, MAX_PARTS)),
    average=(np.float64, (MAX_SEATS, MAX_SKILLS, LEVELS + 1)),
    miss_weight=(np.float64, MAX_SKILLS),  # Losing against several rivals says less than one wrong answer.
)
_BELIEF = record(weights=(np.float64, LEVELS + 1))


@rule
def skill_of(rules: Record, skills: Record, seat: int, skill: int, part: int) -> float:
    """A seat's true chance of success."""
    return rules.chance[seat, skill, skills.seats[seat].levels[skill], part]


@rule
def skill_seen(rules: Record, skills: Record, viewer: int, seat: int, skill: int, part: int) -> float:
    """That chance as `viewer` knows it: the truth, or the default moved by the tallies if it is hidden."""
    if viewer == seat or not rules.hidden:
        return skill_of(rules, skills, seat, skill, part)
    shift = _tallied(rules, skills, seat, skill) - rules.average[seat, skill, _MIDDLE]
    return min(max(rules.chance[seat, skill, _MIDDLE, part] + shift, 0.0), 1.0)


@rule
def average_seen(rules: Record, skills: Record, viewer: int, seat: int, skill: int) -> float:
    """The same, over all the parts of a skill."""
    if viewer == seat or not rules.hidden:
        return rules.average[seat, skill, skills.seats[seat].levels[skill]]
    return _tallied(rules, skills, seat, skill)


@rule
def _tallied(rules: Record, skills: Record, seat: int, skill: int) -> float:
    tallies = skills.seats[seat].tallies
    hits = tallies[skill, 1] + _PRIOR_ATTEMPTS * rules.average[seat, skill, _MIDDLE]
    return hits / (rules.miss_weight[skill] * tallies[skill, 0] + tallies[skill, 1] + _PRIOR_ATTEMPTS)


@rule
def tally(rules: Record, skills: Record, seat: int, skill: int, hit: int) -> None:
    """Count a hit (1) or a miss (0), where that is all that the others may know."""
    if rules.hidden and skills.seats[seat].tallies[skill, hit] < MAX_TALLY:
        skills.seats[seat].tallies[skill, hit] += 1


@rule
def start_skill_draws(rules: Record, skills: Record) -> bool:
    """Whether there are random skills to draw before play."""
    skills.to_draw = rules.players * rules.count if rules.random else 0
    return skills.to_draw > 0


@rule
def offer_skill_levels(listing: Record) -> None:
    offer_evenly(listing, 1, LEVELS)


@rule
def take_skill_level(rules: Record, skills: Record, level: int) -> bool:
    """Apply one draw, and say whether it was the last."""
    drawn = rules.players * rules.count - skills.to_draw
    skills.seats[drawn // rules.count].levels[drawn % rules.count] = level
    skills.to_draw -= 1
    return skills.to_draw == 0


@rule
def redraw_skills(rules: Record, skills: Record, stream: Record) -> None:
    """Give each concealed skill one of the five levels, in proportion to how well it explains the tallies."""
    if not rules.hidden:
        return
    drawn = rules.players * rules.count - skills.to_draw
    for seat in range(rules.players):
        levels = skills.seats[seat].levels
        for skill in range(len(levels)):
            if levels[skill] == UNKNOWN:
                in_use = skill < rules.count and seat * rules.count + skill < drawn
                levels[skill] = _likely_level(rules, skills, seat, skill, stream) if in_use else AS_SET


@rule
def _likely_level(rules: Record, skills: Record, seat: int, skill: int, stream: Record) -> int:
    tallies, weights = skills.seats[seat].tallies, scratch(_BELIEF).weights
    misses, best = rules.miss_weight[skill] * tallies[skill, 0], -math.inf
    for level in range(1, LEVELS + 1):
        success = rules.average[seat, skill, level]
        weights[level] = tallies[skill, 1] * math.log(success) + misses * math.log(1 - success)
        best = max(best, weights[level])
    for level in range(1, LEVELS + 1):
        weights[level] = weights[level - 1] + math.exp(weights[level] - best)
    draw = uniform(stream) * weights[LEVELS]
    level = 1
    while level < LEVELS and weights[level] <= draw:
        level += 1
    return level
