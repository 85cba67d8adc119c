"""Each kind of net in PyTorch, against the engine's."""
import ctypes
import itertools
import shutil
import subprocess
import tempfile
import unittest

import numpy as np
import torch
from support import ROOT, Game, build

import net_file
from learner import Learner
from native import GamePlan, Trainer

NNUE_GAMES = ["gobblet", "kalah", "connect4"]
GAMES = [*NNUE_GAMES, "hex", "clobber"]

# Seeds with which one sample of Hex is encoded as it stands, and after half a turn.
UPRIGHT, TURNED = 2, 0


def answered(game):
    samples = game.samples.copy()
    for index in range(len(samples)):
        game.trainer.call("probe_net", samples[index:].ctypes)
    return samples


class Agreement(unittest.TestCase):
    def assert_close(self, ours, theirs, most):
        self.assertGreater(len(ours), 40)
        self.assertGreater(float(theirs.std()), 3 * most)
        self.assertLess(float((ours - theirs).abs().max()), most)

    def test_a_net_survives_its_file(self):
        for game in map(Game, GAMES):
            self.assertEqual(net_file.pack(game.trainer.design, game.built_in_model().export()),
                             game.trainer.built_in)

    def test_an_nnue_gives_the_engines_value_and_policy_for_every_move(self):
        for game in map(Game, NNUE_GAMES):
            model, batches, expected = game.built_in_model(), [], []
            for seed in range(len(game.samples)):
                for index in itertools.count():
                    sample, answers = game.samples[seed:seed + 1].copy(), (ctypes.c_float * 3)()
                    if not game.trainer.call("probe_net", sample.ctypes, index, seed, answers):
                        break
                    batches.append(model.encode(sample, seed))
                    expected.append(list(answers))
            logits, value, spread = model(*map(torch.cat, list(zip(*batches))[:2]))
            with self.subTest(game.trainer.design):
                self.assert_close(torch.stack([logits[:, 0], value, spread], 1),
                                  torch.tensor(expected), 0.02)

    def test_the_resnet_gives_the_engines_value_and_policy(self):
        """The engine keeps logits in 16ths."""
        game = Game("hex")
        model, samples = game.built_in_model(), answered(game)
        inputs, by_move, chances = map(torch.cat, zip(*(
            model.encode(samples[i:i + 1], UPRIGHT) for i in range(len(samples)))))
        logits, _, value = model(inputs)
        is_listed = by_move[..., 0] > 1e-5
        self.assert_close(value.sigmoid(), chances, 0.01)
        self.assert_close(logits.log_softmax(1)[is_listed], by_move[..., 0][is_listed].log(), 0.2)

    def test_half_a_turn_takes_the_targets_with_it(self):
        game = Game("hex")
        model, sample = game.built_in_model(), game.samples[:1]
        upright, turned = (model.encode(sample, seed)[1] for seed in (UPRIGHT, TURNED))
        self.assertFalse(upright.equal(turned))
        self.assertTrue(upright.equal(turned.flip(1)))

    def test_the_graph_net_gives_the_engines_value_and_policy(self):
        game = Game("clobber")
        model = game.built_in_model()
        stones, arcs, shares, extras = model.encode(answered(game), 0)
        policy, value = model(stones, arcs, extras)
        is_open = extras[:, -3] > 0
        self.assert_close(value.sigmoid()[is_open], extras[is_open, -2], 0.001)
        self.assert_close(policy[shares > 1e-4], shares[shares > 1e-4].log(), 0.01)


class Learning(unittest.TestCase):
    def test_a_random_net_of_each_kind_learns(self):
        for game in map(Game, GAMES):
            torch.manual_seed(1)
            shape = (16, 2)[:len(game.recipe.model.shape_flags)]
            learner = Learner(game.recipe.model(game.trainer, *shape))
            first, *_, last = (learner.learn([game.samples[:48]] * 10, 2) for _ in range(12))
            self.assertTrue((np.array(last) < 0.8 * np.array(first)).all(), (first, last))


class Batched(unittest.TestCase):
    def check(self, trainer):
        net = ROOT / "engines/hex/nn/hex.net"
        plans = [GamePlan(("/".join(["." * size] * size) + " b").encode(), seed, 2, 4, 8)
                 for seed, size in enumerate([4, 5, 6] * 4)]
        alone = [trainer.play(plan).tobytes() for plan in plans]
        trainer.use_net(net, True)  # which empties the cache
        batch = trainer.new_batch(4)
        together = [game.tobytes() for plan in plans if len(game := trainer.play(plan, batch))]
        self.assertEqual(len(set(together) & set(alone)), len(plans) - 3)  # three are unfinished

    def test_a_batch_plays_the_same_games(self):
        self.check(Game("hex").trainer)

    @unittest.skipUnless(shutil.which("nvcc"), "there is no nvcc")
    def test_the_gpu_code_compiles(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["nvcc", "-std=c++17", "-arch=sm_80", f"-I{ROOT}", "-cuda",
                            ROOT / "engines/core/train/gpu/cuda.cu"], cwd=folder, check=True)

    @unittest.skipUnless(torch.cuda.is_available(), "there is no GPU")
    def test_a_gpu_plays_the_same_games(self):
        self.check(Trainer(build("hex", "tools/hex-train-cuda.so")))
