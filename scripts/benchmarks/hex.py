"""Hex beside other programs: the 7x7 openings, matches, and the share of good moves."""
import argparse
import csv
import re
import shlex
import statistics
import subprocess
from pathlib import Path

from common import Match, play, run_parts, timed
from plywood import Engine, Process, find_program


def mohex_command(options: argparse.Namespace) -> list[str]:
    return [str(options.mohex.resolve()), "--use-logfile=false", "--quiet"]


def openings_of(options: argparse.Namespace) -> str:
    return f"file={options.openings}" if options.openings else "random=1"


def report(games: Match, opponent: str) -> None:
    print(games)
    for name in ("plywood", opponent):
        spent = sum(record["cpu"][record["p2"] == name] for record in games.records)
        print(f"{name}: {spent / 1000 / len(games.records):.3f} CPU seconds a game")


def solve(options: argparse.Namespace) -> None:
    """One of each pair of openings that a half turn makes alike."""
    openings = [f"{col}{row}" for row in range(1, 5) for col in "abcdefg"][:25]
    with Engine("hex", {"Size": 7}) as engine:
        ours = 0.0
        for move in openings:
            engine.new_game()
            engine.play(move)
            ours += timed(engine.solve)[1]
    print(f"25 openings of 7x7: {ours:.1f} s")
    if options.mohex:
        with Process(mohex_command(options)) as peer:
            peer.ask("boardsize 7", last="=")
            theirs = 0.0
            for move in openings:
                for line in ("clear_board", "dfpn-clear-tt", f"play b {move}"):
                    peer.ask(line, last="=")
                theirs += timed(lambda: peer.ask("dfpn-solve-state w", last="="))[1]
        print(f"MoHex's dfpn: {theirs:.1f} s, {theirs / ours:.1f} times as long")


def winners(options: argparse.Namespace) -> None:
    """Compares a proof of every opening with the winners in one of benzene's regression tests."""
    status = subprocess.run([find_program("plywood"), "solve", "hex", "--dir", options.proof,
                             "--status"], check=True, capture_output=True, text=True).stdout
    ours = dict(re.findall(r"^(\w+) +(win|loss) +[\d.]+$", status, re.MULTILINE))
    theirs = re.findall(r"^play b (\w+)\n.*\n#\? \[(\w+)]", options.expected.read_text(),
                        re.MULTILINE)
    wrong = [move for move, winner in theirs
             if ours.get(move) != {"black": "win", "white": "loss"}[winner]]
    print(f"{len(theirs)} openings; these differ or are unsolved: {wrong}")


def match(options: argparse.Namespace) -> None:
    """MoHex gets one thread and a second a move. It would otherwise take half as long again when
    its search is unstable."""
    if not options.mohex:
        return
    settings = ["num_threads 1", "max_time 1", "extend_unstable_search 0", "max_memory 200000000"]
    games = play("hex", "-rules", f"Size={options.size}", "-engine", "name=plywood",
                 f"movetime={options.movetime}", "-engine", "name=mohex", "movetime=1000",
                 "proto=gtp", f"cmd={shlex.join(mohex_command(options))}",
                 *(f"init=param_mohex {setting}" for setting in settings), "starttime=60000",
                 "-each", "timemargin=20000", "-openings", openings_of(options),
                 "-rounds", options.rounds, "-concurrency", options.concurrency, keep=options.out)
    report(games, "mohex")


def good_moves(options: argparse.Namespace) -> None:
    """How often the engine's move is among those that a stronger player lists as good."""
    with options.positions.open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for size in sorted({int(row["size"]) for row in rows}):
        with Engine("hex", {"Size": size, "EvalFile": options.net}) as engine:
            hits = []
            for row in (row for row in rows if int(row["size"]) == size):
                engine.new_game()
                engine.play(*row["moves"].split())
                hits.append(engine.go(nodes=options.nodes).move in row["good"].split())
        print(f"{size}x{size}: {100 * statistics.mean(hits):.1f}% of {len(hits)}")


def rival(options: argparse.Namespace) -> None:
    """Against any UGI engine, such as one in seats/ or an earlier ply-hex."""
    games = play("hex", "-rules", f"Size={options.size}", "-engine", "name=plywood",
                 f"option.EvalFile={options.net}", "-engine", "name=rival", f"cmd={options.rival}",
                 "starttime=60000", "-each", f"movetime={options.movetime}", "timemargin=60000",
                 "-openings", openings_of(options), "-rounds", options.rounds,
                 "-concurrency", options.concurrency, keep=options.out)
    report(games, "rival")


def threads(options: argparse.Namespace) -> None:
    print("two threads against one, at 30 ms:",
          play("hex", "-rules", f"Size={options.size}", "-engine", "option.Threads=2", "-engine",
               "option.Threads=1", "-each", "movetime=30", "timemargin=1000",
               "-openings", "random=2", "-rounds", options.rounds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mohex", type=Path, help="`mohex` of cgao3/benzene-vanilla-cmake")
    parser.add_argument("--proof", type=Path, help="for `winners`: a folder of `plywood solve`")
    parser.add_argument("--expected", type=Path, help="for `winners`: dfpn-solve-8x8.tst")
    parser.add_argument("--size", type=int, default=11)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--out", type=Path, help="keep the match's records here, to resume it")
    parser.add_argument("--net", default="", help="for good_moves and rival: an EvalFile")
    parser.add_argument("--positions", type=Path,
                        help="for good_moves: a table of size, moves and good, by tabs")
    parser.add_argument("--nodes", type=int, default=2000, help="for good_moves")
    parser.add_argument("--rival", help="for rival: its command")
    parser.add_argument("--openings", type=Path, help="for a match; or else one random stone")
    parser.add_argument("--movetime", type=int, default=1000, help="ours, and the rival's")
    run_parts(parser, [solve, match, threads], [good_moves, rival, winners])
