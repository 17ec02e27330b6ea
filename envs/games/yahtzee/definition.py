"""Yahtzee as a game of its own."""

from typing import Annotated, Literal

from pydantic import Field

from gamenight.envs.contest.standalone import Standalone
from gamenight.envs.core.definition import Answer
from gamenight.envs.core.options import Options, Whole, one_of
from gamenight.envs.core.solution import Progress
from gamenight.envs.games.yahtzee.contest import CONTEST
from gamenight.envs.games.yahtzee.scoring import HALVES
from gamenight.envs.games.yahtzee.solution import best_expected_score


class YahtzeeOptions(Options):
    players: Whole = Field(2, ge=1, le=8, description="Seats at the table, 1 to 8.")
    half: Annotated[Literal["upper", "lower"], one_of("upper", "lower", what="half")] = Field(
        "upper", description="The half of the scoresheet that is played: `upper` or `lower`."
    )


class Yahtzee(Standalone):
    contest = CONTEST
    options_model = YahtzeeOptions

    def solve(self, progress: Progress | None = None) -> Answer:
        half = self.options.half
        score = best_expected_score(HALVES.index(half))
        return Answer({"expected_score": score}, f"Best expected solitaire score on the {half} half: {score:.4f}")
