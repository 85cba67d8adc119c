"""Every engine's footprint, depth and strength."""
import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import play, run_parts
from plywood import Engine, find_program

GAMES = ["kalah", "clobber", "gobblet", "hex", "labyrinth"]


def unaided(game: str, **options: object) -> Engine:
    """With neither a book nor tables."""
    no_tables = {"TableSize": 0} if game in ("kalah", "clobber") else {}
    return Engine(game, {"OwnBook": False, **no_tables, **options})


def start_ms(game: str) -> float:
    program = find_program(f"ply-{game}")
    started = time.perf_counter()
    with Engine([program]):
        return 1000 * (time.perf_counter() - started)


def stripped_kb(game: str) -> int:
    with tempfile.NamedTemporaryFile() as copy:
        subprocess.run(["strip", "-o", copy.name, find_program(f"ply-{game}")], check=True)
        return Path(copy.name).stat().st_size // 1024


def peak_mb(game: str) -> float:
    with unaided(game, Threads=2) as engine:
        engine.go(movetime=3000)
        status = Path(f"/proc/{engine.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def footprint(_: argparse.Namespace) -> None:
    for game in GAMES:
        start = statistics.median(start_ms(game) for _ in range(21))
        print(f"{game}: ugiok after {start:.1f} ms, {stripped_kb(game)} KB stripped, "
              f"{peak_mb(game):.0f} MB at most with Hash=64")


def depth(_: argparse.Namespace) -> None:
    for game in ("kalah", "gobblet"):
        with unaided(game) as engine:
            result = engine.go(movetime=1000)
        print(f"{game}: depth {result.depth} in 1 s, {(result.nps or 0) / 1e6:.1f} M nodes/s")


def random(options: argparse.Namespace) -> None:
    for game in options.games:
        rules: list[str] = ["-rules", "Size=12"] if game == "labyrinth" else []
        match = play(game, *rules, "-engine", "movetime=100", "-engine", "option.Agent=random",
                     "-rounds", options.rounds, "-concurrency", options.concurrency)
        print(f"{game} against random: {match}")


def punctual(options: argparse.Namespace) -> None:
    """Games at 5 ms a move with no margin, one at a time. It needs an idle machine."""
    for game in options.games:
        records = play(game, "-each", "movetime=5", "timemargin=0", "-openings", "random=2",
                       "-rounds", options.rounds).records
        times = [time for record in records for time in record["times"]]
        print(f"{game}: {len(records)} games, {len(times)} moves, the slowest {max(times)} ms")
        for record in records:
            if "detail" in record:
                print(f"  game {record['index']}: {record['detail']}")


def levels(options: argparse.Namespace) -> None:
    for game in options.games:
        rules = ["-rules", "Size=32"] if game == "labyrinth" else ["-openings", "random=2"]
        for level in options.levels:
            match = play(game, *rules, "-engine", f"option.Level={level}", "-engine",
                         f"option.Level={level - 3}", "-each", "movetime=100", "-maxmoves", 300,
                         "-rounds", 2 * options.rounds, "-concurrency", options.concurrency)
            print(f"{game}, level {level} against {level - 3}: {match}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=GAMES, choices=GAMES)
    parser.add_argument("--levels", nargs="+", type=int, default=range(4, 11))
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--concurrency", type=int, default=1)
    run_parts(parser, [footprint, depth, random], on_request=[levels, punctual])
