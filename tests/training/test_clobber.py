"""A few steps of Clobber's trainer. It needs `make tools`."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRAINER = ROOT / os.environ.get("BUILD", "build") / "tools" / "clobber-train"


def weights_in(text):
    return [int(word) for word in text.partition("\n")[2].replace(",", " ").split()]


class Trainer(unittest.TestCase):
    def test_it_learns_weights_that_agree_with_the_built_in_ones(self):
        with tempfile.TemporaryDirectory() as cache:
            done = subprocess.run([TRAINER, "1500", "1", "afresh"], capture_output=True, text=True,
                                  check=True, env={**os.environ, "XDG_CACHE_HOME": cache})
        learnt = weights_in(done.stdout)
        built_in = weights_in((ROOT / "engines/clobber/weights.inc").read_text())
        self.assertEqual(len(learnt), len(built_in))
        products = [a * b for a, b in zip(learnt, built_in)]
        same_sign, opposite = sum(p > 0 for p in products), sum(p < 0 for p in products)
        self.assertGreater(same_sign, 1.25 * opposite + 100)  # by chance they would be equal
