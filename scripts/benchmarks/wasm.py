"""The engines in Chromium against the programs, and the site's sizes. It needs `make site`, and
what scripts/test-browser needs."""
import gzip
import importlib
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

from common import cpu_seconds
from plywood import find_program

TESTS = Path(__file__).resolve().parents[2] / "tests"
sys.path += [str(TESTS / "browser"), str(TESTS / "browser" / "static")]

GAMES = ["kalah", "clobber", "gobblet", "hex", "labyrinth"]
BENCH = ["setoption name Hash value 16", "bench"]
# The query's answer comes as the search begins, and is the cue to stop.
LONG_SEARCH = ["setoption name OwnBook value false", "query p1turn", "go movetime 9000"]
ROUNDS = 3


def tree_cpu_seconds(pid: int) -> float:
    """Of a running process and all that it has started."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    children = [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children")
                for child in path.read_text().split()]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(tree_cpu_seconds, children))


def compare(page: Any, site: Any, module: str) -> str:
    """By the least CPU time of some rounds. The browser's includes starting a worker."""
    program = find_program(re.findall(r"ply-\w+", module)[0])
    native: list[str] = []
    seconds = []
    for _ in range(ROUNDS):
        before = tree_cpu_seconds(page.driver.service.process.pid)
        lines = site.ask_module(page, module, BENCH)
        seconds.append((tree_cpu_seconds(page.driver.service.process.pid) - before, cpu_seconds(
            lambda: native.extend(
                subprocess.check_output([program, *BENCH], text=True).splitlines()))))
    if lines[:2] != native[:2]:
        raise RuntimeError(f"{module} says {lines[:2]}, and the program {native[:2]}")
    ours, theirs = (int(lines[0].split()[-1]) / min(each) for each in zip(*seconds))
    stop = statistics.median(float(site.ask_module(page, module, LONG_SEARCH, stop=True)[-1])
                             for _ in range(ROUNDS))
    return (f"{ours:,.0f} nodes a second, native {theirs:,.0f}: {ours / theirs:.0%}. "
            f"Stop takes {stop:.0f} ms")


def speed(games: list[str] = GAMES) -> None:
    site = importlib.import_module("static_host")
    host = site.StaticHost(refused=("offline.js",))
    page = importlib.import_module("browser").Browser()
    try:
        page.open(host.address)
        for game in games:
            module = min(site.SITE.glob(f"ply-{game}*.wasm")).name  # the relaxed one, if any
            print(f"{module}: {compare(page, site, module)}")
    finally:
        page.driver.quit()
        host.close()


def sizes() -> None:
    folder = importlib.import_module("static_host").SITE
    for path in sorted(folder.glob("*.wasm.gz")):
        print(f"{path.name}: {path.stat().st_size / 1e3:,.0f} KB")
    files = {path: path.read_bytes() for path in folder.rglob("*.*")}
    rest = sum(len(content) for path, content in files.items() if ".wasm" not in path.suffixes)
    whole = sum(len(gzip.compress(content)) for content in files.values())
    print(f"the rest: {rest / 1e3:,.0f} KB; the whole folder, compressed: {whole / 1e6:.1f} MB")


USUAL = [speed, sizes]
