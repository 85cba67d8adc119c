"""What the tests of training share. They need a Python with PyTorch."""
import functools
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", "build"))
sys.path.insert(0, str(ROOT / "scripts/training"))

import net_file  # noqa: E402
from command_line import game_folder  # noqa: E402
from native import GamePlan, Trainer  # noqa: E402
from recipes import RECIPES, Recipe  # noqa: E402
from train import make_command  # noqa: E402

torch.set_num_threads(1)


def build(game, target):
    subprocess.run([*make_command(game_folder(str(game))), "-s", "-j2", BUILD / target], check=True)
    return ROOT / BUILD / target


@functools.cache
class Game:
    """A game's trainer, and some samples of its built-in net's play."""

    def __init__(self, name):
        self.recipe = RECIPES.get(name, Recipe())
        self.trainer = Trainer(build(name, f"tests/{name}-probe.so"))
        self.tensors = net_file.unpack(self.trainer.built_in)
        fen = list(self.recipe.starts)[{"hex": 2, "clobber": 3, "kalah": 7}[name]] if (
            self.recipe.starts) else self.trainer.fen_of(None)
        self.samples = np.concatenate([self.trainer.play(GamePlan(fen.encode(), seed, 3, 1, 24))
                                       for seed in range(12)])[:96]

    def built_in_model(self):
        model = self.recipe.model(self.trainer, *self.recipe.model.shape_of(self.tensors))
        model.load(self.tensors)
        return model
