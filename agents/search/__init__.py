"""The bot `search`: expectimax over the listed chance, with a value for each seat."""
