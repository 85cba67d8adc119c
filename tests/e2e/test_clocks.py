"""The arena's clocks: pauses, CPU time, time controls and pondering."""
import os
import re
import signal
import subprocess
import sys
import time

from arena import PILE, ArenaCase, taker
from classroom import SHIPPED, ClassCase, has_sandbox, student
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
        arena = self.start_gated("-each", "tc=1000", "-games", 1, "-rules", "Sticks=1",
                                 "-log", self.log)
        arena.process.send_signal(signal.SIGSTOP)
        os.waitpid(arena.process.pid, os.WUNTRACED)
        time.sleep(0.5)  # the pause itself: nothing is waited for
        self.gate.touch()
        arena.process.send_signal(signal.SIGCONT)
        self.assertEqual(arena.finish(), 0)
        asked, answered = re.findall(r"(?m)^(\S+) A (?:< go|> bestmove)", self.log.read_text())
        self.assertLess(read_records(self.out)[0]["times"][0],
                        1000 * (float(answered) - float(asked)) - 300)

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


class Load(ArenaCase):
    def play_beside_hogs(self, *arguments):
        cpu = min(os.sched_getaffinity(0))
        for _ in range(3):
            hog = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
            self.addCleanup(hog.wait)
            self.addCleanup(hog.kill)
            os.sched_setaffinity(hog.pid, [cpu])
        return self.play(*ONE_GAME, *arguments, "timemargin=0", *taker("B"), "depth=1",
                         "-use-affinity", cpu)[0]

    def test_waiting_for_a_cpu_forfeits_nobody(self):
        self.assertEqual(self.play_beside_hogs(*taker("A", "burn=100"), "movetime=250")["reason"],
                         "rules")

    def test_on_the_wall_clock_a_loss_to_the_load_is_pointed_out(self):
        self.play_beside_hogs(*taker("A", "burn=60000"), "movetime=500", "clock=wall")
        self.assertRegex(self.done.stderr, r"A lost on time with only \d+% of a core")

    def test_computing_and_sleeping_both_count(self):
        for habits in ["sleep=600000"], ["burn=60000"], ["burn=60", "sleep=600000"]:
            [record] = self.play(*ONE_GAME, *taker("A", *habits), "movetime=100", "timemargin=0",
                                 *taker("B"), "depth=1")
            self.assertEqual((record["reason"], record["result"]), ("time", "p2win"))
            self.assertGreaterEqual(record["forfeit"]["time"], 100)


# The first of its moves starts eight busy children, each in a process group of its own.
HOG = """import os, time
def start_children(started=[]):
    while len(started) < 8:
        started.append(os.fork())
        if started[-1] == 0:
            os.setpgid(0, 0)
            while True: pass
def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
"""


def keep_to_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


class Entrants(ClassCase):
    def play(self, game, entries, *keys):
        """The games of `hog`, on one core, each with the index of its side."""
        self.match(game, "-entrants", self.hand_in(entries), "-maxmoves", 4, "-each", *keys,
                   "sandbox=on" if has_sandbox() else "sandbox=off",
                   preexec_fn=keep_to_one_core)
        self.assertEqual(len(self.records), 2)
        return [(record, int(record["p2"] == "hog")) for record in self.records]

    def assertIdleOffTurn(self, games):
        for record, side in games:
            own_turns = sum(ms for ms, mover in zip(record["times"], record["movers"])
                            if mover == "12"[side])
            self.assertEqual(record["reason"], "maxmoves")
            self.assertLess(record["cpu"][side], own_turns + 50)

    def test_an_entrant_and_its_children_compute_only_on_its_turn(self):
        self.assertIdleOffTurn(self.play("kalah", {
            "hog.py": student("start_children()", HOG),
            "ann.py": student("burn(0.03)", HOG)}, "movetime=1000", "timemargin=0"))

    def test_so_does_a_socket_client(self):
        self.needs_sandbox()
        client = (SHIPPED / "random_client.py").read_text().replace("from __future__", "#")
        self.assertIdleOffTurn(self.play("gobblet", {
            "hog.py": HOG + client.replace("return random", "return start_children() or random"),
            "ann.py": HOG + client.replace("return random", "return burn(0.03) or random")}))

    def test_its_own_load_gains_it_no_time(self):
        program = self.write("ai.py", student("start_children(); burn(0.15)", HOG))
        self.match("kalah", "-games", 1, "-engine", "proto=uw", f"cmd={program}", "movetime=200",
                   "timemargin=0", "-engine", "depth=1",
                   preexec_fn=keep_to_one_core)
        self.assertEqual([(record["reason"], record["moves"]) for record in self.records],
                         [("time", [])])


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
