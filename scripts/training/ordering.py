#!/usr/bin/python3
"""The net of engines/core/ordering/net.h in PyTorch. As a program, it learns one from nothing."""
import argparse
import ctypes
import os
from pathlib import Path
from typing import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

import net_file
from command_line import ROOT, positive
from learner import Learner
from model import Batch, Model, Stored
from native import Samples, Trainer
from nnue import Accumulate

TRIED_MOVE = np.dtype([("features", "u2", 40), *((name, "i4") for name in (
    "count", "wins", "nodes", "index", "rating"))])  # engines/core/train/ordering/trial.h
ROUNDS, BATCH = 5, 256

# Epochs in a round, and how much it matters that a rating gives the nodes, and not just the order.
RECIPES = {"kalah": (10, 0.1), "clobber": (4, 0.0)}


class Ordering(Model):
    def __init__(self, trainer: Trainer, calibration: float) -> None:
        super().__init__()
        features, width, self.unit = trainer.integers("ORDERING_LAYOUT", 3)
        self.loss_weights = [1.0, calibration]
        self.coarse_of = torch.tensor([trainer.call("coarse_feature", i) for i in range(features)])
        self.fine = nn.Parameter(torch.zeros(features, width))
        self.coarse = nn.Parameter(0.05 * torch.randn(features, width))

    def rows(self) -> Tensor:
        return self.fine + self.coarse.index_select(0, self.coarse_of)

    def stored(self) -> list[Stored]:
        return [Stored("features", self.rows(), 2, self.unit)]

    def optimisers(self) -> list[Optimizer]:
        fine = {"params": [self.fine], "lr": 0.001, "weight_decay": 0.3}
        return [AdamW([fine, {"params": [self.coarse]}], 0.003, (0.9, 0.99), 1e-3, weight_decay=0)]

    def encode(self, samples: Samples, seed: int) -> Batch:
        most = samples["count"].max()
        features = np.where(np.arange(most) < samples["count"][:, None],
                            samples["features"][:, :most], len(self.fine))
        return tuple(torch.from_numpy(array.astype(np.int64)) for array in (
            features, samples["index"], samples["wins"], samples["nodes"]))

    def forward(self, features: Tensor) -> Tensor:
        sums: Tensor = Accumulate.apply(self.rows(), features)
        return sums[:, 0] + sums[:, 1:].clamp(max=0).sum(1)

    def losses(self, *batch: Tensor) -> Tensor:
        """The softmax of a trial's ratings should pick a move that wins, by the inverse cube of its
        nodes. A move that loses wastes its nodes, and may be followed by a poor one."""
        features, index, wins, nodes = batch
        trial, ratings = (index == 0).cumsum(0) - 1, self(features)

        def by_trial(values: Tensor) -> Tensor:
            table = torch.full((int(index.max()) + 1, int(trial[-1]) + 1), -1e9)
            return table.index_put((index, trial), values)

        least = -by_trial(torch.where(wins > 0, -nodes, -1e9)).amax(0)[trial]
        wanted = -3 * (nodes + 3 * least * (1 - wins)).log()
        shares = by_trial(torch.where(wins > 0, wanted, -1e9)).softmax(0)[index, trial]
        errors = torch.stack([-shares * by_trial(ratings).log_softmax(0)[index, trial],
                              (ratings - wanted) ** 2])
        return errors @ (1 + least).log2() / BATCH  # a costly trial matters more, and is rarer


def run_trials(trainer: Trainer, net: bytes, nodes: int, path: Path) -> Samples:
    trainer.call("trials_write", bytes(path), ctypes.c_int64(nodes), net, ctypes.c_size_t(len(net)))
    return np.fromfile(path, TRIED_MOVE)


def shuffled_batches(samples: Samples, seed: int) -> Iterator[Samples]:
    trial = (samples["index"] == 0).cumsum()
    places = np.random.default_rng(seed).permutation(trial.max(initial=0) + 1)[trial]
    order = places.argsort(kind="stable")
    batches = np.split(order, np.flatnonzero(np.diff(places[order] // BATCH)) + 1)
    return (samples.take(batch) for batch in batches if len(batch))


def learn(trainer: Trainer, game: str, folder: Path, nodes: int) -> None:
    """Trials and learning take turns, so that later costs are those of a solver that orders well.
    Each round has four times the nodes of the last."""
    epochs, calibration = RECIPES[game]
    learner, samples = Learner(Ordering(trainer, calibration)), np.empty(0, TRIED_MOVE)
    net = net_file.pack(f"{game} ordering 1", learner.average.export())
    for left in reversed(range(ROUNDS)):
        new = run_trials(trainer, net, 3 * nodes // 4 ** (left + 1), folder / f"trials-{left}")
        samples = np.concatenate([samples, new])
        for epoch in range(epochs):
            losses = learner.learn(shuffled_batches(samples, epoch), 1 - epoch / epochs)
        net = net_file.pack(f"{game} ordering 1", learner.average.export())
        print(f"{len(samples)} moves: losses", *(f"{loss:.3f}" for loss in losses), flush=True)
    (folder / "ordering.net").write_bytes(net)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Learns a solver's move ordering from nothing.")
    parser.add_argument("game", choices=RECIPES, help="its trainer must be built, by `make tools`")
    parser.add_argument("folder", type=Path, help="a new one, for the samples and ordering.net")
    parser.add_argument("millions", type=positive(float), help="of nodes to learn from")
    flags = parser.parse_args()
    torch.set_num_threads(1)
    try:
        library = Trainer(ROOT / os.environ.get("BUILD", "build") / f"tools/{flags.game}-train.so")
        flags.folder.mkdir(parents=True)
        learn(library, flags.game, flags.folder, int(1e6 * flags.millions))
    except (OSError, ValueError) as problem:
        parser.error(str(problem))
