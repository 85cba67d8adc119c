"""What the end-to-end tests share. They drive the real programs, as a user's script would."""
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

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PLYWOOD_BIN", ROOT / "build" / "bin")).resolve()
GAMES = ["kalah", "clobber", "gobblet", "hex", "labyrinth"]

# Only a hang should ever reach this: no test measures speed.
PATIENCE = 120


def command_of(program, *arguments):
    return [str(BIN / program), *map(str, arguments)]


def run(program, *arguments, stdin="", **options):
    """Runs one of our programs to its end."""
    return subprocess.run(command_of(program, *arguments), input=stdin, capture_output=True,
                          text=True, timeout=PATIENCE, **options)


def plywood(*arguments, **options):
    return run("plywood", *arguments, **options)


def ask(game, *commands):
    """The lines that an engine prints for these commands."""
    return run(f"ply-{game}", stdin="".join(f"{line}\n" for line in commands)).stdout.splitlines()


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
            stderr=subprocess.STDOUT, text=True, errors="replace", **options)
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
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def kill(self):
        self.process.kill()
        self.finish()
        self.process.stdout.close()


class Case(unittest.TestCase):
    """A test with a scratch folder, whose programs are ended with it."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def start(self, program, *arguments, **options):
        running = Running(program, *arguments, **options)
        self.addCleanup(running.kill)
        return running

    def assertSucceeds(self, done):
        self.assertEqual(done.returncode, 0, done.stdout[-1000:] + done.stderr[-3000:])
        return done

    def assertRefused(self, done, cause):
        self.assertIn(done.returncode, (1, 2), done.stdout[-1000:] + done.stderr[-3000:])
        self.assertIn(cause, done.stderr)
