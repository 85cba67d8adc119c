"""How Clobber is trained."""
import numpy as np

from clobber_learner import ClobberLearner
from recipe import ROOT, Recipe

# A board is 100 * rows + columns. Large boards break up into the groups that small ones have.
BOARDS = {605: 1.0, 606: 1, 412: 0.5, 707: 1, 808: 5, 909: 1, 1010: 3, 1111: 0.3}


def start_fen(board: int) -> str:
    rows, cols = divmod(board, 100)
    return "/".join(("Pp" * cols)[row % 2:][:cols] for row in range(rows)) + " w"


def random_plies(board: int, random: np.random.Generator) -> int:
    return int(random.integers(1, board // 100 * (board % 100) // 5))


# The net sees only groups, so all boards go into one batch and one match.
RECIPE = Recipe("clobber graph net 1", ROOT / "engines/clobber/nn/clobber.net", ClobberLearner,
                BOARDS, 0, start_fen, lambda fen: 0, random_plies,
                {"nodes": 48, "generation": 50000, "buffer": 400000, "batch": 512, "reuse": 5,
                 "match_every": 20, "match_rounds": 200})
