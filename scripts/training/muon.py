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

    def nesterov(self, filters: list[Tensor]) -> Tensor:
        gradients = torch.stack([weights.grad for weights in filters])
        average = self.state[filters[0]].setdefault("average", torch.zeros_like(gradients))
        return gradients.lerp(average.lerp_(gradients, 1 - MOMENTUM), MOMENTUM)

    def step(self) -> None:
        with torch.no_grad():
            for group in self.param_groups:
                filters, rate = group["params"], group["lr"]
                wanted = self.nesterov(filters)
                matrices = wanted.flatten(-self.dimensions, -2).flatten(0, -3)
                steps = orthogonalised(matrices).view_as(wanted)
                torch._foreach_mul_(filters, 1 - rate * group["weight_decay"])
                torch._foreach_add_(filters, list(steps), alpha=-rate)
