"""Every engine's footprint, punctuality and levels."""
import statistics
import subprocess
import time

from common import new_folder, play, resident_mb, score
from plywood import Engine, find_program

GAMES = ["kalah", "clobber", "gobblet", "hex", "labyrinth"]


def start_ms(game: str) -> float:
    program = find_program(f"ply-{game}")
    started = time.perf_counter()
    with Engine([program]):
        return 1000 * (time.perf_counter() - started)


def stripped_kb(game: str) -> int:
    copy = new_folder() / game
    subprocess.run(["strip", "-o", copy, find_program(f"ply-{game}")], check=True)
    return copy.stat().st_size // 1024


def peak_mb(game: str) -> float:
    no_tables = {"TableSize": 0} if game in ("kalah", "clobber") else {}
    with Engine(game, {"OwnBook": False, "Threads": 2, **no_tables}) as engine:
        engine.go(movetime=3000)
        return resident_mb(engine.process.pid, "VmHWM")


def footprint() -> None:
    for game in GAMES:
        start = statistics.median(start_ms(game) for _ in range(21))
        print(f"{game}: ugiok after {start:.1f} ms, {stripped_kb(game)} KB stripped, "
              f"{peak_mb(game):.0f} MB at most with Hash=64")


def punctual(games: list[str] = GAMES, rounds: int = 50) -> None:
    """Games at 5 ms a move with no margin, one at a time. It needs an idle machine."""
    for game in games:
        records = play(game, "-each", "movetime=5", "timemargin=0", "-openings", "random=2",
                       "-rounds", rounds)
        late = sum(record["reason"] == "time" for record in records)
        print(f"{game}: {late} of {len(records)} games lost on time at 5 ms a move")


def levels(games: list[str] = GAMES, rounds: int = 50) -> None:
    for game in games:
        rules = ["-rules", "Size=32"] if game == "labyrinth" else ["-openings", "random=2"]
        for level in range(4, 11):
            match = play(game, *rules, "-engine", f"option.Level={level}", "-engine",
                         f"option.Level={level - 3}", "-each", "movetime=100", "-maxmoves", 300,
                         "-rounds", rounds)
            print(f"{game}, level {level} against {level - 3}: {score(match)}")


USUAL = [footprint, punctual]
ON_REQUEST = [levels]
