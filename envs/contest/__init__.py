"""The interface between a short game and whatever hosts it: a longer game, or a table of its own."""
