"""What scripts/train runs: builds the game's trainer, and trains until the run is over."""
import fcntl
import math
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import torch

from command_line import NUMBERS, ROOT, make_parser
from recipes import RECIPES, Recipe
from run import SCRATCH, Run


def defaults_for(recipe: Recipe, given: Namespace) -> dict[str, Any]:
    """A GPU needs large batches, and some cores to feed the learner."""
    cores = os.cpu_count() or 1
    has_gpu = "cuda" in recipe.model.devices and torch.cuda.is_available()
    usual = {"device": given.device or ("cuda" if has_gpu else "cpu"), "hours": math.inf,
             "positions": math.inf, "minutes": math.inf, "threads": cores, "seed": 1} | recipe.flags
    if given.positions or given.minutes:
        usual["hours"] = math.inf
    if usual["device"] == "cuda":
        usual |= {"threads": max(cores - 2, 1), "generation": 100000, "batch": 1024,
                  "match_every": 100, "simul": 512 if shutil.which("nvcc") else None}
    return usual | {"has_buffer": bool(given.buffer)}


def parse_flags() -> tuple[Namespace, Recipe]:
    parser = make_parser()
    given = parser.parse_args()
    recipe = RECIPES[given.game.name] if given.game.name in RECIPES else Recipe()
    for flag in ("channels", "blocks", "simul"):
        if getattr(given, flag) and not recipe.model.shape_flags:
            parser.error(f"--{flag} is only for a game whose net is a resnet")
    if given.device and given.device not in recipe.model.devices:
        parser.error(f"the net of {given.game.name} cannot learn on --device {given.device}")
    if given.device == "cuda" and not torch.cuda.is_available():
        parser.error("PyTorch finds no GPU for --device cuda")
    parser.set_defaults(**defaults_for(recipe, given))
    flags = parser.parse_args()
    flags.rules = dict(flags.rules)
    if flags.simul and (flags.channels or 0) % 32 != 0:
        parser.error("with --simul, as on a GPU, --channels must be a multiple of 32")
    print(*(f"--{name} {value}" for name, _, _ in NUMBERS
            if (value := getattr(flags, name.replace("-", "_"))) not in (None, math.inf)),
          file=sys.stderr)
    return flags, recipe


def make_command(game: Path) -> list[str]:
    is_shipped = game.parent == ROOT / "engines"
    return ["make", "-C", str(ROOT), *([] if is_shipped else [f"EXTRA_GAMES={game}"])]


def build_trainer(flags: Namespace) -> None:
    """A run uses its own copies, so that the source can be changed and built meanwhile."""
    kind = "-cuda" if flags.device == "cuda" and flags.simul else ""
    library = f"{os.environ.get('BUILD', 'build')}/tools/{flags.game.name}-train{kind}.so"
    subprocess.run([*make_command(flags.game), "-s", f"-j{os.cpu_count()}", library], check=True)
    (flags.folder / "bin").mkdir(exist_ok=True)
    for name in ("trainer.so", "rival.so"):
        shutil.copy(ROOT / library, flags.folder / "bin" / name)


def conclude(run: Run, game: Path) -> None:
    if run.best_elo() <= 0:
        state = ("is not written yet" if run.origin == SCRATCH
                 else "is still the one that the run began with")
        print(f"No new net has won a match, so {run.best} {state}. To train on, run this again "
              "with more --hours or --positions.", flush=True)
        return
    home = game / "nn" if (game / "nn" / f"{game.name}.net").exists() else game
    print(f"{run.best} is about {run.best_elo():.0f} Elo above the first net. To build it in:",
          shlex.join(["cp", str(run.best), str(home / f"{game.name}.net")]),
          shlex.join([*make_command(game), "-j"]), sep="\n    ", flush=True)


def train(flags: Namespace, recipe: Recipe) -> None:
    started = time.time()

    def interrupt(*_: object) -> None:
        conclude(run, flags.game)
        os._exit(128 + signal.SIGINT)  # the folder is whole at every moment

    flags.folder.mkdir(parents=True, exist_ok=True)
    with (flags.folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is using {flags.folder}") from None
        build_trainer(flags)
        torch.set_num_threads(1)
        torch.manual_seed(flags.seed)
        torch.backends.cuda.matmul.allow_tf32 = True
        sys.setswitchinterval(0.0005)  # a player needs Python between two games
        run = Run(flags, recipe, started)
        signal.signal(signal.SIGINT, interrupt)
        while not run.is_over():
            run.next_generation()
        run.hold_match()
        conclude(run, flags.game)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        train(*parse_flags())
    except (OSError, ValueError, subprocess.CalledProcessError) as problem:
        sys.exit(f"scripts/train: {problem}")
