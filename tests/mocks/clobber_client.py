"""A client of the 2014 moderator that plays the first legal move. It notes what it is told."""
import socket
import sys

ROWS, COLS = 6, 5


def first_move(state, own):
    cells = {(ROWS - 1 - i // COLS, i % COLS): state[i] for i in range(ROWS * COLS)}
    return next(f"{r} {c} {r + dr} {c + dc}" for (r, c), stone in cells.items() if stone == own
                for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
                if cells.get((r + dr, c + dc), ".") not in (own, "."))


print("arguments:", *sys.argv[1:], file=sys.stderr, flush=True)
with socket.create_connection(("127.0.0.1", 32101)) as server:
    lines = (line.strip() for line in server.makefile())
    server.sendall(b"mock\nDETERMINISTIC\n")
    for command in lines:
        if command == "START":
            own, _ = "W" if next(lines) == "HOME" else "R", next(lines)
            server.sendall(b"hello\n")
            next(lines)
        elif command == "MOVE":
            _, board = next(lines), next(lines)
            server.sendall(f"{first_move(board, own)}\n".encode())
        elif command == "OVER":
            server.sendall(b"OVER\n")
