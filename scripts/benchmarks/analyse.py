"""`plywood analyse`'s memory and its gain from a second worker."""
import argparse
import random
import subprocess
import tempfile
from pathlib import Path

from common import resident_mb, run_parts, timed
from plywood import find_program


def write_positions(folder: str, count: int) -> Path:
    """Random Kalah boards of 6 holes, with stones in every hole."""
    chance = random.Random(1)

    def side() -> str:
        return ",".join(str(chance.randint(1, 9)) for _ in range(6)) + f"/{chance.randint(0, 6)}"
    path = Path(folder) / "positions"
    path.write_text("".join(f"{side()}/{side()} s\n" for _ in range(count)))
    return path


def analyse(path: Path, *flags: object) -> list[str]:
    return [find_program("plywood"), "analyse", "kalah", str(path), "--format", "json",
            "--option", "Hash=1", *map(str, flags)]


def memory(options: argparse.Namespace) -> None:
    count = options.positions
    with tempfile.TemporaryDirectory() as folder:
        command = analyse(write_positions(folder, count), "--depth", 1, "--concurrency", 2)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            for done, _ in enumerate(process.stdout or (), 1):
                if done == count * 95 // 100:
                    print(f"at position {done}: {resident_mb(process.pid):.1f} MB")


def workers(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = analyse(write_positions(folder, options.positions), "--nodes", options.nodes)
        one, one_seconds = timed(lambda: subprocess.check_output(command))
        two, two_seconds = timed(lambda: subprocess.check_output([*command, "--concurrency", "2"]))
    print(f"{options.positions} positions at {options.nodes} nodes: {one_seconds:.1f} s with one "
          f"worker, {two_seconds:.1f} s with two: {one_seconds / two_seconds:.2f} times, and the "
          f"output is {'the same' if one == two else 'DIFFERENT'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100000)
    parser.add_argument("--nodes", type=int, default=5000, help="for the part `workers`")
    run_parts(parser, [memory, workers])
