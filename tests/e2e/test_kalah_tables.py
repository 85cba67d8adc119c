"""Kalah's endgame tables on disk, and its book."""
import os
import re

import system
from harness import ROOT, Case, after, ask, run

SOLVED = "info string solved win margin 2"


class Tables(Case):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "new" / "folder"

    def commands(self, *more):
        options = [f"TablePath value {self.cache}", "TableSize value 1", "Holes value 4",
                   "Stones value 4"]
        return [*(f"setoption name {option}" for option in options), *more]

    def contents(self):
        return {path.name: path.read_bytes() for path in self.cache.iterdir()}

    def test_timed_play_builds_nothing_and_says_once_how_to(self):
        lines = ask("kalah", *self.commands("go movetime 5", "go movetime 5"))
        self.assertEqual(len([line for line in lines if "`build`" in line]), 1)
        self.assertFalse(self.cache.exists())
        ask("kalah", *self.commands("build"))
        lines = ask("kalah", *self.commands("go depth 1", "go movetime 5"))
        self.assertEqual([line for line in lines if "`build`" in line], [])

    def test_saved_tables_are_used(self):
        ask("kalah", *self.commands("build", "quit"))
        lines = ask("kalah", *self.commands("position fen 1,2,3,1/0/2,1,3,2/0 s", "go depth 9"))
        self.assertEqual(len(after("info depth", lines)), 1)

    def test_damaged_and_foreign_files_are_rebuilt(self):
        ask("kalah", *self.commands("build"))
        good = self.contents()
        paths = {int(re.search(r"(\d+)\.table", name)[1]): self.cache / name for name in good}
        for stones in (5, 9, 11, 14):
            paths[stones].unlink()
        paths[5].write_bytes(good[paths[5].name][:-7])
        paths[9].write_bytes(good[paths[9].name][:-1] + b"\x55")
        paths[11].write_bytes(good[paths[11].name].replace(b"standard", b"stranger"))
        paths[14].write_bytes(b"")
        self.assertIn(SOLVED, ask("kalah", *self.commands("go solve")))
        ask("kalah", *self.commands("build"))
        self.assertEqual(self.contents(), good)

    def test_files_are_read_only_and_one_overwritten_all_the_same_is_dropped(self):
        for damage in (lambda old: old[:200], lambda old: old[:128] + bytes(len(old) - 128)):
            engine = self.start("ply-kalah")
            engine.send(*self.commands("build", "query game"))
            engine.until("response")
            for path in self.cache.iterdir():
                self.assertEqual(path.stat().st_mode & 0o222, 0)
                path.chmod(0o644)
                path.write_bytes(damage(path.read_bytes()))
                os.utime(path, (1, 1))
                path.chmod(0o444)
            engine.send("go solve")
            self.assertIn(SOLVED, engine.until("bestmove"))

    def test_isready_and_stop_act_during_a_build(self):
        engine = self.start("ply-kalah")
        engine.send(*self.commands("setoption name Holes value 6",
                                   "setoption name TableSize value 9000", "build", "isready"))
        self.assertNotIn("cover", "".join(engine.until("readyok")))
        engine.send("stop")
        self.assertRegex(engine.until("cover")[-1], r"up to (1?\d|2[0-5]) stones")

    def test_two_engines_build_at_once(self):
        engines = [self.start("ply-kalah") for _ in range(2)]
        for engine in engines:
            engine.send(*self.commands("build", "go solve"))
        for engine in engines:
            self.assertIn(SOLVED, engine.until("bestmove"))
        self.assertEqual([name for name in self.contents() if not name.endswith(".table")], [])

    def test_a_full_or_unusable_disk_costs_nothing_but_time(self):
        engine = self.start("ply-kalah")
        system.limit_file_size(engine.process, 5000)
        engine.send(*self.commands("build", "go solve"))
        self.assertIn(SOLVED, engine.until("bestmove"))
        self.assertLess(max(map(len, self.contents().values())), 5000)
        self.cache = self.write("a file", "") / "tables"
        done = self.assertSucceeds(run("ply-kalah", *self.commands("build", "go solve")))
        self.assertEqual(done.stdout.count("cannot be saved"), 1)
        self.assertIn(SOLVED, done.stdout)


class Books(Case):
    def test_every_entry_is_played_and_labelled(self):
        for game in ("kalah", "clobber", "gobblet", "hex"):
            paths = [ROOT / "engines" / game / name for name in ("book.inc", "proved.inc")]
            text = "".join(path.read_text() for path in paths if path.exists())
            entries = dict(re.findall(r'{"(.+)", "(.+)"}', text)).items()
            lines = ask(game, *(f"position fen {fen}\ngo movetime 0" for fen, _ in entries))
            self.assertEqual(after("bestmove", lines), [move for _, move in entries])
            self.assertEqual(lines.count("info string book move"), len(entries))

    def test_analysis_and_other_rules_do_without_it(self):
        for commands in (["go depth 3"], ["setoption name OwnBook value false", "go movetime 5"],
                         ["setoption name Capture value empty", "go movetime 5"]):
            self.assertNotIn("info string book move", ask("kalah", *commands))
        for swap in ("false", "true"):
            lines = ask("hex", "setoption name Size value 8", f"setoption name Swap value {swap}",
                        "position startpos moves a1", "go movetime 5")
            self.assertEqual("info string book move" in lines, swap == "false")
