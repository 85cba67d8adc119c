"""Makes a Plywood engine the "Local AI" of the University of Washington's Kalah skeleton.

Copy this file beside the skeleton's main.py. It looks for `ply-kalah` beside itself and on PATH.
An optional plywood.ini beside it may say otherwise:

    [uw]
    engine = /path/to/ply-kalah
    log = plywood.log
    sharetime = true    ; a chain of extra moves shares one t
    [options]
    Level = 5
"""
from __future__ import annotations

import atexit
import contextlib
import os
import re
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple, Sequence, TextIO

from engine_link import ENGINE_ADVICE, HERE, Engine, EngineError, EngineLate, find_engine, read_ini

SEARCH_SHARE = 0.85   # of t: the engine is asked to have answered by then
WAIT_SHARE = 0.93     # of t: after that we move without it
SPARE_SECONDS = 0.01  # off both, since at t = 100 a share leaves too little
START_SECONDS = 10    # an engine that has not greeted by then is started again
STOP_SECONDS = 0.5    # and so is one that has not obeyed `stop`


def warn(message: object) -> None:
    if sys.stderr:
        print(f"plywood ai.py: {message}", file=sys.stderr, flush=True)


def open_log(path: Path) -> TextIO:
    if path.is_file():
        with path.open("rb") as old:
            if not re.match(rb"\Z|\d+\.\d{3} .* [<>#] ", old.read(1000)):
                raise ValueError(f"{path} exists, and is not a log, so it is left alone")
    return path.open("a", buffering=1, encoding="utf-8")


class Settings:
    """What plywood.ini says. A bad line is reported and skipped, since the skeleton would hide
    an exception behind "File error!"."""

    def __init__(self) -> None:
        self.engine = "ply-kalah"
        self.log: TextIO | None = None
        self.share_time = True
        self.options = read_ini("uw", self._set, warn)

    def _set(self, name: str, value: str) -> None:
        yes, no = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
        if name == "engine":
            self.engine = value
        elif name == "log":
            self.log = open_log(HERE / os.path.expanduser(value))
            atexit.register(self.log.close)
        elif name != "sharetime":
            raise ValueError(f"unknown key {name!r}; there are engine, log and sharetime")
        elif value.lower() in yes + no:
            self.share_time = value.lower() in yes
        else:
            raise ValueError(f"sharetime must be true or false, not {value!r}")


class Board(NamedTuple):
    own: list[int]
    other: list[int]
    own_store: int
    other_store: int

    def fen(self) -> str:
        own, other = (",".join(map(str, row)) for row in (self.own, self.other))
        return f"{own}/{self.own_store}/{other}/{self.other_store} s"

    def holes(self) -> list[int]:
        return [hole for hole, stones in enumerate(self.own) if stones]

    def is_decided(self) -> bool:
        return abs(self.own_store - self.other_store) > sum(self.own) + sum(self.other)

    def after_extra_move(self, hole: int) -> Board | None:
        """The next board of this turn, or None if sowing this hole ends the turn."""
        size = len(self.own)
        ring = [*self.own, self.own_store, *self.other]
        stones, ring[hole] = ring[hole], 0
        if (hole + stones) % len(ring) != size:
            return None
        for step in range(1, stones + 1):
            ring[(hole + step) % len(ring)] += 1
        return Board(ring[:size], ring[size + 1:], ring[size], self.other_store)


class KalahEngine(Engine):
    """No method waits past its deadline. An answer that comes later is taken at the next move."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        command = find_engine(settings.engine)
        if not command:
            raise EngineError(f"no engine found: {settings.engine!r}; {ENGINE_ADVICE}")
        super().__init__(command, HERE)
        self.greeted = False
        self.plan: list[str] = []  # the best line heard of in the latest search
        self.due: float | None = time.perf_counter() + START_SECONDS  # for an answer that it owes

    def _log(self, mark: str, line: str) -> None:
        if self.settings.log:
            with contextlib.suppress(OSError, ValueError):
                print(f"{time.time():.3f} engine {mark} {line}", file=self.settings.log)

    def send(self, *lines: str) -> None:
        for line in lines:
            self._log("<", line)
        super().send(*lines)

    def hear(self, words: list[str]) -> None:
        text = " ".join(words)
        self._log(">", text)
        super().hear(words)
        if words[:1] == ["info"] and "pv" in words and not re.search(r"multipv (?!1 )", text):
            self.plan = words[words.index("pv") + 1:]

    def refused(self, message: str) -> None:
        warn(message)

    def _catch_up(self, deadline: float) -> None:
        """Takes the handshake, or the answer to a search that we stopped waiting for."""
        if self.due is None:
            return
        give_up = max(self.due, time.perf_counter() + 0.02)  # long enough to read what has come
        try:
            self.wait_for("bestmove" if self.greeted else "ugiok", min(deadline, give_up))
        except EngineLate:
            if time.perf_counter() < give_up:
                raise
            raise EngineError("the engine has hung") from None
        finally:
            self.plan = []
        if not self.greeted:
            self.start_game(self.settings.options)
        self.greeted, self.due = True, None

    def search(self, board: Board, target: float, deadline: float) -> str:
        self.plan = []
        self._catch_up(deadline)
        if "majority" in self.offered:
            # The skeleton stops at a majority. If the host plays on, so must the engine.
            self.send(f"setoption name Majority value {str(not board.is_decided()).lower()}")
        milliseconds = max(int(1000 * (target - time.perf_counter())), 1)
        self.send(f"position fen {board.fen()}", f"go movetime {milliseconds}")
        try:
            return self.wait_for("bestmove", deadline)
        except EngineLate:
            self.due = time.perf_counter() + STOP_SECONDS
            self.send("stop")
            raise


class Player:
    """Lasts for the whole program, since the skeleton makes a new `ai` for every turn."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.lock = threading.Lock()
        self.engine: KalahEngine | None = None
        self.turn_started = 0.0
        self.next_in_turn: Board | None = None
        try:
            self.engine = KalahEngine(settings)
        except EngineError as error:
            warn(error)

    def close(self) -> None:
        if self.engine:
            self.engine.close()
        self.engine = None

    def move(self, board: Board, seconds: float) -> int:
        now = time.perf_counter()
        with self.lock:
            continues = board == self.next_in_turn and now < self.turn_started + seconds
            if not (continues and self.settings.share_time):
                self.turn_started = now
            holes = board.holes() or [0]
            hole = holes[0] if len(holes) == 1 else self._choose(board, seconds)
            self.next_in_turn = board.after_extra_move(hole)
            if self.engine:
                self.engine.plan = self.engine.plan[1:] if self.next_in_turn else []
            return hole

    def _choose(self, board: Board, seconds: float) -> int:
        holes = {str(hole + 1): hole for hole in board.holes()}
        extra = [hole for hole in holes.values() if board.after_extra_move(hole)]
        now = time.perf_counter()
        left = self.turn_started + SEARCH_SHARE * seconds - SPARE_SECONDS - now
        planned = self.engine.plan[:1] if self.engine and board == self.next_in_turn else []
        if left < 0.02 and planned and planned[0] in holes:
            return holes[planned[0]]  # at the end of a long chain, the last search knows best
        target = now + (left / 2 if extra and self.settings.share_time else left)
        deadline = self.turn_started + WAIT_SHARE * seconds - SPARE_SECONDS
        try:
            move = self._search(board, target, deadline)
            if move not in holes:
                raise EngineError(f"the engine answered {move!r} in {board.fen()}")
            return holes[move]
        except EngineError as error:
            if self.engine and self.engine.plan and self.engine.plan[0] in holes:
                return holes[self.engine.plan[0]]
            warn(f"{error}. Playing a move without search.")
            return (extra or board.holes())[-1]

    def _search(self, board: Board, target: float, deadline: float) -> str:
        """Asks the engine, and a fresh one if that has died or hung."""
        try:
            if self.engine:
                return self.engine.search(board, target, deadline)
        except EngineLate:
            raise
        except EngineError as error:
            warn(f"{error}; starting it again")
            self.close()
        self.engine = KalahEngine(self.settings)
        try:
            return self.engine.search(board, target, deadline)
        except EngineLate:
            raise
        except EngineError:
            self.close()
            raise


PLAYER = Player(Settings())


class key:
    def key(self) -> str:
        return "10jifn2eonvgp1o2ornfdlf-1230"  # the marker that the skeleton looks for


class ai:
    def move(self, a: Sequence[int], b: Sequence[int], a_fin: int, b_fin: int, t: float) -> int:
        """The hole to sow, from 0, within t milliseconds. `a` and `a_fin` are the mover's."""
        return PLAYER.move(Board(list(a), list(b), a_fin, b_fin), t / 1000)
