"""How long the engines take to prove one-player problems, from `go solve` to `bestmove`."""
import random
import statistics

from common import timed
from plywood import Engine

BOARDS = 200


def milliseconds_to_prove(engine: Engine, fen: str | None) -> float:
    engine.new_game()
    engine.position(fen)
    # The lines are left unparsed: parsing would take longer than most of these proofs.
    lines, seconds = timed(lambda: engine.ask("go solve movetime 2000", last="bestmove"))
    return 1000 * seconds if lines[-2].startswith("info string solved") else float("inf")


def hex_board(chance: random.Random, size: int, opposing: int) -> str:
    cells = list("w" * opposing + "." * (size * size - opposing))
    chance.shuffle(cells)
    rows = ("".join(cells[start:start + size]) for start in range(0, size * size, size))
    return f"{'/'.join(rows)} b"


def report(name: str, times: list[float]) -> None:
    print(f"{name}: median {statistics.median(times):.2f} ms, slowest {max(times):.1f} ms")


def hex_paths() -> None:
    for size, opposing, agent in (11, 20, "best"), (11, 20, "astar"), (19, 60, "best"):
        chance = random.Random(1)
        with Engine("hex", {"Mode": "path", "Agent": agent}) as engine:
            report(f"Hex {size}x{size}, {opposing} opposing tiles, {agent}",
                   [milliseconds_to_prove(engine, hex_board(chance, size, opposing))
                    for _ in range(BOARDS)])


def mazes() -> None:
    times = []
    with Engine("labyrinth", {"Size": 64, "Travellers": 1}) as engine:
        for board in range(BOARDS):
            engine.configure({"BoardSeed": BOARDS + board})
            times.append(milliseconds_to_prove(engine, None))
    report("Labyrinth 64x64, best", times)


USUAL = [hex_paths, mazes]
