"""How each game is trained. One that is not listed here gets the defaults of Recipe."""
from dataclasses import dataclass, field
from typing import Callable

from numpy.random import Generator

from graph_net import GraphNet
from model import Model
from nnue import Nnue
from resnet import Resnet

ANY_PLIES = -1  # as in engines/core/train/trainer.h


@dataclass(frozen=True)
class Recipe:
    model: type[Model] = Nnue
    starts: dict[str, float] = field(default_factory=dict)  # how often each fen is played from
    random_plies: Callable[[str, Generator], int] = lambda fen, random: ANY_PLIES
    draws: int = 8  # an opening is the evenest of up to so many
    # A game's positions are much alike, so a net that sees them often learns them by heart.
    flags: dict[str, float] = field(default_factory=lambda: {
        "hours": 1, "nodes": 400, "generation": 100000, "buffer": 1000000, "batch": 1024,
        "reuse": 4, "match_every": 30, "match_rounds": 800})


def hex_plies(fen: str, random: Generator) -> int:
    """Most games start as they do under the swap rule, from a stone or three that leave the sides
    even. The rest start further on, so that the net also knows positions that it would avoid."""
    further = random.integers(2 * fen.index("/") - 2)
    return int(random.choice([1, 2, 3, further], p=[0.4, 0.2, 0.2, 0.2]))


def clobber_fen(rows: int, cols: int) -> str:
    return "/".join(("Pp" * cols)[row % 2:][:cols] for row in range(rows)) + " w"


def kalah_fen(holes: int, stones: int) -> str:
    return "{0}/0/{0}/0 s".format(",".join([str(stones)] * holes))


# Small boards teach exact play cheaply. A game on 19x19 costs as much as eight on 11x11.
HEX_BOARDS = {5: 1, 6: 2, 7: 6, 8: 8, 9: 8, 10: 5, 11: 38, 12: 5, 13: 20, 14: 4, 15: 6, 16: 2,
              17: 7, 18: 1, 19: 3}

# Large boards break up into the groups that small ones have.
CLOBBER_BOARDS = {(6, 5): 1, (6, 6): 1, (4, 12): 0.5, (7, 7): 1, (8, 8): 5, (9, 9): 1, (10, 10): 3,
                  (11, 11): 0.3}

# A game on a large board gives many more positions.
KALAH_BOARDS = {(3, 3): 1, (4, 4): 2, (5, 5): 2, (6, 4): 8, (6, 5): 4, (6, 6): 26, (7, 4): 2,
                (7, 7): 22, (8, 5): 2, (8, 8): 17, (9, 9): 3, (10, 10): 3, (12, 12): 3, (14, 8): 1,
                (16, 16): 1}

RECIPES = {
    "hex": Recipe(
        Resnet, {"/".join(["." * size] * size) + " b": share for size, share in HEX_BOARDS.items()},
        hex_plies, 32, {"nodes": 48, "generation": 10000, "buffer": 400000, "batch": 128,
                        "reuse": 3, "match_every": 15, "match_rounds": 100}),
    "clobber": Recipe(
        GraphNet, {clobber_fen(*board): share for board, share in CLOBBER_BOARDS.items()},
        lambda fen, random: int(random.integers(1, max(fen.lower().count("p") // 5, 2))), 32,
        {"nodes": 48, "generation": 50000, "buffer": 400000, "batch": 512, "reuse": 5,
         "match_every": 20, "match_rounds": 200}),
    # With its 32 images, a position can be learnt from many times.
    "gobblet": Recipe(
        Nnue, {}, lambda fen, random: int(random.integers(1, 9)), 1,
        {"nodes": 800, "generation": 100000, "buffer": 1500000, "batch": 1024, "reuse": 20,
         "match_every": 10, "match_rounds": 200}),
    # There are few moves, so it takes many to make each game new.
    "kalah": Recipe(
        Nnue, {kalah_fen(*board): share for board, share in KALAH_BOARDS.items()},
        lambda fen, random: int(random.integers(4, 15)), 1,
        {"nodes": 400, "generation": 300000, "buffer": 4000000, "batch": 2048, "reuse": 6,
         "match_every": 5, "match_rounds": 300})}
