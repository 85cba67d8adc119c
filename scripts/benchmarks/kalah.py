"""Kalah's solver beside CMancala."""
import random
import resource
from collections import Counter
from functools import partial
from pathlib import Path

from common import cpu_seconds, journal, new_folder, timed
from plywood import Engine, Process

START_OF_6_4 = "008080808080800080808080809"  # in CMancala's notation
TABLE_STONES, TABLE_MB = 17, 30  # for both: our TableSize of 30 covers 17 stones
ENDGAME_STONES = 40


def code_of(fen: str) -> str:
    """CMancala's notation: the rows as the mover sees them, without the stores."""
    south, _, north, _ = fen.split()[0].split("/")
    rows = f"{south},0,{north},0" if fen.split()[1] == "s" else f"{north},0,{south},0"
    return f"{1 + sum(int(count) << 8 * i + 1 for i, count in enumerate(rows.split(','))):027x}"


def build_tables(folder: Path, **options: object) -> None:
    with Engine("kalah", {"TablePath": folder, **options}, timeout=None) as engine:
        engine.run("build")


def our_solve(folder: Path, **options: object) -> None:
    with Engine("kalah", {"Stones": 4, "Hash": 512, "OwnBook": False, "TablePath": folder,
                          **options}, timeout=None) as engine:
        assert engine.solve().solved == "win margin 8"


def their_solve(program: Path, folder: Path) -> None:
    """It keeps its tables in the current folder, and builds those that are missing."""
    with Process([program.resolve(), "--api", "--cache", "26", "--egdb", str(TABLE_STONES)],
                 cwd=folder) as engine:
        engine.ask("ROOT 4", last="OK")
        engine.ask(f"SOLVE {START_OF_6_4}", last="OK EVAL 8")


def solve(cmancala: Path | None = None) -> None:
    """One thread each, from starting the program to its answer. The peer is LifesLight/CMancala."""
    ours, theirs = new_folder(), new_folder()

    def compare(how: str, **our_options: object) -> None:
        our_time = cpu_seconds(lambda: our_solve(ours, **our_options))
        print(f"(6,4) {how}: {our_time:.1f} CPU s")
        if cmancala:
            their_time = cpu_seconds(partial(their_solve, cmancala, theirs))
            print(f"  CMancala: {their_time:.1f} CPU s, {their_time / our_time:.1f} times")

    compare("building its tables")
    build_tables(ours, TableSize=TABLE_MB)
    compare(f"with tables of {TABLE_STONES} stones ready", TableSize=TABLE_MB)


def tables() -> None:
    print(f"the default tables: {cpu_seconds(lambda: build_tables(new_folder())):.1f} CPU s")


def five_stones() -> None:
    """(6,5) from nothing, on two threads."""
    folder = new_folder()
    with Engine("kalah", {"Stones": 5, "Threads": 2, "Hash": 2048, "TableSize": 4200,
                          "TablePath": folder}, timeout=None) as engine:
        answer, seconds = timed(engine.solve)
        megabytes = sum(file.stat().st_size for file in folder.iterdir()) >> 20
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


def leaves(proof: Path, cmancala: Path, leaves: int = 100, table_size: int = 256) -> None:
    """A proof's leaves are too hard for CMancala. So both solve an endgame that follows each."""
    jobs = sorted({entry["position"] for entry in journal(proof) if "nodes" in entry})
    found: Counter[str] = Counter()
    with Engine("kalah", {"TableSize": table_size}, timeout=None) as ours, \
            Process([cmancala.resolve(), "--api", "--cache", "24"], cwd=new_folder()) as theirs:
        theirs.ask("ROOT 6", last="OK")
        for job in random.Random(1).sample(jobs, leaves):
            if fen := endgame_after(ours, job.removeprefix("fen ")):
                ours.position(fen)
                margin = str(ours.solve().solved).split()[-1]
                answer = theirs.ask(f"SOLVE {code_of(fen)}", last="OK EVAL")[-1]
                found["agreed" if answer.split()[2] == margin else f"{fen}: {answer}"] += 1
    print(f"{proof}: {dict(found)}")


USUAL = [solve, tables]
ON_REQUEST = [five_stones, leaves]
