"""Gradient descent for a resnet, on samples of MCTS self-play."""
import copy
from abc import abstractmethod
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import astuple
from typing import Any, Callable, Iterable, Iterator, Optional

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div

import convolution
import net_file
from gpu import Graphed
from learner import Learner, NetShape, divergence
from muon import Muon
from native import Samples, Trainer
from resnet import INPUTS, Resnet, Shape, is_filter

# A step takes more than one batch, so that it sees more than one size of board.
BATCHES_PER_STEP = 2

# The learning rate and the weight decay: Muon's for the filters, and AdamW's for the rest.
FILTER_RATES, OTHER_RATES, WARM_UP_STEPS = (0.008, 0.03), (0.0007, 0.1), 100
LOSS_WEIGHTS = [1.0, 2.0, 1.0]

# The players get an exponential moving average of the weights, which is steadier than the latest.
AVERAGED_STEPS = 200

# Threads that turn samples into inputs, ahead of the learner.
ENCODERS = 3

Batch = tuple[Tensor, Tensor, Tensor]  # the inputs, each move's targets, and the value's target


class ResnetLearner(Learner):
    SHAPE_FLAGS, DEVICES = ("channels", "blocks"), ("cpu", "cuda")
    LEGAL_INPUT: int  # the input that is not zero on the cells where a move is legal

    def __init__(self, trainer: Trainer, device: str, shape: NetShape,
                 tensors: Optional[list[net_file.Tensor]] = None) -> None:
        super().__init__(trainer, device, shape)
        net = Resnet.load(tensors) if tensors else Resnet(Shape(*shape))
        on_gpu = device != "cpu"
        self.dtype = torch.bfloat16 if on_gpu else torch.float32
        self.net = net.to(device)
        self.average = copy.deepcopy(self.net)
        self.muon = Muon(weights for name, weights in net.tensors() if is_filter(name))
        self.adam = torch.optim.AdamW(
            [weights for name, weights in net.tensors() if not is_filter(name)],
            betas=(0.9, 0.99), foreach=True)
        self.gradients = [torch.zeros_like(weights) for weights in net.parameters()]
        for weights, gradient in zip(net.parameters(), self.gradients):
            weights.grad = gradient
        self.loss_weights = torch.tensor(LOSS_WEIGHTS, device=device)
        self.loss_sums = torch.zeros_like(self.loss_weights)
        self.take_in: Callable[..., None] = self.add_gradients
        if on_gpu:
            self.take_in = Graphed(self.add_gradients, device)

    def parts(self) -> dict[str, Any]:
        return {"net": self.net, "average": self.average, "muon": self.muon, "adam": self.adam}

    @staticmethod
    def shape_of(tensors: list[net_file.Tensor]) -> NetShape:
        return astuple(Shape.of(tensors))

    def export(self) -> list[net_file.Tensor]:
        return list(self.average.export())

    @abstractmethod
    def board_of(self, fen: str) -> int:
        """The size of board that a fen is for."""

    def encode(self, samples: Samples, seed: int) -> Batch:
        board = self.board_of(samples[0]["fen"].decode())
        inputs = np.empty((len(samples), board, board, INPUTS), np.uint8)
        by_move = np.zeros((len(samples), board * board, 2), np.float32)
        self.trainer.encode(samples, seed, inputs, by_move)
        return torch.from_numpy(inputs), torch.from_numpy(by_move), torch.tensor(samples["chance"])

    def encoded(self, batches: Iterable[Samples]) -> Iterator[Batch]:
        ahead: deque[Future[Batch]] = deque()
        with ThreadPoolExecutor(ENCODERS) as pool:
            for seed, samples in enumerate(batches, self.steps * BATCHES_PER_STEP):
                ahead.append(pool.submit(self.encode, samples, seed))
                if len(ahead) > 2 * ENCODERS:
                    yield ahead.popleft().result()
            yield from (batch.result() for batch in ahead)

    def losses(self, inputs: Tensor, by_move: Tensor, chance: Tensor) -> Tensor:
        """How far the policy, the value and the searched moves' values are from their targets."""
        logits, advantage, value = self.net(inputs.to(self.dtype) / convolution.UNIT)
        logits = logits.masked_fill(inputs[..., self.LEGAL_INPUT].flatten(1) == 0, -1e4)
        shares, chances = by_move.unbind(2)
        searched = chances > 0
        of_moves = divergence(value[:, None] + advantage, chances) * searched
        return torch.stack([kl_div(logits.log_softmax(1), shares, reduction="batchmean"),
                            divergence(value, chance).mean(), of_moves.sum() / searched.sum()])

    def add_gradients(self, inputs: Tensor, by_move: Tensor, chance: Tensor) -> None:
        losses = self.losses(inputs, by_move, chance)
        torch._foreach_add_(self.gradients, [gradient.contiguous() for gradient in (
            torch.autograd.grad(losses, list(self.net.parameters()), self.loss_weights))])
        self.loss_sums += losses.detach()

    def step(self, pace: float) -> None:
        """The decay falls with the rate, so that the weights keep their size, and their bits."""
        self.steps += 1
        pace *= min(self.steps / WARM_UP_STEPS, 1)
        for optimiser, (rate, decay) in ((self.muon, FILTER_RATES), (self.adam, OTHER_RATES)):
            for group in optimiser.param_groups:
                group.update(lr=rate * pace, weight_decay=decay * pace)
            optimiser.step()
        self.net.keep_in_range()
        share = max(1 / AVERAGED_STEPS, 10 / (self.steps + 10))
        with torch.no_grad():
            torch._foreach_zero_(self.gradients)
            means = list(self.average.parameters())
            torch._foreach_mul_(means, 1 - share)
            torch._foreach_add_(means, list(self.net.parameters()), alpha=share)

    def learn(self, batches: Iterable[Samples], pace: float) -> list[float]:
        self.loss_sums.zero_()
        count = 0
        for count, batch in enumerate(self.encoded(batches), 1):
            self.take_in(*batch)
            if count % BATCHES_PER_STEP == 0:
                self.step(pace)
        return list((self.loss_sums / count).tolist())
