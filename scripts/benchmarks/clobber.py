"""Clobber's solver beside MCGS, and its play on the course's board and on large ones."""
import argparse
import json
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from common import compare_builds, cpu_seconds, play, run_parts
from plywood import Engine, find_program

SEAT = Path(__file__).parent / "seats" / "mcgs.py"
BOARDS = [(4, 5), (4, 6), (5, 5)]

# From MCGS's page of results, by rows and the first number of columns. N: the first player wins.
PUBLISHED = {(2, 2): "NPNNPNNPNNPNNPNN", (3, 3): "NPNPNPNP", (4, 4): "NNPN", (5, 5): "PP"}


def our_seconds(rows: int, cols: int, **options: object) -> float:
    """From starting the program to its answer."""
    started = time.perf_counter()
    with Engine("clobber", {"Rows": rows, "Cols": cols, **options}) as engine:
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


def solve_course(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder, \
            Engine([program], {"TablePath": folder, "Hash": 512}, timeout=None) as engine:
        assert engine.solve().solved == "loss"


def course(options: argparse.Namespace) -> None:
    """With one thread and no tables to start from, by each build in turn."""
    programs = [find_program("ply-clobber"), *options.other]
    compare_builds("5x6", programs,
                   [cpu_seconds(partial(solve_course, program)) for program in programs])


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


def second_wins(first: Engine, opening: str) -> bool:
    moves = [opening]
    with Engine("clobber", {"TableSize": 0}) as second:
        while True:
            second.position(moves=moves)
            if second.result():
                return len(moves) % 2 == 0
            mover = second if len(moves) % 2 else first
            mover.position(moves=moves)
            moves.append(str(mover.go(movetime=5000).move))


def second_player(options: argparse.Namespace) -> None:
    """After each first move, one of each pair of mirror images, with no tables."""
    with Engine("clobber", {"TableSize": 0}) as itself, \
            Engine([options.stockfish], {"UCI_Variant": "clobber"}, uci=True) as peer:
        mirror = str.maketrans("abde", "edba")
        moves = itself.legal_moves()
        openings = [move for move in moves if move <= move.translate(mirror)]
        for name, first in (("itself", itself), ("Fairy-Stockfish", peer)):
            wins = sum(second_wins(first, opening) for opening in openings)
            print(f"as second player against {name}: won {wins} of {len(openings)}")


def stockfish(options: argparse.Namespace) -> None:
    variant = f"UCI_Variant={options.variant}"
    for plies in (2, 4):
        match = play("clobber", "-engine", "name=plywood", "option.TableSize=0", "-engine",
                     f"cmd={options.stockfish}", "proto=uci", f"option.{variant}",
                     "timemargin=5000", "-rules", variant, "-each", "movetime=100", "-openings",
                     f"random={plies}", "-rounds", options.rounds,
                     "-concurrency", options.concurrency)
        print(f"{options.variant} against Fairy-Stockfish, {plies}-move openings: {match}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mcgs", type=Path, help="`MCGS` of ualberta-mueller-group/MCGS")
    parser.add_argument("--other", action="append", default=[],
                        help="another build of ply-clobber, for `course`")
    parser.add_argument("--cap", type=int, default=600, help="seconds for each of its runs")
    parser.add_argument("--proof", type=Path, help="a folder of `plywood solve`, for `leaves`")
    parser.add_argument("--leaves", type=int, default=20)
    parser.add_argument("--stockfish", default="/usr/games/fairy-stockfish")
    parser.add_argument("--variant", default="clobber", choices=["clobber", "clobber10"])
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--concurrency", type=int, default=1)
    run_parts(parser, [solve, course, stockfish, second_player], [table, leaves, workers])
