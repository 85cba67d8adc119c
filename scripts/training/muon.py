"""Muon (Jordan et al., 2024): momentum, with every direction of the update given the same length.
It learns convolution filters from fewer samples than Adam does."""
from typing import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9


def orthogonalised(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration, which brings every singular value close to 1."""
    if matrices.shape[1] < matrices.shape[2]:
        return orthogonalised(matrices.mT).mT  # whose Gram matrix is the smaller
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-9)
    for _ in range(5):
        gram = matrices.mT @ matrices
        matrices = 3.4445 * matrices + matrices @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrices


class Muon(torch.optim.Optimizer):
    """A tensor's last `dimensions` make one matrix. Those of one shape are updated together."""

    def __init__(self, filters: Iterable[Tensor], dimensions: int, rate: float,
                 decay: float) -> None:
        self.dimensions = dimensions
        by_shape: dict[torch.Size, list[Tensor]] = {}
        for weights in filters:
            by_shape.setdefault(weights.shape, []).append(weights)
        super().__init__([{"params": group} for group in by_shape.values()],
                         {"lr": rate, "weight_decay": decay})

    def step(self) -> None:
        for group in self.param_groups:
            filters, rate = [weights.data for weights in group["params"]], group["lr"]
            gradients = torch.stack([weights.grad for weights in group["params"]])
            average = self.state[group["params"][0]].setdefault("average", 0 * gradients)
            nesterov = gradients.lerp(average.lerp_(gradients, 1 - MOMENTUM), MOMENTUM)
            steps = orthogonalised(nesterov.flatten(-self.dimensions, -2).flatten(0, -3))
            torch._foreach_mul_(filters, 1 - rate * group["weight_decay"])
            torch._foreach_add_(filters, list(steps.reshape_as(gradients)), alpha=-rate)
