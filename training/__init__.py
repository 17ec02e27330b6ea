"""Self-play training. This is the only part that imports torch."""
