"""The manual's example of a new game: it builds, and the commands need only its engine on PATH."""
import os
import shutil
import subprocess

from harness import PATIENCE, ROOT, plywood, read_records
from test_web import ENGINE, Web


class Domineering(Web):
    def build(self):
        flags = [f"BUILD={self.folder / 'build'}", "TARGETS=portable", "CFLAGS=-O0 -Werror",
                 "LDFLAGS=", "EXTRA_GAMES=docs/examples/domineering"]
        program = self.folder / "build" / "bin" / "ply-domineering"
        subprocess.run(["make", "-s", "-j2", "-C", ROOT, *flags, program], check=True,
                       env={**os.environ, "MAKEFLAGS": ""}, timeout=5 * PATIENCE)
        shutil.copy(program, self.folder)
        self.options = {"cwd": self.folder,
                        "env": {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}}

    def plywood(self, *arguments, **options):
        return self.assertSucceeds(plywood(*arguments, **self.options, **options)).stdout

    def test_it_is_built_and_played(self):
        self.build()
        # On 3x3 the first player wins, and on 5x5 the second.
        self.plywood("match", "domineering", "-rules", "Rows=3", "Cols=3", "-each", "depth=9",
                     "-out", "games.jsonl")
        self.assertEqual({game["result"] for game in read_records(self.folder / "games.jsonl")},
                         {"p1win"})
        solved = subprocess.run([self.folder / "ply-domineering", "go solve"], capture_output=True,
                                text=True, timeout=PATIENCE, check=True)
        self.assertIn("info string solved loss", solved.stdout)

        self.assertIn(" 0 failed", self.plywood("check", "ply-domineering"))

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
