"""Clobber's learner. It needs what test_hex.py does."""
import re
import unittest

import numpy as np
import torch
from test_nnue import Game, ask

import clobber_learner
import net_file

ELO_PER_LOGIT = 174


class Learner(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.game = Game("clobber", 707)

    def test_a_net_survives_its_file(self):
        recipe = self.game.recipe
        self.assertEqual(net_file.pack(recipe.design, self.game.learner(True).export()),
                         recipe.built_in.read_bytes())

    def test_the_learner_gives_the_value_that_the_engine_does(self):
        samples = self.game.samples[::8].copy()
        for index in range(len(samples)):
            table = ask("clobber", f"position fen {self.game.trainer.fen_at(samples, index)}",
                        "eval")
            score = int(re.search(r"Learned value (-?\d+)", table)[1])
            samples["chance"][index] = 1 / (1 + np.exp(-score / ELO_PER_LOGIT))
        self.assertLess(self.game.learner(True).losses(samples)[1], 0.001)

    def test_the_gradient_is_the_slope_of_the_loss(self):
        learner, samples = self.game.learner(True), self.game.samples
        weights = torch.tensor([clobber_learner.POLICY_WEIGHT, 1]) * len(samples)
        for name, each in learner.formats.items():
            learner.losses(samples)
            gradient, view = (part.views[name].view(-1) for part in (learner.gradient, learner.net))
            steepest = gradient.abs().argmax()
            expected, ends = float(gradient[steepest]), []
            for step in (1, -2, 1):
                view[steepest] += step / each.unit
                ends.append(float(learner.losses(samples) @ weights))
            self.assertAlmostEqual((ends[0] - ends[1]) * each.unit / 2 / expected, 1, delta=0.2,
                                   msg=name)

    def test_a_random_net_learns(self):
        torch.manual_seed(1)
        learner = self.game.learner(False)
        first, *_, last = (learner.learn([self.game.samples] * 10, 1) for _ in range(10))
        self.assertTrue((np.array(last) < 0.8 * np.array(first)).all(), (first, last))
