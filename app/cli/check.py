"""`gamenight check`."""


def check() -> None:
    """Say what a file is, and whether it is valid."""
