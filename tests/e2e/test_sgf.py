"""`plywood sgf`."""
import json

from harness import Case, plywood, read_records

EMPTY = ".../.../... b"
SWAPPED = ["b1", "swap", "a1", "b2", "b1", "c2"]  # White wins with a2 b2 c2


class Sgf(Case):
    def convert(self, content, *flags):
        return plywood("sgf", self.write("in", content), *flags)

    def record(self, content):
        return json.loads(self.assertSucceeds(self.convert(content)).stdout)

    def test_every_spelling_of_a_swap_gives_the_same_game(self):
        for text in ["(;AP[HexGui:0.10.GIT]GM[11]SZ[3];"
                     "B[b1];W[swap-pieces];B[a1];W[b2];B[b1];W[c2])",
                     "(;AP[HexGui:0.9.GIT]GM[11]SZ[3];"
                     "B[b1];W[swap-pieces];W[a1];B[b2];W[a2];B[b3])",
                     "(;GM[11]SZ[3:3];B[B1];W[swap-sides];W[a1];B[b2];W[a2];B[b3];W[resign])",
                     "(;FF[4]SZ[3]RE[W];W[ba];B[swap];W[aa];B[bb];W[ba];B[cb])"]:
            record = self.record(text)
            self.assertEqual([record[key] for key in ("start", "moves", "result", "reason")],
                             [EMPTY, SWAPPED, "p2win", "rules"], text)

    def test_little_golem_names_and_results(self):
        for ending, reason in [(";B[resign])", "resign"), (")", "credited")]:
            record = self.record(b"(;FF[4]PB[Ren\xe9]PW[x;]]SZ[13]RE[B];W[am]" + ending.encode())
            self.assertEqual([record[key] for key in ("p1", "p2", "moves", "result", "reason")],
                             ["René", "x;]", ["a13"], "p1win", reason])

    def test_set_up_comments_and_variations(self):
        text = ("mail (header)\r\n(;GM[11]SZ[3]C[a \\] (;B[c3\\])]\r\n"
                ";AB[a1:b1] [c3]AE[b1]AW[b2]PL[W]"
                "(;W[a2](;B[c1])(;B[a3]))(;W[c2]))").encode("utf-16")
        self.assertEqual(self.convert(text, "--format", "openings").stdout,
                         "fen b../.w./..b w moves a2 c1\n")
        self.assertRefused(self.convert(text), "--format openings")
        late = self.convert("(;GM[11]SZ[3];B[a1];PL[B]AW[b2])", "--format", "openings")
        self.assertEqual(late.stdout, "fen b../.w./... b\n")

    def test_play_out_of_turn_or_after_the_end_is_reported(self):
        done = self.convert("(;GM[11]SZ[2];B[a1];B[b2];W[b1];B[a2])(;GM[11]SZ[2];B[a1];W[b1];B[a2];"
                            "W[b2])", "--format", "openings")
        self.assertEqual(done.stdout, "fen b./.. b moves b2 b1 a2\nfen ../.. b moves a1 b1 a2\n")
        self.assertRegex(done.stderr, "game 1 .*out of turn.*\n.*game 2 goes on after")

    def test_records_survive_each_style(self):
        games = [{"format": 1, "match": "m", "index": index, "game": "hex", "p1": "a]b\\",
                  "p2": "ü", "start": EMPTY, "moves": moves, "result": result,
                  "reason": reason}
                 for index, (moves, result, reason) in enumerate([
                     (SWAPPED, "p2win", "rules"), (SWAPPED[:3], "p1win", "resign"),
                     (SWAPPED[:2], "p2win", "credited")])]
        keys = ("p1", "p2", "start", "moves", "result", "reason")
        for style in ("hexgui", "hexgui-0.9", "littlegolem"):
            text = self.convert("\n".join(map(json.dumps, games)), "--format", style).stdout
            back = self.folder / f"{style}.jsonl"
            self.assertSucceeds(self.convert(text, "--out", back))
            self.assertEqual([[game[key] for key in keys] for game in read_records(back)],
                             [[game[key] for key in keys] for game in games], text)
        self.assertIn("1 - 2 - 0", self.assertSucceeds(plywood("report", back)).stdout)

    def test_one_file_a_game_and_nothing_is_overwritten(self):
        games = "(;GM[11]SZ[2];B[a1])(;GM[11]SZ[2];AW[b1];W[a1])"
        flags = ("--format", "hexgui", "--out", f"{self.folder}/out/")
        self.assertSucceeds(self.convert(games, *flags))
        self.assertIn(";AW[b1]PL[W]\n;W[a1])", (self.folder / "out" / "game-2.sgf").read_text())
        self.assertRefused(self.convert(games, *flags), "File exists")
        self.assertRefused(self.convert(games, "--game", 3), "no game 3")

    def test_bad_files_name_the_cause(self):
        for text, cause in [("(;GM[1]SZ[9];B[aa])", "not Hex"), ("(;SZ[3:4])", "square"),
                            ("(;SZ[26])", "SZ must be"),
                            ("(;SZ[3]\n;B[a1]\n;W[a1])", "in:3: W[a1]"),
                            ("(;SZ[3];B[d1])", "not on a board"), ("(;SZ[3];B[a1]", "cut off"),
                            ("(;C[x", "no closing"), ("(;B[a1];W[b1];B[swap])", "first stone"),
                            ("", "neither"), ("(;" * 100000, "cut off")]:
            self.assertRefused(self.convert(text), cause)
