"""A virtual environment outside the checkout, and a user of it with a home, a working folder and a temporary one."""

import contextlib
import dataclasses
import os
import subprocess
import sys
from pathlib import Path


def succeed(command, **settings):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **settings)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]
    return result


@dataclasses.dataclass(frozen=True)
class Environment:
    venv: Path
    user: Path
    wrapper: tuple = ()
    """What goes before each command."""

    @classmethod
    def create(cls, folder):
        succeed([sys.executable, "-m", "venv", folder / "venv"])
        return cls(folder / "venv", folder).for_new_user(folder)

    def for_new_user(self, folder):
        for name in ("home", "work", "tmp"):
            (folder / name).mkdir()
        return dataclasses.replace(self, user=folder)

    def behind(self, *wrapper):
        return dataclasses.replace(self, wrapper=(*self.wrapper, *wrapper))

    def install(self, *requirements):
        """Unlike the other commands, this keeps the caller's settings, which say where packages come from."""
        succeed([self.venv / "bin/pip", "install", *requirements])

    @contextlib.contextmanager
    def started(self, *command):
        variables = {
            "PATH": f"{self.venv / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.user / "home"),
            "TMPDIR": str(self.user / "tmp"),
        }
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        words = list(map(str, [*self.wrapper, *command]))
        with subprocess.Popen(words, cwd=self.user / "work", env=variables, **pipes) as process:
            try:
                yield process
            finally:
                process.terminate()

    def run(self, *command, status=0):
        with self.started(*command) as process:
            stdout, stderr = process.communicate()
        assert process.returncode == status, stdout[-6000:] + stderr[-6000:]
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(command, status, stdout, stderr)
