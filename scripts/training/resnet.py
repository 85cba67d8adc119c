"""The net of engines/core/resnet/resnet.h in PyTorch, and its tensors as a file has them."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator, Optional

import torch
from torch import Tensor, nn

import net_file
from convolution import CEILING, UNIT, WEIGHT_UNIT, Convolution
from gpu import fused

INPUTS, HIDDEN = 16, 64

# The integer that stands for 1 in every tensor but the filters, and the most that 16 bits hold.
FINE_UNIT, FINE_CEILING = UNIT * WEIGHT_UNIT, 32767


@dataclass(frozen=True)
class Shape:
    channels: int
    blocks: int

    @staticmethod
    def of(tensors: list[net_file.Tensor]) -> Shape:
        return Shape(tensors[0][1].shape[2], sum(name == "first" for name, _ in tensors))


@fused
def pooled(planes: Tensor) -> Tensor:
    """Global pooling: each channel's mean over the board, and then each one's maximum."""
    cells = planes.flatten(1, 2)
    return torch.cat([cells.mean(1), cells.amax(1)], 1).float()


class Dense(nn.Module):
    """A fully connected layer. Its last row of weights holds the biases."""

    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(1, inputs + 1, outputs) * gain / inputs ** 0.5)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.addmm(self.weights[0, -1], inputs, self.weights[0, :-1])


class Block(nn.Module):
    """It starts out nearly silent, so that a deep net begins as a shallow one."""

    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = Convolution(channels, channels, 1.15)
        self.pooling: Optional[Dense] = Dense(2 * channels, channels, 0) if pools else None
        self.second = Convolution(channels, channels, 0.25)

    def forward(self, trunk: Tensor) -> Tensor:
        branch = self.first(trunk)
        return self.second(branch, trunk, self.pooling and self.pooling(pooled(branch)))


class Resnet(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.stem = Convolution(INPUTS, shape.channels, 0.8)
        self.blocks = nn.Sequential(*(Block(shape.channels, i % 3 == 1)
                                      for i in range(shape.blocks)))
        self.policy = nn.Parameter(torch.randn(1, 1, shape.channels) * 0.05)
        self.hidden = Dense(2 * shape.channels, HIDDEN, 0.5)
        self.value = Dense(HIDDEN, 1, 0.5)
        # An auxiliary head, which the engine does not run: how each move changes the value.
        self.advantage = nn.Parameter(torch.zeros(1, 1, shape.channels))

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each cell's policy logit and advantage, and the value. All are log-odds."""
        trunk = self.blocks(self.stem(inputs))
        by_cell = trunk.flatten(1, 2).float() @ torch.cat([self.policy[0], self.advantage[0]]).T
        return by_cell[..., 0], by_cell[..., 1], self.value(self.hidden(pooled(trunk)).relu())[:, 0]

    def tensors(self) -> Iterator[tuple[str, Tensor]]:
        """Every parameter with its name in the file, in the file's order."""
        convolutions = [("stem", self.stem, None)]
        for block in self.blocks:
            convolutions += [("first", block.first, block.pooling), ("second", block.second, None)]
        for name, layer, pooling in convolutions:
            yield from [(name, layer.filters), ("biases", layer.biases)]
            if pooling:
                yield "pooling", pooling.weights
        yield from [("policy", self.policy), ("hidden", self.hidden.weights),
                    ("value", self.value.weights), ("advantage", self.advantage)]

    def keep_in_range(self) -> None:
        for name, weights in self.tensors():
            most = CEILING / WEIGHT_UNIT if is_filter(name) else FINE_CEILING / FINE_UNIT
            weights.data.clamp_(-most, most)

    def export(self) -> list[net_file.Tensor]:
        return [(name, (weights.detach().cpu() * unit_of(name)).round().numpy()
                 .astype("i1" if is_filter(name) else "<i2")) for name, weights in self.tensors()]

    @staticmethod
    def load(tensors: list[net_file.Tensor]) -> Resnet:
        net = Resnet(Shape.of(tensors))
        for (name, weights), (_, numbers) in zip(net.tensors(), tensors, strict=True):
            weights.data.copy_(torch.tensor(numbers) / unit_of(name))
        return net


def is_filter(name: str) -> bool:
    return name in ("stem", "first", "second")


def unit_of(name: str) -> int:
    return WEIGHT_UNIT if is_filter(name) else FINE_UNIT
