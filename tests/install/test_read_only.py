"""A shared install on a cluster or in a container. Read-only mounts bind root too, which permissions do not."""

import json
import shutil

import pytest

from tests.install import uses

pytestmark = pytest.mark.skipif(not shutil.which("unshare"), reason="needs Linux's unshare")

MOUNT_READ_ONLY = 'mount --bind -o ro "$1" "$1" && mount --bind -o ro "$2" "$2" && shift 2 && exec "$@"'
UNLISTED_USER = 54321


@pytest.fixture(scope="module")
def confine(fresh, wheel, tmp_path_factory):
    shared = fresh("shared")
    shared.install(f"{wheel}[serve]")

    def confine():
        user = shared.for_new_user(tmp_path_factory.mktemp("user"))
        alone = "unshare", "--mount", "--map-root-user"
        return user.behind(*alone, "sh", "-c", MOUNT_READ_ONLY, "sh", user.venv, user.user / "home")

    return confine


@pytest.fixture(scope="module", params=["read-only home", "no home"])
def confined(request, confine):
    homeless = "unshare", f"--map-user={UNLISTED_USER}", "env", "-u", "HOME"
    return confine().behind(*homeless) if request.param == "no home" else confine()


def test_the_install_and_the_home_really_cannot_be_written(confined):
    assert "Read-only" in confined.run("touch", confined.venv / "lib/file", status=1).stderr
    code = "import os, sys; sys.exit(os.access(os.path.expanduser('~'), os.W_OK))"
    confined.run("python", "-c", code)


def test_a_shipped_bot_wins_a_tournament(confined):
    uses.play_a_tournament_with_a_shipped_bot(confined)


def test_a_frame_is_drawn(confined):
    uses.draw_a_frame(confined)


def test_a_solution_is_kept_and_plotted(confined, clone):
    uses.solve_and_plot(confined, clone)
    assert any(confined.user.glob("tmp/gamenight-*/solutions/cheers/*.table"))


def test_the_server_keeps_its_tables(confined, clone):
    uses.open_the_page_and_keep_a_table(confined, clone)
    assert any(confined.user.glob("tmp/gamenight-*/tables.sqlite"))


def test_two_processes_that_compile_at_once_agree_and_leave_a_cache_that_a_third_uses(confine):
    user = confine()
    command = "gamenight", "tournament", "yahtzee", "--games", 200, "--workers", 1, "--json"
    with user.started(*command) as one, user.started(*command) as other:
        answers = [process.communicate() for process in (one, other)]
    assert (one.returncode, other.returncode) == (0, 0), answers
    assert all("compiling yahtzee" in notes for _, notes in answers)

    def cached():
        return {path: path.stat().st_mtime_ns for path in user.user.glob("tmp/**/*.nb[ic]")}

    before, third = cached(), user.run(*command)
    assert before and cached() == before
    assert json.loads(answers[0][0]) == json.loads(answers[1][0]) == json.loads(third.stdout)
