"""Gobblet's speed beside GobbletAI, its depth, its strength, and the truth of its claims."""
import argparse
import random
import re
import shlex
import subprocess
from pathlib import Path

from common import play, run_parts
from plywood import Engine

SEAT = Path(__file__).parent / "seats" / "gobblet.rkt"


def speed(options: argparse.Namespace) -> None:
    with Engine("gobblet", {"OwnBook": False}) as engine:
        ours = engine.go(movetime=3000).nps or 0
    print(f"{ours / 1e6:.1f} M nodes/s")
    if options.gobbletai:
        text = subprocess.run([options.gobbletai, "3"], input="ai\nend\n", capture_output=True,
                              text=True, check=True).stdout
        theirs = int(re.findall(r"nodes (\d+)", text)[0]) / 3
        print(f"GobbletAI: {theirs / 1e6:.2f} M nodes/s: {ours / theirs:.1f} times")


def depth(_: argparse.Namespace) -> None:
    with Engine("gobblet", {"OwnBook": False, "Hash": 256}) as engine:
        for info in list(engine.analyse(movetime=25000))[9:-1]:  # the last depth is unfinished
            print(f"depth {info.depth}: score {info.cp}, {info.nodes} nodes, {info.time} ms")


def textbook(options: argparse.Namespace) -> None:
    print("against alpha-beta at depth 5:",
          play("gobblet", "-engine", "movetime=100", "-engine", "option.Agent=alphabeta", "depth=5",
               "-openings", "random=4", "-rounds", options.rounds, "-maxmoves", 200))


def racket(_: argparse.Namespace) -> None:
    print("against Racket's player:",
          play("gobblet", "-engine", "name=plywood", "-engine", "name=racket",
               f"cmd=racket {shlex.quote(str(SEAT))}", "timemargin=60000", "starttime=60000",
               "-each", "movetime=1000", "-rounds", 10, "-maxmoves", 200))


def claims_of_loss(players: list[Engine], judge: Engine, seed: int) -> list[str | None]:
    """Plays a game at 3,000 nodes a move. Returns the solver's verdict on each claimed loss."""
    moves: list[str] = []
    verdicts = []
    chance = random.Random(seed)
    for engine in (*players, judge):
        engine.new_game()
    while len(moves) < 200 and (legal := judge.legal_moves()):
        player = players[len(moves) % 2]
        player.position(moves=moves)
        answer = player.go(nodes=3000)
        if answer.mate is not None and answer.mate < 0:
            verdicts.append(judge.solve(nodes=5_000_000).solved)
        moves.append(chance.choice(legal) if len(moves) < 4 else str(answer.move))
        judge.play(moves[-1])
    return verdicts


def claims(options: argparse.Namespace) -> None:
    small = {"Hash": 4}
    with Engine("gobblet", small) as white, Engine("gobblet", small) as black, \
            Engine("gobblet", small) as judge:
        verdicts = [verdict for seed in range(options.games)
                    for verdict in claims_of_loss([white, black], judge, seed)]
    print(f"{options.games} games at 3,000 nodes: {len(verdicts)} claims of a loss, "
          f"of which the solver confirms {verdicts.count('loss')}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gobbletai", type=Path,
                        help="TrainerRed151/GobbletAI, built to count its calls of negamax and "
                             "print `nodes N` after a search")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--games", type=int, default=1000, help="for `claims`")
    run_parts(parser, [speed, depth, textbook, racket, claims])
