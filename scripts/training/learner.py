"""The one loop of gradient descent, for any Model."""
import copy
import itertools
from typing import Any, Callable, Iterable

import torch
from torch import Tensor

import gpu
from model import Batch, Model
from native import Samples

WARM_UP_STEPS = 50

# The players get an exponential moving average of the weights, which is steadier than the latest.
AVERAGED_STEPS, STEPS_PER_AVERAGE = 300, 5


class Learner:
    def __init__(self, model: Model, device: str = "cpu") -> None:
        self.model = model.to(device)
        self.average = copy.deepcopy(model)
        self.optimisers = model.optimisers()
        self.parts = [self.model, self.average, *self.optimisers]
        self.full_rates = [(group["lr"], group["weight_decay"]) for group in self.groups()]
        self.weights = list(model.parameters())
        for weights in self.weights:
            weights.grad = torch.zeros_like(weights)
        self.loss_weights = torch.tensor(model.loss_weights, device=device)
        self.loss_sums = torch.zeros_like(self.loss_weights)
        self.take_in: Callable[..., None] = self.add_gradients
        self.map: Callable[..., Iterable[Batch]] = map
        if device != "cpu":
            self.take_in, self.map = gpu.Graphed(self.add_gradients), gpu.map_ahead
        self.steps = 0

    def groups(self) -> list[dict[str, Any]]:
        return [group for optimiser in self.optimisers for group in optimiser.param_groups]

    def state(self) -> list[Any]:
        return [self.steps, *(part.state_dict() for part in self.parts)]

    def restore(self, state: list[Any]) -> None:
        self.steps = state[0]
        for part, saved in zip(self.parts, state[1:]):
            part.load_state_dict(saved)

    def add_gradients(self, *batch: Tensor) -> None:
        losses = self.model.losses(*batch)
        gradients = torch.autograd.grad(losses, self.weights, self.loss_weights)
        torch._foreach_add_([weights.grad for weights in self.weights],
                            [gradient.contiguous() for gradient in gradients])
        self.loss_sums += losses.detach()

    def step(self, pace: float) -> None:
        """The decay falls with the rate, so that the weights keep their size, and their bits."""
        self.steps += 1
        pace *= min(self.steps / WARM_UP_STEPS, 1)
        for group, (rate, decay) in zip(self.groups(), self.full_rates):
            group.update(lr=rate * pace, weight_decay=decay * pace)
        torch.set_flush_denormal(True)  # a rare feature's moments fade to these, which are slow
        for optimiser in self.optimisers:
            optimiser.step()
        torch.set_flush_denormal(False)
        torch._foreach_zero_([weights.grad for weights in self.weights])
        self.model.keep_in_range()
        if self.steps % STEPS_PER_AVERAGE == 0:
            share = STEPS_PER_AVERAGE / min(AVERAGED_STEPS, STEPS_PER_AVERAGE + self.steps / 10)
            for mean, latest in zip(self.average.parameters(), self.weights):
                mean.data.lerp_(latest.data, share)

    def learn(self, batches: Iterable[Samples], pace: float) -> list[float]:
        """`pace` scales the learning rates. Returns the mean of each loss, if there was a batch."""
        self.loss_sums.zero_()
        count, first = 0, self.steps * self.model.batches_per_step
        for batch in self.map(self.model.encode, batches, itertools.count(first)):
            count += 1
            self.take_in(*batch)
            if count % self.model.batches_per_step == 0:
                self.step(pace)
        return list((self.loss_sums / count).tolist()) if count else []
