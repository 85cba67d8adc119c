"""The manual's example of a new game: it builds, and the commands need only its engine on PATH."""
import os
import shutil
import subprocess

from harness import PATIENCE, ROOT, plywood, read_records
from test_web import ENGINE, Web

EXAMPLE = "docs/examples/domineering"


class Domineering(Web):
    def build(self, game):
        flags = [f"BUILD={self.folder / 'build'}", "TARGETS=portable", "CFLAGS=-O0 -Werror",
                 "LDFLAGS=", f"EXTRA_GAMES={game}"]
        program = self.folder / "build" / "bin" / "ply-domineering"
        subprocess.run(["make", "-s", "-j2", "-C", ROOT, *flags, program], check=True,
                       env={**os.environ, "MAKEFLAGS": ""}, timeout=5 * PATIENCE)
        shutil.copy(program, self.folder)
        self.options = {"cwd": self.folder,
                        "env": {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}}

    def plywood(self, *arguments, **options):
        return self.assertSucceeds(plywood(*arguments, **self.options, **options)).stdout

    def engine(self, *commands):
        return subprocess.run([self.folder / "ply-domineering", *commands], capture_output=True,
                              text=True, timeout=PATIENCE, check=True).stdout

    def test_it_is_built_and_played(self):
        self.build(EXAMPLE)
        # On 3x3 the first player wins, and on 5x5 the second.
        self.plywood("match", "domineering", "-rules", "Rows=3", "Cols=3", "-each", "depth=9",
                     "-out", "games.jsonl")
        self.assertEqual({game["result"] for game in read_records(self.folder / "games.jsonl")},
                         {"p1win"})
        self.assertIn("info string solved loss", self.engine("go solve"))

        self.assertIn(" 0 failed", self.plywood("check", "ply-domineering", "--patience", 20000))

        rubric = self.write("rubric.ini", "[test t]\nkind=search\npoints=1\ndepth=4\npositions=10")
        for player, status in (("depth=4", 0), ("option.Agent=first", 1)):
            done = plywood("grade", "domineering", player, "--config", rubric, **self.options)
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)

        self.plywood("study", "domineering", "--rounds", 2, "--positions", 2, "--depth", 2,
                     "--deepest", 3, "--out", "study")
        report = "".join(path.read_text() for path in (self.folder / "study").glob("*.md"))
        self.assertIn("mobility", report)

        text = self.plywood("play", "domineering", "--human", stdin="b1\nquit\n")
        self.assertIn("1 . x . . .\n2 . x . . .\n", text)
        self.assertIn("Horizontal>", text)

        self.serve(**self.options)
        path, _ = self.create(ENGINE, ENGINE, game="domineering", rules={"Rows": "2", "Cols": "2"})
        state = self.final_state(path)
        self.assertEqual((len(state["moves"]), state["result"]), (1, "p1win"))
        self.assertIn("x", self.call("/api/trace", state)["positions"][-1]["drawing"])

        self.check_a_copy_with_many_options_and_heuristics()

    def check_a_copy_with_many_options_and_heuristics(self):
        copy = shutil.copytree(ROOT / EXAMPLE, self.folder / "domineering")
        for name, table, row in (
                ("main.c", "OPTIONS[] = {", '{SPIN_OPTION("O#", rules.rows, 1, 8)},'),
                ("eval.c", "HEURISTICS[] = {", '{"h#", {#}},')):
            rows = "".join(row.replace("#", str(i)) for i in range(50))
            (copy / name).write_text((copy / name).read_text().replace(table, table + rows))
        self.build(copy)
        text = self.engine("setoption name O49 value 1", "setoption name Heuristic value h49",
                           "query fen", "eval")
        self.assertRegex(text, r"(?s)response \.{5} v.*mobility +-4 +49 ")
