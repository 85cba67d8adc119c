"""The net of engines/clobber/nn/graph_net.h, in PyTorch."""
import ctypes

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad
from torch.optim import AdamW, Optimizer

from model import Batch, Model, Stored, divergence, rounded
from muon import Muon
from native import Samples, Trainer

VIEWS, SUMMARY, STATE_UNIT, CEILING = 5, 8, 32, 127 / 32

# The mean and the deviation of the weights at the start, where they are not all zero.
FIRST_WEIGHTS = {"patterns": (0.1, 0.05), "layers": (0, 0.04), "hidden": (0, 0.07),
                 "value": (0, 0.15), "policy": (0, 0.1)}


class TensorFormat(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("width", ctypes.c_int), ("shape", ctypes.c_int * 3),
                ("unit", ctypes.c_int), ("most", ctypes.c_int)]


def final_states(weights: dict[str, Tensor], stones: Tensor) -> Tensor:
    """Message passing. Row 0 of the result stands for no stone."""
    features, neighbours = stones[:, :VIEWS], stones[:, VIEWS:-1].reshape(-1, 4)
    states = embedding_bag(features, weights["patterns"][0], mode="sum")
    states = rounded(states - 0.25 / STATE_UNIT, STATE_UNIT).clamp(0, CEILING)  # a half rounds down
    for layer, biases in zip(weights["layers"], weights["biases"][0]):
        heard = embedding_bag(neighbours, pad(states, (0, 0, 1, 0)), mode="sum").clamp(max=CEILING)
        inputs = torch.cat([heard.view(len(states), 2 * states.shape[1]), states], 1)
        states = rounded(states + torch.addmm(biases, inputs, layer), STATE_UNIT).clamp(0, CEILING)
    return pad(states, (0, 0, 1, 0))


def values(weights: dict[str, Tensor], states: Tensor, owners: Tensor, extras: Tensor) -> Tensor:
    pools = torch.zeros(2 * len(extras), states.shape[1]).index_add(0, owners, states[1:])
    own, other, scale = pools[::2], pools[1::2], extras[:, SUMMARY:SUMMARY + 1]
    inputs = torch.cat([(own - other) * scale, (own + other) * scale ** 2, extras[:, :SUMMARY]], 1)
    return (pad(inputs, (0, 1), value=1) @ weights["hidden"][0]).relu() @ weights["value"][0, 0]


def log_priors(weights: dict[str, Tensor], states: Tensor, arcs: Tensor) -> Tensor:
    is_move = arcs[..., 2] >= 0
    starts, ends, kinds = arcs[is_move].T
    crossed = states.roll(states.shape[1] // 2, 1)
    units = (states.index_select(0, starts) - crossed.index_select(0, ends)).relu()
    logits = weights["kinds"][0, 0, kinds] + units @ weights["policy"][0, 0]
    return torch.full(is_move.shape, -1e4).masked_scatter(is_move, logits).log_softmax(1)


class GraphNet(Model):
    loss_weights = [0.15, 1.0]

    def __init__(self, trainer: Trainer) -> None:
        super().__init__()
        self.trainer = trainer
        self.formats = []
        for each in (TensorFormat * 7).in_dll(trainer.library, "TENSOR_FORMATS"):
            name = each.name.decode()
            weights = torch.empty(*each.shape).normal_(*FIRST_WEIGHTS.get(name, (0, 0)))
            self.register_parameter(name, nn.Parameter(weights))
            self.formats.append((name, each.width, each.unit, each.most))

    def stored(self) -> list[Stored]:
        return [Stored(name, getattr(self, name), *rest) for name, *rest in self.formats]

    def optimisers(self) -> list[Optimizer]:
        patterns, layers, *others = self.parameters()
        return [Muon([layers], 2, 0.01, 0.02),
                AdamW([{"params": [patterns], "lr": 0.01}, {"params": others}], 0.003, (0.9, 0.99),
                      weight_decay=0.02, foreach=True)]

    def encode(self, samples: Samples, seed: int) -> Batch:
        """The arrays of engines/clobber/train/encode.c."""
        count = len(samples)
        cells, moves = self.trainer.integers("GRAPH_LIMITS", 2)
        stones, arcs, shares, extras = self.trainer.encode(
            samples, seed, np.empty((count * cells, VIEWS + 9), np.int64),
            np.full((count, moves, 3), -1, np.int64), np.zeros((count, moves), np.float32),
            np.empty((count, SUMMARY + 4), np.float32))
        return stones[:int(extras[:, -1].sum())], arcs, shares, extras

    def forward(self, stones: Tensor, arcs: Tensor, extras: Tensor) -> tuple[Tensor, Tensor]:
        weights = {each.name: rounded(each.weights, each.unit) for each in self.stored()}
        states = final_states(weights, stones)
        return log_priors(weights, states, arcs), values(weights, states, stones[:, -1], extras)

    def losses(self, *batch: Tensor) -> Tensor:
        stones, arcs, shares, extras = batch
        policy, value = self(stones, arcs, extras)
        is_open, chance = extras[:, -3], extras[:, -2]
        return torch.stack([(shares.xlogy(shares) - shares * policy).sum(1).mean(),
                            (is_open * divergence(value, chance)).mean()])
