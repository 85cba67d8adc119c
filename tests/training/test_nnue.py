"""The training pipeline, on the games that have an NNUE. It needs what test_hex.py does."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
sys.path.insert(0, str(ROOT / "scripts/training"))

import net_file  # noqa: E402
from native import GamePlan, Trainer  # noqa: E402
from train import recipe_of  # noqa: E402

torch.set_num_threads(1)


def ask(game, *commands):
    return subprocess.run([BUILD / f"bin/ply-{game}", *commands], capture_output=True, text=True,
                          check=True).stdout


class Game:
    def __init__(self, name, board):
        self.recipe, self.trainer = recipe_of(name), Trainer(BUILD / f"tools/{name}-train.so")
        self.samples = np.concatenate([
            self.trainer.play(self.recipe.start_fen(board), GamePlan(seed, 4, 100))
            for seed in range(8)])

    def learner(self, built_in):
        tensors = net_file.read(self.recipe.built_in, self.recipe.design) if built_in else None
        return self.recipe.learner(self.trainer, "cpu", (), tensors)


class Parts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.gobblet, cls.kalah = Game("gobblet", 4), Game("kalah", 707)

    def test_a_net_survives_its_file(self):
        for game in (self.gobblet, self.kalah):
            self.assertEqual(net_file.pack(game.recipe.design, game.learner(True).export()),
                             game.recipe.built_in.read_bytes())

    def test_pytorch_gives_the_value_that_the_engine_does(self):
        learner, samples = self.kalah.learner(True), self.kalah.samples[::20].copy()
        gains = learner.net(learner.encode(samples)[0])[0] * 800
        for index, gain in enumerate(gains.tolist()):
            table = ask("kalah", f"position fen {self.kalah.trainer.fen_at(samples, index)}",
                        "eval")
            banked, value = (int(re.search(pattern, table)[1]) for pattern in
                             (r"store +(-?\d+)", r"Learned value (-?\d+)"))
            self.assertAlmostEqual(100 * banked + gain, value, delta=10)

    def test_a_random_net_learns(self):
        torch.manual_seed(1)
        for game in (self.gobblet, self.kalah):
            learner = game.learner(False)
            first, *_, last = (learner.learn([game.samples] * 10, 1) for _ in range(15))
            self.assertTrue((np.array(last) < 0.8 * np.array(first)).all(), (first, last))


class Command(unittest.TestCase):
    def train(self, folder, flags):
        return subprocess.run([sys.executable, ROOT / "scripts/training/train.py", "gobblet",
                               folder, *flags.split()], capture_output=True, text=True)

    def test_a_run_gives_a_net_that_plays(self):
        with tempfile.TemporaryDirectory() as folder:
            done = self.train(folder, "--from-scratch --nodes 50 --generation 500 --batch 64 "
                                      "--match-rounds 2 --positions 2000 --threads 1")
            self.assertIn("elo", done.stdout, done.stderr)
            self.assertNotEqual(
                ask("gobblet", f"setoption name EvalFile value {folder}/latest.net", "eval"),
                ask("gobblet", "eval"))

    def test_flags_that_do_not_apply_are_refused(self):
        with tempfile.TemporaryDirectory() as folder:
            for flags, cause in (("--blocks 2", "has no --blocks"), ("--simul 2", "is a resnet")):
                self.assertIn(cause, self.train(folder, flags).stderr)
