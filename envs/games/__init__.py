"""One folder a game. A folder is found by its `DEFINITION`; nothing lists them."""

import os

OWN_FOLDERS = [
    os.path.abspath(os.path.expanduser(folder.strip()))
    for folder in os.environ.get("GAMENIGHT_GAMES", "").split(os.pathsep)
    if folder.strip()
]
"""Where users keep games of their own. It is a variable of the environment so that worker processes find them too."""

__path__ += OWN_FOLDERS
