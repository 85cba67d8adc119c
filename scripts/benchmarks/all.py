"""The figures of docs/benchmarks.md, and those of the peers whose paths are given."""
import argparse
import subprocess
import sys
from pathlib import Path

# Each benchmark, in the page's order, and its flags for peers.
BENCHMARKS: dict[str, list[str]] = {
    "engines": [], "kalah": ["cmancala"], "clobber": ["mcgs"],
    "hex": ["mohex", "hexhex", "azalea", "openings"], "gobblet": ["gobbletai"], "path": [],
    "labyrinth": [], "arena": ["cutegames"], "soak": [], "classroom": [], "analyse": [],
    "hosts": [], "web": []}


def passes(name: str, paths: dict[str, str | None]) -> bool:
    print(f"\n== {name}")
    flags = [f"--{flag}={paths[flag]}" for flag in BENCHMARKS[name] if paths[flag]]
    script = Path(__file__).with_name(f"{name}.py")
    return subprocess.run([sys.executable, "-u", str(script), *flags]).returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/bench all", description=__doc__)
    for name, flags in BENCHMARKS.items():
        for flag in flags:
            parser.add_argument(f"--{flag}", metavar="PATH", help=f"as in scripts/bench {name}")
    paths = vars(parser.parse_args())
    if failed := [name for name in BENCHMARKS if not passes(name, paths)]:
        sys.exit(f"these failed: {', '.join(failed)}")
