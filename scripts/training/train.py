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
from typing import Callable

import torch

from run import Run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GAMES = sorted(path.name.removesuffix("_recipe.py") for path in HERE.glob("*_recipe.py"))


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return kind(text)
    return number


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/train", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    for name, kind, default, text in (
            ("hours", float, math.inf, "stop after so many CPU-hours in all"),
            ("positions", int, math.inf, "stop after so many positions in all"),
            ("threads", int, os.cpu_count(), "threads that play; one of them learns first"),
            ("blocks", int, None, "grow the net to this depth"),
            ("nodes", int, 48, "nodes for a move"),
            ("generation", int, 10000, "positions between two updates of the players' net"),
            ("buffer", int, None, "positions to gather before learning (400000; from scratch, "
                                  "one generation)"),
            ("reuse", float, 3, "how often a position is learnt from"),
            ("rate", float, 1, "scales the learning rate; lower it near the end"),
            ("match-every", int, 15, "generations between two matches"),
            ("match-rounds", int, 100, "openings in a match, each played from both sides"),
            ("seed", int, 1, "of the games and the batches")):
        parser.add_argument(f"--{name}", type=positive(kind), default=default, metavar="N",
                            help=text if default in (None, math.inf) else f"{text} ({default})")
    parser.add_argument("--channels", type=int, choices=range(16, 129, 16),
                        help="grow the net to this width")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--from", dest="start", type=Path, metavar="NET",
                       help="a new run starts from this net (the built-in one)")
    start.add_argument("--from-scratch", action="store_true", help="or from random weights")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu",
                        help="where PyTorch learns (a GPU if there is one)")
    flags = parser.parse_args()
    flags.start = flags.start or ROOT / "engines" / flags.game / "nn" / f"{flags.game}.net"
    flags.buffer = flags.buffer or (flags.generation if flags.from_scratch else 400000)
    return flags


def copy_programs(game: str, folder: Path) -> None:
    """A run uses its own copies, so that the source can be changed and built meanwhile."""
    build = ROOT / os.environ.get("BUILD", "build")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for program in ("bin/plywood", f"bin/ply-{game}", f"tools/{game}-train.so"):
        shutil.copy(build / program, folder)


def train(flags: argparse.Namespace) -> None:
    flags.folder.mkdir(parents=True, exist_ok=True)
    with (flags.folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is using {flags.folder}") from None
        copy_programs(flags.game, flags.folder / "bin")
        torch.set_num_threads(1)
        torch.manual_seed(flags.seed)
        run = Run(flags, importlib.import_module(f"{flags.game}_recipe").RECIPE)
        while not run.is_over():
            run.next_generation()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the folder is whole at every moment
    try:
        train(parse_flags())
    except (OSError, ValueError, subprocess.CalledProcessError) as problem:
        sys.exit(f"scripts/train: {problem}")
