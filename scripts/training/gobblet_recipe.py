"""How Gobblet is trained."""
import numpy as np

from nnue_learner import NnueLearner
from recipe import ROOT, Recipe


def start_fen(board: int) -> str:
    return "/".join(["-,-,-,-"] * 4) + " 444 444 w"


def random_plies(board: int, random: np.random.Generator) -> int:
    return int(random.integers(1, 9))


# With its 32 images, a position can be learnt from many times.
RECIPE = Recipe("gobblet nnue 1", ROOT / "engines/gobblet/nn/gobblet.net", NnueLearner,
                {4: 1}, 4, start_fen, lambda fen: 4, random_plies,
                {"nodes": 800, "generation": 100000, "buffer": 1500000, "batch": 1024, "reuse": 20,
                 "match_every": 5, "match_rounds": 200})
