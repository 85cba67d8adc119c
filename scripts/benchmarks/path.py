#!/usr/bin/env python3
"""How long the engines take to prove one-player problems, from `go solve` to `bestmove`."""
import argparse
import random
import subprocess
import time
from pathlib import Path


class Engine:
    def __init__(self, program: Path, **options: object) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True)
        for name, value in options.items():
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")

    def ask(self, commands: str, last: str) -> str:
        """Sends the commands, and returns the answer up to the line that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        answer = ""
        for line in self.process.stdout:
            answer += line
            if line.startswith(last):
                return answer
        raise SystemExit(f"the engine ended: {answer}")

    def milliseconds_to_prove(self, position: str, limit_ms: int) -> float:
        self.ask(f"uginewgame\nposition {position}\nisready", "readyok")
        started = time.perf_counter()
        answer = self.ask(f"go solve movetime {limit_ms}", "bestmove")
        elapsed = 1000 * (time.perf_counter() - started)
        return elapsed if "info string solved" in answer else float("inf")


def hex_board(chance: random.Random, size: int, opposing: int, own: int) -> str:
    cells = list("w" * opposing + "b" * own + "." * (size * size - opposing - own))
    chance.shuffle(cells)
    rows = ("".join(cells[start:start + size]) for start in range(0, size * size, size))
    return f"fen {'/'.join(rows)} b"


def write_row(name: str, times: list[float]) -> None:
    times = sorted(times)
    figures = (times[len(times) // 2], times[(95 * len(times) + 99) // 100 - 1], times[-1])
    proved = sum(elapsed < float("inf") for elapsed in times)
    print(f"| {name} | {proved}/{len(times)} |", *(f"{ms:.2f} |" for ms in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path(__file__).parents[2] / "build" / "bin")
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--agent", default="best")
    parser.add_argument("--limit", type=int, default=2000, help="milliseconds for one board")
    flags = parser.parse_args()
    print("| Problem | Proved | Median ms | 95% ms | Slowest ms |\n|---|--:|--:|--:|--:|")
    engine = Engine(flags.bin / "ply-hex", Mode="path", Agent=flags.agent)
    for size, opposing, own in (11, 20, 0), (11, 20, 10), (19, 60, 0), (19, 60, 30):
        chance = random.Random(flags.seed)
        boards = [hex_board(chance, size, opposing, own) for _ in range(flags.boards)]
        write_row(f"Hex {size}x{size}, {opposing} opposing tiles, {own} own",
                  [engine.milliseconds_to_prove(board, flags.limit) for board in boards])
    for size in 10, 64:
        engine = Engine(flags.bin / "ply-labyrinth", Size=size, Travellers=1, Agent=flags.agent)
        times = []
        for board in range(flags.boards):
            seed = flags.seed * flags.boards + board
            engine.ask(f"setoption name BoardSeed value {seed}\nisready", "readyok")
            times.append(engine.milliseconds_to_prove("startpos", flags.limit))
        write_row(f"Labyrinth {size}x{size}", times)


if __name__ == "__main__":
    main()
