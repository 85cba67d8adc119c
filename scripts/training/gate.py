"""The match that decides whether a new net replaces the best one."""
import math
import subprocess
import sys
import tempfile
from pathlib import Path

from recipe import ROOT

sys.path.insert(0, str(ROOT / "adapters" / "python"))
from plywood import read_records  # noqa: E402


def play_match(programs: Path, game: str, nets: tuple[Path, Path], openings: list[str], nodes: int,
               threads: int) -> float:
    """Plays each opening from both sides, and returns the first net's lead in Elo."""
    with tempfile.TemporaryDirectory() as scratch:
        book, games = Path(scratch, "openings"), Path(scratch, "games.jsonl")
        book.write_text("".join(f"{fen}\n" for fen in openings))
        subprocess.run([programs / "plywood", "match", game,
                        "-engine", "name=new", f"option.EvalFile={nets[0]}",
                        "-engine", "name=best", f"option.EvalFile={nets[1]}",
                        "-each", f"nodes={nodes}", "option.Hash=4", "-openings", f"file={book}",
                        "-rounds", str(len(openings)), "-concurrency", str(threads), "-out", games],
                       check=True, stdout=subprocess.DEVNULL)
        records = list(read_records(games))
    points = sum(0.5 if record["result"] == "draw" else record[record["result"][:2]] == "new"
                 for record in records)
    # Half a game for each side keeps a clean sweep finite.
    return 400 * math.log10((points + 0.5) / (len(records) - points + 0.5))
