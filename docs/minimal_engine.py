#!/usr/bin/env python3
"""A Hex engine that plays at random: all that the arena needs of a player.

Try it:  plywood match hex -engine cmd=docs/minimal_engine.py -engine option.Level=1
"""
import random
import sys


def cell_name(col: int, row: int) -> str:
    return f"{chr(ord('a') + col)}{row + 1}"


def empty_cells(words: list[str]) -> list[str]:
    """The legal moves after `position startpos|fen BOARD SIDE [moves MOVE...]`."""
    rows = words[2].split("/") if words[1] == "fen" else ["." * 11] * 11
    moves = words[words.index("moves") + 1:] if "moves" in words else []
    if moves[1:2] == ["swap"]:  # the first stone is mirrored
        moves[0] = cell_name(int(moves[0][1:]) - 1, ord(moves[0][0]) - ord("a"))
    cells = [cell_name(col, row)
             for row, text in enumerate(rows) for col, symbol in enumerate(text) if symbol == "."]
    return [cell for cell in cells if cell not in moves]


def main() -> None:
    legal = empty_cells(["position", "startpos"])
    for line in sys.stdin:
        words = line.split() or [""]
        # Every answer is flushed: a pipe would otherwise hold it back, and the game is lost.
        if words[0] == "ugi":
            print("id name Minimal\nid author you\nugiok", flush=True)
        elif words[0] == "isready":
            print("readyok", flush=True)
        elif words[0] == "position":
            legal = empty_cells(words)
        elif words[0] == "go":
            print("bestmove", random.choice(legal or ["none"]), flush=True)
        elif words[0] == "quit":
            return


if __name__ == "__main__":
    main()
