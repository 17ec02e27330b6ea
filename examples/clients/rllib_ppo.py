"""Self-play with RLlib's PPO and its PettingZoo wrapper: python examples/clients/rllib_ppo.py"""

import os

import numpy as np
import ray
import torch
from gymnasium import spaces
from measure import report, training_env
from pettingzoo.utils import BaseWrapper
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.env import PettingZooEnv
from ray.rllib.examples.rl_modules.classes.action_masking_rlm import ActionMaskingTorchRLModule
from ray.tune import register_env

ROUNDS, STEPS_A_ROUND = 16, 1024


class Renamed(BaseWrapper):
    """RLlib's masking module looks for `observations`, where PettingZoo says `observation`."""

    def observation_space(self, agent: str) -> spaces.Dict:
        return spaces.Dict(renamed(self.env.observation_space(agent)))

    def observe(self, agent: str) -> dict:
        return renamed(self.env.observe(agent))


def renamed(view: dict) -> dict:
    return {"observations": view["observation"], "action_mask": view["action_mask"]}


os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
ray.init("local", num_cpus=1, include_dashboard=False, _node_ip_address="127.0.0.1")
register_env("cheers", lambda config: PettingZooEnv(Renamed(training_env())))

# The observation already rates each destination, so a policy with one linear layer learns fastest.
network = {"fcnet_hiddens": [256], "fcnet_activation": "linear", "vf_share_layers": False}
ppo = (
    PPOConfig()
    # RLlib's check at start-up plays an action without its mask, which raises here.
    .environment("cheers", disable_env_checking=True)
    .env_runners(num_env_runners=0, num_envs_per_env_runner=8)
    .multi_agent(policies={"every_seat"}, policy_mapping_fn=lambda agent, episode: "every_seat")
    .rl_module(rl_module_spec=RLModuleSpec(ActionMaskingTorchRLModule, model_config=network))
    .training(gamma=0.5, lambda_=0.5, lr=0.003, clip_param=0.5, use_kl_loss=False)
    .training(train_batch_size_per_learner=STEPS_A_ROUND, minibatch_size=512, num_epochs=4)
    .debugging(seed=0)
    .build_algo()
)


@torch.no_grad()
def choose_batch(observation: np.ndarray, action_mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    view = renamed({"observation": torch.tensor(observation), "action_mask": torch.tensor(action_mask)})
    logits = ppo.get_module("every_seat").forward_inference({"obs": view})["action_dist_inputs"]
    return torch.distributions.Categorical(logits=logits).sample().numpy()


report("Untrained", choose_batch)
for _ in range(ROUNDS):
    ppo.train()
report(f"After {ROUNDS * STEPS_A_ROUND:,} steps", choose_batch)
ppo.stop()
ray.shutdown()
