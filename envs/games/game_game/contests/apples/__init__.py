"""Apples Against Humanity: each player judges a prompt, and the others answer it from hands that they keep."""

from typing import Annotated, Any

from pydantic import Field

from gamenight.envs.compiled.jit import Routine
from gamenight.envs.compiled.memory import Record
from gamenight.envs.contest.interface import Contest, Play
from gamenight.envs.contest.rounds import LOTS, lots_event
from gamenight.envs.core.definition import Definition, Kernels, Position
from gamenight.envs.core.event import Event
from gamenight.envs.core.options import Model, one_of
from gamenight.envs.core.skills import Skill
from gamenight.envs.games.game_game.contests.apples.check import check, redraw, restore
from gamenight.envs.games.game_game.contests.apples.drawing import draw_table, seat_note
from gamenight.envs.games.game_game.contests.apples.heuristic import choose, estimate
from gamenight.envs.games.game_game.contests.apples.layout import (
    ACTIONS,
    CARDS,
    CHOOSING_DECK,
    DECKS,
    DRAWING,
    JUDGING,
    LAYOUT,
    NO_ANSWER,
    OBSERVATION,
    PLAY,
    PROMPT,
    WITS,
)
from gamenight.envs.games.game_game.contests.apples.rules import (
    apply,
    chance_outcomes,
    legal_moves,
    next_draw,
    observe,
    start,
)
from gamenight.envs.render.scene import Panel

_DECK_CHOICES = (*DECKS, "both")


class ApplesOptions(Model):
    deck: Annotated[str, one_of(*_DECK_CHOICES, what="deck")] = Field(
        "both", description="`both`, or `apples` or `humanity` for a plain round of that deck."
    )


class Apples(Play):
    name = "apples"
    title = "Apples Against Humanity"
    brief = (
        "Each player judges one prompt, and the others answer it with a card. The judge favours high wit, and cards "
        "from the prompt's own deck; a 5 from the other deck is best of all. The most prompts won takes the game, and "
        "hands last to the next playing."
    )
    options_model = ApplesOptions
    layout = LAYOUT
    actions = ACTIONS
    observation = OBSERVATION
    kernels = Kernels(start, legal_moves, chance_outcomes, apply, observe, redraw, check, restore)
    good_play = 1.6

    def __init__(self, host: Definition, options: Any, first_skill: int) -> None:
        super().__init__(host, options, first_skill)
        self.rules.decks = _DECK_CHOICES.index(options.deck)

    def describe(self, state: Record, table: Record, move: int) -> Event:
        if state.phase == LOTS:
            return lots_event(self.seat_names, move)
        if state.phase == DRAWING:
            return self._draw_event(next_draw(self.rules, state, table)[0], move)
        if state.phase == JUDGING:
            return self._verdict_event(state, move)
        if state.phase == CHOOSING_DECK:
            deck = DECKS[move - PROMPT]
            return Event(f"prompt {deck}", f"Open with a prompt from {deck.title()}", {"kind": "prompt", "deck": deck})
        card = CARDS[move - PLAY]
        played = Event(f"play {card}", f"Play {card.title()}", {"kind": "play", "card": card})
        return played.secret(int(state.actor), Event("play", "Play a card face down", {"kind": "play"}))

    def _draw_event(self, seat: int, drawn: int) -> Event:
        name, card, deck = self.seat_names[seat], CARDS[drawn], DECKS[drawn // WITS]
        detail = {"kind": "draw", "seat": seat, "deck": deck}
        event = Event(f"draw {card}", f"{name} draws {card.title()}", detail | {"card": card})
        return event.secret(seat, Event(f"draw {deck}", f"{name} draws from {deck.title()}", detail))

    def _verdict_event(self, state: Record, seat: int) -> Event:
        """It lists every answer, since each was a secret when it was played."""
        face_up = [state.answers[other].face_up for other in range(self.players)]
        answers = [None if answer == NO_ANSWER else CARDS[answer - 1] for answer in face_up]
        name = self.seat_names[seat]
        words = f"{self.seat_names[state.judge]} picks {name}'s {CARDS[face_up[seat] - 1].title()}"
        return Event(f"pick {name}", words, {"kind": "verdict", "seat": int(seat), "answers": answers})

    def prompt(self, position: Position) -> str:
        phase, deck = position["phase"], position["prompt"].title()
        if phase == "lots":
            return "Lots settle the tie."
        if phase == "draw":
            return "The players fill their hands."
        judge = self.seat_names[position["judge"]]
        if phase == "answer":
            return f"{self.seat_names[position['actor']]} answers {judge}'s {deck} prompt."
        return f"{judge} chooses the first prompt's deck." if phase == "deck" else f"{judge} picks the best answer."

    def text(self, position: Position) -> str:
        lines = [_headline(position)]
        for seat, name in enumerate(self.seat_names):
            facts = [f"{position['scores'][seat]} won" * (seat in position["contenders"]), seat_note(position, seat)]
            facts += [f"played {card}" for card in position["answers"][seat].values() if card != "none"]
            if hand := position["hands"][seat].get("hand"):
                wits = {deck: [card.split()[1] for card in hand if card.startswith(deck)] for deck in DECKS}
                facts += [" ".join([deck, *held]) for deck, held in wits.items() if held]
            lines.append(f"{name}: {', '.join(filter(None, facts))}")
        return "\n".join(lines)

    def draw(self, panel: Panel, position: Position) -> None:
        draw_table(panel, position, self.title, self.seat_names, _headline(position))

    def heuristic(self) -> Routine:
        return choose.bind(self.rules)

    def estimate(self) -> Routine:
        return estimate.bind(self.rules)


def _headline(position: Position) -> str:
    if position["phase"] not in ("answer", "verdict"):
        return {"lots": "Drawing lots", "draw": "Filling the hands", "deck": "Choosing a deck"}[position["phase"]]
    tiebreak = f"Tiebreak {position['tiebreaks']}, prompt" if position["tiebreaks"] else "Prompt"
    return f"{tiebreak} {sum(position['scores']) + 1}: {position['prompt'].title()}"


SKILL = Skill("apples", "Weight when Apples Against Humanity is rolled.", 0.5)
CONTEST = Contest(Apples.title, (SKILL,), play=Apples, only_when_rolled=1)
