"""Which choice a person meant."""

from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.event import Event
from gamenight.envs.core.names import fold, listed, shown, suggestion

COMMANDS = {
    "hint": "what a good bot would do",
    "undo": "take back the last report or move (with --real)",
    "help": "this list",
    "quit": "stop, and save if --record was given",
}
MAX_ANSWER_LENGTH = 200


def chosen(answer: str, choices: dict[int, Event]) -> int:
    """The move with this number in the list, this name, or alone in having these words."""
    text = fold(answer[:MAX_ANSWER_LENGTH])
    if answer.strip().isdecimal():
        if not 1 <= int(text) <= len(choices):
            raise GamenightError(f"the choices are numbered 1 to {len(choices)}")
        return list(choices)[int(text) - 1]
    typed = text.split()
    for fits in (
        lambda event: text in (fold(event.name), fold(event.words)),
        lambda event: _in_order(typed, fold(event.name).split()),
        lambda event: _in_order(typed, fold(event.words).split()),
        lambda event: fold(event.name).startswith(text),
    ):
        found = [move for move, event in choices.items() if typed and fits(event)]
        if len(found) == 1:
            return found[0]
        if found:
            raise GamenightError(f"{shown(answer)} could be {listed([choices[move].name for move in found])}")
    names = [event.name for event in choices.values()]
    raise GamenightError(f"{shown(answer)} is not a choice; {suggestion(text, [*names, *COMMANDS])}")


def _in_order(typed: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in typed)
