"""Seats a Plywood engine, or any other UGI engine, in the course's Labyrinth simulator.

Copy this file into the course's package, beside joc.py, and in its __main__.py write

    from practica import joc, plywood_agent
    agents = [plywood_agent.Viatger()]

Settings come from a plywood.ini beside this file, if there is one:

    [sim]
    engine = /path/to/ply-labyrinth
    movetime = 500
    [options]
    Agent = astar

Keyword arguments win over the file: Viatger(movetime=50, options={"Agent": "dfs"}).

An illegal action would end the simulator. So every answer is checked here, and if the engine fails
the agent says why on stderr and takes the cheapest way home by itself.
"""
from __future__ import annotations

import heapq
import importlib
import sys
import time
from typing import Any, Iterator, Mapping, NoReturn

from engine_link import ENGINE_ADVICE, HERE, Engine, EngineError, find_engine, read_ini

Cell = tuple[int, int]

# By the letters of a move: the course's word and the cost; the course's word and the way.
ACTIONS = {"m": ("MOURE", 1), "j": ("BOTAR", 2), "w": ("POSAR_PARET", 3)}
DIRECTIONS = {"n": ("N", 0, -1), "e": ("E", 1, 0), "s": ("S", 0, 1), "w": ("O", -1, 0)}
WAIT = "pass"

DEFAULT_MOVETIME = 500  # the simulator shows a move a second
GRACE_SECONDS, START_SECONDS, UNTIMED_SECONDS = 2, 10, 60
MOST_FAILURES = 3  # in a row; then the engine is given up


class Board:
    """A copy of the percept, as the agent to move sees it."""

    def __init__(self, percept: Mapping[str, Any], name: str) -> None:
        cells = {who: (x, y) for who, (x, y) in percept["AGENTS"].items()}
        self.width, self.height = percept["MIDA"]
        self.goal: Cell = (percept["DESTI"][0], percept["DESTI"][1])
        self.over = self.goal in cells.values()
        self.closed = {(x, y) for x, y in percept["PARETS"]} | set(cells.values())
        self.me: Cell = cells.pop(name if name in cells else percept["TORN"])
        # Engines know two travellers, so any others count as walls.
        self.rival = min(cells.values(), key=self.distance_home, default=None)

    def distance_home(self, cell: Cell) -> int:
        return abs(cell[0] - self.goal[0]) + abs(cell[1] - self.goal[1])

    def moves_from(self, cell: Cell) -> Iterator[tuple[str, Cell]]:
        for action in ACTIONS:
            reach = 2 if action == "j" else 1
            for direction, (_, dx, dy) in DIRECTIONS.items():
                x, y = cell[0] + reach * dx, cell[1] + reach * dy
                if 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.closed:
                    yield action + direction, (x, y)

    def way_home(self) -> str:
        """The first move of a cheapest route, or WAIT if there is none."""
        frontier, seen = [(0, self.me, WAIT)], set()
        while frontier:
            cost, cell, first = heapq.heappop(frontier)
            if cell == self.goal:
                return first
            if cell in seen:
                continue
            seen.add(cell)
            for move, target in self.moves_from(cell):
                if move[0] != "w":
                    heapq.heappush(frontier, (cost + ACTIONS[move[0]][1], target,
                                              move if first == WAIT else first))
        return WAIT

    def symbol(self, cell: Cell) -> str:
        if cell in (self.me, self.rival):
            return "A" if cell == self.me else "B"
        return ("DX" if cell == self.goal else ".#")[cell in self.closed]

    def fen(self) -> str:
        return "/".join("".join(self.symbol((x, y)) for x in range(self.width))
                        for y in range(self.height)) + " A"


def refuse(message: str) -> NoReturn:
    raise EngineError(message)


class Settings:
    def __init__(self, given: Mapping[str, Any], options: Mapping[str, Any]) -> None:
        keys: dict[str, Any] = {}
        self.options = {**read_ini("sim", keys.__setitem__, refuse), **options}
        keys.update((key, value) for key, value in given.items() if value is not None)
        engine = str(keys.pop("engine", "ply-labyrinth"))
        self.command = (find_engine(engine)
                        or refuse(f"cannot find the engine '{engine}': {ENGINE_ADVICE}"))
        for key, value in keys.items():
            if key not in ("movetime", "depth"):
                refuse(f"unknown key '{key}' under [sim]: use engine, movetime or depth")
            if not str(value).isdecimal():
                refuse(f"{key} must be a whole number, not '{value}'")
        limits = {key: int(value) for key, value in keys.items()} or {"movetime": DEFAULT_MOVETIME}
        self.go = "go" + "".join(f" {key} {value}" for key, value in limits.items())
        self.patience = limits.get("movetime", 1000 * UNTIMED_SECONDS) / 1000 + GRACE_SECONDS


def set_up(engine: Engine, options: Mapping[str, Any]) -> None:
    engine.wait_for("ugiok", time.perf_counter() + START_SECONDS)
    # The simulator lets a traveller wait, and goes on when one is walled in.
    engine.start_game({"wait": "true", **options} if "wait" in engine.offered else options)
    engine.send("isready")
    engine.wait_for("readyok", time.perf_counter() + START_SECONDS)


def course_traveller() -> Any:
    """The course's base class. Its package has another name each year."""
    loaded = [name for name in list(sys.modules) if name.split(".")[-1] == "joc"]
    for name in f"{__package__ or HERE.name}.joc", *loaded, "practica.joc", "P1.joc", "joc":
        try:
            return importlib.import_module(name).Viatger
        except AttributeError:
            continue  # iaLib has a joc too
        except ModuleNotFoundError as error:
            if error.name not in (name, name.split(".")[0]):
                raise  # the course's module is there, but lacks pygame or iaLib
    raise ImportError("cannot find the course's joc.py: copy this file into its folder")


class Viatger(course_traveller()):  # type: ignore[misc]
    def __init__(self, *args: Any, engine: str | None = None, movetime: int | None = None,
                 depth: int | None = None, options: Mapping[str, Any] | None = None,
                 **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._engine: Engine | None = None
        self._settings: Settings | None = None
        self._failures = 0
        try:
            self._settings = Settings({"engine": engine, "movetime": movetime, "depth": depth},
                                      options or {})
        except EngineError as trouble:
            self._warn(trouble)

    def actua(self, percepcio: Mapping[str, Any]) -> tuple[str, str | None]:
        move = self._choose(Board(percepcio, self.nom))
        if move == WAIT:
            return "ESPERAR", None
        return ACTIONS[move[0]][0], DIRECTIONS[move[1]][0]

    def _choose(self, board: Board) -> str:
        legal = [move for move, _ in board.moves_from(board.me)]
        own_move = board.way_home()
        if board.over or not legal or (own_move == WAIT and board.rival is None):
            return WAIT
        if self._settings and self._failures < MOST_FAILURES:
            try:
                move = self._ask_engine(self._settings, board)
                if move not in legal and move != WAIT:
                    raise EngineError(f"the engine's move {move!r} is illegal")
                self._failures = 0
                return move
            except EngineError as trouble:
                self._failures += 1
                self._warn(trouble)
        return own_move

    def _ask_engine(self, settings: Settings, board: Board) -> str:
        if not self._engine:
            self._engine = Engine(settings.command)
            set_up(self._engine, settings.options)
        self._engine.send(f"position fen {board.fen()}", settings.go)
        return self._engine.wait_for("bestmove", time.perf_counter() + settings.patience).lower()

    def _warn(self, trouble: EngineError) -> None:
        text = "".join(char if char.isprintable() else " " for char in str(trouble))
        print(f"plywood: {self.nom} moves without its engine: {text}", file=sys.stderr)
        if self._engine:
            self._engine.close()
        self._engine = None
