from tests.support import ROOT

SNUG = {"characters": ["Sam", "Lilith"], "board": ROOT / "configs/games/boards/cheers_snug.toml"}
UNEQUAL = [
    {"trivia": [0.1, 0.3, 0.5, 0.7, 0.9, 1], "dare": 0},
    {"normism": 1, "cliffism": 0.2},
    {"dare": 1, "trivia": 0},
]
EVERYTHING = {"players": 8, "solids": True, "no_choices": True, "skills": "random", "hidden_skills": True}

CASES = [
    *({"players": players} for players in range(2, 9)),
    {"players": 2, "solids": True},
    {"players": 3, "no_choices": True},
    {"players": 3, "skills": UNEQUAL},
    {"players": 3, "skills": UNEQUAL, "hidden_skills": True},
    {"players": 4, "skills": "random"},
    {"players": 2, "skills": "random", "hidden_skills": True},
    {"characters": ["Rebecca", "Lilith", "Woody"], "spinner": [1, 2, 2, {"number": 2, "colour": "blue"}, 6]},
    SNUG,
    EVERYTHING,
]

PLAYTHROUGHS = {"default": {}, "snug": SNUG, "expert-hidden": EVERYTHING | {"players": 3}}
