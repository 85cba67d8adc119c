"""How Kalah is trained."""
import numpy as np

from nnue_learner import NnueLearner
from recipe import ROOT, Recipe

# A board is 100 * holes + stones. A game on a large one gives many more positions.
BOARDS = {303: 1.0, 404: 2, 505: 2, 604: 8, 605: 4, 606: 26, 704: 2, 707: 22, 805: 2, 808: 17,
          909: 3, 1010: 3, 1212: 3, 1408: 1, 1616: 1}

# One net plays every board, so batches and matches mix them.
ANY_BOARD = 0


def start_fen(board: int) -> str:
    holes, stones = divmod(board, 100)
    row = ",".join([str(stones)] * holes)
    return f"{row}/0/{row}/0 s"


def random_plies(board: int, random: np.random.Generator) -> int:
    """There are few moves, so it takes many to make each game new."""
    return int(random.integers(4, 15))


RECIPE = Recipe("kalah nnue 1", ROOT / "engines/kalah/nn/kalah.net", NnueLearner,
                BOARDS, ANY_BOARD, start_fen, lambda fen: ANY_BOARD, random_plies,
                {"nodes": 400, "generation": 300000, "buffer": 4000000, "batch": 2048, "reuse": 6,
                 "match_every": 5, "match_rounds": 300})
