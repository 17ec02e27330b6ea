CASES = [{"players": players} for players in range(2, 9)]
RARE_PHASES = ["skill", "lots"]
PLAYTHROUGHS = {"default": {}}
