"""How long the engines take to prove one-player problems, from `go solve` to `bestmove`."""
import argparse
import random

from common import timed
from plywood import Engine


def milliseconds_to_prove(engine: Engine, fen: str | None, limit_ms: int) -> float:
    engine.new_game()
    engine.position(fen)
    # The lines are left unparsed: parsing would take longer than most of these proofs.
    lines, seconds = timed(lambda: engine.ask(f"go solve movetime {limit_ms}", last="bestmove"))
    return 1000 * seconds if lines[-2].startswith("info string solved") else float("inf")


def hex_board(chance: random.Random, size: int, opposing: int, own: int) -> str:
    cells = list("w" * opposing + "b" * own + "." * (size * size - opposing - own))
    chance.shuffle(cells)
    rows = ("".join(cells[start:start + size]) for start in range(0, size * size, size))
    return f"{'/'.join(rows)} b"


def write_row(name: str, times: list[float]) -> None:
    times = sorted(times)
    figures = (times[len(times) // 2], times[(95 * len(times) + 99) // 100 - 1], times[-1])
    proved = sum(elapsed < float("inf") for elapsed in times)
    print(f"| {name} | {proved}/{len(times)} |", *(f"{ms:.2f} |" for ms in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--agent", default="best")
    parser.add_argument("--limit", type=int, default=2000, help="milliseconds for one board")
    flags = parser.parse_args()
    print("| Problem | Proved | Median ms | 95% ms | Slowest ms |\n|---|--:|--:|--:|--:|")
    engine = Engine("hex", {"Mode": "path", "Agent": flags.agent})
    for size, opposing, own in (11, 20, 0), (11, 20, 10), (19, 60, 0), (19, 60, 30):
        chance = random.Random(flags.seed)
        boards = [hex_board(chance, size, opposing, own) for _ in range(flags.boards)]
        write_row(f"Hex {size}x{size}, {opposing} opposing tiles, {own} own",
                  [milliseconds_to_prove(engine, board, flags.limit) for board in boards])
    for size in 10, 64:
        engine = Engine("labyrinth", {"Size": size, "Travellers": 1, "Agent": flags.agent})
        times = []
        for board in range(flags.boards):
            engine.configure({"BoardSeed": flags.seed * flags.boards + board})
            times.append(milliseconds_to_prove(engine, None, flags.limit))
        write_row(f"Labyrinth {size}x{size}", times)


if __name__ == "__main__":
    main()
