"""How many Labyrinth duels are proved, and how fast."""
from common import timed
from plywood import Engine


def proofs(boards: int = 200) -> None:
    for size in (12, 20, 32, 64):
        times = []
        with Engine("labyrinth", {"Size": size}) as engine:
            for seed in range(boards):
                engine.configure({"BoardSeed": seed})
                engine.new_game()
                result, seconds = timed(lambda: engine.solve(movetime=1000))
                times += [1000 * seconds] if result.solved else []
        print(f"{size}x{size}: {len(times)} of {boards} proved within 1 s, "
              f"{sum(time < 10 for time in times)} within 10 ms")


USUAL = [proofs]
