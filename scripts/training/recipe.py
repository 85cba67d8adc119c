"""What the pipeline needs to know about a game. Each GAME_recipe.py has a RECIPE."""
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

import numpy as np

from learner import Learner

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Recipe:
    design: str  # the name in the net's file, which the engine checks
    built_in: Path  # the net that the engine is built with
    learner: type[Learner]
    boards: dict[int, float]  # how often each size of board is played
    match_board: int  # the size on which a net is promoted
    start_fen: Callable[[int], str]
    board_of: Callable[[str], int]  # the size of board that a fen is for
    random_plies: Callable[[int, np.random.Generator], int]  # the length of a game's opening
    flags: dict[str, float] = field(default_factory=dict)  # in place of the usual defaults
