"""Gobblet's speed beside GobbletAI, and how far its solver reaches."""
import random
import re
import statistics
import subprocess
from itertools import takewhile
from pathlib import Path

from plywood import Engine

SMALL_PROOF = 200_000  # nodes, of which the solver's opening alpha-beta takes half


def speed(gobbletai: Path | None = None) -> None:
    """The peer is TrainerRed151/GobbletAI, built to count its calls of negamax and print `nodes N`
    after a search."""
    with Engine("gobblet", {"OwnBook": False}) as engine:
        ours = engine.go(movetime=3000).nps or 0
    print(f"{ours / 1e6:.1f} M nodes/s")
    if gobbletai:
        text = subprocess.check_output([gobbletai, "3"], input="ai\nend\n", text=True)
        theirs = int(re.findall(r"nodes (\d+)", text)[0]) / 3
        print(f"GobbletAI: {theirs / 1e6:.2f} M nodes/s: {ours / theirs:.1f} times")


def strong_game(engine: Engine, seed: int) -> tuple[list[str], int | None]:
    """Returns its moves, and how many came before the first proof. It is varied only by the number
    of nodes for each move."""
    chance = random.Random(seed)
    moves: list[str] = []
    proved_at = None
    engine.new_game()
    while len(moves) < 200 and not engine.result():
        answer = engine.go(nodes=chance.randrange(10_000, 40_000))
        if proved_at is None and answer.mate is not None:
            proved_at = len(moves)
        moves.append(str(answer.move))
        engine.play(moves[-1])
    return moves, proved_at


def self_play(rounds: int = 100) -> None:
    winners = 0
    with Engine("gobblet", {"Hash": 8}) as engine:
        for seed in range(rounds):
            strong_game(engine, seed)
            winners += engine.result() in ("p1win", "p2win")
    print(f"{rounds - winners} of {rounds} games against itself have no winner")


def costs_backwards(engine: Engine, moves: list[str], ply: int, limit: int) -> dict[int, int]:
    """The nodes of the proof at that ply, and at every second ply before, until one takes too
    many."""
    costs = {}
    for earlier in range(ply, -1, -2):
        engine.new_game()
        engine.position(moves=moves[:earlier])
        answer = engine.solve(nodes=limit)
        if answer.solved != "win":
            break
        costs[earlier] = answer.nodes or 1
    return costs


def growth(rounds: int = 100, nodes: int = 20_000_000) -> None:
    """How much nearer the start a larger limit proves the win, in games that the first player wins.
    The ratio of one proof to the next would flatter: it leaves out the searches that gave up."""
    gains, earliest = [], []
    with Engine("gobblet", {"Hash": 8}) as player, Engine("gobblet", {"Hash": 1024}) as prover:
        for seed in range(rounds):
            moves, proved_at = strong_game(player, seed)
            if player.result() != "p1win" or not proved_at:
                continue
            costs = costs_backwards(prover, moves, proved_at + proved_at % 2, nodes)
            print(f"game {seed}, nodes by ply: {costs}", flush=True)
            if small := list(takewhile(lambda cost: cost <= SMALL_PROOF, costs.values())):
                gains.append(2 * (len(costs) - len(small)))
                earliest.append(min(costs))
    gain = statistics.mean(gains)
    print(f"in {len(gains)} games, {nodes} nodes reach {gain:.1f} plies further back than "
          f"{SMALL_PROOF}: a factor of {(nodes / SMALL_PROOF) ** (2 / gain):.1f} for two "
          f"plies; the earliest ply proved is {min(earliest)}, and {statistics.median(earliest)} "
          "at the median")


USUAL = [speed, self_play]
ON_REQUEST = [growth]
