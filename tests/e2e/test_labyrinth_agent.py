"""The Python agent for the course's Labyrinth simulator."""
import json
import os
import shutil
import subprocess
import sys

from harness import BIN, PATIENCE, ROOT, Case, after, ask, mock

COSTS = {"MOURE": 1, "BOTAR": 2, "POSAR_PARET": 3, "ESPERAR": 0}
DETOUR = "A.##D/..##./#...."  # not square, and the straight way is shut; it costs 8


class Agent(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/mocks/course", self.folder / "course")
        shutil.copy(ROOT / "adapters/labyrinth/plywood_agent.py", self.folder / "course")

    def play(self, board, warning=None, **arguments):
        """Returns who arrived, the cost of all actions, and the actions."""
        done = self.assertSucceeds(subprocess.run(
            [sys.executable, "-S", "-m", "course.drive", board, json.dumps(arguments)],
            cwd=self.folder, env={**os.environ, "PATH": str(BIN)}, capture_output=True, text=True,
            errors="replace", timeout=PATIENCE))
        if warning:
            self.assertIn(warning, done.stderr)
        else:
            self.assertEqual(done.stderr, "")
        game = json.loads(done.stdout)
        return ("".join(game["home"]), sum(COSTS[action.split()[0]] for action in game["actions"]),
                game["actions"])

    def test_alone_it_pays_the_least(self):
        self.assertEqual(self.play(DETOUR)[:2], ("A", 8))
        for seed in range(2, 5):
            lines = ask("labyrinth", "setoption name Size value 10",
                        "setoption name Travellers value 1",
                        f"setoption name BoardSeed value {seed}", "query fen", "go solve")
            self.assertEqual(self.play(after("response", lines)[0].split()[0])[:2],
                             ("A", int(after("info string solved cost", lines)[0])))

    def test_west_is_o(self):
        self.assertEqual(self.play("D#A")[2], ["BOTAR O", "ESPERAR None"])

    def test_it_waits_with_no_route(self):
        for board in "A.##D", "A.X":
            self.assertEqual(self.play(board)[2], ["ESPERAR None"])
        self.assertEqual(self.play("A.#.D")[0], "A")

    def test_it_walks_home_past_a_trapped_rival(self):
        self.assertEqual(self.play("A##..../#B...../#.....D", depth=6)[0], "B")

    def test_a_third_traveller_counts_as_a_wall(self):
        self.assertEqual(self.play("AC.D/B.../....", depth=4)[0], "C")

    def test_a_failing_engine_costs_nothing(self):
        self.assertEqual(self.play(DETOUR)[:2], ("A", 8))
        for engine, warning in [(mock("scripted.py", "mx"), "'mx' is illegal"),
                                (mock("scripted.py"), "has ended"),
                                ("no-such-engine", "cannot find the engine 'no-such-engine'")]:
            self.assertEqual(self.play(DETOUR, warning, engine=engine)[:2], ("A", 8))
        self.assertEqual(self.play("AD", "no 'bestmove'", engine=mock("scripted.py", "hang"),
                                   movetime=1)[0], "A")

    def test_the_settings_file_is_read_however_it_was_saved(self):
        text = (f'[Sim]\r\n  engine = "{BIN / "ply-labyrinth"}" ; ours\r\n  Depth = 3\r\n'
                "[options]\r\nAgent = dfs\r\nActionOrder: reversed\r\n")
        for encoding in "utf-8-sig", "utf-16":
            self.write("course/plywood.ini", text.encode(encoding))
            self.assertEqual(self.play("A.D/.../...")[2][0], "POSAR_PARET S")
        self.assertEqual(self.play("A.D/.../...", options={"AGENT": "best"})[1], 2)

    def test_bad_settings_are_named(self):
        for text, warning in [("[sim]\nmovetime = soon", "movetime must be a whole number"),
                              ("[sim]\nmovtime = 5", "unknown key 'movtime'"),
                              ("[option]\nAgent = dfs", "unknown section [option]"),
                              ("engine = x", "plywood.ini"),
                              ("[options]\nAgent = clever", "clever")]:
            self.write("course/plywood.ini", text)
            self.assertEqual(self.play(DETOUR, warning)[:2], ("A", 8))
