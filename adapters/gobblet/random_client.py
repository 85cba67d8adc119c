"""A Gobblet client that plays random legal moves. To make it yours, rewrite `choose`.

Usage: python3 random_client.py [HOST [PORT]]
"""
import random
import socket
import sys
from typing import NamedTuple

NAME = "Random"
WHITE, BLACK = 0, 1

# A place is the two digits of a move: a row and a column, or 5 (White) or 6 (Black) and a stack.
CELLS = [f"{row}{column}" for row in "1234" for column in "1234"]
STACKS = [["51", "52", "53"], ["61", "62", "63"]]
LINES = ([CELLS[i:i + 4] for i in range(0, 16, 4)] + [CELLS[i::4] for i in range(4)] +
         [CELLS[0::5], CELLS[3:13:3]])


class Piece(NamedTuple):
    owner: int
    size: int


class Board:
    def __init__(self) -> None:
        """Each place has a pile, from the bottom up."""
        self.piles: dict[str, list[Piece]] = {cell: [] for cell in CELLS}
        for side in WHITE, BLACK:
            for stack in STACKS[side]:
                self.piles[stack] = [Piece(side, size) for size in (1, 2, 3, 4)]

    def play(self, move: str) -> None:
        self.piles[move[2:]].append(self.piles[move[:2]].pop())

    def shows(self, place: str, side: int) -> bool:
        return bool(self.piles[place]) and self.piles[place][-1].owner == side

    def in_three(self, cell: str, side: int) -> bool:
        """Whether the cell has one of three pieces that the side shows on a line."""
        return self.shows(cell, side) and any(
            cell in line and sum(self.shows(other, side) for other in line) >= 3 for line in LINES)

    def is_legal(self, source: str, target: str, side: int) -> bool:
        """A piece covers only a smaller one; from a stack, only one of an opposing three."""
        if not self.shows(source, side):
            return False
        if not self.piles[target]:
            return True
        return (self.piles[target][-1].size < self.piles[source][-1].size and
                (source in CELLS or self.in_three(target, 1 - side)))

    def moves(self, side: int) -> list[str]:
        return [source + target for source in CELLS + STACKS[side] for target in CELLS
                if self.is_legal(source, target, side)]


def choose(board: Board, side: int, milliseconds: int) -> str:
    return random.choice(board.moves(side))


def main(host: str = "127.0.0.1", port: str = "9999") -> None:
    board, side = Board(), WHITE
    with socket.create_connection((host, int(port))) as manager:
        manager.sendall(f"NAME {NAME}\r\n".encode())
        for line in manager.makefile(encoding="utf-8"):
            command, *words = line.split()
            if command == "START":
                board, side = Board(), WHITE if words[0] == "WHITE" else BLACK
                manager.sendall(b"READY\r\n")
            elif command == "PLAYED":
                board.play(words[0])
            elif command == "GO":
                move = choose(board, side, int(words[0]))
                board.play(move)
                manager.sendall(f"{move}\r\n".encode())
            elif command in ("OVER", "ERROR"):
                print(line.strip())
            elif command == "DONE":
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
