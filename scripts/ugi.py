"""What the tools and benchmarks share: talking to an engine, and running a match."""
from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence

BIN = Path(os.environ.get("PLYWOOD_BIN", Path(__file__).resolve().parents[1] / "build" / "bin"))


class Engine:
    def __init__(self, *command: str | Path, cwd: str | None = None) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True, errors="replace", cwd=cwd)

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def ask(self, command: str, last: str) -> list[str]:
        """The answer, up to the line that starts with `last`."""
        self.send(command)
        lines = []
        for line in self.process.stdout or ():
            lines.append(line.strip())
            if line.startswith("info string error"):
                raise RuntimeError(line)
            if line.startswith(last):
                return lines
        raise RuntimeError(f"the engine ended before '{last}'")

    def query(self, what: str) -> str:
        return self.ask(f"query {what}", "response")[-1].removeprefix("response").strip()

    def timed(self, command: str, last: str = "bestmove") -> tuple[list[str], float]:
        started = time.perf_counter()
        return self.ask(command, last), time.perf_counter() - started


def our_engine(game: str, *options: str) -> Engine:
    engine = Engine(BIN / f"ply-{game}")
    for option in options:
        engine.send("setoption name " + option.replace("=", " value ", 1))
    return engine


def last_value(lines: list[str], field: str) -> str:
    """The word after the last mention of a field, such as "depth" or "solved"."""
    words = " ".join(lines).split()
    return next((b for a, b in reversed(list(zip(words, words[1:]))) if a == field), "")


@dataclass
class Match:
    """A match, seen by the engine that is p1 in its first game."""
    records: list[dict[str, Any]]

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
        done = subprocess.run([BIN / "plywood", "match", game, *map(str, flags), "-out", out,
                               "-resume"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return Match([json.loads(line) for line in out.read_text().splitlines()])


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
