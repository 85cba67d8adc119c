"""Gradient descent for Clobber's graph net. engines/clobber/train/gradient.c finds the gradient."""
import ctypes
import math
from typing import Any, Iterable, Optional

import numpy as np
import torch
from torch import Tensor, nn

import net_file
from learner import Learner, NetShape, flushing_denormals
from muon import Muon
from native import Samples, Trainer

PATTERN_RATE, LAYER_RATE, OTHER_RATE, DECAY, WARM_UP_STEPS = 0.01, 0.01, 0.003, 0.02, 30
POLICY_WEIGHT = 0.15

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
    """One array, as C has it. The parameters are views of it."""

    def __init__(self, formats: dict[str, TensorFormat]) -> None:
        super().__init__()
        sizes = [math.prod(each.shape) for each in formats.values()]
        self.array = torch.zeros(sum(sizes))
        self.views = {name: part.view(*each.shape)
                      for (name, each), part in zip(formats.items(), self.array.split(sizes))}
        self.matrices = nn.ParameterList(matrix for view in self.views.values() for matrix in view)


class ClobberLearner(Learner):
    def __init__(self, trainer: Trainer, device: str, shape: NetShape,
                 tensors: Optional[list[net_file.Tensor]] = None) -> None:
        super().__init__(trainer, device, shape)
        self.formats = {each.name.decode(): each
                        for each in (TensorFormat * 7).in_dll(trainer.library, "TENSOR_FORMATS")}
        trainer.library.trainer_add_gradient.restype = ctypes.c_bool
        self.net, self.average, self.rounded, self.gradient = (Weights(self.formats)
                                                               for _ in range(4))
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

    def losses(self, samples: Samples) -> Tensor:
        """Also sets the gradient. It is taken at the weights as the engine will round them, and
        applied to the exact ones: the straight-through estimator."""
        for name, each in self.formats.items():
            torch.mul(self.net.views[name], each.unit, out=self.rounded.views[name]).round_().div_(
                each.unit)
        losses = torch.zeros(2)
        if not self.trainer.library.trainer_add_gradient(
                samples.ctypes, len(samples), self.rounded.array.numpy().ctypes,
                ctypes.c_float(POLICY_WEIGHT), self.gradient.array.zero_().numpy().ctypes,
                losses.numpy().ctypes):
            raise ValueError("a stored sample has a bad position")
        return losses / len(samples)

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
