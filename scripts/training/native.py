"""A game's trainer library, engines/core/train/trainer.h: self-play, and the net's inputs."""
import ctypes
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# engines/core/train/sample.h
SAMPLE = np.dtype([("fen", "S396"), ("chance", "f4"), ("moves", "u2", 24),
                   ("targets", "f4", (24, 2))])
MOST_SAMPLES = 512
Samples = NDArray[np.void]


class GamePlan(ctypes.Structure):
    _fields_ = [("seed", ctypes.c_uint64), ("random_plies", ctypes.c_int), ("nodes", ctypes.c_int)]


class Trainer:
    """Calls into C release Python's lock, so threads that play games run side by side."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.trainer_set_option.restype = ctypes.c_char_p
        self.library.trainer_encode.restype = ctypes.c_bool
        self.library.trainer_init()

    def set_option(self, name: str, value: object) -> None:
        if cause := self.library.trainer_set_option(name.encode(), str(value).encode()):
            raise ValueError(cause.decode())

    def play(self, fen: str, plan: GamePlan) -> Samples:
        samples = np.empty(MOST_SAMPLES, SAMPLE)
        count = self.library.trainer_play(fen.encode(), ctypes.byref(plan), samples.ctypes)
        if count < 0:
            raise ValueError(f"bad start position '{fen}'")
        return samples[:count].copy()

    def encode(self, samples: Samples, seed: int, inputs: NDArray[np.uint8],
               targets: NDArray[np.float32]) -> None:
        if not self.library.trainer_encode(samples.ctypes, len(samples), ctypes.c_uint64(seed),
                                           inputs.ctypes, targets.ctypes, targets.shape[1]):
            raise ValueError("a stored sample has a bad position")
