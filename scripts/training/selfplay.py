"""The threads that play: a generation's games, and the match that gates a new net."""
import ctypes
import math
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from native import GamePlan, Samples, Trainer
from recipes import Recipe

MOST_EMPTY_GAMES = 100000


class Players:
    """With --simul each thread plays a batch, whose unfinished games go on later."""

    def __init__(self, folder: Path, recipe: Recipe, flags: Namespace) -> None:
        self.recipe, self.flags = recipe, flags
        self.trainer, self.rival = Trainer(folder / "trainer.so"), Trainer(folder / "rival.so")
        self.batches = [flags.simul and self.trainer.new_batch(flags.simul)
                        for _ in range(flags.threads)]

    def set_rules(self, rules: dict[str, str]) -> None:
        for trainer in (self.trainer, self.rival):
            for name, value in rules.items():
                trainer.call("trainer_set_rule", name.encode(), value.encode())
        self.starts = (not rules and self.recipe.starts) or {self.trainer.fen_of(None): 1}

    def play(self, net: Path, generation: int, deadline: float) -> list[Samples]:
        """Returns each game's samples. The threads have equal shares, so a seed repeats a run."""
        def play_share(thread: int) -> list[Samples]:
            random = np.random.default_rng([self.flags.seed, generation, thread])
            fens, weights = list(self.starts), np.cumsum(list(self.starts.values()))
            games: list[Samples] = []
            positions = 0
            while positions < self.flags.generation / self.flags.threads and time.time() < deadline:
                fen = fens[weights.searchsorted(random.uniform(0, weights[-1]))]
                plan = GamePlan(fen.encode(), random.integers(1 << 63),
                                self.recipe.random_plies(fen, random), self.recipe.draws,
                                self.flags.nodes)
                games.append(self.trainer.play(plan, self.batches[thread]))
                positions += len(games[-1])
                if positions == 0 and len(games) > MOST_EMPTY_GAMES:
                    raise ValueError("the games are over before there is a move to search")
            return [game for game in games if len(game)]

        self.trainer.use_net(net, bool(self.flags.simul))
        with ThreadPoolExecutor(self.flags.threads) as pool:
            return sum(pool.map(play_share, range(self.flags.threads)), [])

    def match(self, net: Path, rival: Path, openings: list[str], deadline: float) -> float | None:
        """Plays each opening from both sides. Returns the net's lead in Elo, if there was time."""
        def play_round(fen: str) -> int:
            return 0 if time.time() > deadline else self.trainer.call(
                "match_round", fen.encode(), self.flags.nodes,
                ctypes.cast(self.rival.library.match_move, ctypes.c_void_p))

        self.trainer.use_net(net)
        self.rival.use_net(rival)
        with ThreadPoolExecutor(self.flags.threads) as pool:
            halves = sum(pool.map(play_round, openings))
        # Half a game for each side keeps a clean sweep finite.
        lead = 400 * math.log10((halves + 1) / (4 * len(openings) - halves + 1))
        return lead if time.time() <= deadline else None
