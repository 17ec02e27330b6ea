"""Ray looks for outside addresses when it starts, so it runs only in a network that has nothing but loopback."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import gamenight
from tests.support import ROOT

ALONE = ["unshare", "--net", *["--map-root-user"] * bool(getattr(os, "geteuid", int)())]
WITH_LOOPBACK = """
import fcntl, os, socket, struct, sys
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))  # SIOCSIFFLAGS, IFF_UP
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
"""
needs_a_network_of_its_own = pytest.mark.skipif(
    not shutil.which("unshare") or subprocess.run([*ALONE, "true"], capture_output=True).returncode,
    reason="needs unshare",
)


def run_alone(*arguments):
    settings = os.environ | {"RAY_USAGE_STATS_ENABLED": "0", "RAY_health_check_failure_threshold": "2"}
    command = [*ALONE, sys.executable, "-c", WITH_LOOPBACK, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True, timeout=400)


@needs_a_network_of_its_own
def test_two_nodes_give_the_local_result_though_a_worker_and_a_node_are_killed(tmp_path):
    local = gamenight.tournament(gamenight.load("cheers", players=3), "value,heuristic,random", 3000, 5, luck=True)
    run = run_alone("-m", "tests.eval.two_nodes", tmp_path / "found.json")
    assert run.returncode == 0, run.stderr
    found = json.loads((tmp_path / "found.json").read_text())
    assert found == {"nodes": 2, "harm": ["worker", "node"], "results": local.to_dict()}


@needs_a_network_of_its_own
def test_local_starts_a_cluster_on_which_a_users_bot_plays():
    bots = "tests.agents.bots:Wanderer,heuristic"
    run = run_alone("-m", "gamenight", "tournament", "cheers", "--bots", bots, "--games=8", "--ray=local", "--json")
    assert json.loads(run.stdout) == gamenight.tournament("cheers", bots, 8, workers=1).to_dict()


@needs_a_network_of_its_own
def test_a_cluster_that_is_not_there_is_reported():
    run = run_alone("-m", "gamenight", "tournament", "cheers", "--ray=127.0.0.1:6379")
    assert run.returncode == 1 and "cannot reach a Ray cluster" in run.stderr and "Traceback" not in run.stderr
