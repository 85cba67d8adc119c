"""The University of Washington's skeleton, both ways: our ai.py in it, and students' in ours."""
import json
import os
import shutil
import subprocess
import sys
import zipfile

from harness import BIN, PATIENCE, ROOT, Case, plywood, read_records
from sockets import unreliable
from system import CLASS_KEYS, link_program

# Calls ai.py as the skeleton does: a new object on a new thread for each turn.
SKELETON = """
import json, sys, threading
import ai
def turn(calls):
    player = ai.ai()
    for call in calls:
        print(player.move(*call))
assert ai.key().key() == "10jifn2eonvgp1o2ornfdlf-1230"
for calls in json.loads(sys.argv[1]):
    thread = threading.Thread(target=turn, args=(calls,))
    thread.start()
    thread.join()
"""

# Only hole 0 wins, by a capture. Neither the first resort (5) nor the mock engine (5) plays it.
CAPTURE = [[1, 0, 0, 0, 0, 2], [1, 0, 0, 0, 20, 0], 20, 28]
AMPLE = 20000


class LocalAI(Case):
    def play(self, turns, settings=None):
        shutil.copy(ROOT / "adapters" / "kalah" / "ai.py", self.folder)
        if settings:
            self.write("plywood.ini", settings)
        done = self.assertSucceeds(subprocess.run(
            [sys.executable, self.write("main.py", SKELETON), json.dumps(turns)], cwd="/",
            env={**os.environ, "PATH": "/nowhere"}, capture_output=True, text=True,
            errors="replace", timeout=PATIENCE))
        return [int(word) for word in done.stdout.split()], done.stderr

    def logged(self, start):
        lines = (self.folder / "log").read_text().splitlines()
        return [line.split(" < ")[1] for line in lines if f" < {start}" in line]

    def test_one_engine_beside_it_serves_every_turn(self):
        link_program(self.folder / "ply-kalah", BIN / "ply-kalah")
        settings = "[UW]\r\n  Log = 'log' ; why\r\n[options]\r\nHash = 8\r\n".encode("utf-16")
        self.assertEqual(self.play([[CAPTURE + [AMPLE]]] * 3, settings), ([0, 0, 0], ""))
        self.assertEqual(self.logged("setoption name Hash"), ["setoption name Hash value 8"])

    def test_plays_on_past_a_majority_if_the_host_does(self):
        decided = [[1, 0, 0, 0, 0, 2], [1, 0, 0, 0, 20, 0], 0, 48, AMPLE]
        self.assertEqual(self.play([[decided]], f"[uw]\nengine = {BIN}/ply-kalah"), ([0], ""))

    def test_says_that_there_is_no_engine_and_still_moves(self):
        moves, errors = self.play([[CAPTURE + [1000]]])
        self.assertEqual(moves, [5])
        self.assertIn("no engine found: 'ply-kalah'", errors)
        link_program(self.folder / "ply-kalah", BIN / "ply-kalah")
        self.assertEqual(self.play([[CAPTURE + [AMPLE]]]), ([0], ""))

    def test_plays_with_settings_that_are_broken_utf16(self):
        link_program(self.folder / "ply-kalah", BIN / "ply-kalah")
        moves, errors = self.play([[CAPTURE + [AMPLE]]], "[uw]\n".encode("utf-16") + b"log")
        self.assertEqual(moves, [0])
        self.assertRegex(errors, r"plywood\.ini: .*utf-16")

    def test_names_the_bad_line_of_its_settings(self):
        moves, errors = self.play([[CAPTURE + [AMPLE]]],
                                  f"[uw]\nengine = {BIN}/ply-kalah\nlgo = x\n[options]\nHush = 1")
        self.assertEqual(moves, [0])
        self.assertIn("plywood.ini:3: unknown key 'lgo'", errors)
        self.assertIn("Hush", errors)

    def test_adds_only_to_a_log(self):
        settings = f"[uw]\nengine = {BIN}/ply-kalah\nlog = "
        notes = self.write("notes", "mine\n")
        moves, errors = self.play([[CAPTURE + [AMPLE]]], settings + "notes")
        self.assertEqual((moves, notes.read_text()), ([0], "mine\n"))
        self.assertIn("is not a log", errors)
        self.write("log", "1.000 engine < go\n")
        self.play([[CAPTURE + [AMPLE]]], settings + "log")
        self.assertEqual(len(self.logged("go")), 2)

    def test_restarts_a_dead_engine_within_the_move(self):
        engine = unreliable("kalah", "crash", self.folder / "marker")
        moves, errors = self.play([[CAPTURE + [AMPLE]]], f"[uw]\nengine = {engine}")
        self.assertEqual((moves, errors.count("\n")), ([5], 1))
        self.assertIn("starting it again", errors)

    def test_moves_legally_whatever_the_engine_does(self):
        for fault, t, cause in [("hang", 300, "in time"), ("illegal", AMPLE, "answered 'z9z9'"),
                                ("crash", AMPLE, "has exited")]:
            moves, errors = self.play([[CAPTURE + [t]]] * 2,
                                      f"[uw]\nengine = {unreliable('kalah', fault)}")
            self.assertEqual(moves, [5, 5])
            self.assertIn(cause, errors)

    def test_a_chain_of_extra_moves_shares_one_t(self):
        chain = [[[3, 3, 0, 0, 0, 1], [6] * 6, 0, 0, AMPLE],
                 [[3, 3, 0, 0, 0, 0], [6] * 6, 1, 0, AMPLE]]
        self.play([chain], f"[uw]\nengine = {unreliable('kalah', 'none')}\nlog = log")
        first, second = (int(line.split()[-1]) for line in self.logged("go"))
        self.assertLess(first, AMPLE / 2)  # it keeps time for the extra move
        self.assertGreater(second, first)  # and this one was quick, so the rest is left


def student(body="pass", top=""):
    return (f"{top}\nclass ai:\n    def move(self, a, b, a_fin, b_fin, t):\n        {body}\n"
            "        return max(i for i in range(6) if a[i])\n")


class Students(Case):
    def match(self, *arguments, **options):
        out = self.folder / "games.jsonl"
        out.unlink(missing_ok=True)
        done = self.assertSucceeds(plywood(
            "match", "kalah", "-each", f"movetime={AMPLE}", "starttime=60000", *arguments,
            "-out", out, **options))
        return done, read_records(out)

    def against_first(self, source, *keys):
        return self.match("-engine", "name=s", "proto=uw", f"cmd={self.write('ai.py', source)}",
                          *keys, "-engine", "name=first", "option.Agent=first")[1]

    def test_sees_the_board_from_its_own_side_in_its_own_folder(self):
        self.write("helper.py", "import json\ndef note(*call):\n"
                   "    print(json.dumps(call), file=open('calls', 'a'))")
        records = self.against_first(student(
            "self.calls = getattr(self, 'calls', 0) + 1; note(a, b, a_fin, b_fin, t, self.calls); "
            "print('bestmove 9'); os.write(1, b'bestmove 9\\n'); sys.stdin.read()",
            top="import os, sys\nfrom helper import note\nprint('ugiok')"))
        self.assertEqual([record["reason"] for record in records], ["rules", "rules"])
        calls = [json.loads(line) for line in (self.folder / "calls").read_text().splitlines()]
        self.assertEqual(calls[0], [[6] * 6, [6] * 6, 0, 0, AMPLE, 1])
        self.assertIn([[7, 7, 6, 6, 6, 6], [0, 0, 8, 8, 8, 8], 0, 2, AMPLE, 1], calls)
        self.assertEqual(calls[1][-1], 1)  # a new object for a new turn
        self.assertIn(2, [call[-1] for call in calls])  # but the same for an extra move

    def test_a_fault_loses_only_that_game(self):
        for fault, reason, detail in [("1 / 0", "crash", "ZeroDivisionError at ai.py:4"),
                                      ("exit()", "crash", "SystemExit"),
                                      ("return -1", "illegal", "returned -1, not a hole"),
                                      ("return '2'", "illegal", "returned")]:
            lost, next_game = self.against_first(student(f"if a == b == [6] * 6: {fault}"))
            self.assertEqual((lost["result"], lost["reason"]), ("p2win", reason))
            self.assertIn(detail, lost["detail"])
            self.assertEqual(next_game["reason"], "rules")

    def test_a_late_move_loses(self):
        records = self.against_first(student("while True: print('x' * 999)"), "movetime=200")
        self.assertEqual([record["reason"] for record in records], ["time", "time"])

    def test_a_folder_of_submissions(self):
        entrants, scratch = self.folder / "handed in", self.folder / "scratch"
        (entrants / "bo b" / "hw3").mkdir(parents=True)
        scratch.mkdir()
        (entrants / "bo b" / "hw3" / "ai (1).py").write_text(student())
        with zipfile.ZipFile(entrants / "ann.ZIP", "w") as archive:
            archive.writestr("hw3\\ai.py", student(top="open('book.txt')"))
            archive.writestr("hw3/book.txt", "")
            archive.writestr("__MACOSX/ai.py", "\0")
        for name, content in [("cy.py", "def ("), ("di.zip", "no zip"), ("notes.pdf", ""),
                              (".DS_Store", "")]:
            (entrants / name).write_text(content)
        done, records = self.match(*CLASS_KEYS, "-entrants", entrants, "-concurrency", 2,
                                   env={**os.environ, "TMPDIR": str(scratch)})
        self.assertEqual({record["p1"] for record in records}, {"ann", "bo b", "cy", "di"})
        self.assertEqual({record["p1"] for record in records if record["reason"] == "rules"},
                         {"ann", "bo b"})
        self.assertEqual({record["result"] for record in records
                          if (record["p1"], record["p2"]) == ("cy", "ann")}, {"p2win"})
        self.assertRegex(done.stdout, "cy did not load.*SyntaxError.*\ndi did not load.*BadZipFile")
        self.assertIn("notes.pdf is left out", done.stderr)
        self.assertEqual(list(scratch.iterdir()), [])

    def test_entrants_of_other_games_are_programs(self):
        for name in ("one", "two.exe"):
            link_program(self.folder / name, BIN / "ply-hex")
        done = plywood("match", "hex", "-entrants", self.folder, "-rules", "Size=3", "-each",
                       "depth=1", *CLASS_KEYS)
        self.assertIn("Score of one vs two", self.assertSucceeds(done).stdout)

    def test_mistakes_in_the_command_are_errors(self):
        self.assertRefused(plywood("match", "kalah", "-entrants", self.folder), "no submission")
        self.assertRefused(plywood("match", "kalah", "-entrants", self.folder / "x"), "No such")
        self.assertRefused(plywood("match", "kalah", "-engine", "proto=uw", "cmd=nobody/ai.py"),
                           "there is no file")
