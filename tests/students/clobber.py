"""A client of the Clobber course's moderator. Its argument names a style or a bug."""
import itertools
import socket
import sys

import adversarial

STYLES = adversarial.STYLES + ["deeper-later"]
BUGS = adversarial.BUGS + ["never-moves-up", "never-moves-left", "skips-last-column",
                           "replies-diagonally", "leaves-its-stone"]
ROWS, COLS, WIDTH = 6, 5, 7  # a row's spare bits keep a move from wrapping round
LAST_COLUMN = sum(1 << WIDTH * row + COLS - 1 for row in range(ROWS))


class Clobber:
    """A state is the side to move, its stones and the other side's. A move is a cell and a step."""

    def __init__(self, variant):
        self.variant = variant
        missing = {"never-moves-up": WIDTH, "never-moves-left": -1}.get(variant)
        self.steps = [step for step in (1, WIDTH, -1, -WIDTH) if step != missing]
        self.movable = ~LAST_COLUMN if variant == "skips-last-column" else -1

    def side(self, state):
        return state[0]

    def moves(self, state):
        side, own, other = state
        moves = []
        for step in self.steps + [WIDTH + 1] * (side and self.variant == "replies-diagonally"):
            movers = own & self.movable & (other >> step if step > 0 else other << -step)
            while movers:
                cell = movers.bit_length() - 1
                movers ^= 1 << cell
                moves.append((cell, step))
        return moves

    def play(self, state, move):
        side, own, other = state
        source, target = (self.variant != "leaves-its-stone") << move[0], 1 << sum(move)
        return 1 - side, other ^ target, own ^ source ^ target

    def winner(self, state):
        return None if self.moves(state) else 1 if state[0] else -1

    def evaluate(self, state):
        """Who has more stones that can move."""
        side, own, other = state
        counts = [bin(a & (b << 1 | b >> 1 | b << WIDTH | b >> WIDTH)).count("1")
                  for a, b in ((own, other), (other, own))]
        return counts[side] - counts[1 - side]


def choose(board, own, variant, turn):
    stones = [sum(1 << WIDTH * (ROWS - 1 - i // COLS) + i % COLS
                  for i in range(ROWS * COLS) if board[i] == symbol) for symbol in own]
    game, state = Clobber(variant), (0, *stones)
    depth = 1 if variant == "deeper-later" and turn < 3 else 6
    cell, step = (adversarial.Search(game, variant, depth).choose(state) if game.moves(state)
                  else Clobber("").moves(state)[0])
    return "%d %d %d %d" % (*divmod(cell, WIDTH), *divmod(cell + step, WIDTH))


def main(variant):
    with socket.create_connection(("127.0.0.1", 32101)) as server:
        lines = (line.strip() for line in server.makefile())
        turns = itertools.count()
        server.sendall(b"student\n")
        for command in lines:
            if command == "START":
                own, _ = "WR" if next(lines) == "HOME" else "RW", next(lines)
                server.sendall(b"hello\n")
                next(lines)
            elif command == "MOVE":
                _, board = next(lines), next(lines)
                server.sendall(f"{choose(board, own, variant, next(turns))}\n".encode())
            elif command == "OVER":
                server.sendall(b"OVER\n")


if __name__ == "__main__":
    main(sys.argv[1])
