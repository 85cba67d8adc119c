"""The threads that play the games of a training run."""
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

import numpy as np

from native import GamePlan, Samples, BatchedSelfplay, Trainer
from recipe import Recipe


class Players:
    """On a GPU each thread plays a batch, whose unfinished games resume in the next generation."""

    def __init__(self, trainer: Trainer, recipe: Recipe, flags: Namespace) -> None:
        self.trainer, self.recipe, self.flags = trainer, recipe, flags
        self.seats: list[Trainer | BatchedSelfplay] = [
            BatchedSelfplay(trainer, flags.simul) if flags.simul else trainer
            for _ in range(flags.threads)]
        self.games: list[Samples] = []
        self.positions = 0

    def use_net(self, net: Path) -> None:
        self.trainer.set_option("EvalFile", net)
        if self.flags.simul:
            self.trainer.set_batched_net(net, self.recipe.design)

    def play_one(self, seat: Trainer | BatchedSelfplay, random: np.random.Generator) -> None:
        weights = np.array(list(self.recipe.boards.values()))
        board = int(random.choice(list(self.recipe.boards), p=weights / weights.sum()))
        plan = GamePlan(random.integers(1 << 63), self.recipe.random_plies(board, random),
                        self.flags.nodes)
        if len(samples := seat.play(self.recipe.start_fen(board), plan)):
            self.games.append(samples)
            self.positions += len(samples)

    def play(self, generation: int, may_stop: Callable[[], bool]) -> list[Samples]:
        """Plays a generation's positions, and more until `may_stop`. Returns each game's."""
        def play_on(thread: int) -> None:
            random = np.random.default_rng([self.flags.seed, generation, thread])
            while self.positions < self.flags.generation or not may_stop():
                self.play_one(self.seats[thread], random)

        self.games, self.positions = [], 0
        with ThreadPoolExecutor(len(self.seats)) as pool:
            list(pool.map(play_on, range(len(self.seats))))
        return self.games
