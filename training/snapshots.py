"""From a stable-baselines3 policy to `Weights`, which play in compiled code and are saved without a pickle."""

from typing import Any

from stable_baselines3.common.torch_layers import FlattenExtractor
from torch import nn

from gamenight.agents.learned.weights import Weights
from gamenight.envs.core.errors import BotError
from gamenight.envs.core.game import Game
from gamenight.training.policy import TablePolicy


def weights_of(policy: Any, games: list[Game]) -> Weights:
    """A copy of a `TablePolicy`, or of an `MlpPolicy` with ReLU."""
    if isinstance(policy, TablePolicy):
        return policy.weights(games)
    is_plain = isinstance(getattr(policy, "pi_features_extractor", None), FlattenExtractor)
    if not is_plain or policy.activation_fn is not nn.ReLU:
        raise BotError("only a plain ReLU network compiles: use MlpPolicy with activation_fn=torch.nn.ReLU")
    layers = [*policy.mlp_extractor.policy_net[::2], policy.action_net]
    tensors = {
        f"policy.{depth}.{name}": tensor.cpu().numpy()
        for depth, layer in enumerate(layers)
        for name, tensor in layer.state_dict().items()
    }
    return Weights.of("ppo", games, tensors)
