"""A network and its optimiser as plain arrays, so that a checkpoint needs no pickle."""

import numpy as np
import torch


def arrays_of(network: torch.nn.Module, optimiser: torch.optim.Optimizer) -> dict[str, np.ndarray]:
    tensors = {f"network/{name}": tensor for name, tensor in network.state_dict().items()}
    for number, moments in optimiser.state_dict()["state"].items():
        tensors |= {f"optimiser/{number}/{name}": tensor for name, tensor in moments.items()}
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in tensors.items()}


def load_arrays(network: torch.nn.Module, optimiser: torch.optim.Optimizer, saved: dict[str, np.ndarray]) -> None:
    network.load_state_dict({name: torch.tensor(saved[f"network/{name}"]) for name in network.state_dict()})
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for key, array in saved.items():
        if key.startswith("optimiser/"):
            _, number, name = key.split("/")
            moments.setdefault(int(number), {})[name] = torch.tensor(array)
    optimiser.load_state_dict({"state": moments, "param_groups": optimiser.state_dict()["param_groups"]})
