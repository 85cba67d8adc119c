"""The net of engines/core/nnue/nnue.c, in PyTorch."""
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, hardtanh, pad, softplus
from torch.optim import AdamW, Optimizer

from model import Batch, Model, Stored, divergence
from muon import Muon
from native import Samples, Trainer

MOST_ACTIVATION = 127 / 128

# For each tensor of the net's file, the bytes to a number and the number that stands for 1.
FORMATS = {"features": (1, 128), "hidden.weight": (1, 64), "hidden.bias": (2, 1024),
           "output.weight": (2, 1024), "output.bias": (2, 1024),
           "policy.weight": (1, 64), "policy.bias": (2, 1024)}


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


def margin_loss(value: Tensor, log_spread: Tensor, margins: Tensor) -> Tensor:
    """The negative log-likelihood under a logistic distribution. The net says how large an error
    it expects, so that wild positions do not drown out quiet ones."""
    error = (margins - value) * (-log_spread).exp()
    return log_spread + error + 2 * softplus(-error)


class Nnue(Model):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__()
        self.trainer = trainer
        (self.slots, features, self.move_slots, move_features, width, hidden, self.choices,
         self.scored_by_margin) = trainer.integers("LAYOUT", 8)
        self.loss_weights = [0.5 if self.scored_by_margin else 0.1, 1.0]
        # Where a slot has few states, the inputs are so alike that Adam kills units. Muon does not,
        # but its step costs more.
        self.is_dense = features <= 16 * self.slots
        self.batches_per_step = 4 if self.is_dense else 1
        self.features = nn.Parameter(0.3 / self.slots
                                     + 0.15 / self.slots ** 0.5 * torch.randn(features, width))
        self.hidden = nn.Linear(width, hidden)
        self.output = nn.Linear(hidden, 2)
        self.policy = nn.Linear(width, move_features)
        nn.init.constant_(self.hidden.bias, 0.5)

    def stored(self) -> list[Stored]:
        return [Stored(name, self.get_parameter(name), *form) for name, form in FORMATS.items()]

    def optimisers(self) -> list[Optimizer]:
        features, hidden, *others = self.parameters()
        if self.is_dense:
            return [Muon([features, hidden], 2, 0.06, 0.015),
                    AdamW(others, 0.006, (0.9, 0.99), weight_decay=0.02, foreach=True)]
        return [AdamW([{"params": [features], "lr": 0.003}, {"params": [hidden, *others]}], 0.006,
                      (0.9, 0.99), weight_decay=0.02, foreach=True)]

    def encode(self, samples: Samples, seed: int) -> Batch:
        count = len(samples)
        return self.trainer.encode(samples, seed, np.empty((count, self.slots), np.int32),
                                   np.empty((count, self.move_slots, self.choices), np.int64),
                                   np.empty(count, np.float32))

    def forward(self, features: Tensor, choices: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logit of each choice of move, the value, and its spread."""
        activations = hardtanh(Accumulate.apply(self.features, features), 0, MOST_ACTIVATION)
        value, spread = self.output(hardtanh(self.hidden(activations), 0, 1)).unbind(1)
        # A choice that is missing has a feature beyond the last, whose logit rules it out.
        by_slot = pad(self.policy(activations), (0, 1), value=-1e4).gather(1, choices.flatten(1))
        return by_slot.view_as(choices).sum(1), value, spread

    def losses(self, *batch: Tensor) -> Tensor:
        features, choices, targets = batch
        logits, value, spread = self(features, choices)
        of_value = (margin_loss(value, spread, targets) if self.scored_by_margin
                    else divergence(value, (targets + 1) / 2))
        return torch.stack([-logits.T.contiguous().log_softmax(0)[0].mean(), of_value.mean()])
