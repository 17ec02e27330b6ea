"""One folder a game. A folder is found by its `DEFINITION`; nothing lists them."""
