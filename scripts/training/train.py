"""What scripts/train runs: fills in the defaults, and trains until the run is over."""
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
from typing import Any, Optional

import torch

from command_line import NUMBERS, make_parser
from recipe import ROOT, Recipe
from run import Run

BUILD = Path(os.environ.get("BUILD", "build"))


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
