"""Muon (Jordan et al., 2024): momentum, with every direction of the update given the same length.
It learns convolution filters from fewer samples than Adam does."""
from typing import Iterable

import torch
from torch import Tensor


def orthogonalised(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration, which brings every singular value close to 1."""
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-9)
    for _ in range(5):
        gram = matrices.mT @ matrices
        matrices = 3.4445 * matrices + matrices @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrices


class Muon(torch.optim.Optimizer):
    def __init__(self, filters: Iterable[Tensor], lr: float, decay: float) -> None:
        by_shape: dict[torch.Size, list[Tensor]] = {}
        for weights in filters:
            by_shape.setdefault(weights.shape, []).append(weights)
        super().__init__([{"params": group} for group in by_shape.values()],
                         {"lr": lr, "decay": decay, "momentum": 0.9})

    def nesterov(self, weights: Tensor, momentum: float) -> Tensor:
        average = self.state[weights].setdefault("average", torch.zeros_like(weights))
        return weights.grad.lerp(average.lerp_(weights.grad, 1 - momentum), momentum)

    def step(self) -> None:
        with torch.no_grad():
            for group in self.param_groups:
                steps = torch.stack([self.nesterov(weights, group["momentum"])
                                     for weights in group["params"]])
                for weights, step in zip(group["params"], orthogonalised(steps.flatten(1, -2))):
                    weights -= group["lr"] * (step.view_as(weights) + group["decay"] * weights)
