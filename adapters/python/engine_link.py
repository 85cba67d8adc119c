"""The settings file and the engine of an adapter that runs inside a course's own program.

Such an adapter is copied alone, so `make` puts this text in the place where it is imported.
"""
from __future__ import annotations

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
import weakref
from pathlib import Path
from typing import Callable, Mapping

HERE = Path(__file__).resolve().parent
INI = HERE / "plywood.ini"
ENGINE_ADVICE = f"put it in {HERE} or on PATH, or give its path as `engine = ...` in {INI}"


class EngineError(Exception):
    """The engine cannot give a move."""


class EngineLate(EngineError):
    """The time is up. The engine itself may be well."""


def ini_lines() -> list[str]:
    data = INI.read_bytes() if INI.exists() else b""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", "surrogateescape").splitlines()


def read_ini(own: str, take: Callable[[str, str], None],
             complain: Callable[[str], None]) -> dict[str, str]:
    """Returns the [options]. Each key of section `own` goes to `take`, which may refuse it."""
    options, section = {}, ""
    try:
        lines = ini_lines()
    except (OSError, UnicodeError) as error:
        complain(f"{INI}: {error}")
        return {}
    for number, line in enumerate(map(str.strip, lines), 1):
        heading = re.match(r"\[(.*?)\]", line)
        entry = re.fullmatch(r"""(.+?)\s*[=:]\s*(?:"([^"]*)"|'([^']*)'|(.*?))(?:\s+[;#].*)?""",
                             line)
        try:
            if heading:
                section = heading[1].strip().lower()
                if section not in (own, "options"):
                    raise ValueError(f"unknown section [{section}]: use [{own}] or [options]")
            elif not line or line[0] in ";#":
                continue
            elif not entry or not section:
                raise ValueError(f"expected NAME = VALUE under [{own}] or [options], not {line!r}")
            elif section == "options":
                options[entry[1]] = entry[2] or entry[3] or entry[4] or ""
            elif section == own:
                take(entry[1].lower(), entry[2] or entry[3] or entry[4] or "")
        except (ValueError, OSError) as error:
            complain(f"{INI}:{number}: {error}")
    return options


def split(command: str) -> list[str]:
    """The words, as a shell finds them; but on Windows a backslash is part of a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if os.name == "nt" else words.escape
    return list(words)


def find_program(name: str) -> list[str] | None:
    """What starts it. It looks beside this file, among Plywood's programs and on PATH."""
    name, above = os.path.expanduser(name), HERE.parent.parent
    if os.name == "nt" and name.lower().endswith(".py") and os.path.isfile(HERE / name):
        return [sys.executable, str(HERE / name)]
    for place in HERE / name, above / "bin" / name, above / "build" / "bin" / name, name:
        program = shutil.which(str(place)) or shutil.which(f"{place}.exe")
        if program:
            return [os.path.abspath(program)]
    return None


def find_engine(command: str) -> list[str] | None:
    """The command as arguments."""
    try:
        name, *rest = [command] if find_program(command) else split(command) or [""]
    except ValueError as error:
        raise EngineError(f"engine = {command}: {error}") from None
    program = find_program(name)
    return program and program + rest


def queue_lines(process: subprocess.Popen[str], lines: queue.Queue[str | None]) -> None:
    assert process.stdout
    with process.stdout as output:
        for line in iter(lambda: output.readline(1 << 16), ""):
            lines.put(line)
    lines.put(None)
    process.wait()


def end_process(process: subprocess.Popen[str], lines: queue.Queue[str | None]) -> None:
    process.kill()
    with contextlib.suppress(OSError):
        if process.stdin:
            process.stdin.close()
    with contextlib.suppress(queue.Empty):
        while True:  # so that the reader is not left waiting for room
            lines.get_nowait()


class Engine:
    """A process that speaks UGI, and ends with this object. Deadlines are time.perf_counter()'s."""

    def __init__(self, command: list[str], cwd: Path | None = None) -> None:
        hidden = None
        if sys.platform == "win32":  # or a host without a console would get a new window
            hidden = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESHOWWINDOW)
        try:
            self.process = subprocess.Popen(command, cwd=cwd, stdin=subprocess.PIPE,
                                            stdout=subprocess.PIPE, encoding="utf-8",
                                            errors="replace", startupinfo=hidden)
        except (OSError, ValueError) as error:
            raise EngineError(f"cannot start the engine {command[0]!r}: {error}") from None
        self.offered: dict[str, str] = {}  # its options' names, by their lower case
        self.lines: queue.Queue[str | None] = queue.Queue(10000)
        self.close = weakref.finalize(self, end_process, self.process, self.lines)
        # A thread, because Windows cannot wait for a pipe with a time limit.
        threading.Thread(target=queue_lines, args=(self.process, self.lines), daemon=True).start()
        self.send("ugi")

    def send(self, *lines: str) -> None:
        with contextlib.suppress(OSError):  # if it has died, its output ends too
            print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def start_game(self, options: Mapping[str, object]) -> None:
        self.send(*(f"setoption name {self.offered.get(name.lower(), name)} value {value}"
                    for name, value in options.items()), "uginewgame")

    def hear(self, words: list[str]) -> None:
        """Is given every line."""
        if words[:2] == ["option", "name"] and len(words) > 2:
            self.offered[words[2].lower()] = words[2]
        elif words[:3] == ["info", "string", "error:"]:
            self.refused(f"the engine refused a command: {' '.join(words[3:])!r}")

    def refused(self, message: str) -> None:
        raise EngineError(message)

    def wait_for(self, keyword: str, deadline: float) -> str:
        """The word after the keyword, in the next line that starts with it."""
        with contextlib.suppress(queue.Empty):
            while time.perf_counter() < deadline:
                line = self.lines.get(timeout=max(deadline - time.perf_counter(), 0))
                if line is None:
                    raise EngineError("the engine has exited, or its output has ended")
                words = line.split()
                self.hear(words)
                if words[:1] == [keyword]:
                    return "".join(words[1:2])
        raise EngineLate(f"the engine gave no '{keyword}' in time")
