"""Calls a student's ai.py as the skeleton does, for `proto=uw`.

Usage: uw_seat.py FILE [ARGUMENT...]. The program finds the arguments in sys.argv.
The arena sends `endturn` when the move passes to the opponent.
"""
from __future__ import annotations

import operator
from pathlib import Path
from typing import Any

from student_seat import BadMove, BadSubmission, import_file, main, shown

COURSE_MS = 1000


def time_for_move(limits: dict[str, str], seat: str) -> int:
    allowed = [int(limits["movetime"])] if "movetime" in limits else []
    if f"{seat}time" in limits:
        clock = int(limits[f"{seat}time"])
        allowed.append(min(clock // 20 + int(limits.get(f"{seat}inc", 0)), clock // 2))
    return min(allowed, default=COURSE_MS)


class Skeleton:
    def __init__(self, program: Path, arguments: list[str]) -> None:
        self.ai: Any = getattr(import_file("ai", program, arguments), "ai", None)
        if not hasattr(self.ai, "move"):
            raise BadSubmission(f"{program.name} has no class ai with a method move")
        self.player: Any = None

    def hear(self, command: str) -> None:
        if command in ("uginewgame", "endturn"):
            self.player = None  # the skeleton makes a new one for every turn

    def move(self, fen: list[str], limits: dict[str, str]) -> str:
        parts = [[int(number) for number in part.split(",")] for part in fen[0].split("/")]
        south = fen[1] == "s"
        own, (own_store,), other, (other_store,) = parts if south else parts[2:] + parts[:2]
        # The skeleton never asks once a store holds a majority, and no move changes the winner.
        if 2 * max(own_store, other_store) > sum(own + other) + own_store + other_store:
            return str(own.index(max(own)) + 1)
        self.player = self.ai() if self.player is None else self.player
        choice = self.player.move(own[:], other, own_store, other_store,
                                  time_for_move(limits, "p1" if south else "p2"))
        hole = operator.index(choice) if hasattr(choice, "__index__") else -1
        if 0 <= hole < len(own) and own[hole]:
            return str(hole + 1)
        why = "an empty hole" if 0 <= hole < len(own) else f"not a hole from 0 to {len(own) - 1}"
        raise BadMove(f"move() returned {shown(choice)}, {why}")


if __name__ == "__main__":
    main(Skeleton)
