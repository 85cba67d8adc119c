"""How Hex is trained."""
import numpy as np

from recipe import ROOT, Recipe
from resnet_learner import ResnetLearner

# Small boards teach exact play cheaply. A game on 19x19 costs as much as eight on 11x11.
BOARDS = {5: 1.0, 6: 2, 7: 6, 8: 8, 9: 8, 10: 5, 11: 38, 12: 5, 13: 20,
          14: 4, 15: 6, 16: 2, 17: 7, 18: 1, 19: 3}


def start_fen(size: int) -> str:
    return "/".join(["." * size] * size) + " b"


def board_of(fen: str) -> int:
    return fen.index("/")


def random_plies(size: int, random: np.random.Generator) -> int:
    """Most games start as they do under the swap rule, from a stone or three that leave the sides
    even. The rest start further on, so that the net also knows positions that it would avoid."""
    return int(random.choice([1, 2, 3, random.integers(2 * size - 2)], p=[0.4, 0.2, 0.2, 0.2]))


class HexLearner(ResnetLearner):
    LEGAL_INPUT = 14

    def board_of(self, fen: str) -> int:
        return board_of(fen)


RECIPE = Recipe("hex resnet 1", ROOT / "engines/hex/nn/hex.net", HexLearner, BOARDS, 11, start_fen,
                board_of, random_plies)
