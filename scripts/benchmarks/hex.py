"""Hex beside MoHex: the 7x7 openings, and matches at about a second a move."""
import argparse
import csv
import shlex
import statistics
from pathlib import Path

from common import play, run_parts, timed
from plywood import Engine, Process, Record


def mohex_command(options: argparse.Namespace) -> list[str]:
    return [str(options.mohex.resolve()), "--use-logfile=false", "--quiet"]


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


def is_proved_lost(record: Record) -> bool:
    """For the side to move at the end of the record."""
    with Engine("hex") as engine:
        engine.load(record)
        return engine.solve(movetime=10000).solved == "loss"


def summarise(records: list[Record]) -> None:
    """MoHex crashes in some lost positions. Such a game counts only if our solver proves it."""
    crashed = [record for record in records if record["reason"] == "crash"]
    finished = [record for record in records if record["reason"] != "crash"]
    wins = sum(record[record["result"][:2]] == "plywood" for record in finished)
    proved = sum(record[record["result"][:2]] == "plywood" and is_proved_lost(record)
                 for record in crashed)
    print(f"won {wins} of {len(finished)} finished games; "
          f"of {len(crashed)} crashes, {proved} were in positions proved lost for MoHex")
    # A crashed process reports no CPU time. After the one-move opening, p2 moves first.
    for name in ("plywood", "mohex"):
        times = [time for record in records for time in record["times"][record["p1"] == name::2]]
        print(f"{name}: {statistics.mean(times):.0f} ms a move")


def match(options: argparse.Namespace) -> None:
    if not options.mohex:
        return
    summarise(play("hex", "-rules", f"Size={options.size}", "-engine", "name=plywood", "-engine",
                   "name=mohex", "proto=gtp", f"cmd={shlex.join(mohex_command(options))}",
                   "init=param_mohex max_memory 200000000", "starttime=60000", "-each",
                   "movetime=1000", "timemargin=20000", "-openings", "random=1", "-rounds",
                   options.rounds, "-concurrency", options.concurrency, keep=options.out).records)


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
    """Against any UGI engine, such as seats/hexhex.py or an earlier ply-hex."""
    openings = f"file={options.openings}" if options.openings else "random=1"
    print(play("hex", "-rules", f"Size={options.size}", "-engine", "name=plywood",
               f"option.EvalFile={options.net}", "-engine", "name=rival", f"cmd={options.rival}",
               "-each", f"movetime={options.movetime}", "timemargin=20000", "-openings", openings,
               "-rounds", options.rounds, "-concurrency", options.concurrency, keep=options.out))


def threads(options: argparse.Namespace) -> None:
    print("two threads against one, at 30 ms:",
          play("hex", "-rules", f"Size={options.size}", "-engine", "option.Threads=2", "-engine",
               "option.Threads=1", "-each", "movetime=30", "timemargin=1000",
               "-openings", "random=2", "-rounds", options.rounds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mohex", type=Path, help="`mohex` of cgao3/benzene-vanilla-cmake")
    parser.add_argument("--size", type=int, default=11)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--out", type=Path, help="keep the match's records here, to resume it")
    parser.add_argument("--net", default="", help="for good_moves and rival: an EvalFile")
    parser.add_argument("--positions", type=Path,
                        help="for good_moves: a table of size, moves and good, by tabs")
    parser.add_argument("--nodes", type=int, default=2000, help="for good_moves")
    parser.add_argument("--rival", help="for rival: its command")
    parser.add_argument("--openings", type=Path, help="for rival; or else one random stone")
    parser.add_argument("--movetime", type=int, default=100, help="for rival")
    run_parts(parser, [solve, match, threads], [good_moves, rival])
