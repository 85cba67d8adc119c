"""A training run and its folder. In each generation the learner trains on recent games, while the
players make new ones with the net that the last generation left."""
import io
import os
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch

import net_file
import progress
from gate import play_match
from learner import Learner, NetShape
from native import Samples, Trainer
from players import Players
from recipe import Recipe
from replay import ReplayBuffer, write_whole

# The replay buffer holds this share of all the positions so far, and at least so many generations.
WINDOW_SHARE, WINDOW_GENERATIONS = 0.25, 8


def cpu_hours() -> float:
    return sum(os.times()[:4]) / 3600


class Run:
    def __init__(self, flags: Namespace, recipe: Recipe) -> None:
        self.flags, self.recipe, self.folder = flags, recipe, flags.folder
        self.trainer = Trainer(self.folder / "bin" / "trainer.so")
        self.players = Players(self.trainer, recipe, flags)
        self.replay = ReplayBuffer(self.folder / "samples")
        self.log: list[progress.Row] = [{"generation": 0, "cpu_hours": 0, "positions": 0, "elo": 0}]
        self.openings: list[str] = []
        self.origin = "random weights" if flags.from_scratch else str(flags.start or "")
        self.is_novice = flags.from_scratch  # whether the learner has yet to learn anything
        self.learner = self.resume() if (self.folder / "state.pt").exists() else self.begin()
        if (wanted := self.wanted_shape(self.learner.shape)) != self.learner.shape:
            self.learner, self.is_novice = self.random_learner(wanted), True
        self.save()
        self.counted_hours = cpu_hours()

    def random_learner(self, shape: NetShape) -> Learner:
        return self.recipe.learner(self.trainer, self.flags.device, shape)

    def wanted_shape(self, usual: NetShape) -> NetShape:
        return tuple(getattr(self.flags, flag) or size
                     for flag, size in zip(self.recipe.learner.SHAPE_FLAGS, usual))

    def begin(self) -> Learner:
        tensors = net_file.read(self.flags.start or self.recipe.built_in, self.recipe.design)
        shape = self.recipe.learner.shape_of(tensors)
        learner = (self.random_learner(self.wanted_shape(shape)) if self.flags.from_scratch
                   else self.recipe.learner(self.trainer, self.flags.device, shape, tensors))
        self.publish(learner)
        self.promote()
        return learner

    def resume(self) -> Learner:
        state = torch.load(self.folder / "state.pt", map_location="cpu")
        if state["design"] != self.recipe.design:
            raise ValueError(f"{self.folder} holds a run for '{state['design']}'")
        if self.origin not in ("", state["origin"]):
            raise ValueError(f"{self.folder} holds a run that began from "
                             f"{state['origin'] or 'the built-in net'}; use a new folder")
        self.log, self.openings = state["log"], state["openings"]
        self.origin, self.is_novice = state["origin"], state["is_novice"]
        learner = self.random_learner(state["shape"])
        learner.restore(state["learner"])
        return learner

    def save(self) -> None:
        content = io.BytesIO()
        torch.save({"design": self.recipe.design, "origin": self.origin, "log": self.log,
                    "openings": self.openings, "shape": self.learner.shape,
                    "is_novice": self.is_novice, "learner": self.learner.state()}, content)
        write_whole(self.folder / "state.pt", content.getvalue())
        progress.write_table(self.folder / "progress.csv", self.log)

    def publish(self, learner: Learner) -> None:
        write_whole(self.folder / "latest.net", net_file.pack(self.recipe.design, learner.export()))

    def promote(self) -> None:
        write_whole(self.folder / "best.net", (self.folder / "latest.net").read_bytes())

    def learn(self, generation: int) -> list[float]:
        """A game's positions share one result, so the value head soon learns a few games by
        heart. Hence the wait for a large buffer, and fewer steps on a small one. A net of a new
        shape goes through the whole buffer before it takes over from the old one."""
        fresh = len(self.replay) if self.is_novice else min(self.flags.generation,
                                                            len(self.replay) / 4)
        count = int(self.flags.reuse * fresh / self.flags.batch)
        if count == 0 or len(self.replay) < self.flags.buffer:
            return []
        random = np.random.default_rng([self.flags.seed, generation, self.flags.threads])
        return self.learner.learn(self.replay.batches(count, self.flags.batch, random),
                                  self.flags.rate)

    def play_and_learn(self, generation: int) -> tuple[list[Samples], list[float]]:
        self.players.use_net(self.folder / "latest.net")
        with ThreadPoolExecutor(1) as pool:
            learning = pool.submit(self.learn, generation)
            games = self.players.play(generation, learning.done)
        if learning.result():
            self.is_novice = False
            self.publish(self.learner)
        return games, learning.result()

    def store(self, generation: int, games: list[Samples], positions: int) -> None:
        by_board: dict[int, list[Samples]] = {}
        for game in games:
            by_board.setdefault(self.recipe.board_of(self.trainer.fen_at(game, 0)), []).append(game)
        for board, played in by_board.items():
            self.replay.add(generation, board, np.concatenate(played))
        self.replay.keep_newest(max(int(WINDOW_SHARE * positions), self.flags.buffer,
                                    WINDOW_GENERATIONS * self.flags.generation))
        # The even openings of self-play, a few moves on, serve the next match.
        self.openings += [self.trainer.fen_at(game, 2)
                          for game in by_board.get(self.recipe.match_board, []) if len(game) > 2]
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
        positions = int(last["positions"]) + sum(map(len, games))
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
        self.report()

    def report(self) -> None:
        row = self.log[-1]
        parts = [f"{name.replace('_', ' ')} {round(value, 3)}" for name, value in row.items()]
        if len(self.replay) < self.flags.buffer:
            parts.append(f"no learning until {self.flags.buffer} positions (--buffer)")
        print(", ".join(parts), flush=True)
