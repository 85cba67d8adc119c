"""The net of engines/core/nnue/nnue.c, in PyTorch."""
import ctypes
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, hardtanh, pad

import net_file

MOST_ACTIVATION = 127 / 128

# The type that each tensor has in the net's file, and the number that stands for 1 there.
FORMATS: dict[str, tuple[torch.dtype, int]] = {
    "features": (torch.int8, 128),
    "hidden.weight": (torch.int8, 64), "hidden.bias": (torch.int16, 1024),
    "output.weight": (torch.int16, 1024), "output.bias": (torch.int16, 1024),
    "policy.weight": (torch.int8, 64), "policy.bias": (torch.int16, 1024)}


class Layout(ctypes.Structure):
    """engines/core/train/alphabeta/encode.h"""
    _fields_ = [(name, ctypes.c_int) for name in (
        "sample_bytes", "slots", "features", "move_slots", "move_features", "width", "hidden",
        "choices", "scored_by_margin")]


class Accumulate(torch.autograd.Function):
    """Sums the rows of each position's features. The gradient is the same sum the other way round,
    over each feature's positions, which is several times faster than PyTorch's own."""

    @staticmethod
    def forward(context: Any, rows: Tensor, features: Tensor) -> Tensor:
        context.features, context.rows = features.numpy(), len(rows)
        return embedding_bag(features, pad(rows.detach(), (0, 0, 0, 1)), mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        features = context.features.astype(np.uint16).ravel()
        counts = np.bincount(features, minlength=context.rows)[:context.rows]
        positions = np.argsort(features, kind="stable")[:counts.sum()] // context.features.shape[1]
        return embedding_bag(torch.from_numpy(positions), gradients[0].contiguous(),
                             torch.from_numpy(counts.cumsum() - counts), mode="sum"), None


class Nnue(nn.Module):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.features = nn.Parameter(0.01 + 0.03 * torch.randn(layout.features, layout.width))
        self.hidden = nn.Linear(layout.width, layout.hidden)
        self.output = nn.Linear(layout.hidden, 2)
        self.policy = nn.Linear(layout.width, layout.move_features)
        nn.init.constant_(self.hidden.bias, 0.5)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The value, its spread, and the logit of each feature of a move."""
        activations = hardtanh(Accumulate.apply(self.features, features), 0, MOST_ACTIVATION)
        value, spread = self.output(hardtanh(self.hidden(activations), 0, 1)).unbind(1)
        return value, spread, self.policy(activations)

    def keep_in_range(self) -> None:
        for name, (kind, unit) in FORMATS.items():
            most = torch.iinfo(kind).max / unit
            self.get_parameter(name).data.clamp_(-most, most)

    def export(self) -> list[net_file.Tensor]:
        return [(name, np.array((self.get_parameter(name).data * unit).round().to(kind).numpy(),
                                ndmin=3))
                for name, (kind, unit) in FORMATS.items()]

    def load(self, tensors: list[net_file.Tensor]) -> None:
        self.load_state_dict({name: torch.tensor(numbers / FORMATS[name][1]).view_as(
            self.get_parameter(name)) for name, numbers in tensors})
