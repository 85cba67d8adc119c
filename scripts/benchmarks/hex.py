"""Hex beside other programs: the 7x7 openings, matches, and the share of good moves."""
import csv
import re
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

from common import play, plywood, score, timed
from plywood import Engine

SEATS = Path(__file__).parent / "seats"

# MoHex would otherwise take half as long again when its search is unstable.
MOHEX_SETTINGS = ["num_threads 1", "max_time 1", "extend_unstable_search 0", "max_memory 200000000"]


def speed() -> None:
    with Engine("hex", {"OwnBook": False}) as engine:
        print(f"11x11: {engine.go(movetime=3000).nps} nodes a second")


def solve() -> None:
    """One of each pair of openings that a half turn makes alike."""
    openings = [f"{col}{row}" for row in range(1, 5) for col in "abcdefg"][:25]
    with Engine("hex", {"Size": 7}) as engine:
        ours = 0.0
        for move in openings:
            engine.new_game()
            engine.play(move)
            ours += timed(engine.solve)[1]
    print(f"25 openings of 7x7: {ours:.1f} s")


def winners(proof: Path, expected: Path) -> None:
    """Compares a proof of every opening with the winners in benzene's dfpn-solve-8x8.tst."""
    status = subprocess.check_output(plywood("solve", "hex", "--dir", proof, "--status"), text=True)
    ours = dict(re.findall(r"^(\w+) +(win|loss) +[\d.]+$", status, re.MULTILINE))
    theirs = re.findall(r"^play b (\w+)\n.*\n#\? \[(\w+)]", expected.read_text(), re.MULTILINE)
    wrong = [move for move, winner in theirs
             if ours.get(move) != {"black": "win", "white": "loss"}[winner]]
    print(f"{len(theirs)} openings; these differ or are unsolved: {wrong}")


def seat(script: str, model: Path) -> str:
    return "cmd=" + shlex.join([sys.executable, str(SEATS / script), str(model)])


def match(openings: Path | None, name: str, movetime: int, games: int, *keys: str) -> None:
    records = play("hex", "-engine", "name=plywood", f"movetime={movetime}",
                   "-engine", f"name={name}", "movetime=1000", "starttime=60000", *keys,
                   "-each", "timemargin=60000", "-rounds", games // 2,
                   "-openings", f"file={openings}" if openings else "random=1")
    ours, theirs = (statistics.mean(record["cpu"][record["p2"] == player] for record in records)
                    for player in ("plywood", name))
    print(f"{name}, with {movetime} ms for us: {score(records)}; CPU seconds a game: "
          f"{ours / 1000:.2f}, {theirs / 1000:.2f}")


def matches(mohex: Path | None = None, hexhex: Path | None = None, azalea: Path | None = None,
            openings: Path | None = None) -> None:
    """The peers are `mohex` of cgao3/benzene-vanilla-cmake, 11_2w4_2000.onnx of harbecke/HexHex
    and the model of jseppanen/azalea. Without `openings`, a game starts with one random stone."""
    if mohex:
        command = shlex.join([str(mohex.resolve()), "--use-logfile=false", "--quiet"])
        match(openings, "MoHex", 20, 40, "proto=gtp", f"cmd={command}",
              *(f"init=param_mohex {setting}" for setting in MOHEX_SETTINGS))
    if hexhex:
        match(openings, "HexHex", 14, 200, seat("hexhex.py", hexhex))
        match(openings, "HexHex", 1000, 100, seat("hexhex.py", hexhex))
    if azalea:
        match(openings, "Azalea", 1000, 40, seat("azalea_seat.py", azalea))


def good_moves(positions: Path) -> None:
    """How often the engine's move is among those that a stronger player lists as good, in a table
    with the columns size, moves and good, separated by tabs."""
    with positions.open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for size in sorted({int(row["size"]) for row in rows}):
        with Engine("hex", {"Size": size}) as engine:
            hits = []
            for row in (row for row in rows if int(row["size"]) == size):
                engine.new_game()
                engine.play(*row["moves"].split())
                hits.append(engine.go(nodes=2000).move in row["good"].split())
        print(f"{size}x{size}: {100 * statistics.mean(hits):.1f}% of {len(hits)}")


USUAL = [speed, solve, matches]
ON_REQUEST = [good_moves, winners]
