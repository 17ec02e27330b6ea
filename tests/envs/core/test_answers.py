import pytest

from gamenight import GamenightError
from gamenight.envs.core.answers import chosen, chosen_in
from gamenight.envs.core.event import Event

WORDS = {
    "go g4": "Move to g4",
    "go g5": "Move to g5",
    "hold 3": "Hold 3 and roll 4 dice",
    "hold 3 3": "Hold 3 3 and roll 3 dice",
    "score full house": "Score 25 in full house",
    "stop": "Stop here",
}
CHOICES = {10 + place: Event(name, words, {}) for place, (name, words) in enumerate(WORDS.items())}


def test_a_person_types_a_number_a_name_or_a_part_of_one():
    assert [chosen(text, CHOICES) for text in ("2", "g4", "Go  G5", "move to g4", "sc")] == [11, 10, 11, 10, 14]


@pytest.mark.parametrize(
    ("text", "cause"), [("go", "could be"), ("hnt", "mean 'hint'"), ("9" * 5000, "1 to 6"), ("-1", "not a choice")]
)
def test_what_a_person_cannot_have_meant_is_explained(text, cause):
    with pytest.raises(GamenightError, match=cause):
        chosen(text, CHOICES, ["hint"])


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("go g5", "go g5"),
        ("  **Go G5**.\n", "go g5"),
        ("`go_g5`", "go g5"),
        ("g5", "go g5"),
        ("2", "go g5"),
        ("2.", "go g5"),
        ("(2)", "go g5"),
        ("2. go g5: Move to g5", "go g5"),
        ("I choose option 2, since it is nearer.", "go g5"),
        ("I will move to g5!", "go g5"),
        ('```json\n{"move": "go g5", "why": "better than go g4"}\n```', "go g5"),
        ("Both go g4 and go g5 look fine.\nAnswer: go g5", "go g5"),
        ("Both go g4 and go g5 look fine.\n\ngo g5", "go g5"),
        ("Both go g4 and go g5 look fine. My final answer is 2", "go g5"),
        ("<think>go g4, or stop?</think>go g5", "go g5"),
        ("I won't go g4. I'd rather go g5.", "go g5"),
        ("hold 3", "hold 3"),
        ("Hold 3, 3", "hold 3 3"),
        ("full house", "score full house"),
        ("waffle " * 100_000 + "\nstop", "stop"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wordy_reply_is_read(reply, name):
    assert CHOICES[chosen_in(reply, CHOICES)].name == name


@pytest.mark.parametrize(
    "reply",
    [
        *("", "?", "0", "7", "-1", "9" * 5000, "s", "go", "go g45", "hold 3 4", "unstoppable"),
        *("go g4 or go g5", "I have 2 nickels", "Do not stop", "<think>go g4 looks"),
    ],
    ids=lambda value: value[:30],
)
def test_a_reply_that_settles_on_no_move_is_never_guessed_at(reply):
    with pytest.raises(GamenightError):
        chosen_in(reply, CHOICES)
