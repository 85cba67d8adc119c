"""`plywood analyse`'s memory and its gain from a second worker; and the manual's tuning recipe."""
import argparse
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

from arena import usage_of
from common import run_parts, timed
from plywood import find_program

PLYWOOD = find_program("plywood")
RECIPE = Path(__file__).resolve().parents[2] / "docs" / "engines" / "tuning.md"


def write_positions(folder: str, count: int) -> Path:
    """Random Kalah boards of 6 holes, with stones in every hole."""
    chance = random.Random(1)

    def side() -> str:
        return ",".join(str(chance.randint(1, 9)) for _ in range(6)) + f"/{chance.randint(0, 6)}"
    path = Path(folder) / "positions"
    path.write_text("".join(f"{side()}/{side()} s\n" for _ in range(count)))
    return path


def analyse(path: Path, *flags: object) -> list[str]:
    return [PLYWOOD, "analyse", "kalah", str(path), "--format", "json", "--option", "Hash=1",
            *map(str, flags)]


def memory(options: argparse.Namespace) -> None:
    count = options.positions
    with tempfile.TemporaryDirectory() as folder:
        command = analyse(write_positions(folder, count), "--depth", 1, "--concurrency", 2)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            for done, _ in enumerate(process.stdout or (), 1):
                if 100 * done in (count, 10 * count, 50 * count, 95 * count):
                    resident, descriptors, seconds = usage_of(process.pid)
                    print(f"at position {done}: {resident} KB, {descriptors} descriptors, "
                          f"{seconds:.1f} s of its own CPU")


def workers(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = analyse(write_positions(folder, options.positions), "--nodes", options.nodes)
        one, one_seconds = timed(lambda: subprocess.check_output(command))
        two, two_seconds = timed(lambda: subprocess.check_output([*command, "--concurrency", "2"]))
    print(f"{options.positions} positions at {options.nodes} nodes: {one_seconds:.1f} s with one "
          f"worker, {two_seconds:.1f} s with two: {one_seconds / two_seconds:.2f} times, and the "
          f"output is {'the same' if one == two else 'DIFFERENT'}")


def recipe(_: argparse.Namespace) -> None:
    script = "".join(re.findall(r"```sh\n(.*?)```", RECIPE.read_text(), re.S))
    environment = {**os.environ, "PATH": f"{Path(PLYWOOD).parent}:{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as folder:
        before = os.times()
        output, seconds = timed(lambda: subprocess.check_output(
            ["sh", "-ec", f"{script}cat tuned.ini"], cwd=folder, env=environment, text=True))
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    print(f"{output[output.rindex('Score of'):]}{seconds:.0f} s, {cpu:.0f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100000)
    parser.add_argument("--nodes", type=int, default=5000, help="for the part `workers`")
    run_parts(parser, [memory, workers, recipe])
