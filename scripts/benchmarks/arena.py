"""What the arena itself costs, and its speed beside cutegames."""
import json
import re
import subprocess
import time
from pathlib import Path

from common import new_folder, plywood, resident_mb, timed
from plywood import Engine, find_program

FIRST = ["-each", "option.Agent=first", "option.Hash=1", "depth=1"]
GAMES = 4000


def speed(cutegames: Path | None = None) -> None:
    """The peer is a build of kz04px/cutegames."""
    started = time.perf_counter()
    with subprocess.Popen(plywood("match", "kalah", *FIRST, "-concurrency", 2, "-rounds",
                                  GAMES // 2), stdout=subprocess.PIPE, text=True) as arena:
        for line in arena.stdout or ():
            if re.match(r"Finished game (1000|3500) ", line):
                print(f"at game {line.split()[2]}: {resident_mb(arena.pid):.1f} MB")
    print(f"{GAMES / (time.perf_counter() - started):.0f} games a second")
    if cutegames:
        print(f"cutegames: {GAMES / cutegames_seconds(cutegames):.0f} games a second")


def cutegames_seconds(program: Path) -> float:
    folder = new_folder()
    with Engine("kalah") as engine:
        (folder / "openings").write_text(engine.fen() + "\n")
    (folder / "settings").write_text(json.dumps({
        "game": "generic", "games": GAMES, "concurrency": 2, "ratinginterval": GAMES,
        "protocol": {"askturn": True}, "options": {"Agent": "first", "Hash": "1"},
        "openings": {"path": f"{folder}/openings", "repeat": True},
        "timecontrol": {"type": "depth", "ply": 1},
        "engines": [{"name": name, "path": find_program("ply-kalah"), "protocol": "UGI"}
                    for name in "AB"]}))
    output, seconds = timed(lambda: subprocess.check_output(
        [program.resolve(), "--settings", folder / "settings"], text=True, timeout=600, cwd=folder))
    if not re.search(rf"Score of .*\] {GAMES}\b", output):
        raise RuntimeError(f"cutegames did not finish:\n{output[-1000:]}")
    return seconds


USUAL = [speed]
