"""`plywood study`, at sizes that take a moment."""
import csv
import re
from xml.etree import ElementTree

from harness import Case, mock, plywood
from system import with_path, write_launcher

# The scale gives it patience on a busy machine.
SMALL = "--rounds", 2, "--positions", 2, "--depth", 2, "--deepest", 3, "--scale", 100


class Study(Case):
    def study(self, game, *arguments, **options):
        """Runs it, and checks that every file is well formed and linked from the report."""
        self.out = self.folder / "made" / game
        done = self.assertSucceeds(plywood("study", game, "--out", self.out, *arguments, **options))
        self.report = (self.out / "report.md").read_text()
        self.assertRegex(self.report, r"CPU: \S")
        self.assertEqual(set(re.findall(r"\]\(([\w.-]+)\)$", self.report, re.M)),
                         {path.name for path in self.out.iterdir()} - {"report.md"})
        for plot in self.out.glob("*.svg"):
            self.assertTrue(ElementTree.parse(plot).findall("{*}g/*"), plot)
            self.assertNotRegex(plot.read_text(), r"\bnan\b|\binf\b")
        return done

    def table(self, name):
        with open(self.out / f"{name}.csv", newline="") as file:
            return list(csv.DictReader(file))

    def test_kalah(self):
        self.study("kalah", *SMALL)
        costs = self.table("cost-by-depth")
        self.assertEqual([line["Depth"] for line in costs], ["1", "2", "3"])
        self.assertLess(int(costs[2]["alphabeta nodes"]), int(costs[2]["minimax nodes"]))
        matches = self.table("heuristics")
        self.assertLessEqual({("tuned", "store"), ("tuned", "none"), ("store", "none")},
                             {(line["Player"], line["Opponent"]) for line in matches})
        for line in matches:
            wins, draws, losses = (int(line[name]) for name in ("Wins", "Draws", "Losses"))
            self.assertEqual(wins + draws + losses, 4)
            self.assertEqual(float(line["Score %"]), 25 * (wins + draws / 2))

    def test_a_game_with_nothing_but_an_engine(self):
        write_launcher(self.folder / "ply-pile", mock("pile.py"))
        self.study("pile", *SMALL, "--rules", "Sticks=20", env=with_path(self.folder))
        # It plays the same at every depth, so it wins each opening from one side.
        matches = self.table("strength-by-depth")
        self.assertEqual([(line["Wins"], line["Losses"]) for line in matches], [("2", "2")] * 4)
        sticks = int(re.search(r"Left is to move in `(\d+) 0`", self.report)[1])
        self.assertIn(f"<b> {'|' * sticks}\n", self.report)
        self.assertEqual(self.table("example-1")[0]["Move"], f"take{sticks % 4 or 1}")
        self.assertRefused(plywood("study", "pile"), "unknown game 'pile'")

    def test_the_terms_of_an_example_add_up_to_its_score(self):
        self.study("kalah", *SMALL, "--depth", 3)
        for name in "example-1", "example-2":
            moves = [line for line in self.table(name) if line["Player"] == "tuned"]
            self.assertEqual([line["Choice"] for line in moves], ["chosen", "", ""])
            scores = [int(line["Score"]) for line in moves]
            self.assertEqual(scores, sorted(scores, reverse=True))
            terms = [re.findall(r" ([-+]\d+)", line["Terms at its end"]) for line in moves]
            self.assertEqual(scores, [sum(map(int, line)) for line in terms])

    def test_clobber(self):
        self.study("clobber", *SMALL, "--rules", "Rows=4", "Cols=4")
        self.assertEqual({(line["Limit"], line["Opponent"]) for line in self.table("baselines")},
                         {("depth 2", "random"), ("depth 2", "systematic")})
        self.assertEqual([line["Limit"] for line in self.table("strength-by-depth")],
                         ["depth 1", "depth 2"] * 2)

    def test_gobblet(self):
        self.study("gobblet", "--rounds", 1, "--positions", 1, "--depth", 1, "--deepest", 2)
        self.assertEqual([line["Limit"] for line in self.table("strength-by-time")],
                         ["1 ms", "3 ms", "10 ms", "30 ms"])
        self.assertEqual(self.table("strength-by-depth")[0]["Score %"], "50.0")  # against itself

    def test_hex(self):
        self.study("hex", "--positions", 3, "--board", self.write("board", "0\nRB\n00B\n0B\nR"))
        scores = {(line["Start"], line["Agent"]): line for line in self.table("scores")}
        self.assertEqual(len(scores), 6)
        self.assertEqual(scores["default", "first"]["Score F=-100"], "-2121")
        self.assertEqual(scores["second", "astar"]["Tiles placed"], "B1 C3")
        self.assertEqual(self.table("random-boards")[1]["Optimal"], "3")

    def test_labyrinth(self):
        self.study("labyrinth", *SMALL, "--positions", 6)
        alone = {line["Agent"]: line for line in self.table("alone")}
        self.assertEqual(alone["astar"]["Optimal"], alone["astar"]["Problems"])
        self.assertEqual(alone["astar"]["Cost"], alone["astar reversed"]["Cost"])
        self.assertLess(float(alone["dfs"]["Cost"]), float(alone["dfs reversed"]["Cost"]))
        self.assertIn("alphabeta reversed nodes", self.table("cost-by-depth")[0])

    def test_a_guest_joins_every_table_and_its_name_stays_text(self):
        name = "=<b>|mine"
        self.study("kalah", *SMALL, "--engine", f"name={name}", "option.Agent=alphabeta")
        for line in self.table("cost-by-depth"):
            self.assertEqual(line[f"'{name} nodes"], line["alphabeta nodes"])
        [twin] = self.table("heuristics")
        self.assertEqual((twin["Opponent"], twin["Score %"]), ("tuned", "50.0"))
        self.assertIn("store", self.table("example-1")[0]["Terms at its end"])
        self.assertIn(r"| =\<b\>\|mine ", self.report)

    def test_a_skeleton_plays_by_time_and_reports_its_depths(self):
        skeleton = self.write("ai.py", "class ai:\n  def move(self, a, b, a_fin, b_fin, t):\n"
                                       "    for d in 1, 2, 4:\n"
                                       "      print(f'info depth {d} nodes {10**d} score -6.8')\n"
                                       "    return a.index(max(a))\n")
        self.study("kalah", *SMALL, "--rounds", 1, "--engine", "name=mine",
                   f"cmd={skeleton}", "timemargin=60000")
        self.assertEqual([(line["Player"], line["Forfeits"]) for line in self.table("heuristics")],
                         [("mine", "0")])
        costs = self.table("cost-by-depth")
        self.assertEqual(list(costs[0]),
                         ["Depth", "mine nodes", "mine ms", "alphabeta nodes", "alphabeta ms"])
        self.assertEqual([line["mine nodes"] for line in costs], ["10", "100", "", "10000"])
        self.assertEqual(self.table("cost-a-move")[0]["Depth"], "4.0")
        chosen = self.table("example-1")[0]
        self.assertEqual((chosen["Player"], chosen["Score"]), ("mine", "-7"))

    def test_a_guest_s_faults_are_reported_and_spoil_nothing_else(self):
        done = self.study("kalah", *SMALL, "--engine", "name=bad", f"cmd={mock('scripted.py', 9)}",
                          "--rounds", 1, "--depth", 1)
        self.assertIn("bad played the illegal move '9'", done.stderr)
        self.assertIn("Warning: bad played", self.report)
        self.assertEqual(self.table("strength-by-depth")[0]["Forfeits"], "2")
        self.assertEqual(self.table("cost-by-depth")[0]["bad ms"], "")

    def test_an_earlier_report_is_kept(self):
        self.study("hex", "--positions", 1)
        (self.out / "report.md").write_text("my notes")
        self.assertRefused(plywood("study", "hex", "--out", self.out), "--overwrite")
        self.assertEqual((self.out / "report.md").read_text(), "my notes")
        self.study("hex", "--positions", 1, "--overwrite")

    def test_bad_settings_write_nothing(self):
        cut_off = self.write("board", "size 2 B A1 B1")
        for arguments, cause in [(["kalah", "--engine", "./none"], "none"),
                                 (["kalah", "--rules", "Holes=99"], "Holes"),
                                 (["kalah", "--option", "Heuristic=store"], "--engine option."),
                                 (["hex", "--board", cut_off], "unreachable"),
                                 (["hex", "--rounds", 2], "rounds"), (["chess"], "chess")]:
            self.assertRefused(plywood("study", *arguments, "--out", self.folder / "out"), cause)
        self.assertFalse((self.folder / "out").exists())

    def test_an_interruption_keeps_the_finished_tables(self):
        self.out = self.folder
        running = self.start("plywood", "study", "kalah", *SMALL, "--out", self.out, "--depth", 60)
        running.until("minimax nodes")
        running.interrupt()
        running.until("interrupted")
        self.assertNotEqual(running.finish(), 0)
        self.assertEqual(len(self.table("cost-by-depth")), 3)
