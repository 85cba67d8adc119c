"""The solvers' move orderings in PyTorch, against the engines'."""
import ctypes
import tempfile
import unittest
from pathlib import Path

import torch
from support import ROOT, Game

import net_file
from ordering import RECIPES, Ordering, learn, run_trials


class Orderings(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        torch.manual_seed(1)

    def trainer(self, game):
        trainer = Game(game).trainer
        ctypes.c_int.in_dll(trainer.library, "tablebase_megabytes").value = 0
        return trainer

    def model_of(self, trainer, net):
        model = Ordering(trainer, 0)
        model.coarse.data.zero_()
        model.fine.data = torch.tensor(net_file.unpack(net)[0][1][0] / model.unit).float()
        return model

    def test_the_model_gives_the_engines_rating_of_every_sample(self):
        for game in RECIPES:
            trainer = self.trainer(game)
            net = (ROOT / f"engines/{game}/nn/ordering.net").read_bytes()
            samples = run_trials(trainer, net, 200000, self.folder / game)
            model = self.model_of(trainer, net)
            self.assertEqual(net_file.pack(f"{game} ordering 1", model.export()), net)
            self.assertGreater(len(set(samples["rating"])), 100)
            ratings = model.unit * model(model.encode(samples, 0)[0])
            self.assertEqual(ratings.tolist(), samples["rating"].tolist())

    def test_a_learnt_net_orders_new_trials_better_than_chance(self):
        trainer = self.trainer("clobber")
        learn(trainer, "clobber", self.folder, 300000)
        net = (self.folder / "ordering.net").read_bytes()
        samples = run_trials(trainer, net, 50000, self.folder / "new")
        learnt, blank = (model.losses(*model.encode(samples, 0))[0]
                         for model in (self.model_of(trainer, net), Ordering(trainer, 0)))
        self.assertLess(learnt, 0.9 * blank)
