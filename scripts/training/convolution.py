"""A layer of engines/core/resnet/convolve.h, in PyTorch.

Training is quantisation-aware: the forward pass rounds weights and activations as the engine does,
and the gradient ignores the rounding. Tensors are indexed [board][row][column][channel].
"""
import ctypes
from typing import Any, Optional

import torch
from torch import Tensor, nn

from gpu import fused

UNIT, WEIGHT_UNIT, CEILING, TAPS = 32, 128, 127, 7

# The library with engines/core/train/backprop.h, if it is to stand in for PyTorch's convolution.
kernels: Any = None


def use_kernels(library: ctypes.CDLL) -> bool:
    global kernels
    library.backprop_is_supported.restype = ctypes.c_bool
    kernels = library if library.backprop_is_supported() else None
    return kernels is not None


def rounded(values: Tensor, unit: int) -> Tensor:
    """The straight-through estimator."""
    return values + ((values * unit + 0.5).floor() / unit - values).detach()


def truncated(biases: Tensor) -> Tensor:
    """The same for a bias that the engine works out as a float, and casts to an integer."""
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


def convolve(inputs: Tensor, filters: Tensor, biases: Tensor, skip: Optional[Tensor]) -> Tensor:
    square = as_square(filters, inputs.dtype).unflatten(1, (3, 3)).permute(0, 3, 1, 2)
    sums = nn.functional.conv2d(inputs.permute(0, 3, 1, 2), square, padding=1)
    return finish(sums.permute(0, 2, 3, 1), biases, skip)


def address(tensor: Optional[Tensor]) -> ctypes.c_void_p:
    return ctypes.c_void_p(None if tensor is None else tensor.data_ptr())


def in_pairs(filters: Tensor) -> Tensor:
    return filters.bfloat16().unflatten(1, (-1, 2)).transpose(2, 3).contiguous()


class KernelConvolution(torch.autograd.Function):
    """The same as `convolve`, in bfloats and by our own kernels."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, filters: Tensor, biases: Tensor,
                skip: Optional[Tensor]) -> Tensor:
        filters = rounded(filters, WEIGHT_UNIT)
        context.shape = (ctypes.c_int * 4)(*inputs.shape[:2], *filters.shape[1:])
        out = inputs.new_empty(*inputs.shape[:3], filters.shape[2])
        packed = in_pairs(filters)
        kernels.backprop_forward(context.shape, *map(address, (inputs, packed, biases, skip, out)))
        context.save_for_backward(inputs, filters, out)
        return out

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Optional[Tensor], ...]:
        inputs, filters, out = context.saved_tensors
        gradient, of_sums, of_inputs = gradient.contiguous(), torch.empty_like(out), None
        of_filters, of_biases = torch.zeros_like(filters), torch.empty(len(out), out.shape[3])
        kernels.backprop_clip(context.shape, *map(address, (out, gradient, of_sums, of_biases)))
        kernels.backprop_weights(context.shape, *map(address, (inputs, of_sums, of_filters)))
        if context.needs_input_grad[0]:
            backwards = in_pairs(filters.flip(0).transpose(1, 2))
            of_inputs = torch.empty_like(inputs)
            kernels.backprop_inputs(context.shape, *map(address, (of_sums, backwards, of_inputs)))
        return of_inputs, of_filters, of_biases, of_sums if context.needs_input_grad[3] else None


class Convolution(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.filters = nn.Parameter(torch.randn(TAPS, inputs, outputs) * gain
                                    / (TAPS * inputs) ** 0.5)
        self.biases = nn.Parameter(torch.zeros(1, 1, outputs))

    def forward(self, inputs: Tensor, skip: Optional[Tensor] = None,
                more_biases: Optional[Tensor] = None) -> Tensor:
        biases = self.biases[0].expand(len(inputs), -1)
        biases = biases.contiguous() if more_biases is None else biases + truncated(more_biases)
        has_kernel = inputs.dtype == torch.bfloat16 and not inputs.is_cuda
        layer = KernelConvolution.apply if has_kernel else convolve
        return layer(inputs, self.filters, biases, skip)
