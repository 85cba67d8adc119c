"""What a user does with a release, whose programs are on PATH: job.py DOCS [TEST...]

It runs inside the system under test, with that system's Python.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import urllib.request
import zipfile
from pathlib import Path

DOCS = Path(sys.argv.pop(1)).resolve()
SHIPPED = next(folder / "share/plywood" for folder in DOCS.parents
               if (folder / "share/plywood").is_dir())
GAMES = ["kalah", "clobber", "gobblet", "hex", "labyrinth"]
AMPLE = ["-each", "movetime=60000", "starttime=60000"]
SANDBOX = [] if shutil.which("bwrap") else ["sandbox=off"]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="Zoë's work ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def output(self, *command, status=0, **keywords):
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", **keywords)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def assertPlays(self, count, *arguments):
        self.output("plywood", "match", *arguments, "-out", "games.jsonl")
        games = map(json.loads, Path("games.jsonl").read_text("utf-8").splitlines())
        self.assertEqual([game["reason"] for game in games], ["rules"] * count)
        os.remove("games.jsonl")


class Job(Case):
    def test_every_engine_plays(self):
        for game in GAMES:
            rules = ["-rules", "Size=5"] if game == "hex" else []
            self.assertPlays(2, game, *rules, "-engine", "nodes=20",
                             "-engine", "option.Agent=random", *AMPLE)

    def test_grade_finds_the_manuals_bug(self):
        shutil.copy(DOCS / "examples/kalah/ai.py", ".")
        self.assertIn("gives away the", self.output(
            "plywood", "grade", "kalah", "ai.py", "--test", "alpha-beta", status=1))

    def test_a_student_plays_against_level_3(self):
        shutil.copy(DOCS / "examples/kalah/ai.py", ".")
        self.assertPlays(2, "--config", "kalah-course", "-engine", "proto=uw", "cmd=ai.py",
                         "-engine", "option.Level=3", *AMPLE)

    def test_a_class_plays_from_archives(self):
        for kind in ("zip", "gztar", "bztar", "xztar"):
            shutil.make_archive(f"class/{kind}", kind, DOCS / "examples/kalah", "ai.py")
        self.assertPlays(12, "--config", "kalah-course", "-entrants", "class", *AMPLE, *SANDBOX)

    def test_the_page_is_served(self):
        with subprocess.Popen(["plywood", "web", "--port", "0"], stdout=subprocess.PIPE) as web:
            try:
                address = web.stdout.readline().split()[-1].decode()
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(address) as page:
                    self.assertIn(b"Plywood", page.read())
            finally:
                web.terminate()


class Copies(Case):
    def test_one_engine_beside_ai_py_is_enough(self):
        shutil.copy(SHIPPED / "ai.py", ".")
        shutil.copy(shutil.which("ply-kalah"), ".")
        move = "import ai; print(ai.ai().move([0, 0, 0, 0, 2, 1], [1] + [0] * 5, 34, 34, 2000))"
        done = subprocess.run([sys.executable, "-c", move], stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, env={**os.environ, "PATH": ""})
        self.assertEqual((done.stdout.strip() in ("4", "5"), done.stderr), (True, ""))

    @unittest.skipIf(SANDBOX, "it is for Linux")
    def test_the_autograder_carries_a_plywood_that_runs(self):
        self.output("plywood", "grade", "kalah", "--autograder", "autograder.zip")
        with zipfile.ZipFile("autograder.zip") as archive:
            for name in archive.namelist():
                os.chmod(archive.extract(name), 0o755)
        self.assertIn("Finished game 2", self.output(
            "bin/plywood", "match", "--config", "kalah-course", "-each", "depth=1", *AMPLE[1:],
            env={"PATH": ""}))

    @unittest.skipIf(SANDBOX, "it is for Linux")
    def test_a_sandboxed_program_reaches_the_engines(self):
        Path("player.py").write_text("#!/usr/bin/env python3\nimport plywood\n"
                                     "plywood.serve(lambda at: at.legal_moves[0], 'clobber')")
        os.chmod("player.py", 0o755)
        self.assertPlays(2, "clobber", "-engine", "cmd=./player.py", "sandbox=on",
                         "-engine", "depth=1", *AMPLE)


class Module(Case):
    def test_import_finds_the_engines_without_path(self):
        program = "import plywood\nwith plywood.Engine('kalah') as engine: print(engine.fen())"
        self.assertIn("6,6,6", self.output(sys.executable, "-c", program,
                                           env={**os.environ, "PATH": ""}))


unittest.main()
