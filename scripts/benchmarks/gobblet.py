"""Gobblet's speed beside GobbletAI, its depth, its strength, and the truth of its claims."""
import argparse
import random
import re
import shlex
import statistics
import subprocess
from itertools import takewhile
from pathlib import Path

from common import play, run_parts
from plywood import Engine, read_records

SEAT = Path(__file__).parent / "seats" / "gobblet.rkt"
SMALL_PROOF = 200_000  # nodes, of which the solver's opening alpha-beta takes half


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
        print(f"depth {engine.go(movetime=1000).depth} in a second")
        engine.new_game()
        for info in list(engine.analyse(depth=11))[8:]:
            print(f"every move to depth {info.depth}: score {info.cp}, {info.time} ms")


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


def self_play(options: argparse.Namespace) -> None:
    results, proofs = [], []
    with Engine("gobblet", {"Hash": 8}) as engine:
        for seed in range(options.rounds):
            _, proved_at = strong_game(engine, seed)
            results.append(engine.result())
            proofs += [proved_at] if proved_at else []
    print(f"of {options.rounds} games the first player wins {results.count('p1win')} and loses "
          f"{results.count('p2win')}; a win is first proved after {min(proofs)} plies at the "
          f"earliest, and {statistics.median(proofs)} at the median")


def lines_to_solve(options: argparse.Namespace) -> list[list[str]]:
    """The moves to a position early in each game, or a little before its players saw the win."""
    games: list[tuple[list[str], int | None]]
    if options.records:
        games = [(record["moves"], None) for record in read_records(options.records)]
    else:
        with Engine("gobblet", {"Hash": 8}) as engine:
            games = [strong_game(engine, seed) for seed in range(options.rounds)]
    if options.before:
        return [moves[:proved_at - options.before] for moves, proved_at in games if proved_at]
    return [moves[:8 + i % 7] for i, (moves, _) in enumerate(games) if len(moves) > 8 + i % 7]


def proofs_by(command: str, lines: list[list[str]], movetime: int) -> dict[int, str]:
    proofs = {}
    with Engine(command) as engine:
        for number, moves in enumerate(lines):
            engine.new_game()
            engine.position(moves=moves)
            if verdict := engine.solve(movetime=movetime).solved:
                proofs[number] = verdict
    return proofs


def solver(options: argparse.Namespace) -> None:
    lines = lines_to_solve(options)
    ours = proofs_by("gobblet", lines, options.movetime)
    print(f"of {len(lines)} positions, {len(ours)} are proved", flush=True)
    for command in options.other:
        theirs = proofs_by(command, lines, options.movetime)
        both = ours.keys() & theirs.keys()
        print(f"{command} proves {len(theirs)}; of the {len(both)} that both prove, they differ on "
              f"{sum(ours[number] != theirs[number] for number in both)}")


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


def growth(options: argparse.Namespace) -> None:
    """How much nearer the start a larger limit proves the win, in games that the first player wins.
    The ratio of one proof to the next would flatter: it leaves out the searches that gave up."""
    gains, earliest = [], []
    with Engine("gobblet", {"Hash": 8}) as player, Engine("gobblet", {"Hash": 1024}) as prover:
        for seed in range(options.rounds):
            moves, proved_at = strong_game(player, seed)
            if player.result() != "p1win" or not proved_at:
                continue
            costs = costs_backwards(prover, moves, proved_at + proved_at % 2, options.nodes)
            print(f"game {seed}, nodes by ply: {costs}", flush=True)
            if small := list(takewhile(lambda cost: cost <= SMALL_PROOF, costs.values())):
                gains.append(2 * (len(costs) - len(small)))
                earliest.append(min(costs))
    gain = statistics.mean(gains)
    print(f"in {len(gains)} games, {options.nodes} nodes reach {gain:.1f} plies further back than "
          f"{SMALL_PROOF}: a factor of {(options.nodes / SMALL_PROOF) ** (2 / gain):.1f} for two "
          f"plies; the earliest ply proved is {min(earliest)}, and {statistics.median(earliest)} "
          "at the median")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gobbletai", type=Path,
                        help="TrainerRed151/GobbletAI, built to count its calls of negamax and "
                             "print `nodes N` after a search")
    parser.add_argument("--other", action="append", default=[], metavar="CMD",
                        help="another engine, for `solver`")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--before", type=int, metavar="PLIES",
                        help="for `solver`: take positions so long before a game's first proof")
    source.add_argument("--records", type=Path,
                        help="for `solver`: take them from these games, played from the start")
    parser.add_argument("--movetime", type=int, default=5000, help="for `solver`")
    parser.add_argument("--nodes", type=int, default=20_000_000, help="for `growth`")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--games", type=int, default=1000, help="for `claims`")
    run_parts(parser, [speed, depth, textbook, racket, claims, self_play, solver], [growth])
