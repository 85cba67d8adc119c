"""What only users of Windows meet. No other system runs these."""
import json
import os
import shutil
import subprocess
import sys

from classroom import AMPLE, SHIPPED, ClassCase, student
from harness import BIN, PATIENCE, ROOT, ask, mock, plywood, read_records, wait_until
from system import INTERRUPTIBLE, interrupt, is_running

FOLDER = "Zoë O'Neil & 李 (2)"
RUBRIC = "[test t]\nkind = search\npoints = 1\ndepth = 2\npositions = 5\n"


def as_notepad_saves(text):
    return text.replace("\n", "\r\n").encode("utf-8-sig")


class Paths(ClassCase):
    def setUp(self):
        super().setUp()
        self.folder /= FOLDER
        self.folder.mkdir()

    def test_an_unpacked_download_grades_a_student_and_plays_it(self):
        programs = shutil.copytree(BIN, self.folder / "Program Files" / "bin")
        shutil.copytree(SHIPPED, programs.parent / "share" / "plywood")
        buggy = (ROOT / "docs" / "examples" / "kalah" / "ai.py").read_text()
        mended = buggy.replace("== 1:", "== 1 and pits[12 - hole]:")
        self.write("rúbrica.ini", as_notepad_saves(RUBRIC))

        def run(*arguments):
            return subprocess.run([programs / "plywood", *arguments], cwd=self.folder, text=True,
                                  capture_output=True, timeout=PATIENCE)
        for source, passed in (student(), False), (mended, True):
            self.write("mi ai.py", as_notepad_saves(source))
            done = run("grade", "kalah", r".\mi ai.py", "--config", "rúbrica.ini", "--each", *AMPLE,
                       "--format", "json")
            self.assertEqual(json.loads(done.stdout)["tests"][0]["passed"], passed, done.stdout)
        self.assertSucceeds(run("match", "kalah", "-engine", "name=李", "proto=uw", *AMPLE,
                                f"cmd={self.folder / 'mi ai.py'}", "-engine", "depth=1",
                                "-maxmoves", "4", "-out", "año 1.jsonl"))
        self.assertEqual([(record["p1"], record["reason"])
                          for record in read_records(self.folder / "año 1.jsonl")],
                         [("李", "maxmoves"), ("ply-kalah", "maxmoves")])

    def test_tables_are_saved_there_and_used(self):
        options = [f"setoption name TablePath value {self.folder}",
                   "setoption name TableSize value 1"]
        ask("clobber", *options, "build")
        self.assertEqual(os.listdir(self.folder), ["clobber-v1-8.table"])
        self.assertIn(" nodes 0 ", ask("clobber", *options, "position fen PpPpP/pPpP1 w",
                                       "go solve")[0])

    def test_a_table_that_is_in_use_cannot_be_changed(self):
        engine = self.start("ply-kalah")
        engine.send(f"setoption name TablePath value {self.folder}",
                    "setoption name TableSize value 1", "build", "go infinite")
        engine.until("info depth")
        path = max(self.folder.iterdir(), key=os.path.getsize)
        self.assertRaises(PermissionError, open, path, "r+b")
        path.unlink()
        engine.send("stop")
        engine.until("bestmove")

    def test_the_course_s_ai_py_finds_the_engine_beside_it(self):
        for path in SHIPPED / "ai.py", BIN / "ply-kalah.exe":
            shutil.copy(path, self.folder)
        done = self.assertSucceeds(subprocess.run(
            [sys.executable, "-c", "import ai; print(ai.ai().move([1, 0, 0, 0, 0, 2], "
             "[1, 0, 0, 0, 20, 0], 20, 28, 20000))"], cwd=self.folder, capture_output=True))
        self.assertEqual((done.stdout.split(), done.stderr), ([b"0"], b""))


class Students(ClassCase):
    def test_a_class_is_not_run_without_sandbox_off(self):
        ran = self.folder / "ran"
        folder = self.hand_in({"ann.py": student(top=f"open({str(ran)!r}, 'w')"),
                               "bo.py": student()})
        for command in "match", "grade":
            self.assertRefused(plywood(command, "kalah", "-entrants", folder), "sandbox=off")
        self.assertFalse(ran.exists())
        self.match("kalah", "-entrants", folder, "-maxmoves", 2)
        self.assertEqual((self.finishers(), ran.exists()), ({"ann", "bo"}, True))

    def test_java_in_a_folder_with_blanks_and_accents(self):
        source = as_notepad_saves((SHIPPED / "RandomClient.java").read_text())
        folder = self.hand_in({"RandomClient.java": source}, "José Núñez")
        self.match("gobblet", "-engine", "name=mine", "proto=manager", f"cmd={folder}",
                   "-engine", "name=ours", "depth=1", "-maxmoves", 4)
        self.assertEqual(self.finishers(), {"mine", "ours"})

    def test_a_client_may_print_any_character(self):
        sample = (SHIPPED / "random_client.py").read_text()
        client = self.write("client.py", f"print('→ 李')\n{sample}")
        self.match("gobblet", "-engine", "name=mine", "proto=manager", f"cmd={client}",
                   "-engine", "name=ours", "depth=1", "-maxmoves", 4)
        self.assertEqual(self.finishers(), {"mine", "ours"})

    def test_a_student_s_child_runs_only_on_its_turn(self):
        self.write("ticks", "")
        self.write("tick.py", "out = open('ticks', 'ab', 0)\nwhile True: out.write(b'.')")
        top = ("import os, subprocess, sys, time\ndef ticks(): return os.path.getsize('ticks')\n"
               "def ticked(): seen = ticks(); time.sleep(0.05); return ticks() > seen\n")
        hog = self.write("hog.py", student("while not ticked(): pass",
                                           top + "subprocess.Popen([sys.executable, 'tick.py'])"))
        watcher = self.write("watcher.py", student("ticked(); assert not ticked()", top))
        self.match("kalah", "-engine", f"cmd={hog}", "-engine", f"cmd={watcher}", "-games", 1,
                   "-each", "proto=uw", "-maxmoves", 4)
        self.assertEqual(self.records[0]["reason"], "maxmoves", self.records)

    def test_memory_is_limited(self):
        hog = self.write("ai.py", student("if a_fin: held = b'x' * (200 << 20); time.sleep(100)",
                                          "import time"))
        self.match("kalah", "-engine", "proto=uw", f"cmd={hog}", "memory=128", "-engine", "depth=1")
        self.assertEqual([record["reason"] for record in self.records], ["memory"] * 2)

    def test_a_crash_is_named(self):
        crash = self.write("ai.py", student("import faulthandler; faulthandler._read_null()"))
        self.match("kalah", "-engine", "proto=uw", f"cmd={crash}", "-engine", "depth=1")
        self.assertIn("access violation", self.records[0]["detail"])

    def test_an_autograder_needs_linux(self):
        out = self.folder / "a.zip"
        self.assertRefused(plywood("grade", "kalah", "--autograder", out), "Linux")
        self.assertFalse(out.exists())


class Module(ClassCase):
    def python(self, source):
        process = self.enterContext(subprocess.Popen(
            [sys.executable, "-u", "-c", f"import plywood\n{source}"], stdout=subprocess.PIPE,
            text=True, env={**os.environ, "PYTHONPATH": str(SHIPPED), "KALAH_BIN": str(BIN)},
            **INTERRUPTIBLE))
        self.addCleanup(process.kill)
        return process

    def test_ctrl_c_stops_a_search_and_leaves_the_engine(self):
        python = self.python("engine = plywood.Engine('kalah')\n"
                             "try:\n    for info in engine.analyse(infinite=True): print()\n"
                             "except KeyboardInterrupt:\n    print(engine.query('game'))")
        python.stdout.readline()
        interrupt(python)
        self.assertEqual(python.communicate(timeout=PATIENCE)[0].split(), ["kalah"])

    def test_an_engine_that_ignores_quit_is_ended_with_its_children(self):
        command = mock("faulty.py", "ignores-quit", self.folder / "marker")
        self.assertEqual(self.python(f"plywood.Engine({command!r}).close()").wait(PATIENCE), 0)
        children = (self.folder / "marker.pids").read_text().split()
        self.assertEqual(len(children), 3)
        wait_until(lambda: not any(map(is_running, children)))
