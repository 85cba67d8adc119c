"""What a student gets for a program of their own: its figures, a Hex agent, a short match."""
import csv
import re

from classroom import AMPLE, SHIPPED, ClassCase, has_sandbox, student
from harness import ROOT, ask, plywood

HEX = ROOT / "docs" / "examples" / "hex"
INFO = "print('info depth 3 nodes 41 score 6.7')"
NOISE = "print(('noise ' * 20 + '\\n') * 1000)"


class Figures(ClassCase):
    def assertReports(self, game, *keys):
        self.match(game, "-engine", "name=mine", *keys, "-engine", "name=ours",
                   "option.Agent=first", "-maxmoves", 4)
        own = [figures for record in self.records for mover, *figures
               in zip(record["movers"], record["depths"], record["nodes"], record["scores"])
               if record[f"p{mover}"] == "mine"]
        self.assertGreaterEqual(len(own), 2)
        self.assertEqual(own, [[3, 41, 7]] * len(own))

    def test_an_ai_py_that_prints_much_else(self):
        self.assertReports("kalah", f"cmd={self.write('ai.py', student(f'{NOISE}; {INFO}'))}")

    def test_a_socket_client_that_prints_much_else(self):
        self.needs_sandbox()
        source = (SHIPPED / "random_client.py").read_text()
        top = f"import random\npick = random.choice\nrandom.choice = lambda moves: ({NOISE}, " \
              f"{INFO}, pick(moves))[2]\n"
        client = self.write("client.py", source.replace("import random\n", top))
        self.assertReports("gobblet", "proto=manager", f"cmd={client}",
                           "sandbox=on" if has_sandbox() else "sandbox=off")

    def test_a_function_that_is_served(self):
        script = self.write("bot.py", f"import sys\nsys.path.append({str(SHIPPED)!r})\n"
                            f"import plywood\ndef choose(position):\n    {INFO}\n"
                            "    print('bestmove 9')\n    return position.legal_moves[0]\n"
                            "plywood.serve(choose, 'kalah')\n")
        self.assertReports("kalah", f"cmd=python3 {script}")


class HexAgent(ClassCase):
    def test_the_sample_gets_its_scores(self):
        done = self.assertSucceeds(plywood("sim", "hex", "--engine", HEX / "agent.py", "--board",
                                           self.write("board", "size 3 B A2")))
        self.assertEqual(re.findall(r"Step \d: (\w+)", done.stdout), ["A1", "A3", "B1", "B2", "B3"])
        self.assertRegex(done.stdout, r" 5 +[\d.]+ +5 +[\d.]+ +-10 +-505 +-50005 +arrived")

    def test_check_walks_a_whole_path(self):
        late = "class Agent:\n  def step(self, size, red, blue, k):\n    return 'A%d' % min(k, 4)"
        for path, verdict in ((HEX / "agent.py", "passes the trial as proto=path"),
                              (self.write("late.py", late), "returned 'A4', which is taken")):
            self.assertIn(verdict, plywood("check", path, "--game", "hex", "--each", *AMPLE).stdout)

    def test_an_engine_with_a_module_of_its_own_is_no_agent(self):
        engine = "#!/usr/bin/env python3\nimport plywood\nfrom util import choose\n" \
                 "plywood.serve(choose, 'hex')"
        self.needs_sandbox()
        folder = self.hand_in({"bot.py": engine, "util.py": "choose = lambda p: p.legal_moves[0]"})
        done = plywood("check", folder, "--config", self.write("small.ini", "[rules]\nSize = 3"),
                       "--game", "hex", "--each", *AMPLE)
        self.assertIn("passes the trial as proto=ugi", done.stdout)

    def test_a_class_plays_either_colour(self):
        self.needs_sandbox()
        straight = ("class Agent:\n  def step(self, n, red, blue, k):\n"
                    "    return min({(x, y) for x in range(n) for y in range(n)} - red - blue)")
        folder = self.hand_in({"ann.py": straight, "bo/agent.py": straight, "bo/util.py": ""})
        self.match("hex", "-entrants", folder, "-rules", "Size=3")
        self.assertEqual([record["moves"][:3] for record in self.records], [["a3", "c1", "a2"]] * 2)

    def test_the_known_answers_are_the_engine_s(self):
        with open(HEX / "answers.csv", newline="") as file:
            cases = list(csv.DictReader(file))
        self.assertGreater(len(cases), 25)
        for case in cases:
            size, steps = int(case["size"]), case["steps"].split()
            tiles = {**dict.fromkeys(case["red"].split(), "b"),
                     **dict.fromkeys(case["blue"].split(), "w")}
            rows = ("".join(tiles.get(f"{chr(65 + x)}{size - y}", ".") for x in range(size))
                    for y in range(size))
            moves = [f"moves {step[0].lower()}{size + 1 - int(step[1:])}" for step in steps]
            illegal = case["outcome"] == "illegal"
            lines = ask("hex", "setoption name Mode value path", f"position fen {'/'.join(rows)} b",
                        *moves, "query score", "query result", status=int(illegal))
            with self.subTest(case["shows"]):
                self.assertEqual(lines[illegal:-1], [f"response {case['decimal']}"])
                if not illegal:
                    self.assertEqual(lines[-1] == "response p1win", case["outcome"] == "connected")
                if case["outcome"] == "connected":
                    self.assertEqual(int(case["score F=-100"]),
                                     -100 * len(steps) - int(case["expansions"]))


class ShortMatch(ClassCase):
    def test_it_says_who_won_and_why_and_a_longer_one_gives_elo(self):
        moody = self.write("ai.py", student("assert a != b"))
        players = "-engine", "name=mine", f"cmd={moody}", "-engine", "name=ours", "depth=6"
        text = self.match("kalah", *players).stdout
        self.assertIn("Score of mine vs ours: 0 - 2 - 0 [0.000] 2\n"
                      "ours wins the match, by 2 to 0.\n  ours won 1 game on the board.\n"
                      "  ours won 1 game because mine crashed.\n", text)
        self.assertNotRegex(text, r"Elo:|\+/-|Ptnml")
        text = self.match("kalah", "-each", "depth=1", "-rounds", 10).stdout
        self.assertRegex(text, r"(?s)Elo +\+/-.*\nElo: .*\nPtnml")
