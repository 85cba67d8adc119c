"""Seats CMancala in the arena: cmancala.py PATH"""
import sys

from plywood import Position, Process, serve

# It starts no depth after its time is up, but finishes the one that it is on. Told this share of
# the time, it takes at least the whole of it on average.
SHARE = 0.6


def code_of(fen: str) -> str:
    """The rows as the mover sees them. Its notation cannot hold large stores, nor needs them."""
    south, _, north, _ = fen.split()[0].split("/")
    rows = f"{south},0,{north},0" if fen.split()[1] == "s" else f"{north},0,{south},0"
    return f"{1 + sum(int(count) << 8 * i + 1 for i, count in enumerate(rows.split(','))):027x}"


class Player:
    def __init__(self, peer: Process) -> None:
        self.peer, self.movetime = peer, 0
        peer.send("progress false", "stones 6", "autoplay false", "player 1 ai", "player 2 ai",
                  "start")

    def choose(self, position: Position) -> str:
        if position.limits["movetime"] != self.movetime:
            self.movetime = position.limits["movetime"]
            self.peer.send("config", f"time {SHARE * self.movetime / 1000}", "start")
        answer = self.peer.ask(f"load {code_of(position.fen)}", "step", last="(P) >> Move:")
        return answer[-1].split()[-1]


if __name__ == "__main__":
    with Process(sys.argv[1:]) as program:
        serve(Player(program).choose, "kalah")
