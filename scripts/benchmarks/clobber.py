"""Clobber's solver beside MCGS, and checks of its proofs."""
import argparse
import json
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from common import cpu_seconds, run_parts
from plywood import Engine, find_program

SEAT = Path(__file__).parent / "seats" / "mcgs.py"
BOARDS = [(4, 5), (4, 6), (5, 5)]

# From MCGS's page of results, by rows and the first number of columns. N: the first player wins.
PUBLISHED = {(2, 2): "NPNNPNNPNNPNNPNN", (3, 3): "NPNPNPNP", (4, 4): "NNPN", (5, 5): "PP"}


def our_seconds(rows: int, cols: int, **options: object) -> float:
    """From starting the program to its answer."""
    started = time.perf_counter()
    with Engine("clobber", {"Rows": rows, "Cols": cols, **options}, timeout=None) as engine:
        verdict = engine.solve().solved
        seconds = time.perf_counter() - started
    print(f"{rows}x{cols}: {verdict} in {seconds:.2f} s")
    return seconds


def their_seconds(options: argparse.Namespace, rows: int, cols: int) -> float:
    board = "|".join("".join("XO"[(row + col) % 2] for col in range(cols)) for row in range(rows))
    started = time.perf_counter()
    subprocess.run([options.mcgs.resolve(), f"[clobber] {board} {{W}}"], cwd=options.mcgs.parent,
                   timeout=options.cap, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def solve(options: argparse.Namespace) -> None:
    for rows, cols in BOARDS:
        with tempfile.TemporaryDirectory() as folder:
            ours = our_seconds(rows, cols, TablePath=folder)
        if not options.mcgs:
            continue
        try:
            theirs = their_seconds(options, rows, cols)
            print(f"  MCGS: {theirs:.2f} s, {theirs / ours:.0f} times as long")
        except subprocess.TimeoutExpired:
            print(f"  MCGS: not in {options.cap} s, over {options.cap / ours:.0f} times as long")


def course(_: argparse.Namespace) -> None:
    """With one thread and no tables to start from."""
    with tempfile.TemporaryDirectory() as folder:
        seconds = cpu_seconds(lambda: our_seconds(5, 6, TablePath=folder, Hash=512))
    print(f"  {seconds:.1f} CPU s")


def workers(_: argparse.Namespace) -> None:
    """5x6 by one `go solve`, then split between two workers. Each starts with the tables ready."""
    with Engine("clobber", timeout=None) as engine:
        engine.run("build")
    for run in range(1, 4):
        alone = our_seconds(5, 6, Hash=512)
        with tempfile.TemporaryDirectory() as folder:
            started = time.perf_counter()
            subprocess.run([find_program("plywood"), "solve", "clobber", "--dir", folder,
                            "--rules", "Rows=5", "Cols=6", "--option", "Hash=512",
                            "--concurrency=2"], check=True, capture_output=True)
            shared = time.perf_counter() - started
        print(f"  run {run}, two workers: {shared:.2f} s, {shared / alone:.2f} of the time")


def table(_: argparse.Namespace) -> None:
    """Every board of MCGS's published table, with each colour moving first where that differs."""
    wrong = []
    with Engine("clobber", {"Hash": 512}, timeout=None) as engine:
        for (rows, first_cols), outcomes in PUBLISHED.items():
            for cols, outcome in enumerate(outcomes, first_cols):
                board = "/".join(("Pp" * cols)[row % 2:][:cols] for row in range(rows))
                for side in "wb" if rows * cols % 2 else "w":
                    engine.position(f"{board} {side}")
                    if engine.solve().solved != {"N": "win", "P": "loss"}[outcome]:
                        wrong.append(f"{rows}x{cols} {side}")
    print(f"{sum(map(len, PUBLISHED.values()))} boards; these differ: {wrong}")


def solved_jobs(folder: Path) -> list[str]:
    entries = map(json.loads, (folder / "proof.jsonl").read_text().splitlines())
    return [entry["position"] for entry in entries if "solved" in entry]


def solve_in(folder: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([find_program("plywood"), "solve", "clobber", "--dir", folder, *flags],
                          capture_output=True, text=True)


def leaves(options: argparse.Namespace) -> None:
    """A proof's leaves are too hard for MCGS. So some are split into small jobs, and one of each's
    into smaller and smaller ones, for it to check."""
    seat = shlex.join([sys.executable, str(SEAT), str(options.mcgs)])
    chance = random.Random(1)
    found: Counter[str] = Counter()
    for position in chance.sample(solved_jobs(options.proof), options.leaves):
        with tempfile.TemporaryDirectory() as parent:
            for nodes in (20_000, 500, 20):
                folder = Path(parent) / str(nodes)
                solve_in(folder, "--position", position, f"--nodes={nodes}").check_returncode()
                position = chance.choice(solved_jobs(folder))
            done = solve_in(folder, "--verify", "--sample=1", "--engine", seat,
                            f"--movetime={1000 * options.cap}")
        found["confirmed" if done.returncode == 0 else done.stderr.strip()] += 1
    print(f"{options.proof}: {dict(found)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mcgs", type=Path, help="`MCGS` of ualberta-mueller-group/MCGS")
    parser.add_argument("--cap", type=int, default=60, help="seconds for each of its runs")
    parser.add_argument("--proof", type=Path, help="a folder of `plywood solve`, for `leaves`")
    parser.add_argument("--leaves", type=int, default=20)
    run_parts(parser, [solve, course, workers], [table, leaves])
