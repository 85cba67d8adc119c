"""A game's trainer library, engines/core/train/trainer.h: self-play, and the net's inputs."""
import ctypes
from functools import partial
from pathlib import Path
from typing import Callable

import numpy as np
from numpy.typing import NDArray

# engines/core/train/sample.h
SAMPLE = np.dtype([("fen", "S396"), ("chance", "f4"), ("moves", "u2", 24),
                   ("targets", "f4", (24, 2))])
MOST_SAMPLES = 512
Samples = NDArray[np.void]


class GamePlan(ctypes.Structure):
    _fields_ = [("seed", ctypes.c_uint64), ("random_plies", ctypes.c_int), ("nodes", ctypes.c_int)]


def play_through(function: Callable[..., int], fen: str, plan: GamePlan) -> Samples:
    samples = np.empty(MOST_SAMPLES, SAMPLE)
    if (count := function(fen.encode(), ctypes.byref(plan), samples.ctypes)) < 0:
        raise ValueError(f"bad start position '{fen}'")
    return samples[:count].copy()


class Trainer:
    """Calls into C release Python's lock, so threads that play games run side by side."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.trainer_set_option.restype = ctypes.c_char_p
        self.library.trainer_encode.restype = ctypes.c_bool
        self.library.simul_set_net.restype = ctypes.c_char_p
        self.library.simul_new.restype = ctypes.c_void_p
        self.library.trainer_init()

    def set_option(self, name: str, value: object) -> None:
        if cause := self.library.trainer_set_option(name.encode(), str(value).encode()):
            raise ValueError(cause.decode())

    def set_simul_net(self, path: Path, design: str) -> None:
        if cause := self.library.simul_set_net(bytes(path), design.encode()):
            raise ValueError(cause.decode())

    def play(self, fen: str, plan: GamePlan) -> Samples:
        return play_through(self.library.trainer_play, fen, plan)

    def encode(self, samples: Samples, seed: int, inputs: NDArray[np.uint8],
               targets: NDArray[np.float32]) -> None:
        if not self.library.trainer_encode(samples.ctypes, len(samples), ctypes.c_uint64(seed),
                                           inputs.ctypes, targets.ctypes, targets.shape[1]):
            raise ValueError("a stored sample has a bad position")


class Simul:
    """Many games at once, as in engines/core/train/gpu/simul.h."""

    def __init__(self, trainer: Trainer, games: int) -> None:
        self.library = trainer.library
        self.handle = ctypes.c_void_p(self.library.simul_new(games))

    def play(self, fen: str, plan: GamePlan) -> Samples:
        """Starts a game, and returns the samples of an earlier one, if any."""
        return play_through(partial(self.library.simul_play, self.handle), fen, plan)
