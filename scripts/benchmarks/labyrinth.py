"""How many Labyrinth duels are proved, and how fast."""
import argparse

from common import run_parts, timed
from plywood import Engine


def proofs(options: argparse.Namespace) -> None:
    for size in (12, 20, 32, 64):
        times = []
        with Engine("labyrinth", {"Size": size}) as engine:
            for seed in range(options.boards):
                engine.configure({"BoardSeed": seed})
                engine.new_game()
                result, seconds = timed(lambda: engine.solve(movetime=1000))
                times += [1000 * seconds] if result.solved else []
        print(f"{size}x{size}: {len(times)} of {options.boards} proved within 1 s, "
              f"{sum(time < 10 for time in times)} within 10 ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200)
    run_parts(parser, [proofs])
