"""The training pipeline, on Hex. It needs `make all tools`, and a Python with PyTorch."""
import csv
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

import convolution  # noqa: E402
import net_file  # noqa: E402
from hex_recipe import RECIPE  # noqa: E402
from native import GamePlan, BatchedSelfplay, Trainer  # noqa: E402
from resnet import Resnet, Shape  # noqa: E402

BUILT_IN = ROOT / "engines/hex/nn/hex.net"
torch.set_num_threads(1)


def built_in_net():
    return Resnet.load(net_file.read(BUILT_IN, RECIPE.design))


class Parts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.trainer = Trainer(BUILD / "tools/hex-train.so")
        games = [cls.trainer.play(RECIPE.start_fen(7), GamePlan(seed, 2, 24)) for seed in range(12)]
        cls.samples = np.concatenate(games)[:64]

    def setUp(self):
        torch.manual_seed(1)

    def inputs_of(self, samples):
        planes = np.empty((len(samples), 7, 7, 16), np.uint8)
        self.trainer.encode(samples, 1, planes, np.zeros((len(samples), 49, 2), np.float32))
        return torch.from_numpy(planes) / convolution.UNIT

    def test_a_net_survives_its_file(self):
        self.assertEqual(net_file.pack(RECIPE.design, built_in_net().export()),
                         BUILT_IN.read_bytes())

    def test_pytorch_gives_the_value_that_the_engine_does(self):
        """After one node, the engine's score is that of the position after its move."""
        errors = []
        for sample in self.samples[:16]:
            lines = subprocess.run(
                [BUILD / "bin/ply-hex", f"position fen {sample['fen'].decode()}", "go nodes 1"],
                capture_output=True, text=True, check=True).stdout
            if not (found := re.search(r"score cp (-?\d+) .* pv (\w+)", lines)):
                continue
            child = np.repeat(sample, 8)
            child["fen"] = subprocess.run(
                [BUILD / "bin/ply-hex", f"position fen {sample['fen'].decode()} moves {found[2]}",
                 "query fen"], capture_output=True, check=True).stdout[9:-1]
            elos = -built_in_net()(self.inputs_of(child))[2] * 400 / np.log(10)
            errors.append((elos - int(found[1])).abs().min().item())  # in either orientation
        # Floats that are added in another order may round a bias otherwise, now and then.
        self.assertGreater(sum(error < 1 for error in errors), 12, errors)

    def test_a_random_net_learns(self):
        learner = RECIPE.learner(self.trainer, "cpu", (16, 2))
        first, *_, last = (learner.learn([self.samples] * 8, 3) for _ in range(20))
        self.assertTrue((np.array(last) < 0.7 * np.array(first)).all(), (first, last))

    def check_batch(self, trainer):
        plans = [(RECIPE.start_fen(4 + seed % 3), GamePlan(seed, 2, 8)) for seed in range(16)]
        alone = [trainer.play(*plan).tobytes() for plan in plans]
        trainer.set_option("EvalFile", BUILT_IN)  # which empties the cache
        trainer.set_batched_net(BUILT_IN, RECIPE.design)
        batch = BatchedSelfplay(trainer, 4)
        together = [game.tobytes() for plan in plans if len(game := batch.play(*plan))]
        self.assertEqual(len(set(together) & set(alone)), len(plans) - 3)  # three are unfinished

    def test_a_batched_plays_the_same_games(self):
        self.check_batch(self.trainer)

    @unittest.skipUnless(torch.cuda.is_available(), "there is no GPU")
    def test_a_gpu_plays_the_same_games(self):
        library = BUILD.relative_to(ROOT) / "tools/hex-train-cuda.so"
        subprocess.run(["make", "-s", "-C", ROOT, library], check=True)
        self.check_batch(Trainer(ROOT / library))


class Command(unittest.TestCase):
    def test_a_run_that_is_too_short_to_learn_says_so(self):
        with tempfile.TemporaryDirectory() as folder:
            run = subprocess.run(
                [sys.executable, ROOT / "scripts/training/train.py", "hex", folder,
                 *"--nodes 2 --generation 1 --positions 1 --buffer 5000 --device cpu".split()],
                check=True, capture_output=True, text=True)
            self.assertIn("no learning until 5000 positions", run.stdout)
            self.assertEqual(Path(folder, "best.net").read_bytes(), BUILT_IN.read_bytes())

    def test_a_killed_run_goes_on_and_its_net_plays(self):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, ROOT / "scripts/training/train.py", "hex", folder,
                       *"--from-scratch --channels 16 --blocks 2 --nodes 8 --generation 200 "
                       "--match-every 2 --match-rounds 2 --threads 2 --device cpu".split()]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
                self.assertIn("generation 1,", run.stdout.readline())
                run.kill()
            subprocess.run([*command, "--positions", "2500"], check=True, capture_output=True)
            with Path(folder, "progress.csv").open() as table:
                rows = list(csv.DictReader(table))
            self.assertEqual([int(row["generation"]) for row in rows], list(range(len(rows))))
            self.assertTrue(rows[-1]["elo"] and rows[-1]["policy_loss"], rows)
            self.assertIn("<svg", Path(folder, "progress.svg").read_text())
            subprocess.run([BUILD / "bin/ply-hex",
                            f"setoption name EvalFile value {folder}/best.net",
                            "go nodes 20"], check=True, capture_output=True)

            other = [word for word in command if word != "--from-scratch"] + ["--from", BUILT_IN]
            self.assertIn("holds a run that began from random weights",
                          subprocess.run(other, capture_output=True, text=True).stderr)

            more = str(int(rows[-1]["positions"]) + 1)  # a generation may overshoot by any number
            subprocess.run([*command, "--blocks", "1", "--positions", more], check=True,
                           capture_output=True)
            self.assertEqual(Shape.of(net_file.read(Path(folder, "latest.net"), RECIPE.design)),
                             Shape(16, 1))
