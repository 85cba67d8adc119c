"""The arena's clocks: pauses, CPU time, time controls and pondering."""
import os
import signal
import subprocess
import sys
import time

from arena import PILE, ArenaCase, taker
from harness import read_records, wait_until

ONE_GAME = [*PILE, "-rules", "Sticks=2", "-games", 1]


class Pauses(ArenaCase):
    def start_gated(self, *more):
        """A match that waits in its first move until self.gate exists."""
        self.gate = self.folder / "gate"
        arena = self.start("plywood", "match", *PILE, *taker("A", f"gate={self.gate}"), *taker("B"),
                           "-out", self.out, *more)
        wait_until((self.folder / "gate.asked").exists)
        return arena

    def test_a_pause_costs_nobody(self):
        arena = self.start_gated("-each", "tc=3", "-games", 1, "-rules", "Sticks=1")
        arena.process.send_signal(signal.SIGSTOP)
        time.sleep(3.3)
        arena.process.send_signal(signal.SIGCONT)
        time.sleep(0.1)
        self.gate.touch()
        self.assertEqual(arena.finish(), 0)
        self.assertEqual(read_records(self.out)[0]["reason"], "rules")

    def test_a_match_stops_on_request_after_the_pair_in_progress(self):
        arena = self.start_gated("-each", "depth=1", "-rounds", 50)
        arena.process.send_signal(signal.SIGUSR1)
        arena.until("stopping when")
        self.gate.touch()
        self.assertEqual(arena.finish(), 0)
        self.assertEqual([record["reason"] for record in read_records(self.out)], ["rules"] * 2)
        self.assertIn("Stopped on request; add -resume to play the rest", arena.seen)


class CpuTime(ArenaCase):
    def play_one(self, habit, *keys):
        return self.play(*ONE_GAME, *taker("A", habit), *keys, *taker("B"), "depth=1")[0]

    def test_only_cpu_time_is_charged(self):
        record = self.play_one("sleep=400", "movetime=60000", "clock=cpu")
        self.assertEqual(record["reason"], "rules")
        self.assertLess(record["times"][0], 200)

    def test_too_much_cpu_time_loses_and_the_record_says_how_much(self):
        record = self.play_one("burn=60000", "movetime=100", "timemargin=0", "clock=cpu")
        self.assertEqual((record["reason"], record["result"]), ("time", "p2win"))
        self.assertRegex(record["detail"], r"within 100 ms \(it ran for \d+ ms, on \d+ ms of CPU\)")
        self.assertGreaterEqual(min(record["cpu"][0], record["forfeit"]["cpu"]), 100)
        self.assertEqual(record["forfeit"]["position"], "2 0")

    def test_a_forfeit_counts_the_cpu_time_of_its_own_move_alone(self):
        [record] = self.play(*PILE, "-rules", "Sticks=9", "-games", 1, *taker("A", "burn=200"),
                             "tc=0.5", "timemargin=0", "clock=cpu", *taker("B"), "depth=1")
        self.assertEqual((record["reason"], len(record["moves"])), ("time", 4))
        self.assertGreaterEqual(record["cpu"][0], 480)
        self.assertLess(record["forfeit"]["cpu"], 300)

    def test_a_sleeping_engine_still_times_out(self):
        record = self.play_one("sleep=600000", "movetime=10", "clock=cpu")
        self.assertEqual(record["reason"], "time")
        self.assertGreater(record["forfeit"]["time"], 1000)
        self.assertNotIn("load", self.done.stderr)

    def test_a_loss_to_the_machines_load_is_pointed_out(self):
        cpu = min(os.sched_getaffinity(0))
        hog = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
        self.addCleanup(hog.wait)
        self.addCleanup(hog.kill)
        os.sched_setaffinity(hog.pid, [cpu])
        self.play_one("burn=60000", "movetime=800", "-use-affinity", cpu)
        self.assertRegex(self.done.stderr, r"A lost on time with only \d+% of a core.*clock=cpu")


class TimeControls(ArenaCase):
    def asked(self, tc):
        self.log.unlink(missing_ok=True)
        self.play(*PILE, *taker("A"), *taker("B"), "-each", f"tc={tc}", "-games", 1,
                  "-log", self.log)
        searches = [line.split()[1:] for line in self.sent_to("A") if line.startswith("go")]
        return [dict(zip(words[::2], map(int, words[1::2]))) for words in searches]

    def test_the_clock_is_refilled_after_so_many_moves(self):
        asked = self.asked("2/1:40")
        self.assertEqual([go["movestogo"] for go in asked], [2, 1, 2, 1])
        self.assertEqual([-(-go["p1time"] // 100000) for go in asked], [1, 1, 2, 2])

    def test_minutes_and_a_unit(self):
        for tc, clock, increment in (("0:50+0.1", 50000, 100), ("20+0.02s", 20000, 20),
                                     ("0+30", 30000, 30000)):
            go = self.asked(tc)[0]
            self.assertEqual((go["p1time"], go["p1inc"]), (clock, increment))
        self.assertRefused(self.match("kalah", "-each", "tc=1/2/3"), "tc must be")


class Pondering(ArenaCase):
    def talk(self, guess):
        records = self.play(*PILE, "-rules", "Sticks=4", *taker("A", f"guess={guess}"), "ponder",
                            *taker("B"), "-each", "depth=1", "-log", self.log)
        self.assertEqual([record["moves"] for record in records], [["take1"] * 4] * 2)
        self.assertIn("setoption name Ponder value true", self.sent_to("A"))
        self.assertNotIn("ponder", " ".join(self.sent_to("B")).lower())
        lines = [line for line in self.sent_to("A") if line != "isready"]
        return lines[lines.index("position fen 4 0"):]

    def test_a_right_guess_is_a_ponderhit(self):
        self.assertEqual(self.talk("take1")[:9], [
            "position fen 4 0", "go depth 1", "position fen 4 0 moves take1 take1",
            "go ponder depth 1", "ponderhit", "position fen 4 0 moves take1 take1 take1 take1",
            "go ponder depth 1", "stop", "uginewgame"])

    def test_the_move_after_a_wrong_guess_is_dropped(self):
        self.assertEqual(self.talk("take2")[2:7], [
            "position fen 4 0 moves take1 take2", "go ponder depth 1", "stop",
            "position fen 4 0 moves take1 take1", "go depth 1"])

    def test_our_engines_ponder_through_extra_turns(self):
        records = self.play("kalah", "-each", "ponder", "depth=3", "option.Hash=1",
                            "option.TableSize=0", "-log", self.log)
        self.assertEqual({record["reason"] for record in records}, {"rules"})
        self.assertIn("ponderhit", self.log.read_text())
