"""A layer of engines/core/resnet/convolution.h, in PyTorch.

Training is quantisation-aware: the forward pass rounds weights and activations as the engine does,
and the gradient ignores the rounding. Tensors are indexed [board][row][column][channel].
"""
from typing import Any, Optional

import torch
from torch import Tensor, nn

from gpu import fused
from model import rounded

UNIT, WEIGHT_UNIT, CEILING, TAPS = 32, 128, 127, 7


def truncated(biases: Tensor) -> Tensor:
    """As `rounded`, for a bias that the engine works out as a float, and casts to an integer."""
    unit = UNIT * WEIGHT_UNIT
    return biases + ((biases * unit).trunc() / unit - biases).detach()


class KeepSmall(torch.autograd.Function):
    """Passes the sums on, but pushes back any that near 8, where the engine's 16 bits wrap."""

    @staticmethod
    def forward(context: Any, sums: Tensor) -> Tensor:
        context.save_for_backward(sums)
        return sums.clone()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        sums, = context.saved_tensors
        return gradient + 1e-5 * (sums - sums.clamp(-6, 6))


@fused
def as_square(filters: Tensor, dtype: torch.dtype) -> Tensor:
    """A hexagon's filter is a square one that lacks two corners. Returns [output][tap][input]."""
    square = nn.functional.pad(rounded(filters, WEIGHT_UNIT), (0, 0, 0, 0, 1, 1))
    return square.permute(2, 0, 1).to(dtype).contiguous()


@fused
def finish(sums: Tensor, biases: Tensor, skip: Optional[Tensor]) -> Tensor:
    total = KeepSmall.apply(sums) + biases[:, None, None] + (0 if skip is None else skip)
    return rounded(total, UNIT).clamp(0, CEILING / UNIT).to(sums.dtype)


class Convolution(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.filters = nn.Parameter(torch.randn(TAPS, inputs, outputs) * gain
                                    / (TAPS * inputs) ** 0.5)
        self.biases = nn.Parameter(torch.zeros(1, 1, outputs))

    def forward(self, inputs: Tensor, skip: Optional[Tensor] = None,
                more_biases: Optional[Tensor] = None) -> Tensor:
        biases = self.biases[0].expand(len(inputs), -1)
        if more_biases is not None:
            biases = biases + truncated(more_biases)
        square = as_square(self.filters, inputs.dtype).unflatten(1, (3, 3)).permute(0, 3, 1, 2)
        sums = nn.functional.conv2d(inputs.permute(0, 3, 1, 2), square, padding=1)
        return finish(sums.permute(0, 2, 3, 1), biases.contiguous(), skip)
