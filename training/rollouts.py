"""A rollout buffer that is allocated once. The stock one remakes and transposes its largest arrays every rollout."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples


class ReusedRollouts(MaskableRolloutBuffer):
    def reset(self) -> None:
        if not hasattr(self, "action_masks"):
            super().reset()
            self.action_masks = self.action_masks.astype(bool)
        self.pos, self.full = 0, False

    def get(self, batch_size: int | None = None) -> Generator[Any, None, None]:
        count = self.buffer_size * self.n_envs
        arrays = self.observations, self.actions, self.values, self.log_probs, self.advantages, self.returns
        flat = [array.reshape(count, *array.shape[2:]) for array in (*arrays, self.action_masks)]
        for chosen in np.array_split(torch.randperm(count).numpy(), max(count // (batch_size or count), 1)):
            yield MaskableRolloutBufferSamples(*(self.to_torch(array.take(chosen, 0), copy=False) for array in flat))
