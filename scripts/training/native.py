"""A game's trainer library, engines/core/train/trainer.h: self-play, and the net's inputs."""
import ctypes
from pathlib import Path
from typing import Any, Optional

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

FEN_SIZE, MOST_SAMPLES = 4096, 512
Samples = NDArray[np.void]  # only C looks inside them


class GamePlan(ctypes.Structure):
    _fields_ = [("fen", ctypes.c_char_p), ("seed", ctypes.c_uint64), ("random_plies", ctypes.c_int),
                ("draws", ctypes.c_int), ("nodes", ctypes.c_int)]


class Trainer:
    """Calls into C release Python's lock, so threads that play games run side by side."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.trainer_error.restype = ctypes.c_char_p
        self.library.engine_init()
        self.sample = np.dtype(f"V{self.integers('trainer_sample_bytes', 1)[0]}")
        design, start, end = (ctypes.c_void_p * 3).in_dll(self.library, "NET")
        self.design = ctypes.string_at(design).decode()
        self.built_in = ctypes.string_at(start, end - start) if start != end else b""

    def __deepcopy__(self, memo: object) -> "Trainer":
        return self

    def integers(self, name: str, count: int) -> list[int]:
        return list((ctypes.c_int * count).in_dll(self.library, name))

    def call(self, function: str, *arguments: Any) -> int:
        if (answer := int(getattr(self.library, function)(*arguments))) < 0:
            raise ValueError(self.library.trainer_error().decode(errors="replace"))
        return answer

    def use_net(self, path: Path, is_batched: bool = False) -> None:
        self.call("trainer_use_net", bytes(path))
        if is_batched:
            self.call("batched_set_net", path.read_bytes(), path.stat().st_size)

    def fen_of(self, samples: Optional[Samples]) -> str:
        """That of the first sample, or else of the start position."""
        fen = ctypes.create_string_buffer(FEN_SIZE)
        self.call("trainer_write_fen", None if samples is None else samples.ctypes, fen)
        return fen.value.decode()

    def play(self, plan: GamePlan, batch: Optional[ctypes.c_void_p] = None) -> Samples:
        """With a batch, it starts a game and returns the samples of an earlier one, if any."""
        samples = np.empty(MOST_SAMPLES, self.sample)
        count = self.call("batched_play" if batch else "trainer_play", ctypes.byref(plan),
                          samples.ctypes, batch)
        return samples[:count].copy()

    def new_batch(self, games: int) -> ctypes.c_void_p:
        """engines/core/train/gpu/batched_selfplay.c"""
        self.library.batched_new.restype = ctypes.c_void_p
        return ctypes.c_void_p(self.library.batched_new(games))

    def encode(self, samples: Samples, seed: int, *arrays: NDArray[Any]) -> tuple[Tensor, ...]:
        self.call("trainer_encode", samples.ctypes, len(samples), ctypes.c_uint64(seed),
                  *(array.ctypes for array in arrays))
        return tuple(map(torch.from_numpy, arrays))
