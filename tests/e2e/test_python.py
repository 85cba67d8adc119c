"""The Python module, and the programs of its page in the manual."""
import importlib.util
import os
import re
import shlex
import subprocess
import sys

from harness import BIN, GAMES, PATIENCE, ROOT, Case, mock, plywood as command, read_records

FOLDER = ROOT / "adapters" / "python"
os.environ["PLYWOOD_BIN"] = str(BIN)
spec = importlib.util.spec_from_file_location("plywood", FOLDER / "plywood.py")
plywood = sys.modules["plywood"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(plywood)

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(FOLDER)}
ANALYST, PLAYER, READER = re.findall(r"```python\n(.*?)```",
                                     (ROOT / "docs/engines/python.md").read_text(), re.S)
RELEASED = ROOT / "tests" / "data" / "released"


class ModuleCase(Case):
    def engine(self, *arguments, **keywords):
        engine = plywood.Engine(*arguments, **{"timeout": PATIENCE, **keywords})
        self.addCleanup(engine.close)
        return engine

    def python(self, source, stdin=""):
        return subprocess.run([sys.executable, "-S", "-c", source], input=stdin, text=True,
                              capture_output=True, cwd=self.folder, env=ENVIRONMENT,
                              timeout=PATIENCE)


class Driving(ModuleCase):
    def test_the_manuals_analyst(self):
        lines = self.assertSucceeds(self.python(ANALYST)).stdout.splitlines()
        self.assertEqual(lines[0], "24 legal moves")
        self.assertRegex(lines[-1], r"^White: win by playing [a-e][1-5]$")

    def test_a_whole_game_of_each(self):
        self.assertLessEqual(set(GAMES), set(plywood.games()))
        for game in GAMES:
            engine = self.engine(game, {"Agent": "random", "OwnBook": False})
            start, moves = engine.fen(), []
            while not engine.result():
                moves.append(engine.go(depth=1).move)
                self.assertIn(moves[-1], engine.legal_moves())
                engine.play(moves[-1])
            end = engine.fen()
            self.assertIsNone(engine.go(depth=1).move)
            engine.position(start, " ".join(moves))
            self.assertEqual(engine.fen(), end)

    def test_run_waits_for_a_build(self):
        engine = self.engine("kalah", {"TablePath": self.folder, "TableSize": 2})
        lines = engine.run("query game", "build", "query p1turn")
        self.assertEqual([lines[0], lines[-1]], ["response kalah", "response true"])
        self.assertIn("the endgame tables cover up to", lines[-2])

    def test_a_result_has_the_best_line_and_the_others(self):
        engine = self.engine("kalah", {"MultiPV": 3})
        result = engine.go(depth=4, searchmoves=[2, 3, 4], movetime=None)
        self.assertEqual([line.multipv for line in result.lines], [1, 2, 3])
        self.assertEqual({line.pv[0] for line in result.lines}, {"2", "3", "4"})
        self.assertEqual((result.move, result.depth, result.cp, result.solved),
                         (result.lines[0].pv[0], 4, max(line.cp for line in result.lines), None))

    def test_proofs(self):
        engine = self.engine("kalah", {"Stones": 2, "TableSize": 0})
        self.assertEqual(engine.solve().solved, "win margin 6")
        self.assertIsNone(self.engine("hex").solve(nodes=1).solved)
        self.assertGreater(self.engine("hex", {"Size": 3}).solve().mate, 0)

    def test_an_analysis_that_is_left_gives_no_answer_to_the_next_command(self):
        engine = self.engine("kalah")
        for info in engine.analyse(infinite=True):
            if info.depth == 3:
                break
        kept = engine.analyse(infinite=True)
        self.assertEqual(next(kept).depth, 1)
        self.assertEqual(engine.go(depth=2, searchmoves="5").move, "5")
        newer = engine.analyse(depth=3)
        self.assertEqual(next(newer).depth, 1)
        self.assertEqual(list(kept), [])
        self.assertEqual(list(newer)[-1].depth, 3)

    def test_a_refusal_has_its_cause_and_leaves_the_engine_usable(self):
        engine = self.engine("kalah")
        for call, cause in ((lambda: engine.play(1, 9), "'9'"), (lambda: engine.go(dept=1), "dept"),
                            (lambda: engine.configure({"Hsah": 1}), "'Hash'"),
                            (lambda: engine.query("colour"), "colour"),
                            (lambda: list(engine.analyse(searchmoves=["9"])), "9")):
            self.assertRaisesRegex(plywood.Refused, cause, call)
            self.assertEqual(engine.fen(), "6,6,6,6,6,6/0/6,6,6,6,6,6/0 s")
        self.assertRaisesRegex(ValueError, "one line", engine.position, "x\nquit")
        self.assertRaisesRegex(ValueError, "analyse", engine.go, infinite=True)

    def test_an_engine_that_is_missing_silent_or_dead(self):
        self.assertRaisesRegex(plywood.EngineError, "'hexx'.*hex, kalah", plywood.Engine, "hexx")
        self.assertRaisesRegex(plywood.EngineError, "did not say 'ugiok' in time",
                               plywood.Engine, mock("gtp_engine.py", os.devnull), timeout=0.1)
        engine = self.engine("kalah")
        analysis = engine.analyse(infinite=True)
        next(analysis)
        engine.process.kill()
        self.assertRaisesRegex(plywood.EngineError, "ended before", list, analysis)
        self.assertRaisesRegex(plywood.EngineError, "has ended", engine.fen)

    def test_other_engines(self):
        ours = self.engine([BIN / "ply-hex"], uci=True)
        other = self.engine(mock("../../docs/minimal_engine.py"))
        other.position("b./.. w", ["b2"])
        ours.position("b./.. w", ["b2"])
        self.assertIn(other.go(movetime=10).move, ours.legal_moves())
        self.assertEqual(other.name, "Minimal")
        self.assertRaisesRegex(plywood.Refused, "no option 'Hash'", other.configure, {"Hash": 1})


class Records(ModuleCase):
    def test_released_records_replay_to_their_results(self):
        for game in GAMES:
            engine = self.engine(game)
            records = list(plywood.read_records(RELEASED / f"{game}.jsonl"))
            self.assertEqual(len(records), 4)
            for record in records:
                engine.load(record)
                self.assertEqual(engine.result(), record["result"])

    def test_the_rules_of_one_record_do_not_outlast_it(self):
        engine = self.engine("hex")
        game = {"start": "../.. b", "moves": ["a1", "b2"]}
        engine.load({**game, "rules": {"swap": "true"}}, 1)
        self.assertIn("swap", engine.legal_moves())
        engine.load(game, 1)
        self.assertEqual(sorted(engine.legal_moves()), ["a2", "b1", "b2"])

    def test_files_as_they_are_saved_or_damaged(self):
        path = self.folder / "games.jsonl"
        self.assertSucceeds(command("match", "kalah", "-each", "depth=1", "-out", path))
        text, records = path.read_text(), read_records(path)
        self.assertEqual(len(self.assertSucceeds(self.python(READER)).stdout.splitlines()), 2)
        for encoding in ("utf-8-sig", "utf-16"):
            path.write_bytes(text.replace("\n", "\r\n\r\n").encode(encoding))
            self.assertEqual(list(plywood.read_records(path)), records)
        path.write_text(text[:-20])
        done = self.assertSucceeds(self.python(READER))
        self.assertEqual(len(done.stdout.splitlines()), 1)
        self.assertIn("games.jsonl:2: the last record is cut off", done.stderr)
        for bad in ("{oops\n", "[1]\n", '{"format": 2}\n'):
            path.write_text(bad + text)
            self.assertRaisesRegex(ValueError, "games.jsonl:1: not a game record",
                                   list, plywood.read_records(path))


class Serving(ModuleCase):
    def seat(self, source):
        return shlex.join([sys.executable, "-S", str(self.write("player.py", source))])

    def match(self, source, *flags):
        path = self.folder / "games.jsonl"
        path.unlink(missing_ok=True)
        self.assertSucceeds(command(
            "match", *flags, "-engine", "name=mine", f"cmd={self.seat(source)}", "starttime=100000",
            "-engine", "option.Agent=random", "-each", "depth=1", "-out", path, env=ENVIRONMENT))
        return read_records(path)

    def test_the_manuals_player_plays_every_game_by_its_rules(self):
        for flags in (["kalah", "-rules", "Pie=true", "Capture=empty", "Stones=2"], ["clobber"],
                      ["gobblet", "-maxmoves", 6], ["labyrinth", "-rules", "Size=21"],
                      ["hex", "-rules", "Size=3", "Swap=true",
                       "-openings", f"file={self.write('openings', 'a1 swap')}"]):
            for record in self.match(PLAYER, *flags):
                self.assertIn(record["reason"], ("rules", "maxmoves"), record)

    def test_a_match_repeats(self):
        first, second = ([record["moves"] for record in self.match(PLAYER, "clobber")]
                         for _ in range(2))
        self.assertEqual(first, second)

    def test_it_needs_no_fen_once_it_names_its_game(self):
        source = PLAYER.replace("serve(choose)", "serve(choose, 'hex', name='Ann')")
        lines = self.assertSucceeds(self.python(source, (
            "ugi\nsetoption name Size value 2\nposition startpos moves b1 b2\ngo\n"))
        ).stdout.splitlines()
        self.assertEqual([lines[0], *lines[-2:]], ["id name Ann", "ugiok", "bestmove a2"])

    def test_limits_prints_and_refusals(self):
        source = ("import plywood\n"
                  "plywood.serve(lambda p: print('bestmove', p.limits) or p.legal_moves[-1])")
        done = self.assertSucceeds(self.python(source, (
            "go\nposition fen 1,1/0/1,1/0 s\ngo movetime 50\nquery p1turn\n"
            "position fen 1,1/0/1,1/0 s moves 7\ngo\nposition fen 0,0/3/0,1/4 s\ngo\n")))
        lines = done.stdout.splitlines()
        self.assertIn("call serve(choose, game)", lines[0])
        self.assertEqual([line for line in lines if not line.startswith("info string error")],
                         ["bestmove none", "bestmove 2", "response true", *["bestmove none"] * 2])
        self.assertEqual(done.stderr, "bestmove {'movetime': 50}\n")
