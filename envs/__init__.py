"""Games, their compiled engine, and the adapters and rendering that every game shares."""
