"""Many quick games of each engine, while engines and referees are killed at random. Linux only."""
import argparse
import collections
import os
import random
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from plywood import find_program, read_records

RULES = {"kalah": "Stones=3", "clobber": "Rows=4", "gobblet": "Repetition=draw", "hex": "Size=4",
         "labyrinth": "Size=8"}


def children_of(pid: int) -> list[int]:
    try:
        return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
    except OSError:
        return []


def kill_an_engine(arena: int) -> bool:
    """Each runs under a supervisor, which is a child of the arena."""
    engines = [engine for supervisor in children_of(arena)
               for engine in children_of(supervisor)]
    try:
        os.kill(random.choice(engines), signal.SIGKILL)
    except (IndexError, ProcessLookupError):
        return False
    return True


def soak(game: str, games: int, out: Path) -> bool:
    command = [find_program("plywood"), "match", game, "-rules", RULES[game],
               "-engine", "name=best", "depth=2", "-engine", "name=random", "option.Agent=random",
               "depth=1", "-each", "option.Hash=1", "-rounds", str(games // 2),
               "-openings", "random=2", "-out", str(out)]
    kills = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as arena:
        while not out.exists() or out.stat().st_size == 0:
            time.sleep(0.1)
        while arena.poll() is None:
            kills += kill_an_engine(arena.pid)
            time.sleep(random.uniform(0, 0.2))
    records = list(read_records(out))
    reasons = collections.Counter(record["reason"] for record in records)
    is_whole = sorted(record["index"] for record in records) == list(range(games))
    print(f"{game}: {len(records)} of {games} records, {kills} kills, {dict(reasons)}")
    return is_whole and arena.returncode == 0 and not reasons["illegal"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20000, help="of each engine")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        passed = [soak(game, options.games, Path(folder) / game) for game in RULES]
    raise SystemExit(not all(passed))
