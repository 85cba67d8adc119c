"""What the learner needs from a kind of net. Each kind has a file with one subclass of Model."""
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.optim import Optimizer

import net_file
from native import Samples

Batch = tuple[Tensor, ...]
Shape = tuple[int, ...]  # the values of a model's `shape_flags`


class Stored(NamedTuple):
    """A tensor of the net's file."""
    name: str
    weights: Tensor
    width: int  # bytes to a number
    unit: int  # the integer that stands for 1
    most: int = 0  # the largest integer, if that is less than the width allows


def divergence(log_odds: Tensor, chances: Tensor) -> Tensor:
    """The Kullback-Leibler divergence, which is 0 for a perfect guess."""
    return (binary_cross_entropy_with_logits(log_odds, chances, reduction="none")
            + chances.xlogy(chances) + (1 - chances).xlogy(1 - chances))


def rounded(values: Tensor, unit: int) -> Tensor:
    """The straight-through estimator: rounds as the engine does, unseen by the gradient."""
    return values + ((values * unit + 0.5).floor() / unit - values).detach()


class Model(nn.Module, ABC):
    loss_weights: list[float]
    shape_flags: tuple[str, ...] = ()  # the flags that change the size of the net
    devices: tuple[str, ...] = ("cpu",)
    batches_per_step = 1

    @abstractmethod
    def stored(self) -> list[Stored]:
        """In the file's order."""

    @abstractmethod
    def optimisers(self) -> list[Optimizer]:
        """With their full learning rates and weight decays."""

    @abstractmethod
    def encode(self, samples: Samples, seed: int) -> Batch:
        """The net's inputs and targets."""

    @abstractmethod
    def losses(self, *batch: Tensor) -> Tensor:
        """How far the policy, the value and any other outputs are from their targets."""

    @staticmethod
    def shape_of(tensors: list[net_file.Tensor]) -> Shape:
        return ()

    @staticmethod
    def board_of(fen: str) -> int:
        """Only samples that agree in this can share a batch."""
        return 0

    def keep_in_range(self) -> None:
        for each in self.stored():
            most = (each.most or 2 ** (8 * each.width - 1) - 1) / each.unit
            each.weights.data.clamp_(-most, most)

    def export(self) -> list[net_file.Tensor]:
        return [(each.name, np.array((each.weights.data * each.unit).round().cpu().numpy(),
                                     f"<i{each.width}", ndmin=3)) for each in self.stored()]

    def load(self, tensors: list[net_file.Tensor]) -> None:
        for each, (_, numbers) in zip(self.stored(), tensors, strict=True):
            each.weights.data.copy_(Tensor(numbers / each.unit).view_as(each.weights))
