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

from recipe import ROOT, Recipe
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


# The flags that take a number: name, type and help.
NUMBERS: list[tuple[str, Callable[[str], float], str]] = [
    ("hours", float, "stop after so many CPU-hours in all"),
    ("positions", int, "stop after so many positions in all"),
    ("threads", int, "threads that play"),
    ("simul", multiple_of(2), "games that a thread plays at once, on a GPU"),
    ("blocks", int, "change to a resnet of this depth"),
    ("nodes", int, "nodes for a move"),
    ("generation", int, "positions between two updates of the players' net"),
    ("buffer", int, "positions to gather before learning; from scratch, one generation"),
    ("batch", multiple_of(8), "positions in a batch"),
    ("reuse", float, "how often a position is learnt from"),
    ("rate", float, "scales the learning rate; lower it near the end"),
    ("match-every", int, "generations between two matches"),
    ("match-rounds", int, "openings in a match, each played from both sides"),
    ("seed", int, "of the games and the batches")]


def recipe_of(game: str) -> Recipe:
    recipe: Recipe = importlib.import_module(f"{game}_recipe").RECIPE
    return recipe


def defaults_for(recipe: Recipe, device: Optional[str]) -> dict[str, Any]:
    """A GPU needs large batches, and some cores to feed the learner."""
    cores = os.cpu_count() or 1
    has_gpu = "cuda" in recipe.learner.DEVICES and torch.cuda.is_available()
    usual = {"device": device or ("cuda" if has_gpu else "cpu"), "hours": math.inf,
             "positions": math.inf, "threads": cores, "nodes": 48, "generation": 10000,
             "buffer": 400000, "batch": 128, "reuse": 3, "rate": 1, "match_every": 15,
             "match_rounds": 100, "seed": 1}
    if usual["device"] == "cuda":
        usual |= {"threads": max(cores - 2, 1), "generation": 100000, "batch": 1024,
                  "simul": 512 if shutil.which("nvcc") else None}
    return usual | recipe.flags


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "scripts/train", description=__doc__,
        epilog="The defaults depend on the game and the device. A run prints them as it starts.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    for name, kind, text in NUMBERS:
        parser.add_argument(f"--{name}", type=positive(kind), metavar="N", help=text)
    parser.add_argument("--channels", type=int, choices=range(16, 129, 16),
                        help="change to a resnet of this width")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--from", dest="start", type=lambda text: Path(text).resolve(),
                       metavar="NET", help="a new run starts from this net (the built-in one)")
    start.add_argument("--from-scratch", action="store_true", help="or from random weights")
    parser.add_argument("--device", choices=("cpu", "cuda"),
                        help="where the net runs (a GPU if there is one)")
    return parser


def parse_flags() -> argparse.Namespace:
    parser = make_parser()
    given = parser.parse_args()
    recipe = recipe_of(given.game)
    for flag in ("channels", "blocks"):
        if getattr(given, flag) and flag not in recipe.learner.SHAPE_FLAGS:
            parser.error(f"the net of {given.game} has no --{flag}")
    if given.device and given.device not in recipe.learner.DEVICES:
        parser.error(f"the net of {given.game} cannot learn on --device {given.device}")
    parser.set_defaults(**defaults_for(recipe, given.device))
    flags = parser.parse_args()
    if flags.from_scratch and not given.buffer:
        flags.buffer = flags.generation
    print(*(f"--{name} {value}" for name, _, _ in NUMBERS
            if (value := getattr(flags, name.replace("-", "_")))), file=sys.stderr)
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
        run = Run(flags, recipe_of(flags.game))
        while not run.is_over():
            run.next_generation()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the folder is whole at every moment
    try:
        train(parse_flags())
    except (OSError, ValueError, subprocess.CalledProcessError) as problem:
        sys.exit(f"scripts/train: {problem}")
