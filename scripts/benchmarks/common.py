"""What the benchmarks share: timing, folders, and running `plywood`."""
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from plywood import Record, find_program, read_records

Value = TypeVar("Value")
SCRATCH = tempfile.TemporaryDirectory()


def new_folder() -> Path:
    """It lasts until the run ends."""
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def plywood(*arguments: object) -> list[str]:
    return [find_program("plywood"), *map(str, arguments)]


def timed(work: Callable[[], Value]) -> tuple[Value, float]:
    """What the function returns, and the seconds that it took."""
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def cpu_seconds(work: Callable[[], object]) -> float:
    """Of the processes that the function starts and ends. Other load hardly changes it."""
    before = os.times()
    work()
    after = os.times()
    return (after.children_user + after.children_system
            - before.children_user - before.children_system)


def resident_mb(pid: int, field: str = "VmRSS") -> float:
    """The memory that a process has now; or with VmHWM, the most that it has had."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def score(records: list[Record]) -> str:
    """For the engine that is p1 in the first game."""
    points = {"p1win": 1.0, "draw": 0.5, "p2win": 0.0}
    total = sum(abs(record["index"] % 2 - points[record["result"]]) for record in records)
    forfeits = sum("detail" in record for record in records)
    return f"{100 * total / len(records):.0f}% of {len(records)}, with {forfeits} forfeits"


def play(game: str, *flags: object, keep: Path | None = None) -> list[Record]:
    out = keep or new_folder() / "games.jsonl"
    done = subprocess.run(plywood("match", game, *flags, "-out", out, "-resume"),
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return list(read_records(out))


def journal(proof: Path) -> list[dict[str, Any]]:
    """Of a folder of `plywood solve`."""
    return list(map(json.loads, (proof / "proof.jsonl").read_text().splitlines()))
