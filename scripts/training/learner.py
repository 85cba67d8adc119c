"""Gradient descent on samples of self-play."""
import copy
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, binary_cross_entropy_with_logits, kl_div

import convolution
from muon import Muon
from native import Samples, Trainer
from recipe import Recipe
from resnet import INPUTS, Resnet, is_filter

# A step takes a few batches, so that it sees more than one size of board.
BATCH, BATCHES_PER_STEP = 64, 4
FILTER_RATE, OTHER_RATE, DECAY, WARM_UP_STEPS = 0.004, 0.001, 0.04, 50
LOSS_WEIGHTS = [1.0, 2.0, 1.0]

# The players get an exponential moving average of the weights, which is steadier than the latest.
AVERAGED_STEPS = 150


def divergence(log_odds: Tensor, chances: Tensor) -> Tensor:
    """The Kullback-Leibler divergence, which is 0 for a perfect guess."""
    return (binary_cross_entropy_with_logits(log_odds, chances)
            - binary_cross_entropy(chances, chances))


class Learner:
    def __init__(self, net: Resnet, trainer: Trainer, recipe: Recipe, device: str) -> None:
        self.trainer, self.recipe, self.device = trainer, recipe, device
        has_kernels = device == "cpu" and convolution.use_kernels(trainer.library)
        self.dtype = torch.bfloat16 if has_kernels else torch.float32
        self.net = net.to(device)
        self.average = copy.deepcopy(self.net)
        self.muon = Muon([weights for name, weights in net.tensors() if is_filter(name)],
                         FILTER_RATE, DECAY)
        self.adam = torch.optim.Adam(
            [weights for name, weights in net.tensors() if not is_filter(name)], OTHER_RATE,
            (0.9, 0.99), foreach=True)
        self.steps = 0

    def parts(self) -> dict[str, Any]:
        return {"net": self.net, "average": self.average, "muon": self.muon, "adam": self.adam}

    def state(self) -> dict[str, Any]:
        return {"steps": self.steps} | {name: part.state_dict()
                                        for name, part in self.parts().items()}

    def restore(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        for name, part in self.parts().items():
            part.load_state_dict(state[name])

    def losses(self, board: int, samples: Samples, seed: int) -> Tensor:
        """How far the policy, the value and the searched moves' values are from their targets."""
        planes = np.empty((len(samples), board, board, INPUTS), np.uint8)
        by_move = np.zeros((len(samples), board * board, 2), np.float32)
        self.trainer.encode(samples, seed, planes, by_move)
        inputs, targets, chance = (torch.from_numpy(array).to(self.device)
                                   for array in (planes, by_move, samples["chance"].copy()))
        logits, advantage, value = self.net(inputs.to(self.dtype) / convolution.UNIT)
        logits = logits.masked_fill(inputs[..., self.recipe.legal_input].flatten(1) == 0, -1e4)
        shares, chances = targets.unbind(2)
        searched = chances > 0
        return torch.stack([kl_div(logits.log_softmax(1), shares, reduction="batchmean"),
                            divergence(value, chance),
                            divergence((value[:, None] + advantage)[searched], chances[searched])])

    def step(self, batches: list[tuple[int, Samples]], pace: float) -> Tensor:
        self.steps += 1
        self.net.zero_grad()
        total = torch.zeros(len(LOSS_WEIGHTS), device=self.device)
        for i, (board, samples) in enumerate(batches):
            losses = self.losses(board, samples, self.steps * BATCHES_PER_STEP + i)
            losses.backward(losses.new_tensor(LOSS_WEIGHTS))
            total += losses.detach()
        for optimiser, rate in ((self.muon, FILTER_RATE), (self.adam, OTHER_RATE)):
            for group in optimiser.param_groups:
                group["lr"] = rate * pace * min(self.steps / WARM_UP_STEPS, 1)
            optimiser.step()
        self.net.keep_in_range()
        for mean, latest in zip(self.average.parameters(), self.net.parameters()):
            mean.data.lerp_(latest.data, max(1 / AVERAGED_STEPS, 10 / (self.steps + 10)))
        return total

    def learn(self, batches: list[tuple[int, Samples]], pace: float) -> list[float]:
        """Returns the mean of each loss."""
        total = sum((self.step(batches[i:i + BATCHES_PER_STEP], pace)
                     for i in range(0, len(batches), BATCHES_PER_STEP)),
                    torch.zeros(len(LOSS_WEIGHTS), device=self.device))
        return list((total / max(len(batches), 1)).tolist())
