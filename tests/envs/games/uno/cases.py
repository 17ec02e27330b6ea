STRANGERS = {"players": 8, "skills": "random", "hidden_skills": True}

CASES = [
    *({"players": players} for players in range(2, 9)),
    {"players": 3, "skills": [{"uno_call": 0}, {"uno_call": 1}, {}], "hidden_skills": True},
    {"players": 4, "skills": "random"},
    STRANGERS,
]

PLAYTHROUGHS = {"default": {"players": 4}}
