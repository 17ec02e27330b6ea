import re
import subprocess
import sys

import pytest

import gamenight
from tests.loopback import needs_a_network_of_its_own, run_alone
from tests.support import ROOT, intervals


def run_here(script):
    return subprocess.run([sys.executable, script], cwd=ROOT, capture_output=True, text=True)


def printed(result):
    assert result.returncode == 0, result.stderr[-4000:]
    print(f"\n{result.stdout}")
    return result.stdout


@pytest.mark.parametrize(
    ("script", "run"),
    [
        pytest.param("torchrl_ppo.py", run_here, id="torchrl"),
        pytest.param("tianshou_dqn.py", run_here, id="tianshou"),
        pytest.param("rllib_ppo.py", run_alone, id="rllib", marks=needs_a_network_of_its_own),
    ],
)
def test_the_bot_improves(script, run):
    (_, untrained_high), (trained_low, _) = intervals(printed(run(f"examples/clients/{script}")))
    assert trained_low > max(untrained_high, 50)


@pytest.mark.parametrize("name", gamenight.game_names())
def test_torchrls_own_check_passes(name):
    from torchrl.envs import PettingZooWrapper, check_env_specs

    env = PettingZooWrapper(gamenight.env(name, illegal="raise", max_moves=200), use_mask=True, seed=0)
    check_env_specs(env)
    assert env.rollout(1000)["next", "done"][-1].all()


def test_openspiel_checks_whole_games_and_its_search_beats_random():
    out = printed(run_here("examples/openspiel_mcts.py"))
    assert out.count("random_sim_test passes") == len(gamenight.game_names()) and intervals(out)[0][0] > 50


def test_a_small_language_model_finishes_its_games():
    out = printed(run_here("examples/language_model.py"))
    unreadable, replies = map(int, re.search(r"(\d+) of (\d+) replies", out).groups())
    assert unreadable < replies / 2
