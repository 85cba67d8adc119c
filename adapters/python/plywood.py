"""Plywood from Python: drive an engine, write one, and read game records.

    with plywood.Engine("hex", {"Size": 7}) as engine:
        engine.position(moves=["d4"])
        print(engine.go(movetime=500).move)

It needs Python 3.10 and its standard library. The manual's page is docs/engines/python.md.
"""
from __future__ import annotations

import contextlib
import io
import json
import math
import os
import random
import re
import select
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
import warnings
import weakref
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, TypeVar

__all__ = ["Engine", "EngineError", "Info", "Position", "Process", "Record", "Refused", "Result",
           "find_program", "games", "read_records", "serve"]

Record = dict[str, Any]
Limit = int | bool | Sequence[str] | None
Self = TypeVar("Self", bound="Process")
ERROR = "info string error:"
_WAKE_SECONDS = 0.1  # the longest wait without a look at Ctrl-C, which ends no wait on Windows


class EngineError(Exception):
    """The program could not be started, has ended, or did not answer in time."""


class Refused(EngineError):
    """The engine refused a command, such as an illegal move. It can still be used."""


# Finding and running programs


def _own_folder() -> Path:
    """Of the programs that came with this file. Only pip's list says where it put a wheel's."""
    package = Path(__file__).resolve().parent
    for listing in package.parent.glob("plywood-*.dist-info/RECORD"):
        if entry := re.search(r"^(.*)/ply-hex(\.exe)?,", listing.read_text("utf-8"), re.M):
            return (package.parent / entry[1]).resolve()
    root = package.parent.parent
    return root / ("build/bin" if (root / "Makefile").exists() else "bin")


def _folders() -> list[str]:
    """Where programs are sought: $PLYWOOD_BIN, those that came with this file, and then PATH."""
    return [os.environ.get("PLYWOOD_BIN") or str(_own_folder()), *os.get_exec_path()]


def find_program(name: str) -> str:
    """The path of a program, such as "plywood" or "ply-hex"."""
    if path := shutil.which(name, path=os.pathsep.join(_folders())):
        return path
    raise EngineError(f"cannot find the program '{name}'; the games are: {', '.join(games())}")


def games() -> list[str]:
    """The games whose engines, called ply-GAME, can be found."""
    programs = (path.with_suffix("") if os.name == "nt" else path
                for folder in _folders() for path in Path(folder).glob("ply-*"))
    return sorted({path.name.removeprefix("ply-") for path in programs
                   if shutil.which(path.name, path=path.parent)})


def _split(command: str) -> list[str]:
    """The words, as a shell finds them; but on Windows a backslash is part of a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else words.escape
    return list(words)


def _start(command: Sequence[str | Path], cwd: str | Path | None) -> subprocess.Popen[bytes]:
    """In a group of its own, the program survives a Ctrl-C that is meant for Python."""
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        hidden = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESHOWWINDOW)  # no new window
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP, "startupinfo": hidden}
        if Path(command[0]).suffix.lower() == ".py":
            command = [sys.executable, *command]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=cwd,
                            **apart)


def _pass_on(pipe: IO[bytes], end: socket.socket) -> None:
    with contextlib.suppress(OSError), pipe, end:
        while data := os.read(pipe.fileno(), 1 << 16):
            end.sendall(data)


def _output_of(process: subprocess.Popen[bytes]) -> io.BufferedReader:
    """What select() can wait for. On Windows that is only a socket, which a thread must feed."""
    assert isinstance(process.stdout, io.BufferedReader)
    if os.name != "nt":
        return process.stdout
    ours, theirs = socket.socketpair()
    theirs.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    threading.Thread(target=_pass_on, args=(process.stdout, theirs), daemon=True).start()
    with ours:  # it stays open for as long as the file does
        return ours.makefile("rb")


def _group_killer(process: subprocess.Popen[bytes]) -> Callable[[], object]:
    """What ends the program and all that it has started: on Windows, a job object."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll
        system = windll.kernel32
        job = c_void_p(system.CreateJobObjectW(None, None))
        system.AssignProcessToJobObject(job, c_void_p(getattr(process, "_handle")))
        return lambda: (system.TerminateJobObject(job, 1), system.CloseHandle(job))

    def kill() -> None:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
    return kill


def _kill(process: subprocess.Popen[bytes], kill_group: Callable[[], object],
          output: io.BufferedReader) -> None:
    with contextlib.suppress(OSError):
        kill_group()
    process.kill()
    process.wait()
    assert process.stdin
    with contextlib.suppress(OSError), output:
        process.stdin.close()


class Process:
    """A program that answers lines with lines, in any protocol. Use it in a `with` block."""

    def __init__(self, command: Sequence[str | Path], *, cwd: str | Path | None = None) -> None:
        self.command = shlex.join(map(str, command))
        try:
            self.process = _start(command, cwd)
        except OSError as error:
            raise EngineError(f"cannot start {self.command}: {error.strerror}") from None
        self._unread = bytearray()
        self._output = _output_of(self.process)
        self._finalizer = weakref.finalize(self, _kill, self.process, _group_killer(self.process),
                                           self._output)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the program, after half a second in which it may obey `quit`."""
        with contextlib.suppress(EngineError, subprocess.TimeoutExpired):
            self.send("quit")
            self.process.wait(0.5)
        self._finalizer()

    def _failure(self, cause: str) -> EngineError:
        self._finalizer()
        return EngineError(f"{self.command} {cause} (exit status {self.process.returncode})")

    def send(self, *lines: str) -> None:
        if any("\n" in line or "\r" in line for line in lines):
            raise ValueError(f"a command must be one line: {lines!r}")
        assert self.process.stdin
        try:
            self.process.stdin.write("".join(line + "\n" for line in lines).encode())
            self.process.stdin.flush()
        except (OSError, ValueError):
            raise self._failure("has ended") from None

    def read_until(self, last: str, timeout: float | None = None) -> Iterator[str]:
        """The lines as they come, up to one that starts with `last`. `timeout` is in seconds."""
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while True:
            while b"\n" not in self._unread:
                self._unread += self._read_some(last, deadline)
            end = self._unread.index(b"\n") + 1
            line = self._unread[:end].decode(errors="replace").strip()
            del self._unread[:end]
            yield line
            if line.startswith(last):
                return

    def _read_some(self, last: str, deadline: float) -> bytes:
        if self._output.closed:
            raise self._failure("has ended")
        while (left := deadline - time.monotonic()) >= 0:
            if select.select([self._output], [], [], min(left, _WAKE_SECONDS))[0]:
                if data := self._output.read1(1 << 16):
                    return data
                raise self._failure(f"ended before it said '{last}'")
        raise self._failure(f"did not say '{last}' in time, and was killed")

    def ask(self, *commands: str, last: str, timeout: float | None = None) -> list[str]:
        """Sends the commands, and returns the answer up to the line that starts with `last`."""
        self.send(*commands)
        return list(self.read_until(last, timeout))


# Driving an engine


@dataclass
class Info:
    """One `info` line of a search. What the engine did not report is None."""
    depth: int | None = None
    seldepth: int | None = None
    multipv: int = 1            # the rank of this line of play
    cp: int | None = None       # the score, for the side to move
    mate: int | None = None     # or a proved result within so many plies; negative for a loss
    nodes: int | None = None
    nps: int | None = None
    time: int | None = None     # milliseconds
    pv: list[str] = field(default_factory=list)  # the expected moves


@dataclass
class Result(Info):
    """The outcome of a search. The fields of Info describe the best line."""
    move: str | None = None     # None if the game is over
    solved: str | None = None   # what `go solve` proved, such as "win" or "loss margin -2"
    lines: list[Info] = field(default_factory=list)  # one for each of MultiPV, the best first


def _numbers(text: str) -> dict[str, Any]:
    return {name: int(value) for name, value in re.findall(r"(\w+)\s+(-?\d+)(?!\S)", text)}


def _info_of(line: str) -> Info | None:
    text, _, pv = " ".join(line.split()).partition(" string")[0].partition(" pv ")
    if not text.startswith("info "):
        return None
    known = {name: n for name, n in _numbers(text).items() if name in Info.__annotations__}
    return Info(**known, pv=pv.split())


def _result_of(answer: list[str]) -> Result:
    infos = [info for info in map(_info_of, answer) if info]
    ranked = {info.multipv: info for info in infos
              if info.pv or info.cp is not None or info.mate is not None}
    lines = [ranked[rank] for rank in sorted(ranked)]
    result = Result(**vars(lines[0] if lines else Info()), lines=lines)
    for info in infos:  # the totals are the last that were reported
        if info.nodes is not None:
            result.nodes, result.nps, result.time = info.nodes, info.nps, info.time
    for line in answer:
        if line.startswith("info string solved "):
            result.solved = line.removeprefix("info string solved ")
    move = (answer[-1].split() + ["none"])[1]
    result.move = None if move in ("none", "(none)") else move
    return result


def _go_command(text: str, limits: Mapping[str, Limit]) -> str:
    words = ["go", *text.split()]
    for name, value in limits.items():
        if isinstance(value, Sequence):
            words += [name, *_words(value)]
        elif value is not None and value is not False:
            words += [name] if value is True else [name, str(value)]
    return " ".join(words)


def _words(moves: Iterable[object]) -> list[str]:
    return moves.split() if isinstance(moves, str) else [str(move) for move in moves]


def _check(lines: list[str]) -> list[str]:
    for line in lines:
        if line.startswith(ERROR):
            raise Refused(line.removeprefix(ERROR).strip())
    return lines


class Engine(Process):
    """A running engine, which holds one position.

    `engine` is a game's name, for Plywood's own engine, or the command of any other.
    `timeout` is the seconds to wait for any answer but a search's or a build's.
    """

    def __init__(self, engine: str | Path | Sequence[str | Path],
                 options: Mapping[str, object] | None = None, *, uci: bool = False,
                 cwd: str | Path | None = None, timeout: float | None = 60) -> None:
        super().__init__(self._command_of(engine), cwd=cwd)
        self.timeout = timeout
        self._dialect = "uci" if uci else "ugi"
        self._search: object = None  # stands for the search in progress
        self._loaded_rules: list[str] = []
        try:
            hello = "\n".join(self._ask(self._dialect, last=self._dialect + "ok"))
            self.name = "".join(re.findall(r"^id name (.*)", hello, re.MULTILINE)[:1])
            # What each option is, by its name: {"Hash": "type spin default 64 min 1 max 1048576"}
            self.options = dict(re.findall(r"^option name (.+?) (type .*)", hello, re.MULTILINE))
            self.configure(options or {})
        except BaseException:
            self._finalizer()
            raise

    @staticmethod
    def _command_of(engine: str | Path | Sequence[str | Path]) -> Sequence[str | Path]:
        if isinstance(engine, Path):
            return [engine.absolute()]
        if not isinstance(engine, str):
            return engine
        with contextlib.suppress(EngineError):
            return [find_program(f"ply-{engine}")]
        program, *arguments = _split(engine) or [""]
        return [program if os.path.dirname(program) else find_program(program), *arguments]

    def _ask(self, *commands: str, last: str, is_slow: bool = False) -> list[str]:
        self.stop()
        try:
            return _check(self.ask(*commands, last=last, timeout=None if is_slow else self.timeout))
        except KeyboardInterrupt:  # its answer would be taken for the next command's
            self._finalizer()
            raise

    def run(self, *commands: str) -> list[str]:
        """Runs commands that start no search, such as "d" or "eval", and returns their lines."""
        if "build" not in commands:
            return self._ask(*commands, "isready", last="readyok")[:-1]
        # A build may take minutes. It answers `isready` at once, but a query waits its turn.
        at = commands.index("build")
        before = self.run(*commands[:at])
        built = self._ask("build", "query p1turn", last="response", is_slow=True)[:-1]
        return before + built + self.run(*commands[at + 1:])

    def configure(self, options: Mapping[str, object]) -> None:
        """Sets options, such as {"Threads": 2, "OwnBook": False}."""
        for name, value in options.items():
            text = str(value).lower() if isinstance(value, bool) else str(value)
            self.run(f"setoption name {name} value {text}")
            if name.lower() not in map(str.lower, self.options):  # some engines do not complain
                raise Refused(f"{self.command} has no option '{name}'")

    def new_game(self) -> None:
        """Forgets what earlier searches learnt, and returns to the start position."""
        self.run(self._dialect + "newgame")

    def position(self, fen: str | None = None, moves: Iterable[object] = ()) -> None:
        """Sets the position: the fen or else the start, and then these moves."""
        played = " ".join(_words(moves))
        self.run(f"position {'startpos' if fen is None else 'fen ' + fen}"
                 + (f" moves {played}" if played else ""))

    def load(self, record: Record, ply: int | None = None) -> None:
        """Sets a recorded game's rules, and its position after `ply` moves or at its end."""
        defaults = {name: kind.split()[3] for name, kind in self.options.items()
                    if name.lower() in self._loaded_rules}
        rules = record.get("rules", {})
        self._loaded_rules = [name.lower() for name in rules]
        self.configure({**{name: value for name, value in defaults.items()
                           if name.lower() not in self._loaded_rules}, **rules})
        self.position(record["start"], record["moves"][:ply])

    def play(self, *moves: object) -> None:
        """Plays on from the present position: all of these moves, or none."""
        self.run(" ".join(["moves", *_words(moves)]))

    def query(self, what: str) -> str:
        return self._ask(f"query {what}", last="response")[-1].removeprefix("response").strip()

    def fen(self) -> str:
        return self.query("fen")

    def legal_moves(self) -> list[str]:
        return self.query("moves").split()

    def p1turn(self) -> bool:
        return self.query("p1turn").lower() == "true"

    def result(self) -> str | None:
        """"p1win", "p2win" or "draw", or None while the game goes on."""
        result = self.query("result")
        return None if result == "none" else result

    def go(self, text: str = "", /, **limits: Limit) -> Result:
        """Searches within the protocol's limits: go(depth=8, movetime=500) or go("depth 8")."""
        command = _go_command(text, limits)
        if {"infinite", "ponder"} & set(command.split()):
            raise ValueError("go() would never return: use analyse(), and leave its loop")
        return _result_of(list(self._search_lines(command)))

    def solve(self, **limits: Limit) -> Result:
        """Searches for a proof. The result's `solved` is None if a limit came first."""
        return self.go(solve=True, **limits)

    def analyse(self, **limits: Limit) -> Iterator[Info]:
        """Searches, and yields each `info` as it comes. Leaving the loop stops the search."""
        with contextlib.closing(self._search_lines(_go_command("", limits))) as lines:
            yield from filter(None, map(_info_of, lines))

    def _search_lines(self, command: str) -> Generator[str, None, None]:
        self.stop()
        self.send(command)
        self._search = search = object()
        errors = []
        try:
            for line in self.read_until("bestmove"):
                errors += [line] if line.startswith(ERROR) else []
                if line.startswith("bestmove"):
                    self._search = None
                yield line
                if self._search is not search:
                    break
        finally:  # also after Ctrl-C, so that the next command does not get this one's answer
            if self._search is search and self._finalizer.alive:
                self.stop()
        _check(errors)

    def stop(self) -> None:
        """Ends the search of analyse(), if there is one. Every other method does so first."""
        if self._search:
            self._search = None
            self.ask("stop", last="bestmove", timeout=self.timeout)


# Reading records


def read_records(path: str | Path) -> Iterator[Record]:
    """The games of a record file, each a dict with the keys that the arena's page lists."""
    with open(path, "rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
        for number, line in enumerate(text, 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
            except json.JSONDecodeError as error:
                if line.endswith("\n") or line[0] not in "{\0":
                    raise ValueError(f"{path}:{number}: not a game record: {error.msg}") from None
                warnings.warn(f"{path}:{number}: the last record is cut off, and left out")
                return
            if not isinstance(record, dict) or record.get("format") != 1:
                raise ValueError(f"{path}:{number}: not a game record of format 1")
            yield record


# Being an engine


class Position:
    """What serve() shows your function. It never changes: play() gives a new one."""

    def __init__(self, referee: Engine, command: str, limits: dict[str, int]) -> None:
        self._referee, self._command = referee, command
        queries = ("query fen", "query moves", "query p1turn", "query result")
        fen, moves, turn, result = (line[9:] for line in referee.run(command, *queries)[-4:])
        self.fen = fen
        self.legal_moves = moves.split()
        self.p1turn = turn == "true"
        self.result = None if result == "none" else result
        self.limits = limits  # of the `go` that is being answered, such as {"movetime": 100}

    def play(self, move: object) -> Position:
        more = f" {move}" if "moves" in self._command.split() else f" moves {move}"
        return Position(self._referee, self._command + more, self.limits)


class _Prints(io.StringIO):
    """Sends what a function prints to stderr, where it cannot pass for an answer; but not info."""

    def __init__(self) -> None:
        super().__init__()
        self.replies, self.unfinished = sys.stdout, ""

    def write(self, text: str) -> int:
        *lines, self.unfinished = (self.unfinished + text).split("\n")
        for line in lines:
            is_info = re.match(r" *info +(depth|nodes|score) ", line)
            print(line, file=self.replies if is_info else sys.stderr, flush=True)
        return len(text)

    def close(self) -> None:
        self.write("\n" if self.unfinished else "")


class _Server:
    """The protocol around a function. Plywood's engine for the game knows the rules."""

    def __init__(self, choose: Callable[[Position], object], candidates: list[str],
                 name: str) -> None:
        self.choose, self.name = choose, name
        # With these options an engine loads no tables, and takes next to no memory.
        self.referees = [Engine(game, {"Agent": "first", "Hash": 1}) for game in candidates]
        self.rules = {referee: referee.query("rules").split() for referee in self.referees}
        self.position = "position startpos"

    def handshake(self) -> list[str]:
        options = {"Seed": "type spin default 0 min 0 max 2147483647"}
        for referee in self.referees:
            for rule in self.rules[referee]:  # two games may use one name, with different ranges
                options[rule] = "type string" if rule in options else referee.options[rule]
        if len(self.referees) > 1:  # it would claim that this engine plays one game only
            options.pop("UCI_Variant", None)
        return [f"id name {self.name}", "id author unknown",
                *(f"option name {name} {kind}" for name, kind in options.items()), "ugiok"]

    def tell_referees(self, command: str) -> None:
        """While the game is not known, a game that refuses a rule or a position is ruled out."""
        willing, refusal = [], Refused("cannot find any of Plywood's engines")
        for referee in self.referees:
            try:
                referee.run(command)
                willing.append(referee)
            except Refused as error:
                refusal = error
        if not willing:
            raise refusal
        for referee in set(self.referees) - set(willing):
            referee.send("quit")
        self.referees = willing

    def referee(self) -> Engine:
        if len(self.referees) != 1:
            raise Refused("the position does not tell the game: call serve(choose, game)")
        return self.referees[0]

    def go(self, line: str) -> str:
        position = Position(self.referee(), self.position, _numbers(line))
        if not position.legal_moves:
            return "bestmove none"
        with _Prints() as prints, contextlib.redirect_stdout(prints):
            return f"bestmove {self.choose(position)}"

    def answer(self, line: str) -> list[str]:
        match line.split():
            case ["ugi"]:
                return self.handshake()
            case ["isready"]:
                return ["readyok"]
            case ["uginewgame"]:
                self.position = "position startpos"
            case ["setoption", "name", name, "value", seed] if name.lower() == "seed":
                random.seed(seed)
            case ["setoption", *_]:
                self.tell_referees(line)
            case ["position", *_]:
                self.position = line
                self.tell_referees(line)
            case ["go", *_]:
                return [self.go(line)]
            case ["query", "game"]:  # only an engine with the whole protocol names its game
                return ["response none"]
            case ["query", *_]:
                return self.referee().run(self.position, line)[-1:]
        return []


def serve(choose: Callable[[Position], object], game: str | None = None, *,
          name: str | None = None) -> None:
    """Runs as a UGI engine on standard input and output, asking `choose` for each move.

    Without `game`, the game is the one whose engine accepts the first position.
    """
    server = _Server(choose, [game] if game else games(), name or Path(sys.argv[0]).stem)
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    for line in map(str.strip, sys.stdin):
        if line == "quit":
            return
        try:
            answer = server.answer(line)
        except Refused as error:
            owed = {"go": ["bestmove none"], "query": ["response none"]}
            answer = [f"{ERROR} {error}", *owed.get(line.split()[0], [])]
        print("".join(text + "\n" for text in answer), end="", flush=True)
