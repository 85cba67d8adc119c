"""What the benchmarks share: timing, running a match, and choosing parts."""
import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from plywood import Record, find_program, read_records

Value = TypeVar("Value")


def timed(work: Callable[[], Value]) -> tuple[Value, float]:
    """What the function returns, and the seconds that it took."""
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def cpu_seconds(work: Callable[[], None]) -> float:
    """Of the processes that the function starts and ends. Other load hardly changes it."""
    before = os.times()
    work()
    after = os.times()
    return (after.children_user + after.children_system
            - before.children_user - before.children_system)


def compare_builds(task: str, programs: Sequence[str], seconds: Sequence[float]) -> None:
    for program, spent in zip(programs, seconds):
        print(f"{task}: {spent:.1f} CPU s, ratio {spent / seconds[0]:.2f}, by {program}")


@dataclass
class Match:
    """A match, seen by the engine that is p1 in its first game."""
    records: list[Record]

    def outcomes(self) -> list[float]:
        points = {"p1win": 1.0, "draw": 0.5, "p2win": 0.0}
        return [abs(record["index"] % 2 - points[record["result"]]) for record in self.records]

    def __str__(self) -> str:
        outcomes = self.outcomes()
        forfeits = [record["detail"] for record in self.records if "detail" in record]
        return (f"{100 * sum(outcomes) / len(outcomes):.1f}% of {len(outcomes)} games "
                f"(+{outcomes.count(1)} -{outcomes.count(0)} ={outcomes.count(0.5)}), "
                f"{len(forfeits)} forfeits {' '.join(forfeits[:3])}").strip()


def play(game: str, *flags: object, keep: Path | None = None) -> Match:
    with tempfile.TemporaryDirectory() as folder:
        out = keep or Path(folder) / "games.jsonl"
        done = subprocess.run([find_program("plywood"), "match", game, *map(str, flags),
                               "-out", out, "-resume"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return Match(list(read_records(out)))


Part = Callable[[argparse.Namespace], None]


def run_parts(parser: argparse.ArgumentParser, parts: list[Part],
              on_request: Sequence[Part] = ()) -> None:
    """Runs the parts of a benchmark that the command line names, or else the usual ones."""
    known = {part.__name__: part for part in [*parts, *on_request]}
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(known)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(known):
        parser.error(f"unknown part: {' '.join(unknown)}")
    for part in [known[name] for name in options.parts] or parts:
        part(options)
