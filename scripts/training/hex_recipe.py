"""How Hex is trained."""
import numpy as np

from recipe import Recipe

# Small boards teach exact play cheaply. A game on 19x19 costs as much as eight on 11x11.
BOARDS = {5: 2.0, 6: 3, 7: 6, 8: 6, 9: 8, 10: 5, 11: 46, 12: 4, 13: 14,
          14: 1.2, 15: 1.2, 16: 0.6, 17: 1.2, 18: 0.4, 19: 1.4}


def start_fen(size: int) -> str:
    return "/".join(["." * size] * size) + " b"


def random_plies(size: int, random: np.random.Generator) -> int:
    """Most games start as they do under the swap rule, from a stone or three that leave the sides
    even. The rest start further on, so that the net also knows positions that it would avoid."""
    return int(random.choice([1, 2, 3, random.integers(2 * size - 2)], p=[0.4, 0.2, 0.2, 0.2]))


RECIPE = Recipe("hex resnet 1", BOARDS, 11, start_fen, random_plies, legal_input=14)
