"""Clobber's solver beside MCGS, and checks of its proofs."""
import random
import shlex
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from common import cpu_seconds, journal, new_folder, plywood, timed
from plywood import Engine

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


def their_seconds(mcgs: Path, cap: int, rows: int, cols: int) -> float:
    board = "|".join("".join("XO"[(row + col) % 2] for col in range(cols)) for row in range(rows))
    return timed(lambda: subprocess.check_output([mcgs.resolve(), f"[clobber] {board} {{W}}"],
                                                 cwd=mcgs.parent, timeout=cap))[1]


def solve(mcgs: Path | None = None, cap: int = 60) -> None:
    """The peer is `MCGS` of ualberta-mueller-group/MCGS, with `cap` seconds for each run."""
    for rows, cols in BOARDS:
        ours = our_seconds(rows, cols, TablePath=new_folder())
        if not mcgs:
            continue
        try:
            theirs = their_seconds(mcgs, cap, rows, cols)
            print(f"  MCGS: {theirs:.2f} s, {theirs / ours:.0f} times as long")
        except subprocess.TimeoutExpired:
            print(f"  MCGS: not in {cap} s, over {cap / ours:.0f} times as long")


def course() -> None:
    """With one thread and no tables to start from."""
    seconds = cpu_seconds(lambda: our_seconds(5, 6, TablePath=new_folder(), Hash=512))
    print(f"  {seconds:.1f} CPU s")


def solve_in(folder: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(plywood("solve", "clobber", "--dir", folder, *flags),
                          capture_output=True, text=True)


def workers() -> None:
    """5x6 by one `go solve`, then split between two workers. Each starts with the tables ready."""
    with Engine("clobber", timeout=None) as engine:
        engine.run("build")
    for run in range(1, 4):
        alone = our_seconds(5, 6, Hash=512)
        done, shared = timed(lambda: solve_in(new_folder(), "--rules", "Rows=5", "Cols=6",
                                              "--option", "Hash=512", "--concurrency=2"))
        done.check_returncode()
        print(f"  run {run}, two workers: {shared:.2f} s, {shared / alone:.2f} of the time")


def table() -> None:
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
    return [entry["position"] for entry in journal(folder) if "solved" in entry]


def leaves(proof: Path, mcgs: Path, leaves: int = 20, cap: int = 60) -> None:
    """A proof's leaves are too hard for MCGS. So some are split into small jobs, and one of each's
    into smaller and smaller ones, for it to check."""
    seat = shlex.join([sys.executable, str(SEAT), str(mcgs)])
    chance = random.Random(1)
    found: Counter[str] = Counter()
    for position in chance.sample(solved_jobs(proof), leaves):
        for nodes in (20_000, 500, 20):
            folder = new_folder()
            solve_in(folder, "--position", position, f"--nodes={nodes}").check_returncode()
            position = chance.choice(solved_jobs(folder))
        done = solve_in(folder, "--verify", "--sample=1", "--engine", seat,
                        f"--movetime={1000 * cap}")
        found["confirmed" if done.returncode == 0 else done.stderr.strip()] += 1
    print(f"{proof}: {dict(found)}")


USUAL = [solve, course, workers]
ON_REQUEST = [table, leaves]
