"""Gives a student's ai.py a UGI mouth, for `proto=uw`. Usage: uw_seat.py SUBMISSION SCRATCH

The submission is the file itself, a folder or a zip. A zip is unpacked under SCRATCH. The arena
sends only whole positions, and `endturn` when the move passes to the opponent.
"""
from __future__ import annotations

import fcntl
import hashlib
import importlib.machinery
import importlib.util
import io
import operator
import os
import random
import re
import sys
import tempfile
import termios
import time
import traceback
import zipfile
from pathlib import Path
from typing import Any, NoReturn, TextIO

MOST_UNPACKED_BYTES = 1 << 30
MOST_PRINTED_BYTES = 1 << 16  # in one move
COURSE_MS = 1000


class BadSubmission(Exception):
    pass


class Prints(io.RawIOBase):
    """Passes the student's prints to the log, but not so many that the arena sees a flood."""

    room = MOST_PRINTED_BYTES

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if Prints.room > 0:
            Prints.room -= os.write(2, data[:Prints.room])
        return len(data)


def take_over_streams() -> tuple[TextIO, TextIO]:
    """Moves the protocol to descriptors that neither print() nor input() can reach."""
    commands, replies = open(os.dup(0)), open(os.dup(1), "w", buffering=1, errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, sys.stderr = (io.TextIOWrapper(io.BufferedWriter(Prints()), "utf-8", "replace")
                              for _ in range(2))
    return commands, replies


def flush_prints() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream and not stream.closed:
            stream.flush()
    Prints.room = MOST_PRINTED_BYTES


def give_up(error: BaseException) -> NoReturn:
    """Exits with the cause as the last line on stderr, which the arena puts in the record."""
    cause = str(error)
    if not isinstance(error, BadSubmission):
        frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                  if frame.filename.startswith(os.getcwd()) and frame.filename != __file__]
        place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
        cause = f"{type(error).__name__}{place}: {error}"
        traceback.print_exc(limit=-20)
    flush_prints()
    os.write(2, f"\n{' '.join(cause.split())[:300]}\n".encode(errors="replace"))
    for _ in range(100):  # until the arena has read it
        if not any(fcntl.ioctl(2, termios.FIONREAD, bytes(4))):
            break
        time.sleep(0.002)
    os._exit(1)  # not waiting for the student's threads


def unpack(archive: Path, scratch: Path) -> Path:
    """Once for the whole match, even if several games start together."""
    folder = scratch / hashlib.sha256(bytes(archive)).hexdigest()[:16]
    if folder.exists():
        return folder
    partial = Path(tempfile.mkdtemp(dir=scratch))
    with zipfile.ZipFile(archive) as contents:
        if sum(member.file_size for member in contents.infolist()) > MOST_UNPACKED_BYTES:
            raise BadSubmission(f"{archive.name} unpacks to more than 1 GiB")
        for member in contents.infolist():
            member.filename = member.filename.replace("\\", "/")  # as some Windows tools write it
            contents.extract(member, partial)
    try:
        partial.rename(folder)
    except OSError:
        if not folder.exists():
            raise
    return folder


def find_program(folder: Path) -> Path:
    """The topmost ai.py; failing that, a renamed copy such as `ai (1).py`."""
    files = [path for path in sorted(folder.rglob("*.[pP][yY]")) if path.is_file()
             and not any(part.startswith((".", "__MACOSX"))
                         for part in path.relative_to(folder).parts)]
    found = ([path for path in files if path.name.lower() == "ai.py"] or
             [path for path in files if re.search(rb"(?m)^class ai\b", path.read_bytes())])
    if not found:
        raise BadSubmission("there is no ai.py in the submission")
    depth = min(len(path.parts) for path in found)
    found = [path for path in found if len(path.parts) == depth]
    if len(found) > 1:
        names = " and ".join(str(path.relative_to(folder)) for path in found[:2])
        raise BadSubmission(f"cannot choose between {names}")
    return found[0]


def load(submission: Path, scratch: Path) -> Any:
    """The student's class `ai`, imported as the skeleton would from the file's own folder."""
    if not submission.exists():
        raise BadSubmission(f"there is no file {submission}")
    if submission.is_file() and submission.suffix.lower() == ".zip":
        submission = unpack(submission, scratch)
    program = (find_program(submission) if submission.is_dir() else submission).resolve()
    os.chdir(program.parent)
    sys.path[0], sys.argv, sys.dont_write_bytecode = str(program.parent), [str(program)], True
    loader = importlib.machinery.SourceFileLoader("ai", str(program))
    spec = importlib.util.spec_from_loader("ai", loader)
    assert spec
    module = sys.modules["ai"] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    if not hasattr(getattr(module, "ai", None), "move"):
        raise BadSubmission(f"{program.name} has no class ai with a method move")
    return module.ai


def time_for_move(limits: dict[str, str], seat: str) -> int:
    allowed = [int(limits["movetime"])] if "movetime" in limits else []
    if f"{seat}time" in limits:
        clock = int(limits[f"{seat}time"])
        allowed.append(min(clock // 20 + int(limits.get(f"{seat}inc", 0)), clock // 2))
    return min(allowed, default=COURSE_MS)


def answer(player: Any, fen: list[str], limits: dict[str, str]) -> str:
    parts = [[int(number) for number in part.split(",")] for part in fen[0].split("/")]
    own, (own_store,), other, (other_store,) = parts if fen[1] == "s" else parts[2:] + parts[:2]
    milliseconds = time_for_move(limits, "p1" if fen[1] == "s" else "p2")
    choice = player.move(own[:], other, own_store, other_store, milliseconds)
    hole = operator.index(choice) if hasattr(choice, "__index__") else -1
    if 0 <= hole < len(own) and own[hole]:
        return f"bestmove {hole + 1}"
    why = "an empty hole" if 0 <= hole < len(own) else f"not a hole from 0 to {len(own) - 1}"
    return f"info string error: move() returned {ascii(repr(choice))[1:-1]:.60}, {why}\n" \
           "bestmove none"


def serve(student: Any, commands: TextIO, replies: TextIO) -> None:
    player, fen = None, []
    for line in commands:
        command, *words = line.split() or [""]
        if command == "ugi":
            print("id name ai.py", "option name Seed type spin default 0 min 0 max 2147483647",
                  "ugiok", sep="\n", file=replies)
        elif command == "isready":
            print("readyok", file=replies)
        elif command == "setoption" and words[1:2] == ["Seed"]:
            random.seed(int(words[-1]))
        elif command in ("uginewgame", "endturn"):
            player = None  # the skeleton makes a new one for every turn
        elif command == "position":
            fen = words[1:]
        elif command == "go":
            player = student() if player is None else player
            print(answer(player, fen, dict(zip(words[::2], words[1::2]))), file=replies)
        elif command == "quit":
            return
        flush_prints()


def main() -> None:
    submission, scratch = (Path(argument).absolute() for argument in sys.argv[1:])
    commands, replies = take_over_streams()
    try:
        serve(load(submission, scratch), commands, replies)
    except BaseException as error:  # sys.exit() too
        give_up(error)


if __name__ == "__main__":
    main()
