"""The net of engines/clobber/nn/graph_net.h in PyTorch, and its gradient descent."""
import ctypes
import math
from typing import Any, Iterable, Optional

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad

import net_file
from learner import Learner, NetShape, divergence, flushing_denormals
from muon import Muon
from native import Samples, Trainer

PATTERN_RATE, LAYER_RATE, OTHER_RATE, DECAY, WARM_UP_STEPS = 0.01, 0.01, 0.003, 0.02, 30
POLICY_WEIGHT = 0.15

VIEWS, SUMMARY, CEILING = 5, 8, 127 / 32

# The players get an exponential moving average of the weights, which is steadier than the latest.
AVERAGED_STEPS = 300

# The mean and the deviation of the weights at the start, where they are not all zero.
FIRST_WEIGHTS = {"patterns": (0.1, 0.05), "layers": (0, 0.04), "hidden": (0, 0.07),
                 "value": (0, 0.15), "policy": (0, 0.1)}


class TensorFormat(ctypes.Structure):
    """engines/clobber/nn/graph_net.h"""
    _fields_ = [("name", ctypes.c_char_p), ("width", ctypes.c_int), ("shape", ctypes.c_int * 3),
                ("unit", ctypes.c_int), ("most", ctypes.c_int)]


class Weights(nn.Module):
    """One array, of which the parameters are views."""

    def __init__(self, formats: dict[str, TensorFormat]) -> None:
        super().__init__()
        sizes = [math.prod(each.shape) for each in formats.values()]
        self.array = torch.zeros(sum(sizes))
        self.views = {name: part.view(*each.shape)
                      for (name, each), part in zip(formats.items(), self.array.split(sizes))}
        self.matrices = nn.ParameterList(matrix for view in self.views.values() for matrix in view)


def final_states(weights: dict[str, Tensor], stones: Tensor) -> Tensor:
    """Message passing. Row 0 of the result stands for no stone."""
    features, neighbours = stones[:, :VIEWS], stones[:, VIEWS:-1].reshape(-1, 4)
    states = embedding_bag(features, weights["patterns"][0], mode="sum").clamp(0, CEILING)
    for layer, biases in zip(weights["layers"], weights["biases"][0]):
        heard = embedding_bag(neighbours, pad(states, (0, 0, 1, 0)), mode="sum").clamp(max=CEILING)
        inputs = torch.cat([heard.view(len(states), 2 * states.shape[1]), states], 1)
        states = (states + torch.addmm(biases, inputs, layer)).clamp(0, CEILING)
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


class ClobberLearner(Learner):
    def __init__(self, trainer: Trainer, device: str, shape: NetShape,
                 tensors: Optional[list[net_file.Tensor]] = None) -> None:
        super().__init__(trainer, device, shape)
        self.formats = {each.name.decode(): each
                        for each in (TensorFormat * 7).in_dll(trainer.library, "TENSOR_FORMATS")}
        self.net, self.average, self.gradient = (Weights(self.formats) for _ in range(3))
        for name, (mean, deviation) in FIRST_WEIGHTS.items():
            self.net.views[name].normal_(mean, deviation)
        for name, numbers in tensors or []:
            self.net.views[name].copy_(torch.tensor(numbers / self.formats[name].unit))
        self.average.array.copy_(self.net.array)
        for matrix, gradient in zip(self.net.matrices, self.gradient.matrices):
            matrix.grad = gradient.data
        patterns, *others = self.net.matrices
        layers = len(self.net.views["layers"])
        self.muon = Muon(others[:layers])
        self.adam = torch.optim.AdamW([{"params": [patterns]}, {"params": others[layers:]}],
                                      betas=(0.9, 0.99), foreach=True)

    def parts(self) -> dict[str, Any]:
        return {"net": self.net, "average": self.average, "muon": self.muon, "adam": self.adam}

    def export(self) -> list[net_file.Tensor]:
        return [(name, np.rint(self.average.views[name].numpy() * each.unit)
                 .astype(f"<i{each.width}")) for name, each in self.formats.items()]

    def encode(self, samples: Samples) -> list[Tensor]:
        """The arrays of engines/clobber/train/encode.c."""
        cells, moves = (ctypes.c_int * 2).in_dll(self.trainer.library, "GRAPH_LIMITS")
        arrays = [torch.empty(len(samples) * cells, VIEWS + 9, dtype=torch.long),
                  torch.full((len(samples), moves, 3), -1), torch.zeros(len(samples), moves),
                  torch.empty(len(samples), SUMMARY + 2)]
        stones = self.trainer.library.trainer_encode_graphs(
            samples.ctypes, len(samples), *(array.numpy().ctypes for array in arrays))
        if stones < 0:
            raise ValueError("a stored sample has a bad position")
        return [arrays[0][:stones], *arrays[1:]]

    def losses(self, samples: Samples) -> Tensor:
        """Also sets the gradient. It is taken at the weights as the engine will round them, and
        applied to the exact ones: the straight-through estimator."""
        weights = {name: ((self.net.views[name] * each.unit).round() / each.unit).requires_grad_()
                   for name, each in self.formats.items()}
        stones, arcs, shares, extras = self.encode(samples)
        states = final_states(weights, stones)
        policy = (shares.xlogy(shares) - shares * log_priors(weights, states, arcs)).sum()
        value = extras[:, -1] @ divergence(values(weights, states, stones[:, -1], extras),
                                           torch.from_numpy(samples["chance"].copy()))
        slopes = torch.autograd.grad(POLICY_WEIGHT * policy + value, list(weights.values()))
        torch.cat([slope.flatten() for slope in slopes], out=self.gradient.array)
        return torch.stack([policy, value]).detach() / len(samples)

    @flushing_denormals()
    def step(self, samples: Samples, pace: float) -> Tensor:
        losses = self.losses(samples)
        self.steps += 1
        pace *= min(self.steps / WARM_UP_STEPS, 1)
        for group, rate in zip(self.muon.param_groups + self.adam.param_groups,
                               (LAYER_RATE, PATTERN_RATE, OTHER_RATE)):
            group.update(lr=rate * pace, weight_decay=DECAY * pace)
        self.muon.step()
        self.adam.step()
        for name, each in self.formats.items():
            self.net.views[name].clamp_(-each.most / each.unit, each.most / each.unit)
        self.average.array.lerp_(self.net.array, max(1 / AVERAGED_STEPS, 10 / (self.steps + 10)))
        return losses

    def learn(self, batches: Iterable[Samples], pace: float) -> list[float]:
        return list(torch.stack([self.step(samples, pace) for samples in batches]).mean(0).tolist())
