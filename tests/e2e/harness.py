"""What the end-to-end tests share. They drive the real programs, as a user's script would."""
import contextlib
import json
import os
import queue
import shlex
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

import system

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PLYWOOD_BIN", ROOT / "build" / "bin")).resolve()
GAMES = ["kalah", "clobber", "gobblet", "hex", "labyrinth"]

# Only a hang should ever reach this: no test measures speed.
PATIENCE = float(os.environ.get("PLYWOOD_PATIENCE", 120))

# By default a sanitizer exits with status 1, which would pass for an orderly refusal.
SANITIZER_STATUS = 66
for sanitizer in ("ASAN", "UBSAN"):
    os.environ.setdefault(f"{sanitizer}_OPTIONS", f"exitcode={SANITIZER_STATUS}")


def command_of(program, *arguments):
    words = [*map(str, arguments)]
    return [f"{BIN / program}{system.EXE}", *words, *system.margin_for(words)]


def expect_status(done, statuses):
    if done.returncode not in statuses:
        raise AssertionError(f"exit status {done.returncode} from {done.args}:\n"
                             f"{done.stdout[-1000:]}{done.stderr[-3000:]}")
    return done


def run(program, *arguments, stdin="", **options):
    """Runs one of our programs to its end. It must succeed, or fail in order and say why."""
    done = subprocess.run(command_of(program, *arguments), input=stdin.encode(),
                          capture_output=True, timeout=PATIENCE, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    expect_status(done, (0, 1, 2) if done.stdout or done.stderr else (0,))
    return done


def plywood(*arguments, **options):
    return run("plywood", *arguments, **options)


def ask(game, *commands, status=0):
    """The lines that an engine prints for these commands. If it is to refuse one, give status=1."""
    done = run(f"ply-{game}", stdin="".join(f"{line}\n" for line in commands))
    return expect_status(done, (status,)).stdout.splitlines()


def after(prefix, lines):
    """What follows the prefix, in each line that starts with it."""
    return [line[len(prefix):].strip() for line in lines if line.startswith(prefix)]


def mock(script, *arguments):
    """A command that runs one of the scripts in tests/mocks."""
    path = ROOT / "tests" / "mocks" / script
    return shlex.join([sys.executable, "-S", str(path), *map(str, arguments)])


def read_records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("waited in vain")
        time.sleep(0.01)


class Running:
    """One of our programs, still running. Its stdout and stderr arrive as one stream of lines."""

    def __init__(self, program, *arguments, **options):
        self.process = subprocess.Popen(
            command_of(program, *arguments), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, errors="replace", **system.INTERRUPTIBLE,
            **options)
        self.seen = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.seen.append(line.rstrip("\n"))
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def send(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def until(self, text):
        """The next lines, up to the first that contains the text."""
        lines = []
        while not lines or text not in lines[-1]:
            lines.append(self._lines.get(timeout=PATIENCE))
            if lines[-1] is None:
                raise AssertionError(f"ended before {text!r}: {self.seen[-10:]}")
        return lines

    def finish(self):
        """Ends its input, and returns its exit status."""
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def interrupt(self):
        """Presses Ctrl-C."""
        system.interrupt(self.process)

    def kill(self):
        self.process.kill()
        self.finish()
        self.process.stdout.close()


class Case(unittest.TestCase):
    """A test with a scratch folder, whose programs are ended with it."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(**system.SCRATCH)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_program(self, name, source):
        """A Python program that is started by its path alone."""
        path = self.write(name, f"#!{sys.executable} -S\n{source}")
        path.chmod(0o755)
        return path

    def start(self, program, *arguments, **options):
        running = Running(program, *arguments, **options)
        self.addCleanup(self._end, running)
        return running

    def _end(self, running):
        """A crash fails the test, even if the test never asked for the exit status."""
        running.kill()
        status = running.process.returncode
        self.assertFalse(status == SANITIZER_STATUS or system.is_crash(status),
                         "\n".join([f"exit status {status}", *running.seen[-40:]]))

    def assertSucceeds(self, done):
        return expect_status(done, (0,))

    def assertRefused(self, done, cause):
        self.assertIn(cause, expect_status(done, (1, 2)).stderr)
