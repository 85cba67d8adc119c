"""Games from outside the source: the manual's Connect Four, and those of tests/games."""
import os
import random
import shutil
import struct
import subprocess
import zlib

from harness import PATIENCE, ROOT, plywood, read_records
from test_web import ENGINE, Web


def random_net(game, features, move_features):
    body = struct.pack("32s", f"{game} nnue 1".encode())
    draw = random.Random(1)
    for name, kind, rows, columns in (
            ("features", "b", features, 256), ("hidden.weight", "b", 32, 256),
            ("hidden.bias", "h", 1, 32), ("output.weight", "h", 2, 32), ("output.bias", "h", 1, 2),
            ("policy.weight", "b", move_features, 256), ("policy.bias", "h", 1, move_features)):
        most = 9 if kind == "b" else 500
        body += struct.pack(f"<32s4H{rows * columns}{kind}", name.encode(), struct.calcsize(kind),
                            1, rows, columns, *draw.choices(range(-most, most), k=rows * columns))
    return struct.pack("<12sII", b"Plywood net", 1, zlib.crc32(body)) + body


class NewGame(Web):
    def copy(self, source):
        self.assertSucceeds(plywood("--version"))
        self.source = shutil.copytree(ROOT / source, self.folder / (ROOT / source).name)
        self.program = self.folder / "bin" / f"ply-{self.source.name}"
        path = f"{self.program.parent}:{os.environ['PATH']}"
        self.options = {"cwd": self.folder, "env": {**os.environ, "PATH": path}}

    def edit(self, name, old, new):
        text = (self.source / name).read_text()
        self.assertIn(old, text)
        (self.source / name).write_text(text.replace(old, new))

    def make(self, target):
        flags = [f"BUILD={self.folder}", "TARGETS=portable", "CFLAGS=-O0 -Werror", "LDFLAGS=",
                 f"EXTRA_GAMES={self.source}"]
        # ccache may rewrite the paths in dependency files, and then make misses an edit.
        environment = {**os.environ, "MAKEFLAGS": "", "CCACHE_DISABLE": "1"}
        return subprocess.run(["make", "-s", "-j2", "-C", ROOT, *flags, target], text=True,
                              capture_output=True, env=environment, timeout=5 * PATIENCE)

    def build(self):
        self.assertSucceeds(self.make(self.program))

    def run_shared_tests(self):
        tests = self.folder / "tests" / self.source.name
        self.assertSucceeds(self.make(tests))
        self.assertSucceeds(subprocess.run([tests], capture_output=True, text=True,
                                           timeout=5 * PATIENCE))

    def plywood(self, *arguments, **options):
        return self.assertSucceeds(plywood(*arguments, **self.options, **options)).stdout

    def engine(self, *commands, status=0):
        done = subprocess.run([self.program, *commands], capture_output=True, text=True,
                              timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_connect_four_works_with_every_command(self):
        self.copy("docs/examples/connect4")
        self.build()
        self.assertIn("Nodes searched: 823536", self.engine("go perft 7"))
        self.assertRegex(self.engine("position startpos moves 4 4 3 3", "go nodes 5000"),
                         r"(?s)mate 3 .*bestmove [25]")
        self.plywood("match", "connect4", "-rules", "Rows=3", "Cols=4", "-each", "depth=12",
                     "-out", "games.jsonl")
        self.assertEqual({game["result"] for game in read_records(self.folder / "games.jsonl")},
                         {"draw"})
        self.assertIn("Red", self.plywood("analyse", "connect4", "games.jsonl", "--nodes", 200))
        self.assertIn(" 0 failed", self.plywood("check", "ply-connect4", "--patience", 20000,
                                                "--option", "MoveOverhead=500"))

        rubric = self.write("rubric.ini", "[test t]\nkind=search\npoints=1\ndepth=4\npositions=10")
        for player, status in (("depth=4", 0), ("option.Agent=first", 1)):
            done = plywood("grade", "connect4", player, "--config", rubric, **self.options)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)

        self.plywood("study", "connect4", "--rounds", 2, "--positions", 2, "--depth", 2,
                     "--deepest", 3, "--out", "study")
        report = "".join(path.read_text() for path in (self.folder / "study").glob("*.md"))
        self.assertIn("learned", report)

        text = self.plywood("play", "connect4", "--human", stdin="2\nquit\n")
        self.assertIn(" . x . . . . .\n", text)
        self.assertIn("Yellow>", text)

        self.serve(**self.options)
        path, _ = self.create(ENGINE, ENGINE, game="connect4", rules={"Rows": "1", "Cols": "2"})
        state = self.final_state(path)
        self.assertEqual((len(state["moves"]), state["result"]), (2, "draw"))
        self.assertIn("x", self.call("/api/trace", state)["positions"][-1]["drawing"])

    def test_extra_turns_and_draws_with_no_net(self):
        self.copy("tests/games/boxes")
        self.build()
        self.run_shared_tests()
        self.assertIn("solved win", self.engine("go solve"))  # by three boxes to one
        self.assertIn("solved draw", self.engine("position fen xxxxxxxxxxx. 2 s", "go solve"))
        self.plywood("match", "boxes", "-engine", "nodes=3000", "name=best", "-engine",
                     "option.Agent=random", "-rounds", 5, "-out", "games.jsonl")
        results = [game["result"] for game in read_records(self.folder / "games.jsonl")]
        self.assertEqual(results[::2], 5 * ["p1win"])

        for old, new, message in (
                ("position_observe", "observe_it", "position_observe"),
                ("uint8_t *states", "char *states", "must define: static inline void position_obs"),
                ("#define OBSERVATION_SIZE", "#define SIZE", "must #define OBSERVATION_SIZE"),
                ("#define OBSERVATION_STATES", "#define N", "must #define OBSERVATION_STATES")):
            self.edit("rules.h", old, new)
            self.assertRefused(self.make(self.program), message)
            self.edit("rules.h", new, old)

    def test_passes_repetition_and_nets(self):
        self.copy("tests/games/chase")
        self.build()
        passes = "position startpos moves pass pass pass"
        self.assertEqual(self.engine(passes, "query result", "moves pass", "query result").split(),
                         ["response", "none", "response", "draw"])
        net = random_net("chase", 2 * 81 * 4, 2 * (81 + 82) + 2)
        load = f"setoption name EvalFile value {self.write('good.net', net)}"
        untrained, trained = self.engine("eval"), self.engine(load, "eval")
        self.assertNotEqual(untrained, trained)
        self.assertEqual(self.engine(load, "setoption name EvalFile value", "eval"), untrained)
        for wrong, cause in ((random_net("boxes", 4, 4), "a net for 'boxes nnue 1'"),
                             (random_net("chase", 9, 4), "of 9, where this engine needs 648")):
            self.write("good.net", wrong)
            self.assertIn(cause, self.engine(load, status=1))

        (self.source / "chase.net").write_bytes(net)
        self.build()
        self.assertEqual(self.engine("eval"), trained)
        self.run_shared_tests()
        (self.source / "chase.net").unlink()
        self.build()
        self.assertEqual(self.engine("eval"), untrained)

    def test_a_game_with_an_evaluation_and_no_observation(self):
        self.copy("tests/games/domineering")
        for name, table, row in (
                ("main.c", "OPTIONS[] = {", '{SPIN_OPTION("O#", rules.rows, 1, 8)},'),
                ("eval.c", "HEURISTICS[] = {", '{"h#", {#}},')):
            self.edit(name, table, table + "".join(row.replace("#", str(i)) for i in range(50)))
        self.build()
        self.assertIn("info string solved loss", self.engine("go solve"))
        text = self.engine("setoption name O49 value 1", "setoption name Heuristic value h49",
                           "query fen", "eval")
        self.assertRegex(text, r"(?s)response \.{5} v.*mobility +-4 +49 ")
