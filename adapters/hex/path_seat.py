"""Calls a student's agent for the Hex assignment, for `proto=path`.

Usage: path_seat.py FILE [ARGUMENT...]. The program finds the arguments in sys.argv.
A tile is (letter, number), both from 0. The agent is always R, who joins the first number to the
last, so it sees a board on which it plays White mirrored.
"""
from __future__ import annotations

import operator
import re
from pathlib import Path
from typing import Any

from student_seat import BadMove, BadSubmission, import_file, main, shown

Tile = tuple[int, int]


def tile_of(choice: Any) -> Tile | None:
    """An agent may return a tile, or its name."""
    if isinstance(choice, str):
        name = re.fullmatch(r"([A-Z])([0-9]+)", choice.upper())
        return (ord(name[1]) - ord("A"), int(name[2]) - 1) if name else None
    try:
        letter, number = map(operator.index, choice)
    except (TypeError, ValueError):
        return None
    return letter, number


class Simulator:
    def __init__(self, program: Path, arguments: list[str]) -> None:
        self.agent_class: Any = getattr(import_file("agent", program, arguments), "Agent", None)
        if not hasattr(self.agent_class, "step"):
            raise BadSubmission(f"{program.name} has no class Agent with a method step")
        self.agent: Any = None
        self.expected: tuple[set[Tile], set[Tile]] | None = None  # R and B after its last step

    def hear(self, command: str) -> None:
        if command == "uginewgame":
            self.expected = None

    def move(self, fen: list[str], limits: dict[str, str]) -> str:
        rows, side = fen[0].split("/"), fen[1]
        size = len(rows)
        cells = {(x, size - 1 - y) if side == "b" else (y, size - 1 - x): (x, y)
                 for y in range(size) for x in range(size)}
        red = {tile for tile, (x, y) in cells.items() if rows[y][x] == side}
        blue = {tile for tile, (x, y) in cells.items() if rows[y][x] not in (side, ".")}
        if (red, blue) != self.expected:  # a new instance, or an opponent has spoilt its plan
            self.agent = self.agent_class()
        placed = int(fen[2]) if fen[2:] and fen[2].isdigit() else 0
        choice = self.agent.step(size, set(red), set(blue), placed + 1)
        tile = tile_of(choice)
        if tile is None or tile not in cells:
            raise BadMove(f"step() returned {shown(choice)}, which is no tile of the board")
        if tile in red | blue:
            raise BadMove(f"step() returned {shown(choice)}, which is taken")
        self.expected = red | {tile}, blue
        x, y = cells[tile]
        return f"{chr(ord('a') + x)}{y + 1}"


if __name__ == "__main__":
    main(Simulator)
