#!/usr/bin/env python3
"""Plays the Python agent in the course's own Labyrinth simulator, which needs pygame."""
import argparse
import contextlib
import importlib
import io
import os
import random
import sys
from collections import Counter
from pathlib import Path
from typing import Any

COSTS = {"ESPERAR": 0, "MOURE": 1, "BOTAR": 2, "POSAR_PARET": 3}


def cheapest_cost(percept: dict[str, Any]) -> int | None:
    """By relaxing every step until nothing changes, which shares no code with the agent."""
    width, height = percept["MIDA"]
    free = {(x, y) for x in range(width) for y in range(height)} - percept["PARETS"]
    costs = {cell: 0 for cell in percept["AGENTS"].values()}
    changed = list(costs)
    for x, y in changed:
        for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1), (2, 0), (-2, 0), (0, 2), (0, -2):
            target, cost = (x + dx, y + dy), costs[x, y] + abs(dx + dy)
            if target in free and cost < costs.get(target, cost + 1):
                costs[target] = cost
                changed.append(target)
    return costs.get(percept["DESTI"])


def play(game: Any, agents: list[Any]) -> tuple[int | None, int]:
    """Who arrived, and the cost of all actions. Ends when everybody waits, as after an arrival."""
    costs: list[int] = []
    apply = game._aplica

    def charge(action: str, *rest: Any, **keywords: Any) -> None:
        costs.append(COSTS[action])
        apply(action, *rest, **keywords)

    game._aplica = charge
    with contextlib.redirect_stdout(io.StringIO()):
        while costs[-len(agents):] != [0] * len(agents):
            game._logica(agents)
    percept = game.percepcio()
    cells = list(percept["AGENTS"].values())
    return cells.index(percept["DESTI"]) if percept["DESTI"] in cells else None, sum(costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", help="the folder that holds the package `practica`")
    parser.add_argument("ialib", help="the folder that holds the package `iaLib`")
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--movetime", type=int, default=20)
    flags = parser.parse_args()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    sys.dont_write_bytecode = True
    sys.path += [flags.course, flags.ialib, str(Path(__file__).parents[2] / "adapters/labyrinth")]
    joc, ours = importlib.import_module("practica.joc"), importlib.import_module("plywood_agent")
    agents = [ours.Viatger(movetime=flags.movetime) for _ in range(2)]
    for size, travellers in (10, 1), (5, 2), (12, 2):
        outcomes: Counter[str] = Counter()
        for seed in range(flags.boards):
            random.seed(seed)
            game = joc.Laberint(agents[:travellers], mida_taulell=(size, size))
            optimum = cheapest_cost(game.percepcio())
            with contextlib.redirect_stderr(io.StringIO()) as warnings:
                winner, cost = play(game, agents[:travellers])
            if travellers == 2:
                outcomes["nobody arrived" if winner is None else f"agent {winner + 1} won"] += 1
            elif optimum is None:
                outcomes["waited, with no route"] += 1
            else:
                outcomes["optimal" if (winner, cost) == (0, optimum) else "NOT OPTIMAL"] += 1
            outcomes["engine failures"] += len(warnings.getvalue().splitlines())
        print(f"{size}x{size}, {travellers} playing:", dict(sorted(outcomes.items())), flush=True)


if __name__ == "__main__":
    main()
