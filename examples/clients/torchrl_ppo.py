"""Self-play with TorchRL's PPO and its PettingZoo wrapper: python examples/clients/torchrl_ppo.py"""

import numpy as np
import torch
from measure import GAME, report, training_env
from tensordict import TensorDict
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import ExplorationType, MarlGroupMapType, PettingZooWrapper, set_exploration_type
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

STEPS = 12_288
VIEW, MASK = ("agents", "observation", "observation"), ("agents", "action_mask")
ACTION, LOG_PROB = ("agents", "action"), ("agents", "log_prob")

torch.manual_seed(0)
env = PettingZooWrapper(training_env(), use_mask=True, group_map=MarlGroupMapType.ALL_IN_ONE_GROUP, seed=0)

# The observation already rates each destination, so a policy with no hidden layer learns fastest.
actor = ProbabilisticActor(
    TensorDictModule(torch.nn.Linear(GAME.observation_size, GAME.num_actions), [VIEW], [("agents", "logits")]),
    in_keys={"logits": ("agents", "logits"), "mask": MASK},
    out_keys=[ACTION],
    distribution_class=MaskedCategorical,
    return_log_prob=True,
    log_prob_key=LOG_PROB,
)
critic = ValueOperator(MLP(GAME.observation_size, 1, num_cells=[32]), [VIEW], [("agents", "value")])
keys = {name: ("agents", name) for name in ["advantage", "value_target", "value", "reward", "done", "terminated"]}
advantage = GAE(gamma=0.5, lmbda=0.5, value_network=critic)
advantage.set_keys(**keys)
loss = ClipPPOLoss(actor, critic, clip_epsilon=0.5, entropy_bonus=False, normalize_advantage=True)
loss.set_keys(action=ACTION, sample_log_prob=LOG_PROB, **keys)
optimizer = torch.optim.Adam([{"params": actor.parameters(), "lr": 0.02}, {"params": critic.parameters()}])


@torch.no_grad()
@set_exploration_type(ExplorationType.RANDOM)
def choose_batch(observation: np.ndarray, action_mask: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    return actor(TensorDict({VIEW: observation, MASK: action_mask.astype(bool)}, len(seeds)))[ACTION].numpy()


report("Untrained", choose_batch)
for steps in Collector(env, actor, frames_per_batch=512, total_frames=STEPS):
    with torch.no_grad():
        advantage(steps)
    # Every seat is observed and paid at every step, but only the mover's action was played.
    moves = TensorDict(agents=steps["agents"][steps["agents", "mask"]], batch_size=len(steps))
    for _ in range(4):
        losses = loss(moves)
        optimizer.zero_grad()
        (losses["loss_objective"] + losses["loss_critic"]).backward()
        optimizer.step()
report(f"After {STEPS:,} steps", choose_batch)
