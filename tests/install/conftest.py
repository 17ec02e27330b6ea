"""These tests install the last commit several times over, so only `./test-install` runs them."""

import os
import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.install.environment", "tests.install.uses")

from tests.install.environment import Environment, succeed  # noqa: E402

collect_ignore_glob = [] if os.environ.get("GAMENIGHT_TEST_INSTALL") else ["test_*.py"]


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    succeed(["git", "clone", "--quiet", Path(__file__).parents[2], folder])
    return folder


@pytest.fixture(scope="session")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed([sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, clone])
    (built,) = folder.iterdir()
    return built


@pytest.fixture(scope="session")
def fresh(tmp_path_factory):
    return lambda name: Environment.create(tmp_path_factory.mktemp(name))
