"""What the arena itself costs, and its speed beside cutegames."""
import argparse
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

from common import resident_mb, run_parts
from plywood import Engine, find_program

FIRST = ["-each", "option.Agent=first", "option.Hash=1", "depth=1"]
GAMES = 4000


def speed(options: argparse.Namespace) -> None:
    started = time.perf_counter()
    with subprocess.Popen([find_program("plywood"), "match", "kalah", *FIRST, "-concurrency", "2",
                           "-rounds", str(GAMES // 2)], stdout=subprocess.PIPE, text=True) as arena:
        for line in arena.stdout or ():
            if re.match(r"Finished game (1000|3500) ", line):
                print(f"at game {line.split()[2]}: {resident_mb(arena.pid):.1f} MB")
    print(f"{GAMES / (time.perf_counter() - started):.0f} games a second")
    if options.cutegames:
        print(f"cutegames: {GAMES / cutegames_seconds(options.cutegames):.0f} games a second")


def cutegames_seconds(program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder, Engine("kalah") as engine:
        (Path(folder) / "openings").write_text(engine.fen() + "\n")
        settings = {"game": "generic", "games": GAMES, "concurrency": 2, "ratinginterval": GAMES,
                    "protocol": {"askturn": True}, "options": {"Agent": "first", "Hash": "1"},
                    "openings": {"path": f"{folder}/openings", "repeat": True},
                    "timecontrol": {"type": "depth", "ply": 1},
                    "engines": [{"name": name, "path": find_program("ply-kalah"),
                                 "protocol": "UGI"} for name in "AB"]}
        (Path(folder) / "settings").write_text(json.dumps(settings))
        started = time.perf_counter()
        done = subprocess.run([program.resolve(), "--settings", f"{folder}/settings"], check=True,
                              capture_output=True, text=True, timeout=600, cwd=folder)
        if not re.search(rf"Score of .*\] {GAMES}\b", done.stdout):
            raise SystemExit(f"cutegames did not finish:\n{done.stdout[-1000:]}")
        return time.perf_counter() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cutegames", type=Path, help="a build of kz04px/cutegames")
    run_parts(parser, [speed])
