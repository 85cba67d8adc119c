"""scripts/train, from end to end."""
import csv
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import ROOT

import net_file
from resnet import Resnet

TINY_HEX = ("--rules Size=5 Swap=true --nodes 8 --generation 100 --match-rounds 4 --threads 2 "
            "--device cpu")


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def command(self, game, flags):
        return [sys.executable, ROOT / "scripts/training/train.py", game, self.folder,
                *flags.split()]

    def train(self, game, flags):
        done = subprocess.run(self.command(game, flags), capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def refusal(self, game, flags):
        done = subprocess.run(self.command(game, flags), capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        return done.stderr

    def rows(self):
        with (self.folder / "progress.csv").open() as table:
            return list(csv.DictReader(table))

    def test_a_tiny_games_net_learns_to_beat_the_untrained_one(self):
        said = self.train(ROOT / "docs/examples/connect4",
                          "--from-scratch --rules Rows=5 Cols=5 --nodes 8 --generation 2000 "
                          "--batch 128 --reuse 6 --positions 16000 --threads 1 --match-rounds 200")
        self.assertGreater(float(self.rows()[-1]["elo"]), 50, said)
        self.assertIn(f"cp {self.folder}/best.net {ROOT}/docs/examples/connect4/connect4.net", said)
        self.assertIn(f"EXTRA_GAMES={ROOT}/docs/examples/connect4", said)

    def test_a_run_that_is_too_short_to_learn_says_so(self):
        said = self.train("kalah", "--generation 100 --minutes 0.00001")
        said += self.train("kalah", "--generation 100 --positions 1 --buffer 5000")
        self.assertIn("no learning until 5000 positions", said)
        self.assertEqual(said.count("still the one that the run began with"), 2)
        self.assertEqual((self.folder / "best.net").read_bytes(),
                         (ROOT / "engines/kalah/nn/kalah.net").read_bytes())

    def test_random_weights_are_never_the_best(self):
        said = self.train("kalah", "--from-scratch --generation 100 --minutes 0.00001")
        self.assertIn("not written yet", said)
        self.assertFalse((self.folder / "best.net").exists())

    def test_a_shipped_net_goes_on_learning(self):
        said = self.train("clobber", "--rules Rows=5 Cols=6 --nodes 8 --generation 100 --buffer 50 "
                                     "--batch 16 --positions 250 --match-rounds 3")
        self.assertRegex(said, "policy loss.*\nthe latest net is .* in 6 games")
        self.assertNotEqual((self.folder / "latest.net").read_bytes(),
                            (ROOT / "engines/clobber/nn/clobber.net").read_bytes())

    def test_a_killed_run_goes_on_without_its_samples_and_may_change_its_net(self):
        first = f"{TINY_HEX} --from-scratch --channels 32 --blocks 2 --simul 4"
        with subprocess.Popen(self.command("hex", first), stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True) as run:
            self.assertIn("generation 1,", run.stdout.readline())
            run.send_signal(signal.SIGKILL)
        shutil.rmtree(self.folder / "samples")
        more = int(self.rows()[-1]["positions"]) + 1500
        self.train("hex", f"{TINY_HEX} --blocks 1 --positions {more}")
        rows = self.rows()
        self.assertEqual([int(row["generation"]) for row in rows], list(range(len(rows))))
        self.assertTrue(rows[-1]["elo"] and rows[-1]["policy_loss"], rows)
        self.assertIn("<svg", (self.folder / "progress.svg").read_text())
        latest = net_file.unpack((self.folder / "latest.net").read_bytes())
        self.assertEqual(Resnet.shape_of(latest), (32, 1))
        self.assertIn("other rules (size=5 swap=true)", self.refusal("hex", "--rules Size=6"))

    def test_mistakes_are_named(self):
        for game, flags, cause in (
                ("gobblet", "--simul 2", "whose net is a resnet"),
                ("hex", "--rules Mode=path --device cpu", "for one player"),
                ("labyrinth", "", "has no net"),
                ("gobblet", "--rules Hash=1", "has no rule 'hash'"),
                ("gobblet", f"--from {ROOT}/engines/kalah/nn/kalah.net", "is refused")):
            self.assertIn(cause, self.refusal(game, flags))
