"""How many Labyrinth duels are proved, how fast, and what that is worth in play."""
import argparse

from common import play, run_parts, timed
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


def play_textbook(heuristic: str) -> None:
    played = play("labyrinth", "-rules", "Size=32", "-engine", "name=best", "-engine",
                  "option.Agent=alphabeta", f"option.Heuristic={heuristic}",
                  "-each", "movetime=100", "timemargin=1000",
                  "-sprt", "elo0=0", "elo1=100", "-rounds", 100)
    slips = 0
    for record, outcome in zip(played.records, played.outcomes()):
        ours = record["scores"][record["index"] % 2::2]
        slips += outcome < 1 and any(str(score).startswith("mate ") and "-" not in score
                                     for score in ours)
    print(f"against alpha-beta ({heuristic}), to the end of an SPRT [0, 100]: {played}")
    print(f"{slips} proved wins were not won")


def match(_: argparse.Namespace) -> None:
    play_textbook("manhattan")
    play_textbook("tuned")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=200)
    run_parts(parser, [proofs, match])
