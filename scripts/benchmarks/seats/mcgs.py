"""Lets MCGS answer Clobber's `go solve`, for `plywood solve --verify --engine`: mcgs.py PATH"""
import re
import subprocess
import sys


def game_of(fen: str) -> str:
    """In MCGS's notation, where X is Black and O is White."""
    board, side = fen.split()[:2]
    board = re.sub(r"\d+", lambda run: "." * int(run[0]), board)
    return f"[clobber] {board.translate(str.maketrans('pP/', 'XO|'))} {{{side.upper()}}}"


def solve(program: str, fen: str, seconds: float | None) -> str:
    try:
        done = subprocess.run([program, "--no-use-db", "--tt-sumgame-idx-bits", "24", game_of(fen)],
                              capture_output=True, text=True, timeout=seconds, check=True)
    except subprocess.TimeoutExpired:
        return "unsolved"
    [verdict] = re.findall(r"Got: (Win|Loss)", done.stdout)
    return f"solved {verdict.lower()}"


def main() -> None:
    fen = ""
    for line in sys.stdin:
        limit = re.search(r"movetime (\d+)", line)
        if line.startswith("position fen "):
            fen = line.removeprefix("position fen ")
        elif line.startswith("go "):
            answer = solve(sys.argv[1], fen, int(limit[1]) / 1000 if limit else None)
            print(f"info string {answer}\nbestmove none", flush=True)
        elif line.strip() in ("ugi", "isready"):
            print("ugiok" if line.strip() == "ugi" else "readyok", flush=True)


if __name__ == "__main__":
    main()
