"""These tests need large libraries, so only `./test-clients` runs them."""

import os

collect_ignore_glob = [] if os.environ.get("GAMENIGHT_TEST_CLIENTS") else ["test_*.py"]
