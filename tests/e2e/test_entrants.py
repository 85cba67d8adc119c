"""`-entrants`: downloads, names, refused archives, the trial, and `plywood check`'s verdict."""
import csv
import io
import os
import tarfile

from classroom import AMPLE, ClassCase, student, zipped
from harness import BIN, ROOT, plywood, wait_until
from system import CLASS_KEYS, EXE, WINDOWS

GOOD = student()
PYTHON_2 = student("return xrange(6)[0]")


def tar_with_link(target):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        link = tarfile.TarInfo("ai.py")
        link.type, link.linkname = tarfile.SYMTYPE, str(target)
        archive.addfile(link)
    return data.getvalue()


class Downloads(ClassCase):
    def test_moodle_as_a_zip_and_as_a_folder(self):
        files = {"Ann Lee_11_assignsubmission_file_/hw3.zip": zipped({"hw3/ai.py": GOOD}),
                 "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": "late, sorry",
                 "Ann Lee_12_assignsubmission_file/ai.py": GOOD,
                 "José Ñu_13_assignsubmission_file_ai.py": student(top="import helper"),
                 "José Ñu_13_assignsubmission_file_helper.py": "",
                 "Bo_14_assignsubmission_file_/report.pdf": "%PDF"}
        wrapped = {f"downloads/{name}": content for name, content in files.items()}
        for path in (self.write("all.zip", zipped(files)), self.hand_in(files),
                     self.write("wrapped.zip", zipped(wrapped))):
            done = self.match("kalah", "-entrants", path, env={**os.environ, "LC_ALL": "C"})
            self.assertEqual(self.finishers(), {"Ann Lee", "Ann Lee (12)", "José Ñu"})
            self.assertRegex(done.stdout, "Bo did not load.*there is no ai.py")

    def test_canvas_joins_a_student_s_files_under_their_own_names(self):
        self.match("kalah", "-entrants", self.write("submissions.zip", zipped({
            "leeann_101_9001_ai-1.py": student(top="import my_helper"),
            "leeann_101_9002_my_helper-2.py": "", "leeann_101_9003_report.pdf": "%PDF",
            "wubo_LATE_102_9004_hw3.zip": zipped({"ai.py": GOOD})})),
            "-gradebook", self.folder / "csv")
        _, *rows = csv.reader((self.folder / "csv").read_text().splitlines())
        self.assertEqual(sorted(row[:2] for row in rows),
                         [["101", "leeann"], ["102", "wubo"]])
        self.assertEqual((self.names(), self.finishers()), ({"leeann", "wubo"},) * 2)

    def test_a_bad_archive_is_refused_and_the_others_play(self):
        scratch = self.folder / "tmp"
        scratch.mkdir()
        large = bytes(2 << 20)
        done = self.match("kalah", "-maxsize", 1, "-entrants", self.write("all.zip", zipped({
            "ann.py": GOOD, "bo.py": GOOD,
            "up.zip": zipped({"ai.py": GOOD, "../../../escaped": ""}),
            "root.zip": zipped({"ai.py": GOOD, f"{scratch}/escaped": ""}),
            "link.tar.gz": tar_with_link(self.write("secret.py", GOOD)),
            "bomb.zip": zipped({"inner.zip": zipped({"ai.py": GOOD, "zeros": large})}),
            "big/ai.py": GOOD, "big/zeros": large,
            "sly/ai.py": GOOD, "sly/../../../escaped": "", "../escaped": ""})),
            env={**os.environ, "TMPDIR": str(scratch)})
        self.assertEqual(self.finishers(), {"ann", "bo"})
        for name in ("up", "root", "link", "sly"):
            self.assertRegex(done.stdout, f"\n{name} did not load.*escapes its folder")
        for name in ("bomb", "big"):
            self.assertRegex(done.stdout, f"\n{name} did not load.*larger than 1 MB")
        self.assertEqual(list(scratch.iterdir()), [])

    def test_each_plays_in_a_private_copy_even_without_a_sandbox(self):
        writer = student("open('time.txt', 'w')")
        folder = self.hand_in({"ann/ai.py": writer, "bo.py": writer})
        self.match("kalah", "-entrants", folder, "-each", "sandbox=off")
        self.assertEqual(self.finishers(), {"ann", "bo"})
        self.assertEqual(list(self.folder.rglob("time.txt")), [])

    def test_the_copies_go_even_after_a_kill(self):
        scratch = self.folder / "tmp"
        scratch.mkdir()
        match = self.start("plywood", "match", "kalah", "-each", *AMPLE, *CLASS_KEYS,
                           "-entrants", self.hand_in({"a.py": GOOD, "b.py": GOOD}),
                           "-rounds", 10000, env={**os.environ, "TMPDIR": str(scratch)})
        wait_until(lambda: list(scratch.glob("*/*/b.py")))
        match.kill()
        if WINDOWS:  # where it is the next run that removes them
            self.match("kalah", "-entrants", self.folder / "class", "-maxmoves", 2,
                       env={**os.environ, "TMPDIR": str(scratch)})
        wait_until(lambda: not list(scratch.iterdir()))

    def test_any_game_takes_an_engine_even_if_its_zip_lost_the_permission(self):
        engine = (BIN / f"ply-gobblet{EXE}").read_bytes()
        self.match("gobblet", "-each", "depth=1", "-maxmoves", 6, "-entrants",
                   self.hand_in({"ann.zip": zipped({f"bot{EXE}": engine}),
                                 f"bo/bot{EXE}": engine}))
        self.assertEqual(self.finishers(), {"ann", "bo"})

    def test_mistakes_in_the_command(self):
        folder = self.hand_in({"ann.py": GOOD})
        for flags, cause in [(("-each", "cmd=./wrap.sh"), "cannot go with -entrants"),
                             (("-classpath", "nowhere"), "nowhere: No such file"),
                             (("-engine", "proto=uib"), "proto=uib plays labyrinth")]:
            self.assertRefused(plywood("match", "kalah", "-entrants", folder, *flags), cause)
        self.assertRefused(plywood("match", "kalah", "-entrants", self.write("x.zip", "<html>")),
                           "x.zip: BadZipFile")


class Trial(ClassCase):
    def test_one_that_cannot_move_is_caught_and_check_says_the_same(self):
        folder = self.hand_in({"ann.py": GOOD, "bo.py": GOOD, "old.py": PYTHON_2})
        cause = "NameError at old.py:4: name 'xrange' is not defined"
        self.assertIn(cause, self.match("kalah", "-entrants", folder).stdout)
        self.assertEqual([record for record in self.records
                          if record["moves"] and "old" in (record["p1"], record["p2"])], [])
        for name, status, verdict in ("old.py", 1, cause), ("ann.py", 0, "passes the trial"):
            done = plywood("check", folder / name, "--config", "kalah-course", "--each", *AMPLE)
            self.assertEqual(done.returncode, status)
            self.assertIn(verdict, done.stdout)

    def test_one_that_fails_only_in_a_lost_endgame_fails_the_check_but_plays(self):
        sulky = student("if b_fin > a_fin + 15: return")
        folder = self.hand_in({"ann.py": GOOD, "sulky.py": sulky})
        done = plywood("check", "proto=uw", f"cmd={folder / 'sulky.py'}", *AMPLE)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "would forfeit such games: .* returned None")
        self.assertRegex(self.match("kalah", "-entrants", folder).stderr,
                         "sulky plays, but in one trial game .* returned None")

    def test_check_asks_for_the_game(self):
        homework = self.write("hw.zip", zipped({"ai.py": GOOD}))
        self.assertRefused(plywood("check", homework), "--game")

    def test_a_skeleton_gets_the_course_s_clock_and_no_decided_game(self):
        strict = self.write("ai.py", student("assert t == 1000 and a_fin <= 36 and b_fin <= 36"))
        done = plywood("match", "kalah", "-engine", "proto=uw", f"cmd={strict}",
                       "timemargin=60000", "starttime=60000", "-engine", "depth=6")
        self.assertNotIn("AssertionError", self.assertSucceeds(done).stdout + done.stderr)

    def test_players_are_named_for_their_program(self):
        bot = self.write_program("mybot", (ROOT / "tests/mocks/scripted.py").read_text())
        self.match("kalah", "-engine", f"{bot} 1", "-engine", f"python3 {bot} 1", "-maxmoves", 1)
        self.assertEqual(self.names(), {"mybot", "mybot-2"})
