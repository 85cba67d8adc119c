"""Marks out of `plywood grade`: pages, gradebooks, Gradescope and JUnit."""
import json
import os
import platform
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

from classroom import AMPLE, ClassCase, student, zipped
from harness import plywood

RUBRIC = "[test plays]\nkind = plays\npoints = 7.5\n[test report]\nkind = manual\npoints = 2.5\n"
GOOD, BAD = student(), student("raise ValueError('<b>&\\x1b')")

CANVAS = ('\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,HW3 (77),HW30 (78),Final Score\r\n'
          ',,,,,Manual Posting,,\r\n    Points Possible,,,,,10.00,5.00,(read only)\r\n'
          '"Lee, Ann",11,12,ann,A,{},4.00,40\r\n"Wu, ""Bo""",12,501,bo,A,{},,\r\n'
          '"Ng, Cy",13,502,cy,"A\nB",{},,\r\n"Ode, Di",14,503,di,A,3.00,,')
MOODLE = ('Identifier;"Full name";Status;Grade;"Maximum Grade";"Last modified (grade)"\n'
          '"Participant 111";"Zoë";;;10,00;-\n"Participant 11";"Ann Lee";;{};10,00;-\n')


class Marks(ClassCase):
    def grade(self, *arguments):
        return plywood("grade", "kalah", "--config", self.write("rubric.ini", RUBRIC), *arguments,
                       "--each", *AMPLE, "sandbox=off", cwd=self.folder)

    def fill(self, files, gradebook, *arguments):
        path = self.write("book.csv", gradebook)
        self.done = self.grade("-entrants", self.write("class.zip", zipped(files)),
                               "--gradebook", path, *arguments)
        self.assertEqual(path.read_bytes().decode(), gradebook)
        self.assertTrue((self.folder / "book-marked.csv").exists(), self.done.stderr)
        return (self.folder / "book-marked.csv").read_bytes().decode()

    def test_canvas_gets_its_marks_and_each_student_a_page(self):
        files = {"leeann_11_901_ai.py": GOOD, "wubo_12_902_ai.py": BAD,
                 "ngcy_13_903_ai.py": "", "gone_99_904_ai.py": ""}
        copy = self.fill(files, CANVAS.format("", "2.00", "EX"), "--column", "HW3", "--out", "out")
        self.assertEqual(copy, CANVAS.format("7.5", "0", "EX"))
        for warning in "replace the mark 2.00", "ngcy's 0 .* excused", "gone's 0 .* no row":
            self.assertRegex(self.done.stderr, warning)
        self.assertIn("leeann: 7.5 of 10", (self.folder / "out/leeann_11.html").read_text())
        page = (self.folder / "out/wubo_12.html").read_text()
        self.assertRegex(page, r"(?s)<pre>.*ValueError.*&lt;b&gt;&amp;.*South.*</pre>")
        self.assertNotRegex(page, "<b>|\x1b|leeann")

    def test_moodle_s_worksheet_keeps_its_decimal_comma_and_an_edited_copy_stays(self):
        files = {"Ann Lee_11_assignsubmission_file/ai.py": GOOD}
        self.assertEqual(self.fill(files, MOODLE.format("")), MOODLE.format("7,5"))
        self.write("book-marked.csv", MOODLE.format("9"))
        self.assertEqual(self.fill(files, MOODLE.format("")), MOODLE.format("9"))
        self.assertRefused(self.done, "was edited")

    def test_a_moodle_group_s_number_is_no_participant_s(self):
        sheet = "Identifier,Group,Grade\nParticipant 5,Red,\nParticipant 6,Blue,{0}\n" \
                "Participant 7,Blue,{0}\n"
        self.assertEqual(self.fill({"Blue_5_assignsubmission_file/ai.py": ""}, sheet.format("")),
                         sheet.format(0))

    def test_nor_is_it_in_a_translated_worksheet(self):
        sheet = "ID,Status,Gruppe,Note\nTeilnehmer/in 5,,Rot,\nTeilnehmer/in 6,,Blau,{0}\n"
        files = {"Blau_5_assignsubmission_file/ai.py": ""}
        self.assertEqual(self.fill(files, sheet.format(""), "--column", "Note"), sheet.format(0))

    def test_a_gradescope_export_has_names_and_sids(self):
        metadata = ("---\nsubmission_1:\n  :submitters:\n  - :name: 'Bo O''Wu'\n    :sid: '501'\n"
                    "  - :email: c@x.edu\n    :name: \"Cy \\u00d1g\"\n    :sid: '502'\n"
                    "  :history:\n  - :submitters:\n    - :name: Other\n      :sid: '503'\n"
                    "submission_2:\n  :submitters:\n  - :name: Ann\n    :sid: \n    :email: a@x\n")
        files = {"export/submission_metadata.yml": metadata,
                 "export/submission_1/ai.py": "", "export/submission_2/ai.py": ""}
        marked = self.fill(files, CANVAS.format("", "", ""), "--column", "hw3 (77)", "--format",
                           "json")
        self.assertEqual(marked, CANVAS.format("", "0", "0"))
        self.assertEqual([(line["name"], line["id"])
                          for line in map(json.loads, self.done.stdout.splitlines())],
                         [("Bo O'Wu & Cy Ñg", "501,502"), ("Ann", "a@x")])

    def test_a_bad_gradebook_is_refused_before_any_grading(self):
        program = self.write("ai.py", GOOD)
        for text, column, cause in [(CANVAS, "HW4", "HW4"), (CANVAS, "Final Score", "takes no"),
                                    (CANVAS, "ID", "takes no"), ("a,b\n1,2\n", "b", "neither"),
                                    (CANVAS + '"', "HW3", "not closed"),
                                    (CANVAS.encode("utf-16"), "HW3", "UTF-8")]:
            done = self.grade(program, "--gradebook", self.write("b.csv", text), "--column", column)
            self.assertRefused(done, cause)
            self.assertEqual(done.stdout, "")

    def test_junit_and_gradescope(self):
        program = self.write("ai.py", BAD)
        [suite] = ElementTree.fromstring(self.grade(program, "--format", "junit").stdout)
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")],
                         ["2", "1", "1"])
        self.assertIn("<b>&", suite.find("testcase[@name='plays']/failure").text)
        results = json.loads(self.grade(program, "--format", "gradescope").stdout)
        self.assertEqual((results["score"], [test.get("max_score") for test in results["tests"]]),
                         (0, [7.5, None]))
        self.assertIn("ValueError", results["tests"][0]["output"])

    def test_the_autograder_runs_from_its_zip_and_only_it_writes_the_results(self):
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            self.skipTest("the zip is for x86-64 Linux")
        make = ("grade", "kalah", "--config", self.write("rubric.ini", RUBRIC), "--each", *AMPLE,
                "--autograder", self.folder / "a.zip")
        self.assertSucceeds(plywood(*make))
        self.assertRefused(plywood(*make), "exists")
        with zipfile.ZipFile(self.folder / "a.zip") as archive:
            self.assertLessEqual({"setup.sh", "run_autograder"}, set(archive.namelist()))
            archive.extractall(self.folder / "source")
        if os.geteuid() != 0 or not shutil.which("setpriv"):
            self.skipTest("only root can run a program as nobody")
        for path in self.folder, *self.folder.glob("source/bin/*"):
            path.chmod(0o755)
        results = self.folder / "results" / "results.json"
        results.parent.mkdir()
        self.hand_in({"ai.py": student(f"open('time.txt', 'w'); "
                                       f"assert not os.access('{results.parent}', os.W_OK)",
                                       "import os")}, "submission")
        script = (self.folder / "source" / "run_autograder").read_text()
        subprocess.run(["bash", "-c", script.replace("/autograder", str(self.folder))], check=True)
        self.assertEqual(json.loads(results.read_text())["score"], 7.5)
