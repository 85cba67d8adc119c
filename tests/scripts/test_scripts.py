"""The scripts: their help, which of them install packages, and which tests may be skipped."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = [path for path in (ROOT / "scripts").iterdir() if not path.suffix and path.is_file()]
SCRIPTS.append(ROOT / ".ci" / "run")


class Scripts(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *command, **variables):
        """Runs a command, and fails if that builds or installs anything."""
        for name in ("apt-get", "dpkg-query", "sudo", "make"):
            (self.folder / name).write_text(f"#!/bin/sh\ntouch '{self.folder}/called'\nexit 1\n")
            (self.folder / name).chmod(0o755)
        variables = {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}", **variables}
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.folder,
                              env={name: value for name, value in variables.items()
                                   if value is not None})
        self.assertFalse((self.folder / "called").exists(), command)
        return done

    def test_help_only_prints_help(self):
        for script in SCRIPTS:
            done = self.call(script, "--help", PYTHON="false")
            self.assertRegex(done.stdout or done.stderr, r"^(usage: |[A-Z][a-z]+\b)", script)
        done = self.call(ROOT / "scripts/train", "hex", "run", "--help", PYTHON="false")
        self.assertEqual(done.returncode, 0)
        self.assertIn("--from-scratch", done.stdout)

    def test_training_without_pytorch_says_how_to_get_it(self):
        done = self.call(ROOT / "scripts/train", "hex", "run", PYTHON="false")
        self.assertEqual(done.returncode, 1)
        self.assertIn("run scripts/deps train", done.stderr)

    def test_only_four_scripts_install_packages(self):
        installs = re.compile(r'^[^#\n]*apt-get|(^|\|\| |&& )\s*"?\S*/deps\b', re.MULTILINE)
        self.assertEqual({path.name for path in SCRIPTS if installs.search(path.read_text())},
                         {"deps", "demo", "test", "run"})

    def test_a_skip_fails_unless_it_is_named(self):
        (self.folder / "test_two.py").write_text(
            "import unittest\nclass Two(unittest.TestCase):\n"
            "    def test_a(self): pass\n    def test_b(self): self.skipTest('why')\n")
        name = "test_two.Two.test_b"
        for command in (["skips.py", "test_two"], ["e2e/run.py", "test_two"],
                        ["skips.py", "--step", name]):
            for allowed, status in ((None, 0), (f"other\n {name}", 0), ("other", 1), ("", 1)):
                done = self.call(sys.executable, ROOT / "tests" / command[0], *command[1:],
                                 PLYWOOD_MAY_SKIP=allowed, PYTHONPATH=str(self.folder))
                self.assertEqual(done.returncode, status, (command, allowed, done))
