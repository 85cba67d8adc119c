"""A training run and its folder. In each generation the learner trains on recent games, while the
other threads play new ones with the net that the last generation left."""
import io
import os
from argparse import Namespace
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import astuple
from typing import Callable

import numpy as np
import torch

import net_file
import progress
from gate import play_match
from learner import BATCH, Learner
from native import GamePlan, Samples, Trainer
from recipe import Recipe
from replay import ReplayBuffer, write_whole
from resnet import Resnet, Shape, grown

Game = tuple[int, Samples]  # its size of board, and its samples

# The replay buffer holds this share of all the positions so far, and at least so many generations.
WINDOW_SHARE, WINDOW_GENERATIONS = 0.4, 12


def cpu_hours() -> float:
    return sum(os.times()[:4]) / 3600


class Run:
    def __init__(self, flags: Namespace, recipe: Recipe) -> None:
        self.flags, self.recipe, self.folder = flags, recipe, flags.folder
        self.trainer = Trainer(self.folder / "bin" / f"{flags.game}-train.so")
        self.replay = ReplayBuffer(self.folder / "samples")
        self.log: list[progress.Row] = [{"generation": 0, "cpu_hours": 0, "positions": 0, "elo": 0}]
        self.openings: list[str] = []
        self.learner = self.resume() if (self.folder / "state.pt").exists() else self.begin()
        shape = self.learner.net.shape
        wanted = Shape(flags.channels or shape.channels, flags.blocks or shape.blocks)
        if wanted != shape:
            self.learner = self.learner_for(grown(self.learner.average.cpu(), wanted))
        self.save()
        if not (self.folder / "best.net").exists():
            self.promote()
        self.counted_hours = cpu_hours()

    def learner_for(self, net: Resnet) -> Learner:
        return Learner(net, self.trainer, self.recipe, self.flags.device)

    def begin(self) -> Learner:
        if self.flags.from_scratch:
            shape = Shape(self.flags.channels or 32, self.flags.blocks or 6)
            return self.learner_for(Resnet(shape))
        return self.learner_for(Resnet.load(net_file.read(self.flags.start, self.recipe.design)))

    def resume(self) -> Learner:
        state = torch.load(self.folder / "state.pt", map_location="cpu")
        if state["design"] != self.recipe.design:
            raise ValueError(f"{self.folder} holds a run for '{state['design']}'")
        self.log, self.openings = state["log"], state["openings"]
        learner = self.learner_for(Resnet(Shape(*state["shape"])))
        learner.restore(state["learner"])
        return learner

    def save(self) -> None:
        content = io.BytesIO()
        torch.save({"design": self.recipe.design, "shape": astuple(self.learner.net.shape),
                    "learner": self.learner.state(), "log": self.log, "openings": self.openings},
                   content)
        write_whole(self.folder / "state.pt", content.getvalue())
        write_whole(self.folder / "latest.net",
                    net_file.pack(self.recipe.design, self.learner.average.export()))
        progress.write_table(self.folder / "progress.csv", self.log)

    def promote(self) -> None:
        write_whole(self.folder / "best.net", (self.folder / "latest.net").read_bytes())

    def play(self, games: list[Game], random: np.random.Generator,
             is_enough: Callable[[], bool]) -> None:
        weights = np.array(list(self.recipe.boards.values()))
        while not is_enough():
            board = int(random.choice(list(self.recipe.boards), p=weights / weights.sum()))
            plan = GamePlan(random.integers(1 << 63), self.recipe.random_plies(board, random),
                            self.flags.nodes)
            games.append((board, self.trainer.play(self.recipe.start_fen(board), plan)))

    def learn(self, random: np.random.Generator) -> list[float]:
        """A game's positions share one result, so the value head soon learns a few games by
        heart. Hence a trained net waits for a large buffer, and a small one gets fewer steps."""
        count = int(self.flags.reuse * min(self.flags.generation, len(self.replay) / 4) / BATCH)
        if count == 0 or len(self.replay) < self.flags.buffer:
            return []
        return self.learner.learn(self.replay.batches(count, BATCH, random), self.flags.rate)

    def play_and_learn(self, generation: int) -> tuple[list[Game], list[float]]:
        self.trainer.set_option("EvalFile", self.folder / "latest.net")
        randoms = [np.random.default_rng([self.flags.seed, generation, thread])
                   for thread in range(self.flags.threads + 1)]
        games: list[Game] = []
        with ThreadPoolExecutor(self.flags.threads) as pool:
            learning: Future[list[float]] = pool.submit(self.learn, randoms.pop())

            def is_enough() -> bool:
                played = sum(len(samples) for _, samples in games)
                return learning.done() and played >= self.flags.generation

            for playing in [pool.submit(self.play, games, random, is_enough) for random in randoms]:
                playing.result()
        return games, learning.result()

    def store(self, generation: int, games: list[Game], positions: int) -> None:
        for board in {board for board, _ in games}:
            self.replay.add(generation, board, np.concatenate(
                [samples for size, samples in games if size == board]))
        self.replay.keep_newest(max(int(WINDOW_SHARE * positions), self.flags.buffer,
                                    WINDOW_GENERATIONS * self.flags.generation))
        # The even openings of self-play, a few moves on, serve the next match.
        self.openings += [samples[2]["fen"].decode() for board, samples in games
                          if board == self.recipe.match_board and len(samples) > 2]
        self.openings = list(dict.fromkeys(self.openings))[-self.flags.match_rounds:]

    def hold_match(self) -> float:
        """Returns the latest net's Elo. Each promotion adds its lead to that of the best net."""
        best = max(row.get("elo", 0) for row in self.log)
        lead = play_match(self.folder / "bin", self.flags.game,
                          (self.folder / "latest.net", self.folder / "best.net"), self.openings,
                          self.flags.nodes, self.flags.threads)
        if lead > 0:
            self.promote()
        return best + lead

    def is_over(self) -> bool:
        last = self.log[-1]
        return bool(last["cpu_hours"] >= self.flags.hours
                    or last["positions"] >= self.flags.positions)

    def next_generation(self) -> None:
        last = self.log[-1]
        generation = int(last["generation"]) + 1
        games, losses = self.play_and_learn(generation)
        positions = int(last["positions"]) + sum(len(samples) for _, samples in games)
        self.store(generation, games, positions)
        before, self.counted_hours = self.counted_hours, cpu_hours()
        row = {"generation": generation, "positions": positions,
               "cpu_hours": last["cpu_hours"] + self.counted_hours - before}
        self.log.append(row | dict(zip(("policy_loss", "value_loss"), losses)))
        self.save()
        is_due = generation % self.flags.match_every == 0 or self.is_over()
        if is_due and losses and self.openings:
            self.log[-1]["elo"] = self.hold_match()
            self.save()
            progress.write_plot(self.folder / "progress.svg", self.log)
        print(", ".join(f"{name.replace('_', ' ')} {round(value, 3)}"
                        for name, value in self.log[-1].items()), flush=True)
