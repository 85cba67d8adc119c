"""Trains a game's net by self-play. Everything is kept in FOLDER: run the same command again and it
goes on, after a kill too. FOLDER/best.net is the last net that won its match."""
import argparse
import fcntl
import importlib
import math
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable, Optional

import torch

from recipe import ROOT
from run import Run

GAMES = sorted(path.name.removesuffix("_recipe.py")
               for path in Path(__file__).parent.glob("*_recipe.py"))
BUILD = Path(os.environ.get("BUILD", "build"))


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return kind(text)
    return number


def multiple_of(step: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if int(text) % step != 0:
            raise argparse.ArgumentTypeError(f"must be a multiple of {step}, not {text}")
        return int(text)
    return number


# The flags that take a number: name, type, default and help.
NUMBERS: list[tuple[str, Callable[[str], float], Optional[float], str]] = [
    ("hours", float, math.inf, "stop after so many CPU-hours in all"),
    ("positions", int, math.inf, "stop after so many positions in all"),
    ("threads", int, None, "threads that play (one for each core)"),
    ("simul", multiple_of(2), None, "games that a thread plays at once (512 on a GPU)"),
    ("blocks", int, None, "change to a net of this depth"),
    ("nodes", int, 48, "nodes for a move"),
    ("generation", int, None, "positions between two updates of the players' net "
                              "(10000; 100000 on a GPU)"),
    ("buffer", int, None, "positions to gather before learning (400000; from scratch, "
                          "one generation)"),
    ("batch", multiple_of(8), None, "positions in a batch (128; 1024 on a GPU)"),
    ("reuse", float, 3, "how often a position is learnt from"),
    ("rate", float, 1, "scales the learning rate; lower it near the end"),
    ("match-every", int, 15, "generations between two matches"),
    ("match-rounds", int, 100, "openings in a match, each played from both sides"),
    ("seed", int, 1, "of the games and the batches")]


def defaults_for(device: str) -> dict[str, Any]:
    """A GPU needs large batches, and some cores to feed the learner."""
    cores = os.cpu_count() or 1
    if device == "cpu":
        return {"threads": cores, "generation": 10000, "batch": 128, "simul": None}
    return {"threads": max(cores - 2, 1), "generation": 100000, "batch": 1024,
            "simul": 512 if shutil.which("nvcc") else None}


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    for name, kind, default, text in NUMBERS:
        parser.add_argument(f"--{name}", type=positive(kind), default=default, metavar="N",
                            help=text if default in (None, math.inf) else f"{text} ({default})")
    parser.add_argument("--channels", type=int, choices=range(16, 129, 16),
                        help="change to a net of this width")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--from", dest="start", type=lambda text: Path(text).resolve(),
                       metavar="NET", help="a new run starts from this net (the built-in one)")
    start.add_argument("--from-scratch", action="store_true", help="or from random weights")
    parser.add_argument("--device", choices=("cpu", "cuda"),
                        default="cuda" if torch.cuda.is_available() else "cpu",
                        help="where the net runs (a GPU if there is one)")
    parser.set_defaults(**defaults_for(parser.parse_args().device))
    flags = parser.parse_args()
    flags.buffer = flags.buffer or (flags.generation if flags.from_scratch else 400000)
    return flags


def copy_programs(flags: argparse.Namespace) -> None:
    """A run uses its own copies, so that the source can be changed and built meanwhile."""
    library = BUILD / f"tools/{flags.game}-train.so"
    if flags.device == "cuda" and flags.simul:
        library = library.with_stem(f"{flags.game}-train-cuda")
        subprocess.run(["make", "-s", "-C", ROOT, library], check=True)
    folder = flags.folder / "bin"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(ROOT / library, folder / "trainer.so")
    for program in ("plywood", f"ply-{flags.game}"):
        shutil.copy(ROOT / BUILD / "bin" / program, folder)


def set_up_torch(seed: int) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    torch.backends.cuda.matmul.allow_tf32 = True
    sys.setswitchinterval(0.0005)  # a player needs Python between two games, and should not wait


def train(flags: argparse.Namespace) -> None:
    flags.folder.mkdir(parents=True, exist_ok=True)
    with (flags.folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is using {flags.folder}") from None
        copy_programs(flags)
        set_up_torch(flags.seed)
        run = Run(flags, importlib.import_module(f"{flags.game}_recipe").RECIPE)
        while not run.is_over():
            run.next_generation()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the folder is whole at every moment
    try:
        train(parse_flags())
    except (OSError, ValueError, subprocess.CalledProcessError) as problem:
        sys.exit(f"scripts/train: {problem}")
