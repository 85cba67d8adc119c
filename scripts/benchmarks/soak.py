"""Many quick games of each engine, while engines and referees are killed at random. Linux only."""
import collections
import os
import random
import signal
import subprocess
import time
from pathlib import Path

from common import new_folder, plywood
from plywood import read_records

RULES = {"kalah": "Stones=3", "clobber": "Rows=4", "gobblet": "Repetition=draw", "hex": "Size=4",
         "labyrinth": "Size=8"}


def children_of(pid: int) -> list[int]:
    return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def kill_an_engine(arena: int) -> bool:
    """Each runs under a supervisor, which is a child of the arena."""
    try:
        os.kill(random.choice(children_of(random.choice(children_of(arena)))), signal.SIGKILL)
    except (IndexError, OSError):
        return False
    return True


def soak(game: str, games: int) -> bool:
    out = new_folder() / "games.jsonl"
    command = plywood("match", game, "-rules", RULES[game], "-engine", "name=best", "depth=2",
                      "-engine", "name=random", "option.Agent=random", "depth=1", "-each",
                      "option.Hash=1", "-rounds", games // 2, "-openings", "random=2", "-out", out)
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


def every_game(games: int = 20000) -> None:
    if failed := [game for game in RULES if not soak(game, games)]:
        raise RuntimeError(f"these lost records or made illegal moves: {failed}")


USUAL = [every_game]
