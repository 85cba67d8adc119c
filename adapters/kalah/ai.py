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
import codecs
import contextlib
import os
import queue
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple, Sequence, TextIO

HERE = Path(__file__).resolve().parent

# The last two are where the engine is if this file is still in Plywood's own folders.
ENGINE_FOLDERS = [HERE, HERE.parent.parent / "bin", HERE.parent.parent / "build" / "bin"]

SEARCH_SHARE = 0.85   # of t: the engine is asked to have answered by then
WAIT_SHARE = 0.93     # of t: after that we move without it
SPARE_SECONDS = 0.01  # off both, since at t = 100 a share leaves too little
START_SECONDS = 10    # an engine that has not greeted by then is started again
STOP_SECONDS = 0.5    # and so is one that has not obeyed `stop`


class EngineError(Exception):
    """The engine cannot give a move."""


class EngineLate(EngineError):
    """The time is up. The engine itself may be well."""


def warn(message: object) -> None:
    if sys.stderr:
        print(f"plywood ai.py: {message}", file=sys.stderr, flush=True)


class Settings:
    """What plywood.ini says. A bad line is reported and skipped, since the skeleton would hide
    an exception behind "File error!"."""

    def __init__(self, path: Path) -> None:
        self.engine = "ply-kalah"
        self.log: TextIO | None = None
        self.share_time = True
        self.options: dict[str, str] = {}
        self._section = ""
        for number, line in enumerate(self._read(path).splitlines(), 1):
            try:
                self._take(line.strip())
            except (ValueError, OSError) as error:
                warn(f"{path}:{number}: {error}")

    @staticmethod
    def _read(path: Path) -> str:
        try:
            data = path.read_bytes() if path.exists() else b""
            wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            return data.decode("utf-16" if wide else "utf-8-sig", "surrogateescape")
        except OSError as error:
            warn(error)
            return ""
        except UnicodeError as error:
            warn(f"{path}: {error}")
            return ""

    def _take(self, line: str) -> None:
        heading = re.match(r"\[(.*?)\]", line)
        entry = re.fullmatch(r"""(.+?)\s*[=:]\s*(?:"([^"]*)"|'([^']*)'|(.*?))(?:\s+[;#].*)?""",
                             line)
        if heading:
            self._section = heading[1].strip().lower()
        elif not line or line[0] in ";#":
            return
        elif not entry or not self._section:
            raise ValueError(f"expected NAME = VALUE under [uw] or [options], not {line!r}")
        elif self._section == "options":
            self.options[entry[1]] = entry[2] or entry[3] or entry[4] or ""
        elif self._section == "uw":
            self._set(entry[1].lower(), entry[2] or entry[3] or entry[4] or "")
        elif entry[1].lower() == "engine":
            raise ValueError(f"this adapter reads [uw], not [{self._section}]")

    def _set(self, name: str, value: str) -> None:
        yes, no = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
        if name == "engine":
            self.engine = value
        elif name == "log":
            self.log = open(HERE / os.path.expanduser(value), "a", buffering=1, encoding="utf-8")
            atexit.register(self.log.close)
        elif name != "sharetime":
            raise ValueError(f"unknown key {name!r}; there are engine, log and sharetime")
        elif value.lower() in yes + no:
            self.share_time = value.lower() in yes
        else:
            raise ValueError(f"sharetime must be true or false, not {value!r}")


def find_engine(command: str) -> list[str]:
    """The command as arguments. A relative path starts from this file's folder."""
    command = os.path.expanduser(command)
    is_path = os.path.isfile(HERE / command)
    program, *arguments = [command] if is_path else shlex.split(command) or [""]
    places = [str(folder / program) for folder in ENGINE_FOLDERS] + [program]
    found = [path for path in (shutil.which(place) for place in places) if path]
    if not found:
        raise EngineError(f"no engine found: {program!r} is not a program in {HERE} or on PATH. "
                          "Copy ply-kalah there, or give its path as `engine =` under [uw] in "
                          f"{HERE / 'plywood.ini'}")
    return [os.path.abspath(found[0]), *arguments]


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


class Engine:
    """One engine process. No method waits past its deadline, a time.monotonic() value."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        try:
            self.process = subprocess.Popen(
                find_engine(settings.engine), cwd=HERE, stdin=subprocess.PIPE,
                stdout=subprocess.PIPE, encoding="utf-8", errors="replace")
        except (OSError, ValueError) as error:
            raise EngineError(f"cannot start the engine {settings.engine!r}: {error}") from None
        self.lines: queue.Queue[str | None] = queue.Queue(10000)
        self.greeted = self.closed = False
        self.advertised: set[str] = set()
        self.plan: list[str] = []  # the best line heard of in the latest search
        self.due: float | None = time.monotonic() + START_SECONDS  # for an answer that it owes
        threading.Thread(target=self._read, daemon=True).start()
        self._send("ugi")

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            while not self.closed:
                line = output.readline(1 << 16)
                if not line:
                    self.lines.put(None)
                    break
                self.lines.put(line)
        self.process.wait()

    def _log(self, mark: str, line: str) -> None:
        if self.settings.log:
            with contextlib.suppress(OSError, ValueError):
                print(f"{time.time():.3f} engine {mark} {line.rstrip()}", file=self.settings.log)

    def _send(self, *lines: str) -> None:
        assert self.process.stdin
        for line in lines:
            self._log("<", line)
        with contextlib.suppress(OSError):  # if it has died, its output ends too
            print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def _await(self, keyword: str, deadline: float) -> list[str]:
        """The words after the keyword, in the next line that starts with it."""
        while time.monotonic() < deadline:
            try:
                line = self.lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                break
            if line is None:
                raise EngineError("the engine has exited")
            self._log(">", line)
            words = line.split()
            if words[:1] == [keyword]:
                return words[1:]
            self._note(words)
        raise EngineLate("the engine did not answer in time")

    def _note(self, words: list[str]) -> None:
        text = " ".join(words)
        if text.startswith("info string error:"):
            warn(f"the engine refused a command: {' '.join(words[3:])!r}")
        elif text.startswith("option name "):
            self.advertised.add(words[2].lower())
        elif words[:1] == ["info"] and "pv" in words and not re.search(r"multipv (?!1 )", text):
            self.plan = words[words.index("pv") + 1:]

    def _catch_up(self, deadline: float) -> None:
        """Takes the handshake, or the answer to a search that we stopped waiting for."""
        if self.due is None:
            return
        give_up = max(self.due, time.monotonic() + 0.02)  # long enough to read what has come
        try:
            self._await("bestmove" if self.greeted else "ugiok", min(deadline, give_up))
        except EngineLate:
            if time.monotonic() < give_up:
                raise
            raise EngineError("the engine has hung") from None
        finally:
            self.plan = []
        if not self.greeted:
            for name, value in self.settings.options.items():
                self._send(f"setoption name {name} value {value}")
            self._send("uginewgame")
        self.greeted, self.due = True, None

    def search(self, board: Board, target: float, deadline: float) -> str:
        self.plan = []
        self._catch_up(deadline)
        if "majority" in self.advertised:
            # The skeleton stops at a majority. If the host plays on, so must the engine.
            self._send(f"setoption name Majority value {str(not board.is_decided()).lower()}")
        milliseconds = max(int(1000 * (target - time.monotonic())), 1)
        self._send(f"position fen {board.fen()}", f"go movetime {milliseconds}")
        try:
            return "".join(self._await("bestmove", deadline)[:1])
        except EngineLate:
            self.due = time.monotonic() + STOP_SECONDS
            self._send("stop")
            raise

    def close(self) -> None:
        assert self.process.stdin
        self.closed = True
        self.process.kill()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        with contextlib.suppress(queue.Empty):
            while True:  # so that the reader is not left waiting for room
                self.lines.get_nowait()


class Player:
    """Lasts for the whole program, since the skeleton makes a new `ai` for every turn."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.lock = threading.Lock()
        self.engine: Engine | None = None
        self.turn_started = 0.0
        self.next_in_turn: Board | None = None
        try:
            self.engine = Engine(settings)
        except EngineError as error:
            warn(error)

    def close(self) -> None:
        if self.engine:
            self.engine.close()
        self.engine = None

    def move(self, board: Board, seconds: float) -> int:
        now = time.monotonic()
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
        now = time.monotonic()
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
        self.engine = Engine(self.settings)
        try:
            return self.engine.search(board, target, deadline)
        except EngineLate:
            raise
        except EngineError:
            self.close()
            raise


PLAYER = Player(Settings(HERE / "plywood.ini"))
atexit.register(PLAYER.close)


class key:
    def key(self) -> str:
        return "10jifn2eonvgp1o2ornfdlf-1230"  # the marker that the skeleton looks for


class ai:
    def move(self, a: Sequence[int], b: Sequence[int], a_fin: int, b_fin: int, t: float) -> int:
        """The hole to sow, from 0, within t milliseconds. `a` and `a_fin` are the mover's."""
        return PLAYER.move(Board(list(a), list(b), a_fin, b_fin), t / 1000)
