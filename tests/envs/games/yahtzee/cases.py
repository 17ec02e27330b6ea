CASES = [
    *({"players": players, "half": "lower" if players % 2 else "upper"} for players in range(2, 9)),
    {"players": 1},
    {"players": 1, "half": "lower"},
    {"players": 2, "half": "lower"},
]
RARE_PHASES = ["skill", "half", "lots"]
PLAYTHROUGHS = {"default": {}}
