"""The net of engines/core/resnet/resnet.h, in PyTorch."""
from typing import Optional

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import kl_div
from torch.optim import AdamW, Optimizer

import net_file
from convolution import UNIT, WEIGHT_UNIT, Convolution
from gpu import fused
from model import Batch, Model, Shape, Stored, divergence
from muon import Muon
from native import Samples, Trainer

INPUTS, HIDDEN = 16, 64
LEGAL_INPUT = 14  # it is not zero on the cells where a move is legal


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


class Resnet(Model):
    loss_weights = [1.0, 2.0, 1.0]
    shape_flags, devices = ("channels", "blocks"), ("cpu", "cuda")
    batches_per_step = 2  # so that a step sees more than one size of board

    def __init__(self, trainer: Trainer, channels: int, blocks: int) -> None:
        super().__init__()
        self.trainer = trainer
        self.stem = Convolution(INPUTS, channels, 0.8)
        self.blocks = nn.Sequential(*(Block(channels, i % 3 == 1) for i in range(blocks)))
        self.policy = nn.Parameter(torch.randn(1, 1, channels) * 0.05)
        self.hidden = Dense(2 * channels, HIDDEN, 0.5)
        self.value = Dense(HIDDEN, 1, 0.5)
        # An auxiliary head, which the engine does not run: how each move changes the value.
        self.advantage = nn.Parameter(torch.zeros(1, 1, channels))

    @staticmethod
    def shape_of(tensors: list[net_file.Tensor]) -> Shape:
        return tensors[0][1].shape[2], sum(name == "first" for name, _ in tensors)

    @staticmethod
    def board_of(fen: str) -> int:
        return fen.index("/")

    def stored(self) -> list[Stored]:
        tensors = [("stem", self.stem.filters), ("biases", self.stem.biases)]
        for block in self.blocks:
            tensors += [("first", block.first.filters), ("biases", block.first.biases)]
            tensors += [("pooling", block.pooling.weights)] if block.pooling else []
            tensors += [("second", block.second.filters), ("biases", block.second.biases)]
        tensors += [("policy", self.policy), ("hidden", self.hidden.weights),
                    ("value", self.value.weights), ("advantage", self.advantage)]
        return [Stored(name, weights, 1, WEIGHT_UNIT) if name in ("stem", "first", "second")
                else Stored(name, weights, 2, UNIT * WEIGHT_UNIT) for name, weights in tensors]

    def optimisers(self) -> list[Optimizer]:
        filters, others = ([each.weights for each in self.stored() if each.width == width]
                           for width in (1, 2))
        return [Muon(filters, 3, 0.008, 0.03),
                AdamW(others, 0.0007, (0.9, 0.99), weight_decay=0.1, foreach=True)]

    def encode(self, samples: Samples, seed: int) -> Batch:
        board = self.board_of(self.trainer.fen_of(samples))
        inputs = np.empty((len(samples), board, board, INPUTS), np.uint8)
        by_move = np.zeros((len(samples), board * board, 2), np.float32)
        chances = np.empty(len(samples), np.float32)
        return self.trainer.encode(samples, seed, inputs, by_move, chances)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each cell's policy logit and advantage, and the value. All are log-odds."""
        trunk = self.blocks(self.stem((inputs.bfloat16() if inputs.is_cuda else inputs) / UNIT))
        by_cell = trunk.flatten(1, 2).float() @ torch.cat([self.policy[0], self.advantage[0]]).T
        logits = by_cell[..., 0].masked_fill(inputs[..., LEGAL_INPUT].flatten(1) == 0, -1e4)
        return logits, by_cell[..., 1], self.value(self.hidden(pooled(trunk)).relu())[:, 0]

    def losses(self, *batch: Tensor) -> Tensor:
        inputs, by_move, chance = batch
        logits, advantage, value = self(inputs)
        shares, chances = by_move.unbind(2)
        searched = chances > 0
        of_moves = divergence(value[:, None] + advantage, chances) * searched
        return torch.stack([kl_div(logits.log_softmax(1), shares, reduction="batchmean"),
                            divergence(value, chance).mean(), of_moves.sum() / searched.sum()])
