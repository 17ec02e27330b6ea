"""Self-play with Tianshou's DQN and its PettingZoo wrapper: python examples/clients/tianshou_dqn.py"""

import numpy as np
import torch
from measure import GAME, report, training_env
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

STEPS, TABLES = 40_000, 16

np.random.seed(0)
torch.manual_seed(0)
env = PettingZooEnv(training_env())
tables = DummyVectorEnv([lambda: PettingZooEnv(training_env())] * TABLES)
tables.seed(0)

# The observation already rates each destination, so a network with no hidden layer learns fastest.
network = Net(state_shape=GAME.observation_size, action_shape=GAME.num_actions)
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.5)
# Tianshou would bootstrap from the next mover's view, often the opponent's, so learn from the shaped reward alone.
dqn = DQN(policy=policy, optim=AdamOptimizerFactory(lr=0.001), gamma=0.0)
every_seat = MultiAgentOffPolicyAlgorithm(algorithms=[dqn] * GAME.players, env=env)


@torch.no_grad()
def choose_batch(observation: np.ndarray, action_mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    return policy(Batch(obs=Batch(obs=observation, mask=action_mask), info={})).act


report("Untrained", choose_batch)
every_seat.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(every_seat, tables, VectorReplayBuffer(STEPS, TABLES), exploration_noise=True),
        max_epochs=1,
        epoch_num_steps=STEPS,
        collection_step_num_env_steps=800,
        update_step_num_gradient_steps_per_sample=0.02,
        batch_size=512,
        multi_agent_return_reduction=lambda returns: returns[:, 0],
        verbose=False,
        show_progress=False,
    )
)
report(f"After {STEPS:,} steps", choose_batch)
