"""`plywood analyse`'s memory and its gain from a second worker."""
import random
import subprocess

from common import new_folder, plywood, resident_mb, timed


def analysis(count: int, *flags: object) -> list[str]:
    """The command for random Kalah boards of 6 holes, with stones in every hole."""
    chance = random.Random(1)

    def side() -> str:
        return ",".join(str(chance.randint(1, 9)) for _ in range(6)) + f"/{chance.randint(0, 6)}"
    path = new_folder() / "positions"
    path.write_text("".join(f"{side()}/{side()} s\n" for _ in range(count)))
    return plywood("analyse", "kalah", path, "--format", "json", "--option", "Hash=1", *flags)


def memory(positions: int = 100000) -> None:
    command = analysis(positions, "--depth", 1, "--concurrency", 2)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        for done, _ in enumerate(process.stdout or (), 1):
            if done == positions * 95 // 100:
                print(f"at position {done}: {resident_mb(process.pid):.1f} MB")


def workers(positions: int = 100000, nodes: int = 5000) -> None:
    command = analysis(positions, "--nodes", nodes)
    one, one_seconds = timed(lambda: subprocess.check_output(command))
    two, two_seconds = timed(lambda: subprocess.check_output([*command, "--concurrency", "2"]))
    print(f"{positions} positions at {nodes} nodes: {one_seconds:.1f} s with one "
          f"worker, {two_seconds:.1f} s with two: {one_seconds / two_seconds:.2f} times, and the "
          f"output is {'the same' if one == two else 'DIFFERENT'}")


USUAL = [memory, workers]
