"""No command spoils a file that it was not asked to replace."""
from arena import FIRST, ArenaCase, named
from harness import command_of, plywood, read_records

MATCH = ["hex", "-rules", "Size=3", *FIRST]
WRITERS = ["-log {}", "-pgnout {}", "-epdout file={}", "-html {}", "-gradebook {}",
           "-each stderr={}"]


class Outputs(ArenaCase):
    def run_here(self, *arguments):
        return plywood(*arguments, cwd=self.folder)

    def test_other_files_are_refused_before_the_first_game(self):
        others = {"records": b'{"format":1,"match":"m"}\n', "notes": b"[match]\nrounds = 2\n",
                  "grades": "id,name,rank\n".encode("utf-16"), "sheet": b"\0\1\xff"}
        for name, content in others.items():
            path = self.write(name, content)
            for flag in WRITERS:
                self.assertRefused(self.match(*MATCH, *flag.format(name).split()), name)
                self.assertEqual((path.read_bytes(), self.out.exists()), (content, False), flag)

    def test_resume_drops_only_the_start_of_a_record(self):
        for text in '{"notes": "half', '{"format": "A4", "pages": [1,\n':
            self.out.write_text(text)
            self.assertRefused(self.match(*MATCH, "-resume"), "not a game record")
            self.assertEqual(self.out.read_text(), text)
        for text in '{"for', '{"format":1,"match":"ab':
            self.out.write_text(text)
            self.assertSucceeds(self.match(*MATCH, "-resume"))
            self.assertEqual(len(read_records(self.out)), 2)

    def test_a_file_has_one_purpose_in_a_command(self):
        self.write("book.pgn", '[Event "?"]\n\n1. a1 *\n')
        for flags in ("-log games.jsonl", "-pgnout ./games.jsonl", "-log a -html a",
                      "-html b -gradebook b", "-pgnout c -epdout c",
                      "-openings file=book.pgn -pgnout book.pgn append=false"):
            self.assertRefused(self.match(*MATCH, *flags.split(), "-resume"), "cannot be both")

    def test_its_own_files_are_written_again_until_they_are_edited(self):
        flags = " ".join(flag.format(i) for i, flag in enumerate(WRITERS)).split()
        grades = self.folder / "4"
        self.play(*MATCH, *named("AB"), *flags)
        grades.chmod(0o600)
        mode = grades.stat().st_mode  # of which Windows keeps only a part
        self.play(*MATCH, *named("ABC"), *flags, "-resume")
        (self.folder / ".4.plywood").unlink()  # as in a copy
        self.play(*MATCH, *named("ABCD"), *flags, "-resume")
        self.assertEqual(len(grades.read_text().splitlines()), 5)
        self.assertEqual(len((self.folder / "2").read_text().splitlines()), 12)
        self.assertEqual(grades.stat().st_mode, mode)
        edited, games = grades.read_text().replace('"A"', '"Ann"'), self.out.read_text()
        grades.write_text(edited)
        self.assertRefused(self.match(*MATCH, *named("ABCDE"), *flags, "-resume"), "was edited")
        self.assertRefused(plywood("report", self.out, "--format", "gradebook", "--out", grades),
                           "was edited")
        self.assertEqual((grades.read_text(), self.out.read_text()), (edited, games))

    def test_an_edited_book_is_kept(self):
        solve = ["solve", "hex", "--rules", "Size=2", "--dir", "."]
        for flags in ([], ["--book"], ["--book"]):
            self.assertSucceeds(self.run_here(*solve, *flags))
        book = self.write("book.txt", "mine\n")
        self.assertRefused(self.run_here(*solve, "--book"), "was edited")
        self.assertRefused(self.run_here(*solve, "--book", "proof.jsonl"), "exists")
        self.assertEqual(book.read_text(), "mine\n")

    def test_an_engines_errors_are_added_to_its_own_file(self):
        engine = self.write_program("noisy", "import subprocess, sys\n"
                                    "print('oops', file=sys.stderr, flush=True)\n"
                                    f"subprocess.run({command_of('ply-hex')})")
        sizes = []
        for _ in range(2):
            self.play(*MATCH, "-engine", f"cmd={engine}", "stderr=errors")
            sizes.append((self.folder / "errors").read_text().count("oops"))
        self.assertLess(*sizes)

    def test_append_false_replaces_anything_but_records(self):
        self.write("log", "old\n")
        self.play(*MATCH, "-log", "file=log", "append=false")
        self.assertNotIn("old\n", self.log.read_text())
        self.assertRefused(self.run_here("match", *MATCH, "-log", self.out, "append=false"),
                           "never overwritten")

    def test_a_file_may_be_named_as_in_fastchess(self):
        self.assertSucceeds(self.run_here("match", *MATCH, "-out", "file=r.jsonl"))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["r.jsonl"])


class RepeatedFlags(ArenaCase):
    def test_a_second_file_or_program_is_refused(self):
        for command in ("match hex -entrants a -entrants b", "match hex -log a -log file=b",
                        "match hex -pgnout a -pgnout b", "gtp --engine a --engine b",
                        "report r --out a --out b", "match b -game a",
                        "play hex --load a --load=b"):
            self.assertRefused(plywood(*command.split(), cwd=self.folder), "twice, as 'a' and 'b'")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_value_that_is_overridden_is_named(self):
        config = self.write("match.ini", "[each]\ndepth = 3\ndepth = 2\n")
        games = self.play(*MATCH, "-config", config, "-rounds", 3, "-rounds", 1, "-rules", "size=2",
                          "-engine", "name=a", "name=b", "-engine", "name=c", "-rounds", 1)
        self.assertEqual([(game["p1"], game["start"]) for game in games],
                         [("b", "../.. b"), ("c", "../.. b")])
        self.assertEqual([line.split(": ")[-1] for line in self.done.stderr.splitlines()
                          if "twice" in line],
                         ["2 counts, not 3", "1 counts, not 3", "2 counts, not 3",
                          "b counts, not a"])

    def test_two_spellings_are_one_setting(self):
        self.play(*MATCH, "-each", "st=9", "movetime=8000", "plies=2")
        self.assertRegex(self.done.stderr, "8000 counts, not st=9\n.*plies=2 counts, not 1")
        config = self.write("gtp.ini", "[gtp]\nlevel = 3\n")
        for flags, level, warning in (["--level", 3], 3, True), (["--config", config], 7, False):
            done = plywood("gtp", *flags, "--option", "Level=7", stdin="param_plywood\n")
            self.assertIn(f"level {level}\n", done.stdout)
            self.assertEqual("3 counts, not 7" in done.stderr, warning)

    def test_a_repeated_group_goes_on(self):
        self.write("book", "a1\nb1\n")
        games = self.play(*MATCH, "-openings", "file=book", "-openings", "start=2")
        self.assertEqual(games[0]["moves"][0], "b1")

    def test_a_flag_that_has_no_effect_says_so(self):
        self.play(*MATCH, "-event", "Cup", "-openings", "random=1", "order=random")
        self.assertRegex(self.done.stderr, "event has no effect.*\n.*order has no effect")

    def test_a_flag_is_not_taken_for_a_value(self):
        self.assertRefused(self.match(*MATCH, "-gradebook", "-resume"), "gradebook needs FILE")
