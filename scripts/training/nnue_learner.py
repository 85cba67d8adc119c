"""Gradient descent for an NNUE, on samples of alpha-beta self-play."""
import copy
import ctypes
from typing import Any, Iterable, Optional

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad, softplus

import net_file
from learner import Learner, NetShape, divergence, flushing_denormals
from native import Samples, Trainer
from nnue import Layout, Nnue

FEATURE_RATE, OTHER_RATE, DECAY, WARM_UP_STEPS = 0.003, 0.006, 0.02, 30

# The players get an exponential moving average of the weights, which is steadier than the latest.
AVERAGED_STEPS, STEPS_PER_AVERAGE = 300, 10


def margin_loss(value: Tensor, log_spread: Tensor, margins: Tensor) -> Tensor:
    """The negative log-likelihood under a logistic distribution. The net says how large an error
    it expects, so that wild positions do not drown out quiet ones."""
    error = (margins - value) * (-log_spread).exp()
    return (log_spread + error + 2 * softplus(-error)).mean()


class NnueLearner(Learner):
    def __init__(self, trainer: Trainer, device: str, shape: NetShape,
                 tensors: Optional[list[net_file.Tensor]] = None) -> None:
        super().__init__(trainer, device, shape)
        self.layout = Layout.in_dll(trainer.library, "LAYOUT")
        self.net = Nnue(self.layout)
        if tensors:
            self.net.load(tensors)
        self.average = copy.deepcopy(self.net)
        features, *others = self.net.parameters()
        self.adam = torch.optim.AdamW([{"params": [features]}, {"params": others}],
                                      betas=(0.9, 0.99), weight_decay=DECAY, foreach=True)

    def parts(self) -> dict[str, Any]:
        return {"net": self.net, "average": self.average, "adam": self.adam}

    def export(self) -> list[net_file.Tensor]:
        return self.average.export()

    def encode(self, samples: Samples) -> list[Tensor]:
        count, layout = len(samples), self.layout
        arrays: list[NDArray[Any]] = [
            np.empty((count, layout.slots), np.int32),
            np.empty((count, layout.choices, layout.move_slots), np.uint8),
            np.empty(count, np.float32)]
        self.trainer.library.trainer_encode(samples.ctypes, count, ctypes.c_uint64(self.steps),
                                            *(array.ctypes for array in arrays))
        return [torch.from_numpy(array) for array in arrays]

    def losses(self, samples: Samples) -> tuple[Tensor, Tensor]:
        """How far the policy and the value are from their targets."""
        features, choices, targets = self.encode(samples)
        value, spread, logits = self.net(features)
        # A choice that is missing has a feature beyond the last, whose logit rules it out.
        by_slot = pad(logits, (0, 1), value=-1e4).gather(1, choices.mT.flatten(1).long())
        by_choice = by_slot.view(len(samples), self.layout.move_slots, -1).sum(1)
        return (-by_choice.T.contiguous().log_softmax(0)[0].mean(),
                margin_loss(value, spread, targets) if self.layout.scored_by_margin
                else divergence(value, (targets + 1) / 2).mean())

    @flushing_denormals()
    def step(self, samples: Samples, pace: float) -> Tensor:
        self.steps += 1
        self.adam.zero_grad()
        losses = torch.stack(self.losses(samples))
        losses.backward(torch.tensor([0.5 if self.layout.scored_by_margin else 0.1, 1]))
        for group, rate in zip(self.adam.param_groups, (FEATURE_RATE, OTHER_RATE)):
            group["lr"] = rate * pace * min(self.steps / WARM_UP_STEPS, 1)
        self.adam.step()
        self.net.keep_in_range()
        if self.steps % STEPS_PER_AVERAGE == 0:
            for mean, latest in zip(self.average.parameters(), self.net.parameters()):
                mean.data.lerp_(latest.data,
                                STEPS_PER_AVERAGE / min(AVERAGED_STEPS, 10 + self.steps / 10))
        return losses.detach()

    def learn(self, batches: Iterable[Samples], pace: float) -> list[float]:
        return list(torch.stack([self.step(samples, pace) for samples in batches]).mean(0).tolist())
