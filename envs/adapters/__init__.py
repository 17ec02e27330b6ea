"""PettingZoo, Gymnasium and batch interfaces to any game."""
