"""Which choice a person, or a language model, meant. Choices are numbered from 1, in the order given."""

import re
from collections.abc import Iterable

from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.event import Event
from gamenight.envs.core.names import fold, listed, shown, suggestion

MAX_ANSWER_LENGTH = 200
MAX_REPLY_LENGTH = 20_000

_THINKING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
_VERDICT = re.compile(r"\b(?:answer|move|choice|action)[\"'*`]*(?: is\b:?| ?[:=])[\s\"'*`]*(.+)", re.IGNORECASE)
_NUMBER_IN_LIST = re.compile(r"^(\d+)$|\b(?:option|number|choice|move|choose|pick|select|take) (\d+)\b")
_REFUSAL = frozenset({"not", "dont", "wont", "cant", "cannot", "never", "than", "avoid"})


def chosen(answer: str, choices: dict[int, Event], commands: Iterable[str] = ()) -> int:
    """The move with this number in the list, this name, or alone in having these words."""
    text = fold(answer[:MAX_ANSWER_LENGTH])
    if answer.strip().isdecimal() and text:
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
        if found := [move for move, event in choices.items() if typed and fits(event)]:
            return _only(found, answer, choices)
    names = [event.name for event in choices.values()]
    raise GamenightError(f"{shown(answer)} is not a choice; {suggestion(text, [*names, *commands])}")


def chosen_in(reply: str, choices: dict[int, Event]) -> int:
    """The one move that a wordy reply settles on: in its stated answer, or in all of it, or in its last line."""
    text = _THINKING.sub("", reply[-MAX_REPLY_LENGTH:]).strip()
    stated = _VERDICT.findall(text)[-1:]
    for part in [*stated, text, text.rpartition("\n")[2]]:
        if len(found := _mentioned(part, choices)) == 1:
            return found[0]
    fragment = _plain(stated[0] if stated else text)
    named_in_part = [move for move, event in choices.items() if f" {fragment} " in f" {_plain(event.name)} "]
    if found := _mentioned(text, choices) or named_in_part:
        return _only(found, reply, choices)
    raise GamenightError(f"{shown(reply)} names none of the moves")


def _mentioned(text: str, choices: dict[int, Event]) -> list[int]:
    """By name or in full words or, failing those, by number. `hold 3 3` is no mention of `hold 3`."""
    phrases = {_plain(phrase): move for move, event in choices.items() for phrase in (event.words, event.name)}
    longest_first = "|".join(map(re.escape, sorted(filter(None, phrases), key=len, reverse=True)))
    mention = re.compile(rf"(?<!\S)({longest_first})(?!\S| \d)")
    clauses = [_plain(clause) for clause in re.split(r"[;!?\n]|\.\s|\bbut\b|\bso\b", text)]
    moves = [
        phrases[found[1]]
        for clause in clauses
        for found in mention.finditer(clause)
        if _REFUSAL.isdisjoint(clause[: found.start()].split()[-2:])
    ]
    if not moves:
        numbers = [int((whole or part)[:9]) for each in clauses for whole, part in _NUMBER_IN_LIST.findall(each)]
        moves = [list(choices)[number - 1] for number in numbers if 1 <= number <= len(choices)]
    return list(dict.fromkeys(moves))


def _plain(text: str) -> str:
    """Without punctuation or markup. A minus sign stays, since -1 is not 1."""
    unsigned = re.sub(r"(?<!\w)-(?=\d)", "minus ", text)
    return " ".join(re.sub(r"[^\w\s]", " ", fold(unsigned).replace("'", "")).split())


def _only(found: list[int], answer: str, choices: dict[int, Event]) -> int:
    if len(found) > 1:
        raise GamenightError(f"{shown(answer)} could be {listed([choices[move].name for move in found])}")
    return found[0]


def _in_order(typed: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in typed)
