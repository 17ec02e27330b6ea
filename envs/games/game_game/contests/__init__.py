"""One module a contest. Each is found by its `CONTEST`."""
