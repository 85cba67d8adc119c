"""Seats CMancala in the arena: cmancala.py PATH"""
import sys

from ugi import Engine, our_engine

# It starts no depth after its time is up, but finishes the one that it is on. Told this share of
# the time, it takes at least the whole of it on average.
SHARE = 0.6


def code_of(fen: str) -> str:
    """The rows as the mover sees them. Its notation cannot hold large stores, nor needs them."""
    south, _, north, _ = fen.split()[0].split("/")
    rows = f"{south},0,{north},0" if fen.split()[1] == "s" else f"{north},0,{south},0"
    return f"{1 + sum(int(count) << 8 * i + 1 for i, count in enumerate(rows.split(','))):027x}"


def main() -> None:
    with Engine(sys.argv[1]) as peer, our_engine("kalah") as rules:
        peer.send("progress false", "stones 6", "autoplay false", "player 1 ai", "player 2 ai",
                  "start")
        movetime = ""
        for line in sys.stdin:
            words = line.split() or [""]
            if words[0] in ("ugi", "isready"):
                print("ugiok" if words[0] == "ugi" else "readyok", flush=True)
            elif words[0] == "position":
                rules.send(line)
            elif words[0] == "go":
                if words[2] != movetime:
                    movetime = words[2]
                    peer.send("config", f"time {SHARE * int(movetime) / 1000}", "start")
                peer.send(f"load {code_of(rules.query('fen'))}")
                print("bestmove", peer.ask("step", "(P) >> Move:")[-1].split()[-1], flush=True)


if __name__ == "__main__":
    main()
