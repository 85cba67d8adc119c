"""Makes a UGI engine of a student's Python program. A course's own script says how to call it.

The arena sends only whole positions, since these scripts know no rules.
"""
from __future__ import annotations

import importlib.machinery
import importlib.util
import io
import os
import random
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any, Callable, NoReturn, Protocol, Sequence, TextIO

MOST_PRINTED_BYTES = 1 << 16  # in one move
INFO = re.compile(rb"^ *(info +(?:depth|nodes|score) .{,200})", re.MULTILINE)
HERE = Path(__file__).parent


class BadSubmission(Exception):
    """The program is not what the course asks for."""


class BadMove(Exception):
    """What the program returned is no move."""


class Student(Protocol):
    def hear(self, command: str) -> None:
        """Is told the first word of every command."""

    def move(self, fen: list[str], limits: dict[str, str]) -> str:
        """Asks the program, and returns its move in the engine's notation."""


class Prints(io.RawIOBase):
    """Passes the student's prints to the log, and their `info` lines to the arena.

    Past a limit, which keeps the arena from seeing a flood, only the last `info` line is kept.
    """

    room = MOST_PRINTED_BYTES
    replies = -1  # a descriptor
    held_info = b""

    @classmethod
    def send_info(cls) -> None:
        if cls.held_info:
            os.write(cls.replies, cls.held_info + b"\n")
        cls.held_info = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if lines := INFO.findall(data):
            Prints.held_info = b"\n".join(lines)
        if Prints.room > 0:
            Prints.send_info()
            Prints.room -= os.write(2, data[:Prints.room])
        return len(data)


def take_over_streams() -> tuple[TextIO, TextIO]:
    """Moves the protocol to descriptors that neither print() nor input() can reach."""
    commands = open(os.dup(0), encoding="utf-8")
    replies = open(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    Prints.replies = replies.fileno()
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(io.BufferedWriter(Prints()), "utf-8", "replace", line_buffering=True)
        for _ in range(2))
    return commands, replies


def flush_prints() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream and not stream.closed:
            stream.flush()
    Prints.send_info()
    Prints.room = MOST_PRINTED_BYTES


def give_up(error: BaseException) -> NoReturn:
    """Exits with the cause as the last line on stderr, which the arena puts in the record."""
    cause = str(error)
    if not isinstance(error, BadSubmission):
        frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                  if not frame.filename.startswith("<") and Path(frame.filename).parent != HERE]
        own = [frame for frame in frames if frame.filename.startswith(os.getcwd())]
        place = f" at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""
        cause = f"{type(error).__name__}{place}: {error}"
        trace = "".join(traceback.format_list(frames[-8:])).replace(os.getcwd() + os.sep, "")
        os.write(2, trace.encode(errors="replace"))
    flush_prints()
    os.write(2, f"\n{' '.join(cause.split())[:300]}\n".encode(errors="replace"))
    os._exit(1)  # not waiting for the student's threads


def shown(value: object) -> str:
    """What the program returned, short and safe for a line of the protocol."""
    return f"{ascii(repr(value))[1:-1]:.60}"


def import_file(name: str, program: Path, arguments: Sequence[str] = ()) -> ModuleType:
    """Imports it as the course would, beside the modules in its own folder."""
    sys.path[0], sys.argv = str(program.parent), [str(program), *arguments]
    loader = importlib.machinery.SourceFileLoader(name, str(program))
    spec = importlib.util.spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def answer(student: Student, fen: list[str], words: list[str]) -> str:
    try:
        return f"bestmove {student.move(fen, dict(zip(words[::2], words[1::2])))}"
    except BadMove as error:
        return f"info string error: {error}\nbestmove none"


def serve(student: Student, commands: TextIO, replies: TextIO) -> None:
    fen: list[str] = []
    for line in commands:
        command, *words = line.split() or [""]
        student.hear(command)
        if command == "ugi":
            print("id name student", "option name Seed type spin default 0 min 0 max 2147483647",
                  "ugiok", sep="\n", file=replies)
        elif command == "isready":
            print("readyok", file=replies)
        elif command == "setoption" and words[1:2] == ["Seed"]:
            random.seed(int(words[-1]))
        elif command == "position":
            fen = words[1:]
        elif command == "go":
            reply = answer(student, fen, words)
            flush_prints()  # now, since the arena pauses us when it has the move
            print(reply, file=replies)
        elif command == "quit":
            return
        flush_prints()


def main(load: Callable[[Path, list[str]], Student]) -> None:
    """The script's arguments are the student's file, and any words that follow it in `cmd=`."""
    commands, replies = take_over_streams()
    try:
        serve(load(Path(sys.argv[1]), sys.argv[2:]), commands, replies)
    except BaseException as error:  # sys.exit() too
        give_up(error)
