"""`plywood grade`. Here are a few planted bugs; `scripts/bench grading` has them all."""
import json
import re
import shlex
import subprocess
import sys

from classroom import AMPLE, ClassCase, has_sandbox, student
from harness import BIN, PATIENCE, ROOT, expect_status, mock, plywood, wait_until
from system import CLASS_KEYS, CPU_CLOCK, with_path

STUDENTS = ROOT / "tests" / "students"


class GradeCase(ClassCase):
    def rubric(self, kind, **keys):
        lines = ["[test t]", f"kind = {kind}", "points = 5", *map("%s = %s".__mod__, keys.items())]
        return "--config", self.write("rubric.ini", "\n".join(lines))

    def grade(self, game, *arguments, limits=AMPLE):
        """Each program's first test, by its name."""
        done = plywood("grade", game, *arguments, "--each", *limits, "--format", "json")
        lines = map(json.loads, done.stdout.splitlines())
        tests = {line["name"]: line["tests"][0] for line in lines}
        expect_status(done, (int(any(test["passed"] is False for test in tests.values())),))
        return tests

    def variants(self, game, proto, names, *arguments):
        engines = []
        for name in names:
            argument = f"variant={name}" if proto == "uib" else name
            command = ["python3", "-B", f"{STUDENTS / game}.py", argument]
            engines += ["--engine", f"name={name}", f"proto={proto}", f"cmd={shlex.join(command)}"]
        return self.grade(game, *engines, *arguments)

    def assertPassed(self, tests, *names):
        """These pass, and the others fail."""
        self.assertEqual({name: test["passed"] for name, test in tests.items()},
                         {name: name in names for name in tests}, tests)


class Manual(GradeCase):
    def bash(self, line):
        return subprocess.run(["bash", "-c", line], capture_output=True, text=True, cwd=self.folder,
                              env=with_path(BIN), timeout=5 * PATIENCE)

    def test_a_student_finds_the_bug_and_mends_it(self):
        page = (ROOT / "docs" / "courses" / "grading.md").read_text()
        session = re.search(r"```console\n(.*?)```", page, re.S)[1]
        (self.folder / "docs").symlink_to(ROOT / "docs")
        copy, grade = re.findall(r"^\$ (.*)", session, re.M)
        self.assertSucceeds(self.bash(copy))
        shown = expect_status(self.bash(grade), (1,)).stdout
        self.assertIn(session[session.index("alpha-beta: the smallest"):], shown)
        ai = self.folder / "ai.py"
        ai.write_text(ai.read_text().replace("== 1:", "== 1 and pits[12 - hole]:"))
        self.assertIn("kept the result in 300 of 300",
                      self.assertSucceeds(self.bash(f"{grade} --test alpha-beta")).stdout)


class Searches(GradeCase):
    def test_kalah(self):
        names = ["counts-its-own-row", "minimax", "one-ply", "no-capture"]
        tests = self.variants("kalah", "uw", names, *self.rubric("search", depth=4, positions=40))
        self.assertPassed(tests, "counts-its-own-row", "minimax")
        self.assertIn("seems not to prune", tests["minimax"]["message"])
        self.assertIn("sees 1 ply, not 4", tests["one-ply"]["cause"])

    def test_a_clobber_client_is_sent_positions(self):
        tests = self.variants("clobber", "moderator",
                              ["evaluates-first", "deeper-later", "one-ply"],
                              *self.rubric("search", depth=6, positions=10))
        self.assertPassed(tests, "evaluates-first", "deeper-later")
        self.assertRegex(tests["one-ply"]["explanation"], r'sent "\d \d \d \d"')

    def test_a_gobblet_client_is_sent_openings(self):
        self.assertPassed(self.variants("gobblet", "manager", ["table", "loser-wins"],
                                        *self.rubric("search", depth=2, positions=4)), "table")

    def test_another_game_needs_only_its_engine(self):
        pile = (ROOT / "tests" / "mocks" / "pile.py").read_text()
        wrong = self.write("one.py", pile.replace("sticks % 4 or 1", "1"))
        tests = self.grade("pile", "--referee", mock("pile.py"),
                           "--engine", mock("pile.py"), "name=right",
                           "--engine", shlex.join([sys.executable, str(wrong)]), "name=wrong",
                           *self.rubric("search", depth=4, positions=5))
        self.assertPassed(tests, "right")
        self.assertRegex(tests["wrong"]["explanation"], r"take1, .* take[12]; (Left|Right) wins")

    def test_the_command_repeats_the_one_case(self):
        ai = self.write("it's mine.py", student())
        test = self.grade("kalah", ai, *self.rubric("search", depth=2, positions=20))[ai.stem]
        again = json.loads(plywood(*shlex.split(test["command"])[1:], "--format", "json").stdout)
        self.assertEqual(again["tests"][0]["position"], test["position"])
        self.assertIn("1 of 1", again["tests"][0]["message"])

    def test_what_is_kept_from_game_to_game_is_no_failure(self):
        source = (ROOT / "docs" / "examples" / "kalah" / "ai.py").read_text()
        source = source.replace("== 1:", "== 1 and pits[12 - hole]:")
        source = source.replace("return search(", "USED.append(1 / (not USED)); return search(")
        tests = self.grade("kalah", self.write("ai.py", f"USED = []\n{source}"),
                           *self.rubric("search", depth=2, positions=3))
        self.assertPassed(tests, "ai")


class Routes(GradeCase):
    def test_hex(self):
        tests = self.variants("hex", "path", ["closed-set", "counts-steps"],
                              *self.rubric("optimal", positions=8))
        self.assertPassed(tests, "closed-set")
        self.assertRegex(tests["counts-steps"]["explanation"], r"Step \d, [A-E]\d, is the first")

    def test_labyrinth(self):
        tests = self.variants("labyrinth", "uib", ["uniform-cost", "greedy"],
                              *self.rubric("optimal", positions=20))
        self.assertPassed(tests, "uniform-cost")
        self.assertIn("A cheapest route:", tests["greedy"]["drawing"])

    def test_each_test_takes_its_own_file(self):
        waits = "class Agent:\n    def actua(self, percepcio):\n        return 'ESPERAR', ''\n"
        folder = self.hand_in({"agent_minimax.py": waits, "agent_astar.py": "1 / 0\n" + waits})
        duel = self.write("duel.ini", "[test duel]\nkind = plays\npoints = 1\nfile = minimax")
        for words, message in (("star", "ZeroDivisionError"), ("dfs *", "not tried")):
            tests = self.grade("labyrinth", folder, "--config", duel, "--test", "t",
                               *self.rubric("optimal", positions=1, file=words))
            self.assertIn(message, tests["class"]["message"])

    def test_a_lone_minimax_is_not_taken_for_a_star(self):
        agent = self.write("agent.py", "class Agent:\n    def minimax(self):\n        pass\n"
                           "    def actua(self, percepcio):\n        return 'ESPERAR', ''\n")
        test = self.grade("labyrinth", agent, "--test", "A*")["agent"]
        self.assertIsNone(test["passed"], test)


class Games(GradeCase):
    def test_a_program_that_gives_up_when_it_is_losing(self):
        ai = self.write("ai.py", student("if b_fin > 20: return None"))
        test = self.grade("kalah", ai, *self.rubric("plays", games=2))["ai"]
        self.assertIn("returned None", test["message"])
        self.assertRegex(test["position"], r"/(2[1-9]|3\d)")

    def test_lateness_costs_only_the_points_for_time(self):
        ai = self.write("ai.py", student("sum(range(10 ** 6))"))
        for kind, passed in (("plays", True), ("time", False)):
            test = self.grade("kalah", ai, *self.rubric(kind, games=2, plies=6),
                              limits=("movetime=1", "timemargin=0", CPU_CLOCK, AMPLE[1]))["ai"]
            self.assertEqual(test["passed"], passed, test)

    def test_beats_allows_for_chance_and_no_more(self):
        tests = self.grade("kalah", "--engine", "name=strong", "depth=6",
                           "--engine", "name=weak", "option.Agent=first",
                           *self.rubric("beats", opponent="depth=2", score=0.7))
        self.assertPassed(tests, "strong")


class Classes(GradeCase):
    def test_a_broken_submission_gets_a_reason_and_a_killed_run_resumes(self):
        self.needs_sandbox()
        out = self.folder / "out"
        files = {"a.py": student(), "b.py": "def (", "c.py": student("import os; os._exit(3)"),
                 "e.py": student()}
        if has_sandbox():
            files["d.py"] = student(f"open({str(out / 'grades.jsonl')!r}, 'w')")
        arguments = ["-entrants", self.hand_in(files), "--out", out, *self.rubric("plays", games=2),
                     "--each", AMPLE[0], *CLASS_KEYS]
        first = self.start("plywood", "grade", "kalah", *arguments, "--each", *AMPLE)
        journal = out / "grades.jsonl"
        wait_until(lambda: journal.exists() and "\n" in journal.read_text())
        first.kill()
        kept = journal.read_text().splitlines()[0]
        journal.write_text(kept.replace("played every", "kept: every") + '\n{"name": "cut sho')
        tests = self.grade("kalah", *arguments)
        self.assertPassed(tests, "a", "e")
        self.assertIn("kept: every", tests["a"]["message"])
        self.assertIn("SyntaxError", tests["b"]["message"])
        self.hand_in({"a.py": student("return 9")})
        self.assertPassed(self.grade("kalah", *arguments), "e")

    def test_a_faulty_rubric_is_refused_with_its_line(self):
        for kind, keys, cause in (("search", {}, "rubric.ini:1: [test t] needs 'depth'"),
                                  ("time", {"score": 1}, "rubric.ini:4: a test of kind 'time' has"),
                                  ("search", {"dept": 4}, "depth"), ("optimal", {}, "one player")):
            done = plywood("grade", "kalah", "ply-kalah", *self.rubric(kind, **keys))
            self.assertRefused(done, cause)
