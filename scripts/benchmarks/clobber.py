"""Clobber's solver beside MCGS, and its play on the course's board and on large ones."""
import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from common import play, run_parts
from plywood import Engine

BOARDS = [(4, 5), (4, 6), (5, 5)]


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


def course(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        our_seconds(6, 5, TablePath=folder, Threads=2, Hash=512)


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
    parser.add_argument("--cap", type=int, default=600, help="seconds for each of its runs")
    parser.add_argument("--stockfish", default="/usr/games/fairy-stockfish")
    parser.add_argument("--variant", default="clobber", choices=["clobber", "clobber10"])
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--concurrency", type=int, default=1)
    run_parts(parser, [solve, course, stockfish, second_player])
