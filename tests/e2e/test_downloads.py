"""A class's download: every student gets one row, with the right id, and the right files play.

The downloads are made by models of how Canvas and Moodle name files."""
import csv
import io
import random
import re
import tarfile
import uuid
import zipfile
from collections import namedtuple

from classroom import AMPLE, ClassCase, student, zipped
from harness import plywood, read_records

NAMES = ["Ann Lee", "Ann Lee", ". Suharti", ".NET Gains", "Zoë O'Neil-Ångström", "山田 花子", "007",
         "team_red", "group_7", "Team_1_2", "7_up", "a_b c", "late", "anon", "&", ".", "-x=1; #2"]
DATA_FILES = ["weights-2024.txt", "book-1.txt", "2024_notes.txt", "it's v1.2.dat", "table"]

# `uploads` is how often each file was uploaded before. `mark` tells whose files played.
Student = namedtuple("Student", "name id mark files uploads late")


def program(mark, data_file):
    """Files that say their mark as they load, in the error with which they fail their trial."""
    return {"ai.py": student(top=f'import helper\nexit(helper.MARK + open("{data_file}").read())'),
            "helper.py": f"MARK = 'mark {mark}'", data_file: " and its data"}


def make_class(draw, names):
    ids = draw.sample(range(1000, 90000), len(names))
    return [Student(name, str(number), mark, program(mark, draw.choice(DATA_FILES)),
                    draw.choice([0, 0, 1, 7, 8]), draw.random() < 0.3)
            for mark, (name, number) in enumerate(zip(names, ids))]


def renamed(file, uploads, draw):
    """Canvas keeps every upload, so it numbers the repeats, and in the end gives up counting."""
    if uploads == 0:
        return file
    stem, extension = re.fullmatch(r"(.*?)((?:\.[a-z]\w*)*\.\w*)?", file).groups("")
    return f"{stem}-{uploads if uploads < 8 else uuid.UUID(int=draw.getrandbits(128))}{extension}"


def canvas(students, draw, anonymous=False):
    files, upload = {}, draw.randrange(10 ** 6, 10 ** 7)
    for one in students:
        name = re.sub(r"\W", "", re.sub(r"_(\d+)_", r"\1", one.name).lower())
        late = ["LATE"] if one.late else []
        prefix = "_".join([*late, "anon", one.id] if anonymous else [name, *late, one.id])
        own = [(renamed(file, one.uploads, draw), text) for file, text in one.files.items()]
        if one.uploads:
            own.insert(0, (renamed("ai.py", one.uploads - 1, draw), student(top="exit('stale')")))
        for file, text in own if one.files else []:
            upload += draw.randrange(1, 50)
            files[f"{prefix}_{upload}_{file}"] = text
        if not one.files:
            files[f"{prefix}_link.html"] = "<a>"
    return files


def moodle(students, draw, blind=False):
    files, as_folders = {}, draw.random() < 0.5
    for one in students:
        name = re.sub("[&<>\"`|':/]", "", "Participant" if blind else one.name.replace("_", " "))
        prefix = f"{name}_{one.id}" if one.id else name
        for file, text in (one.files or {".DS_Store": ""}).items():
            files[f"{prefix}_assignsubmission_file{'/' if as_folders else '_'}{file}"] = text
    return files


class DownloadCase(ClassCase):
    def grades(self, files, *flags):
        """Plays or resumes a tournament. Returns the gradebook's rows."""
        self.out = self.folder / "games.jsonl"
        self.done = self.assertSucceeds(plywood(
            "match", "kalah", "-entrants", self.write("class.zip", zipped(files)), "-each", *AMPLE,
            "sandbox=off", "-maxmoves", 2, "-concurrency", 2, "-out", self.out, "-resume", *flags))
        text = self.assertSucceeds(plywood("report", self.out, "--format", "gradebook")).stdout
        return list(csv.DictReader(text.lstrip("\ufeff").splitlines()))

    def assertMarks(self, rows, students):
        self.assertEqual(sorted(row["id"] for row in rows), sorted(one.id for one in students))
        self.assertEqual(len({row["name"] for row in rows}), len(rows))
        failures = {row["id"]: row["failure"] for row in rows}
        for one in students:
            self.assertIn(f"mark {one.mark} and its data" if one.files else "there is no ai.py",
                          failures[one.id], one)


class RandomClasses(DownloadCase):
    def check(self, form, seed, names, change=lambda students: students, **options):
        """Plays without the late entries, and then resumes with them."""
        draw = random.Random(seed)
        students = change(make_class(draw, draw.sample(names, len(names))))
        students[0] = students[0]._replace(files={})
        self.grades(form(students[:1] + students[-2:], draw, **options))
        first = read_records(self.out)
        rows = self.grades(form(students, draw, **options))
        self.assertMarks(rows, students)
        self.assertEqual({row["games"] for row in rows}, {str(2 * len(students) - 2)})
        self.assertEqual(len(first), 6)
        self.assertEqual(len(read_records(self.out)), len(students) * (len(students) - 1))

    def test_canvas(self):
        self.check(canvas, 1, NAMES)

    def test_canvas_with_anonymous_grading(self):
        self.check(canvas, 2, NAMES[:4], anonymous=True, change=lambda students: [
            one._replace(id=id) for one, id in zip(students, ["Qx7Lp", "b3RtZ", "12345", "abcde"])])

    def test_moodle_with_a_default_group(self):
        self.check(moodle, 3, NAMES, change=lambda students: [
            *students[:-1], students[-1]._replace(name="Default group", id="")])

    def test_moodle_with_blind_marking(self):
        self.check(moodle, 4, NAMES[:5], blind=True)


class Names(DownloadCase):
    def ids(self, *files):
        (self.folder / "games.jsonl").unlink(missing_ok=True)
        return sorted((row["name"], row["id"]) for row in self.grades(dict.fromkeys(files, "")))

    def test_a_number_may_end_a_group_s_name_or_begin_a_file_s(self):
        self.assertEqual(
            self.ids("okoro_11_901_a.pdf", "group_7_21_902_a.pdf", "group_8_22_text.html",
                     "vega_23_903_20240123_a.pdf"),
            [("group_7", "21"), ("group_8", "22"), ("okoro", "11"), ("vega", "23")])
        self.assertEqual(self.ids("red_1_21_902_a.pdf", "blue_2_22_903_a.pdf"),
                         [("blue_2", "22"), ("red_1", "21")])
        self.assertEqual(self.ids("vega_521_902_2024_a.pdf", "wren_522_903_2024_a.pdf"),
                         [("vega", "521"), ("wren", "522")])

    def test_names_that_only_look_like_canvas_s(self):
        for names in (["hw_2024_01_jones", "hw_2024_01_smith"], ["hw_2_1_jones", "hw_2_1_smith"],
                      ["jones_2024_1_hw", "smith_2024_2_hw"]):
            self.assertEqual(self.ids(*(f"{name}.zip" for name in names)),
                             [(name, "") for name in names])

    def test_outside_an_lms_a_name_may_begin_with_a_dot_too(self):
        rows = self.grades({".NET Gains/ai.py": student(), ".io.zip": zipped({"ai.py": student()}),
                            ".idea/misc.xml": ""})
        self.assertEqual(sorted((row["name"], row["failure"]) for row in rows),
                         [(".NET Gains", ""), (".io", "")])

    def test_a_student_who_is_renamed_keeps_the_games_and_gets_the_new_name(self):
        def download(*names):
            return {f"{name}_assignsubmission_file/ai.py": student() for name in names}
        self.grades(download("Ida Okoro_11", "Bo Wren_12"))
        rows = self.grades(download("Ida Vega_11", "Bo Wren_12", "Ida Okoro_13"))
        self.assertIn("2 of its 2 games stand", self.done.stdout)
        self.assertEqual(sorted((row["id"], row["name"], row["games"]) for row in rows),
                         [("11", "Ida Vega", "4"), ("12", "Bo Wren", "4"),
                          ("13", "Ida Okoro", "4")])

    def test_namesakes_in_two_files_get_a_row_each(self):
        for number in "12":
            self.assertSucceeds(plywood(
                "match", "kalah", "-engine", "name=Ann", f"id={number}", "-engine", "name=ours",
                "-each", "depth=1", "option.Hash=1", "-maxmoves", 2, "-out", self.folder / number))
        done = plywood("report", self.folder / "1", self.folder / "2", "--format", "gradebook")
        self.assertEqual(sorted(row[:2] for row in csv.reader(done.stdout.splitlines()[1:])),
                         [["", "ours"], ["1", "Ann (1)"], ["2", "Ann"]])


class Archives(DownloadCase):
    def test_a_python_environment_is_left_out_whatever_it_is_called(self):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for folder in ("env/", "", "conda/"):
                link = zipfile.ZipInfo(f"{folder}bin/python")
                link.create_system, link.external_attr = 3, 0o120777 << 16
                archive.writestr(link, "/usr/bin/python3")
            for name in ("env/pyvenv.cfg", "pyvenv.cfg", "conda/conda-meta/history"):
                archive.writestr(name, "")
            archive.writestr("env/lib/site-packages/large", bytes(2 << 20))
            archive.writestr("ai.py", student())
        rows = self.grades({"ann.zip": data.getvalue(), "bo.py": student()}, "-maxsize", 1)
        self.assertEqual([row["failure"] for row in rows], ["", ""])

    def test_a_hard_link_is_a_file_unless_it_leads_outside(self):
        def tar(target):
            data, source = io.BytesIO(), student().encode()
            with tarfile.open(fileobj=data, mode="w") as archive:
                file, link = tarfile.TarInfo("./old.txt"), tarfile.TarInfo("./ai.py")
                file.size, link.type, link.linkname = len(source), tarfile.LNKTYPE, target
                archive.addfile(file, io.BytesIO(source))
                archive.addfile(link)
            return data.getvalue()
        outside = self.write("outside.py", student())
        ann, bo = self.grades({"ann.tar": tar("./old.txt"), "bo.tar": tar(str(outside))})
        self.assertEqual(ann["failure"], "")
        self.assertIn("escapes its folder", bo["failure"])

    def test_names_in_cp437_and_in_utf8_that_the_zip_does_not_announce(self):
        data = zipped({"Zo# M#ller.zip": "", "Jos##.zip": ""})
        data = data.replace(b"Zo# M#ller", "Zoë Müller".encode("cp437"))
        self.match("kalah", "-each", "sandbox=off", "-entrants",
                   self.write("old.zip", data.replace(b"Jos##", "José".encode())))
        self.assertEqual(self.names(), {"Zoë Müller", "José"})
