"""The arena with engines that misbehave, and with runs that are cut short."""
import os
from pathlib import Path

import system
from harness import BIN, PATIENCE, Case, Running, mock, plywood, read_records, wait_until
from system import is_running

GOOD = ["-engine", "name=good", "option.Agent=first", "option.Hash=1"]
ENV = {**os.environ, "KALAH_BIN": str(BIN)}


class FaultCase(Case):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "games.jsonl"
        self.marker = self.folder / "struck"

    def against(self, fault, *keys):
        command = mock("faulty.py", fault, self.marker)
        return ["match", "kalah", "-engine", "name=bad", f"cmd={command}",
                *keys, *GOOD, "-each", "depth=1", "-out", self.out]

    def children(self):
        return Path(f"{self.marker}.pids").read_text().split()


class Faults(FaultCase):
    def assertLosesOneGame(self, fault, reason, detail, *keys):
        self.assertSucceeds(plywood(*self.against(fault, *keys), env=ENV))
        lost, next_game = read_records(self.out)
        self.assertEqual((lost["p1"], lost["result"], lost["reason"]), ("bad", "p2win", reason))
        self.assertIn(detail, lost.get("detail", ""))
        self.assertEqual(next_game["reason"], "rules")

    def test_a_hang_without_a_clock(self):
        self.assertLosesOneGame("hang", "time", "1500 ms", "timeout=1500")

    def test_a_late_move_never_reaches_the_next_game(self):
        self.assertLosesOneGame("late", "time", "1500 ms", "movetime=1400")

    def test_a_clock_that_runs_out(self):
        self.assertLosesOneGame("hang", "time", "2000 ms", "tc=2+1", "timemargin=0")

    def test_a_crash(self):
        self.assertLosesOneGame("crash", "crash", "bad ")

    def test_an_illegal_move(self):
        self.assertLosesOneGame("illegal", "illegal", "'9'")

    def test_two_answers(self):
        self.assertLosesOneGame("twice", "illegal", "answered twice")

    def test_a_resignation(self):
        self.assertLosesOneGame("resign", "resign", "")

    def test_a_flood_on_stdout(self):
        self.assertLosesOneGame("flood", "crash", "flooded")

    def test_a_flood_on_stderr(self):
        self.assertLosesOneGame("flood-stderr", "crash", "flooded")

    def test_an_endless_line(self):
        self.assertLosesOneGame("endless-line", "crash", "too long")

    def test_debug_output_is_no_fault(self):
        self.assertSucceeds(plywood(*self.against("chatty"), env=ENV))
        self.assertEqual([record["reason"] for record in read_records(self.out)], ["rules"] * 2)

    def test_an_engine_that_never_greets_forfeits(self):
        done = self.assertSucceeds(plywood(*self.against("silent", "starttime=200"), env=ENV))
        self.assertIn("bad forfeits its games", done.stderr)
        self.assertEqual([(r["result"], r["reason"]) for r in read_records(self.out)],
                         [("p2win", "time"), ("p1win", "time")])

    def test_a_large_hash_has_longer_to_get_ready(self):
        command = self.against("slow-hash", "starttime=1500", "option.Hash=6000")
        self.assertSucceeds(plywood(*command, env=ENV))
        self.assertEqual([record["reason"] for record in read_records(self.out)], ["rules"] * 2)

    def test_a_referee_that_dies_is_restarted(self):
        script = mock("filter.py", 60, BIN / "ply-kalah")
        self.assertSucceeds(plywood("match", "kalah", *GOOD, "-each", "depth=1", "-rounds", 2,
                                    "-referee", script, "-out", self.out))
        self.assertEqual([record["reason"] for record in read_records(self.out)], ["rules"] * 4)


class Children(FaultCase):
    def test_none_outlives_the_match(self):
        for fault in ("forks", "ignores-quit"):
            self.out.unlink(missing_ok=True)
            self.assertSucceeds(plywood(*self.against(fault), env=ENV))
        self.assertEqual(len(self.children()), 12)
        self.assertEqual(list(filter(is_running, self.children())), [])

    def test_none_outlives_kill_9(self):
        arena = self.start("plywood", *self.against("ignores-quit"), "-rounds", 100000, env=ENV)
        arena.until("Finished game")
        self.assertTrue(any(map(is_running, self.children())))
        arena.process.kill()
        wait_until(lambda: not any(map(is_running, self.children())))


class Resuming(FaultCase):
    def match(self, *more):
        return ["match", "kalah", "-rules", "Holes=3", "Stones=2", "-each", "option.Agent=random",
                "-rounds", 400, "-concurrency", 2, "-out", self.out, *more]

    def assertResumes(self):
        before = self.out.read_bytes()
        self.assertLess(before.count(b"\n"), 800)
        done = self.assertSucceeds(plywood(*self.match("-resume")))
        self.assertRegex(done.stdout, r"\] 800\nElo")
        self.assertTrue(self.out.read_bytes().startswith(before[:before.rindex(b"\n")]))
        self.assertEqual(sorted(r["index"] for r in read_records(self.out)), list(range(800)))

    def cut_short(self, how):
        arena = self.start("plywood", *self.match())
        arena.until("Finished game 5 ")
        how(arena)
        status = arena.finish()
        finished = sum(line.startswith("Finished") for line in arena.seen)
        self.assertGreaterEqual(self.out.read_bytes().count(b"\n"), finished)
        return status

    def test_after_ctrl_c(self):
        self.assertEqual(self.cut_short(Running.interrupt), 130)
        self.assertResumes()

    def test_after_kill_9_and_a_cut_off_line(self):
        self.cut_short(Running.kill)
        self.out.write_bytes(self.out.read_bytes()[:-20])
        self.assertResumes()

    def test_after_a_full_disk(self):
        arena = self.start("plywood", *self.match())
        system.limit_file_size(arena.process, 20000)
        arena.until("could not be saved")
        self.assertEqual(arena.process.wait(PATIENCE), 1)
        self.assertGreater(len(read_records(self.out)), 10)
        self.assertResumes()

    def test_a_file_is_never_overwritten(self):
        short = self.match("-rounds", 1)
        self.assertSucceeds(plywood(*short))
        games = self.out.read_text()
        for content, more, cause in ((games, [], "exists"),
                                     (games, ["-resume", "-srand", 2], "other settings"),
                                     (games, ["-resume", "-each", "depth=1"], "other settings"),
                                     ("my notes", ["-resume"], "not a game record"),
                                     ("{my notes} and more", ["-resume"], "not a game record"),
                                     (games.replace("\n", " "), ["-resume"], "not a game record"),
                                     ('{\n "a": 1\n}', ["-resume"], "not a game record")):
            self.out.write_text(content)
            self.assertRefused(plywood(*short, *more), cause)
            self.assertEqual(self.out.read_text(), content)

    def test_two_matches_cannot_share_a_file(self):
        endless = self.match("-resume", "-rounds", 1000000)
        self.start("plywood", *endless).until("Finished game")
        self.assertRefused(plywood(*endless), "another match")
