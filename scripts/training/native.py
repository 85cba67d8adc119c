"""A game's trainer library, engines/core/train/trainer.h: self-play, and the net's inputs."""
import ctypes
from functools import partial
from pathlib import Path
from typing import Callable

import numpy as np
from numpy.typing import NDArray

# engines/core/train/mcts/sample.h. To Python, a sample of alpha-beta is just bytes.
MCTS_SAMPLE = np.dtype([("fen", "S396"), ("chance", "f4"), ("moves", "u2", 24),
                        ("targets", "f4", (24, 2))])
FEN_SIZE = 256
MOST_SAMPLES = 512
Samples = NDArray[np.void]


class GamePlan(ctypes.Structure):
    _fields_ = [("seed", ctypes.c_uint64), ("random_plies", ctypes.c_int), ("nodes", ctypes.c_int)]


class Trainer:
    """Calls into C release Python's lock, so threads that play games run side by side."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))
        self.library.trainer_set_option.restype = ctypes.c_char_p
        self.library.trainer_init()
        self.plays_mcts = hasattr(self.library, "gumbel_search")
        sample_bytes = ctypes.c_int.in_dll(self.library, "trainer_sample_bytes").value
        self.sample = MCTS_SAMPLE if self.plays_mcts else np.dtype(f"V{sample_bytes}")

    def set_option(self, name: str, value: object) -> None:
        if cause := self.library.trainer_set_option(name.encode(), str(value).encode()):
            raise ValueError(cause.decode())

    def set_batched_net(self, path: Path, design: str) -> None:
        self.library.batched_set_net.restype = ctypes.c_char_p
        if cause := self.library.batched_set_net(bytes(path), design.encode()):
            raise ValueError(cause.decode())

    def play_through(self, function: Callable[..., int], fen: str, plan: GamePlan) -> Samples:
        samples = np.empty(MOST_SAMPLES, self.sample)
        if (count := function(fen.encode(), ctypes.byref(plan), samples.ctypes)) < 0:
            raise ValueError(f"bad start position '{fen}'")
        return samples[:count].copy()

    def play(self, fen: str, plan: GamePlan) -> Samples:
        return self.play_through(self.library.trainer_play, fen, plan)

    def fen_at(self, game: Samples, index: int) -> str:
        if self.plays_mcts:
            return str(game[index]["fen"].decode())
        fen = ctypes.create_string_buffer(FEN_SIZE)
        self.library.trainer_write_fen(game[index:].ctypes, fen)
        return fen.value.decode()

    def encode(self, samples: Samples, seed: int, inputs: NDArray[np.uint8],
               targets: NDArray[np.float32]) -> None:
        """engines/hex/train/encode.c"""
        self.library.trainer_encode.restype = ctypes.c_bool
        if not self.library.trainer_encode(samples.ctypes, len(samples), ctypes.c_uint64(seed),
                                           inputs.ctypes, targets.ctypes, targets.shape[1]):
            raise ValueError("a stored sample has a bad position")


class BatchedSelfplay:
    """Many games at once, as in engines/core/train/gpu/batched_selfplay.h."""

    def __init__(self, trainer: Trainer, games: int) -> None:
        if not hasattr(trainer.library, "batched_new"):
            raise ValueError("--simul is only for a game whose net is a resnet")
        trainer.library.batched_new.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(trainer.library.batched_new(games))
        self.trainer = trainer
        self.play_next = partial(trainer.library.batched_play, handle)

    def play(self, fen: str, plan: GamePlan) -> Samples:
        """Starts a game, and returns the samples of an earlier one, if any."""
        return self.trainer.play_through(self.play_next, fen, plan)
