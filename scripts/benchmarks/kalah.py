"""Kalah's solver and player beside CMancala, and its punctuality."""
import argparse
import json
import random
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from common import Match, compare_builds, cpu_seconds, play, run_parts, timed
from plywood import Engine, Process, find_program

sys.path.append(str(Path(__file__).parent / "seats"))
from cmancala import code_of  # noqa: E402

SEAT = Path(__file__).parent / "seats" / "cmancala.py"
START_OF_6_4 = "008080808080800080808080809"  # in CMancala's notation
TABLE_STONES, TABLE_MB = 17, 30  # for both: our TableSize of 30 covers 17 stones
ENDGAME_STONES = 40


def our_solve(folder: str, program: str = find_program("ply-kalah"), **options: object) -> None:
    with Engine([program], {"Stones": 4, "Threads": 1, "Hash": 512, "OwnBook": False,
                            "TablePath": folder, **options}, timeout=None) as engine:
        assert engine.solve().solved == "win margin 8"


def cmancala(options: argparse.Namespace) -> str:
    if not options.cmancala:
        sys.exit("this part needs --cmancala PATH")
    return str(options.cmancala.resolve())


def their_solve(program: str, folder: str, *flags: str) -> None:
    """It keeps its tables in the current folder, and builds those that are missing."""
    with Process([program, "--api", "--cache", "26", *flags], cwd=folder) as engine:
        engine.ask("ROOT 4", last="OK")
        engine.ask(f"SOLVE {START_OF_6_4}", last="OK EVAL 8")


def compare(how: str, ours: float, theirs: float) -> None:
    print(f"(6,4) {how}: {ours:.1f} CPU s, and CMancala {theirs:.1f}: {theirs / ours:.1f} times")


def solve(options: argparse.Namespace) -> None:
    """One thread each, from starting the program to its answer."""
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        solve_theirs = partial(their_solve, cmancala(options), theirs)
        solve_with_tables = partial(solve_theirs, "--egdb", str(TABLE_STONES))
        from_nothing = cpu_seconds(partial(our_solve, ours))
        compare("from nothing, CMancala using no tables", from_nothing, cpu_seconds(solve_theirs))
        compare("from nothing, CMancala building tables", from_nothing,
                cpu_seconds(solve_with_tables))
        with Engine("kalah", {"TablePath": ours, "TableSize": TABLE_MB}, timeout=None) as engine:
            engine.run("build")
        compare(f"with tables of {TABLE_STONES} stones ready",
                cpu_seconds(partial(our_solve, ours, TableSize=TABLE_MB)),
                cpu_seconds(solve_with_tables))


def defaults(options: argparse.Namespace) -> None:
    """(6,4) with the default `Hash` and tables, by each build in turn."""
    programs = [find_program("ply-kalah"), *options.other]
    with tempfile.TemporaryDirectory() as folder:
        for program in programs:
            with Engine([program], {"TablePath": folder}, timeout=None) as engine:
                engine.run("build")
        runs = [[cpu_seconds(partial(our_solve, folder, program, Hash=64)) for program in programs]
                for _ in range(5)]
    compare_builds("(6,4), median of 5", programs, list(map(statistics.median, zip(*runs))))


def five_stones(_: argparse.Namespace) -> None:
    """(6,5) from nothing, on two threads."""
    with tempfile.TemporaryDirectory() as folder, \
            Engine("kalah", {"Stones": 5, "Threads": 2, "Hash": 2048, "TableSize": 4200,
                             "TablePath": folder}, timeout=None) as engine:
        answer, seconds = timed(engine.solve)
        megabytes = sum(file.stat().st_size for file in Path(folder).iterdir()) >> 20
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10
    print(f"(6,5): {answer.solved} in {seconds:.0f} s and {answer.nodes} nodes, with {megabytes} "
          f"MB of tables and at most {peak} MB of memory")


def endgame_after(player: Engine, fen: str) -> str | None:
    """Plays on until CMancala can solve the position, or else to the end."""
    player.position(fen)
    while not player.result():
        fen = player.fen()
        south, _, north, _ = fen.split()[0].split("/")
        if sum(map(int, f"{south},{north}".split(","))) <= ENDGAME_STONES:
            return f"{south}/0/{north}/0 {fen.split()[1]}"
        player.play(str(player.go(nodes=2000).move))
    return None


def leaves(options: argparse.Namespace) -> None:
    """A proof's leaves are too hard for CMancala. So both solve an endgame that follows each."""
    entries = map(json.loads, (options.proof / "proof.jsonl").read_text().splitlines())
    jobs = sorted({entry["position"] for entry in entries if "nodes" in entry})
    found: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, \
            Engine("kalah", {"TableSize": options.table_size}, timeout=None) as ours, \
            Process([cmancala(options), "--api", "--cache", "24"], cwd=folder) as theirs:
        theirs.ask("ROOT 6", last="OK")
        for job in random.Random(1).sample(jobs, options.leaves):
            if fen := endgame_after(ours, job.removeprefix("fen ")):
                ours.position(fen)
                margin = str(ours.solve().solved).split()[-1]
                answer = theirs.ask(f"SOLVE {code_of(fen)}", last="OK EVAL")[-1]
                found["agreed" if answer.split()[2] == margin else f"{fen}: {answer}"] += 1
    print(f"{options.proof}: {dict(found)}")


def against_cmancala(options: argparse.Namespace, movetime: int, *flags: object) -> Match:
    seat = shlex.join([sys.executable, str(SEAT), cmancala(options)])
    return play("kalah", "-engine", "name=plywood", "-engine", "name=cmancala", f"cmd={seat}",
                "timemargin=60000", "-each", f"movetime={movetime}", *flags)


def first_move_ms(match: Match, name: str) -> float:
    """The mean time of the player's first move of each game, when no search ends early."""
    return float(statistics.mean(
        record["times"][0] for record in match.records
        if record["p1" if record["start"].endswith("s") else "p2"] == name))


def match(options: argparse.Namespace) -> None:
    with tempfile.NamedTemporaryFile("w") as file:
        subprocess.run([find_program("plywood"), "openings", "kalah", f"--count={options.openings}",
                        "--plies=4", "--nodes=1000000", "--within=200"], stdout=file, check=True)
        played = against_cmancala(options, options.movetime, "-openings", f"file={file.name}",
                                  "-rounds", options.openings)
    print(f"against CMancala: {played}; a first move took "
          f"{first_move_ms(played, 'plywood'):.0f} and {first_move_ms(played, 'cmancala'):.0f} ms")


def start(options: argparse.Namespace) -> None:
    played = against_cmancala(options, 1000, "-rounds", options.games)
    for parity, seat in enumerate(("first", "second")):
        games = Match([record for record in played.records if record["index"] % 2 == parity])
        print(f"from the start at 1 s, as {seat} player: {games}")


def punctuality(options: argparse.Namespace) -> None:
    times: list[float] = []
    while len(times) < options.moves:
        played = play("kalah", "-each", f"movetime={options.movetime}", "timemargin=10000",
                      "-rounds", 2, "-openings", "random=6", "-srand", len(times))
        times += [time for record in played.records for time in record["times"]]
    print(f"{sum(time > options.movetime for time in times)} of {len(times)} moves were late at "
          f"{options.movetime} ms; the slowest took {max(times)} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cmancala", type=Path, help="LifesLight/CMancala, built")
    parser.add_argument("--other", action="append", default=[],
                        help="another build of ply-kalah, for `defaults`")
    parser.add_argument("--proof", type=Path, help="a folder of `plywood solve`, for `leaves`")
    parser.add_argument("--leaves", type=int, default=100)
    parser.add_argument("--table-size", type=int, default=256, help="for `leaves`")
    parser.add_argument("--movetime", type=int, default=100)
    parser.add_argument("--openings", type=int, default=100)
    parser.add_argument("--games", type=int, default=50, help="from the start, on each side")
    parser.add_argument("--moves", type=int, default=5000)
    run_parts(parser, [solve, match, start, punctuality], [defaults, five_stones, leaves])
