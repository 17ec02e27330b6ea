"""Ray looks for outside addresses when it starts, so it runs only in a network that has nothing but loopback."""

import os
import shutil
import subprocess
import sys

import pytest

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


def run_alone(*arguments, seconds=400):
    settings = os.environ | {"RAY_USAGE_STATS_ENABLED": "0", "RAY_health_check_failure_threshold": "2"}
    command = [*ALONE, sys.executable, "-c", WITH_LOOPBACK, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True, timeout=seconds)
