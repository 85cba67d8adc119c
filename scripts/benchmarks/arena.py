"""What the arena itself costs, and its speed beside cutegames."""
import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from common import run_parts
from plywood import Engine, find_program, read_records

PLYWOOD = find_program("plywood")
FIRST = ["-each", "option.Agent=first", "option.Hash=1", "depth=1"]


def usage_of(pid: int) -> tuple[int, int, float]:
    """Resident kilobytes, open descriptors, and its own CPU seconds."""
    resident = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(resident), len(os.listdir(f"/proc/{pid}/fd")),
            sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))


def overhead(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "games.jsonl"
        with subprocess.Popen([PLYWOOD, "match", "kalah", *FIRST, "-rounds", "5000",
                               "-openings", "random=6", "-concurrency", "2", "-out", str(out)],
                              stdout=subprocess.PIPE, text=True) as arena:
            for line in arena.stdout or ():
                if re.match(r"Finished game (2500|5000|7500|9500) ", line):
                    resident, descriptors, seconds = usage_of(arena.pid)
                    print(f"at game {line.split()[2]}: {resident} KB, {descriptors} descriptors")
        moves = sum(len(record["times"]) for record in list(read_records(out))[:9500])
    print(f"the arena's CPU time: {1000 * seconds / moves:.3f} ms a move")


def cutegames_seconds(program: Path, game: str, games: int, options: dict[str, str]) -> float:
    with tempfile.TemporaryDirectory() as folder, Engine(game) as engine:
        (Path(folder) / "openings").write_text(engine.fen() + "\n")
        settings = {"game": "generic", "games": games, "concurrency": 2, "ratinginterval": games,
                    "protocol": {"askturn": True}, "options": options,
                    "openings": {"path": f"{folder}/openings", "repeat": True},
                    "timecontrol": {"type": "depth", "ply": 1},
                    "engines": [{"name": name, "path": find_program(f"ply-{game}"),
                                 "protocol": "UGI"} for name in "AB"]}
        (Path(folder) / "settings").write_text(json.dumps(settings))
        started = time.perf_counter()
        done = subprocess.run([program.resolve(), "--settings", f"{folder}/settings"], check=True,
                              capture_output=True, text=True, timeout=600, cwd=folder)
        if not re.search(rf"Score of .*\] {games}\b", done.stdout):
            raise SystemExit(f"cutegames did not finish:\n{done.stdout[-1000:]}")
        return time.perf_counter() - started


def cutegames(options: argparse.Namespace) -> None:
    if not options.cutegames:
        print("give --cutegames PATH to compare with it")
        return
    games = 4000
    theirs = cutegames_seconds(options.cutegames, "kalah", games, {"Agent": "first", "Hash": "1"})
    started = time.perf_counter()
    subprocess.run([PLYWOOD, "match", "kalah", *FIRST, "-rounds", str(games // 2),
                    "-concurrency", "2"], check=True, capture_output=True)
    ours = time.perf_counter() - started
    print(f"games a second: {games / ours:.0f}, and cutegames {games / theirs:.0f}: "
          f"{theirs / ours:.1f} times")
    for game in ("kalah", "clobber", "gobblet", "hex", "labyrinth"):
        seconds = cutegames_seconds(options.cutegames, game, 20, {})
        print(f"cutegames played 20 games of {game} in {seconds:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cutegames", type=Path, help="a build of kz04px/cutegames")
    run_parts(parser, [overhead, cutegames])
