"""A training run and its folder. In each generation the learner trains on recent games, while the
players make new ones with the net that the last generation left."""
import io
import itertools
import math
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Optional

import numpy as np
import torch

import net_file
import progress
from learner import Learner
from model import Shape
from native import Samples
from recipes import Recipe
from replay import ReplayBuffer, write_whole
from selfplay import Players

# The replay buffer holds this share of all the positions so far, and at least so many generations.
WINDOW_SHARE, WINDOW_GENERATIONS = 0.25, 8

# The learning rate falls over this last share of --hours or --positions, to the least.
COOLING_SHARE, LEAST_RATE = 0.6, 0.02

MATCH_SHARE = 0.1  # of --minutes, kept for the last match
SCRATCH = "random weights"


def cpu_hours() -> float:
    return time.process_time() / 3600


class Run:
    def __init__(self, flags: Namespace, recipe: Recipe, started: float) -> None:
        self.flags, self.recipe, self.folder = flags, recipe, flags.folder
        self.latest, self.best = self.folder / "latest.net", self.folder / "best.net"
        self.untrained = self.folder / "random.net"  # the net to beat, until there is a best
        self.stop_at = started + 60 * flags.minutes * (1 - MATCH_SHARE)
        self.deadline = started + 60 * flags.minutes
        self.players = Players(self.folder / "bin", recipe, flags)
        self.trainer = self.players.trainer
        self.log: list[progress.Row] = [{"generation": 0, "cpu_hours": 0, "positions": 0, "elo": 0}]
        self.openings: list[str] = []
        self.rules: dict[str, str] = flags.rules
        self.origin = SCRATCH if flags.from_scratch else str(flags.start or "")
        self.is_novice = False  # whether the learner has yet to learn anything
        self.resume() if (self.folder / "state.pt").exists() else self.begin()
        self.replay = ReplayBuffer(self.folder / "samples", self.trainer.sample)
        self.save()
        self.counted_hours = cpu_hours()

    def read_net(self, path: Path) -> list[net_file.Tensor]:
        self.trainer.use_net(path)  # which refuses a net that is damaged, or for another game
        return net_file.unpack(path.read_bytes())

    def make_learner(self, shape: Shape, tensors: Optional[list[net_file.Tensor]]) -> None:
        """A net of another shape than the flags ask for gives way to random weights."""
        self.shape = tuple(getattr(self.flags, flag) or size
                           for flag, size in zip(self.recipe.model.shape_flags, shape))
        model = self.recipe.model(self.trainer, *self.shape)
        self.is_novice = not tensors or self.shape != shape
        if tensors and not self.is_novice:
            model.load(tensors)
        self.learner = Learner(model, self.flags.device)

    def begin(self) -> None:
        self.players.set_rules(self.rules)
        tensors = (self.read_net(self.flags.start) if self.flags.start
                   else net_file.unpack(self.trainer.built_in))
        self.origin = self.origin if tensors else SCRATCH
        self.make_learner(self.recipe.model.shape_of(tensors),
                          None if self.origin == SCRATCH else tensors)
        self.publish(self.learner.average.export() if self.origin == SCRATCH else tensors)
        write_whole(self.untrained if self.origin == SCRATCH else self.best,
                    self.latest.read_bytes())

    def resume(self) -> None:
        state = torch.load(self.folder / "state.pt", map_location="cpu")
        rules = state.get("rules", {})
        if state["design"] != self.trainer.design:
            raise ValueError(f"{self.folder} holds a run for '{state['design']}'")
        if self.origin not in ("", state["origin"]):
            raise ValueError(f"{self.folder} holds a run that began from "
                             f"{state['origin'] or 'the built-in net'}; use a new folder")
        if self.rules not in ({}, rules):
            raise ValueError(f"{self.folder} holds a run with other rules "
                             f"({' '.join(map('='.join, rules.items())) or 'the usual ones'})")
        self.log, self.origin, self.rules = state["log"], state["origin"], rules
        self.openings = state["openings"]
        self.players.set_rules(rules)
        tensors = None if state["is_novice"] else self.read_net(self.latest)
        self.make_learner(state["shape"], tensors)
        if self.shape == state["shape"] and "weights" in state:
            self.learner.restore(state["weights"])

    def save(self) -> None:
        content = io.BytesIO()
        torch.save({"design": self.trainer.design, "origin": self.origin, "rules": self.rules,
                    "log": self.log, "shape": self.shape, "is_novice": self.is_novice,
                    "openings": self.openings, "weights": self.learner.state()}, content)
        write_whole(self.folder / "state.pt", content.getvalue())
        progress.write_table(self.folder / "progress.csv", self.log)

    def publish(self, tensors: list[net_file.Tensor]) -> None:
        write_whole(self.latest, net_file.pack(self.trainer.design, tensors))

    def share_done(self) -> float:
        return float(max(self.log[-1]["cpu_hours"] / self.flags.hours,
                         self.log[-1]["positions"] / self.flags.positions))

    def is_over(self) -> bool:
        return self.share_done() >= 1 or time.time() > self.stop_at

    def best_elo(self) -> float:
        """Each promotion adds its lead to the Elo of the net before."""
        return max(row.get("elo", 0) for row in self.log)

    def least_buffer(self) -> int:
        """A game's positions share one result, so a trained net would learn a few games by heart,
        and get weaker. A run from scratch waits only if it has lost its samples."""
        if self.origin == SCRATCH and not self.flags.has_buffer:
            return int(min(self.log[-1]["positions"], WINDOW_GENERATIONS * self.flags.generation))
        return int(self.flags.buffer)

    def learn(self, generation: int) -> list[float]:
        """A net of a new shape goes through the whole buffer before it takes over."""
        if len(self.replay) < max(self.least_buffer(), 1):
            return []
        fresh = len(self.replay) if self.is_novice else min(self.flags.generation,
                                                            len(self.replay) / 4)
        count = math.ceil(self.flags.reuse * fresh / self.flags.batch)
        random = np.random.default_rng([self.flags.seed, generation, self.flags.threads])
        batches = self.replay.batches(count, self.flags.batch, random)
        cooled = min(max((1 - self.share_done()) / COOLING_SHARE, LEAST_RATE), 1)
        in_time = itertools.takewhile(lambda _: time.time() < self.stop_at, batches)
        return self.learner.learn(in_time, self.flags.rate or cooled)

    def store(self, generation: int, games: list[Samples], positions: int) -> None:
        by_board: dict[int, list[Samples]] = {}
        for game in games:
            board = self.recipe.model.board_of(self.trainer.fen_of(game))
            by_board.setdefault(board, []).append(game)
        for board, played in by_board.items():
            self.replay.add(generation, board, np.concatenate(played))
        self.replay.keep_newest(max(int(WINDOW_SHARE * positions), self.least_buffer(),
                                    WINDOW_GENERATIONS * self.flags.generation))
        # The openings of the commonest board serve the next match.
        self.openings += map(self.trainer.fen_of, max(by_board.values(), key=len, default=[]))
        self.openings = list(dict.fromkeys(self.openings))[-self.flags.match_rounds:]

    def hold_match(self) -> None:
        rival = self.best if self.best.exists() else self.untrained
        if "elo" in self.log[-1] or self.latest.read_bytes() == rival.read_bytes():
            return
        lead = self.players.match(self.latest, rival, self.openings, self.deadline)
        if lead is not None:
            self.log[-1]["elo"] = self.best_elo() + lead
            if lead > 0:
                write_whole(self.best, self.latest.read_bytes())
            self.save()
            progress.write_plot(self.folder / "progress.svg", self.log)
            print(f"the latest net is {lead:+.0f} Elo against the best, in "
                  f"{2 * len(self.openings)} games", flush=True)

    def next_generation(self) -> None:
        last = self.log[-1]
        generation = int(last["generation"]) + 1
        with ThreadPoolExecutor(1) as pool:
            learning = pool.submit(self.learn, generation)
            games = self.players.play(self.latest, generation, self.stop_at)
        if losses := learning.result():
            self.is_novice = False
            self.publish(self.learner.average.export())
        positions = int(last["positions"]) + sum(map(len, games))
        self.store(generation, games, positions)
        before, self.counted_hours = self.counted_hours, cpu_hours()
        row = {"generation": generation, "positions": positions,
               "cpu_hours": last["cpu_hours"] + self.counted_hours - before}
        self.log.append(row | dict(zip(("policy_loss", "value_loss"), losses)))
        self.save()
        self.report(self.log[-1])
        if generation % self.flags.match_every == 0:
            self.hold_match()

    def report(self, row: progress.Row) -> None:
        parts = [f"{name.replace('_', ' ')} {round(value, 3)}" for name, value in row.items()]
        if len(self.replay) < self.least_buffer():
            parts.append(f"no learning until {self.least_buffer()} positions (--buffer)")
        print(", ".join(parts), flush=True)
