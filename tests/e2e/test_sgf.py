"""`plywood sgf`, and the other forms in which people have Hex games."""
import json
import re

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

    def test_little_golem_escapes_nothing(self):
        record = self.record("(;FF[4]EV[null]PB[ann\\lee]PW[bob\\]SZ[3]RE[B]"
                             "SO[https://www.littlegolem.net];W[aa];B[resign])")
        self.assertEqual([record[key] for key in ("p1", "p2", "start")],
                         ["ann\\lee", "bob\\", EMPTY])

    def test_a_set_up_after_a_swap_does_not_change_its_meaning(self):
        for maker in ("AP[HexGui:0.10]", ""):
            text = f"(;{maker}FF[4]GM[11]SZ[4];B[a2];W[swap-pieces];AB[d3]PL[W];W[c3])"
            self.assertEqual(self.convert(text, "--format", "openings").stdout,
                             "fen .w../..../...b/.... w moves c3\n")

    def test_play_ends_at_the_node_with_ip(self):
        for rest in (";W[b2]IP[];B[c3];W[resign]", ";IP[]W[b2];B[c3]",
                     "(;W[c1](;B[b1])(;B[b3]))(;W[b2]IP[](;B[c3]))(;W[c2])"):
            done = self.convert(f"(;FF[4]GM[11]SZ[3];B[a1]{rest})", "--format", "openings")
            self.assertEqual(done.stdout, f"fen {EMPTY} moves a1 b2\n", rest)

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

    def test_text_is_read_in_its_charset_and_without_soft_breaks(self):
        # The last bytes of the Japanese and Chinese names look like a backslash and a bracket.
        for name, charset in [("Иван", "windows-1251"), ("山田表", "Shift_JIS"), ("也", "Big5"),
                              ("Łoś", "ISO-8859-2"), ("Zoë", "UTF-8")]:
            text = f"(;FF[4]PB[{name}]CA[{charset}]SZ[3]PW[B\\\no\nb]RE[B+R];B[a1]C[{name}])"
            records = [self.record(text.encode(charset)), self.record(text),
                       self.record(text.replace("\n", "\r\n").encode(charset) + b"\r\n")]
            self.assertEqual((records[0]["p1"], records[0]["p2"]), (name, "Bo b"))
            self.assertEqual(records, [records[0]] * 3)
        self.assertIn("charset", self.convert(b"(;CA[Martian]PB[\xe9]RE[B+])").stderr)

    def test_a_game_counts_once_however_it_is_saved_and_twice_if_played_twice(self):
        game = "(;GM[11]SZ[3]RE[B+R]\n;B[a1])\n"
        files = [self.write("once", game.replace("\n", "\r\n")), self.write("twice", game * 2)]
        self.assertSucceeds(plywood("sgf", *files, "--out", self.folder / "all.jsonl"))
        self.assertIn("2 - 0 - 0", plywood("report", self.folder / "all.jsonl").stdout)

    def test_a_bad_game_loses_no_other(self):
        good = "(;GM[11]SZ[3]RE[B+R];B[a1])\n"
        bad = ["(;GM[11]SZ[5:6];B[a1])", "(;GM[1];B[aa])", "(;GM[11];B[a1];W[a1])",
               "(;GM[11];B[a1]", "(;GM[11];B[a1];7(;W[b1])(;W[c1]))", "(;GM[11];B[a1])"]
        files = [self.write("first", good), self.write("empty", ""),
                 self.write("mixed", "From: Ann\n" + "".join(game + good for game in bad))]
        done = self.assertSucceeds(plywood("sgf", *files))
        self.assertEqual(len(done.stdout.splitlines()), 1 + len(bad))
        self.assertEqual(re.findall(r"(?m)^warning: \S*[/\\](\w+)[:\d]+ game (\d+)", done.stderr),
                         [("empty", "1")] + [("mixed", str(2 * i + 1)) for i in range(len(bad))])
        self.assertRefused(plywood("sgf", files[2], "--game", 1), "mixed:2: the board must be")

    def test_records_and_positions_may_share_a_file(self):
        record = json.dumps(self.record("(;SZ[2]RE[B+R];B[a1])"))
        done = self.convert(f"# notes\n\njunk\n{record}\nfen ../.. w\n\n{record}\n\0\0",
                            "--format", "openings")
        self.assertEqual(done.stdout, "fen ../.. b moves a1\nfen ../.. w\nfen ../.. b moves a1\n")
        self.assertRegex(done.stderr, "in:3: game 1 .*\n.*in:8: game 5 .*cut off")

    def test_passes_and_empty_lists(self):
        self.assertEqual(self.convert("(\n;GM[11]SZ[2]AB[]AW[];B[];W[a1];B[b1];W[tt])", "--format",
                                      "openings").stdout, "fen ../.. w moves a1 b1\n")

    def test_a_record_file_may_be_larger_than_64_mib(self):
        record = self.record("(;SZ[3]RE[B+R];B[a1])")
        line = json.dumps(record | {"note": "x" * (1 << 20)}) + "\n"
        self.assertEqual(self.assertSucceeds(self.convert(line * 65)).stdout.count("B[a1]"), 65)

    def test_bad_files_name_the_cause(self):
        for text, cause in [("(;GM[1]SZ[9];B[aa])", "not Hex"), ("(;SZ[3:4])", "square"),
                            ("(;SZ[26])", "SZ must be"),
                            ("(;SZ[3]\n;B[a1]\n;W[a1])", "in:3: W[a1]"),
                            ("(;SZ[3];B[d1])", "not on a board"), ("(;SZ[3];B[a1]", "cut off"),
                            ("(;C[x", "no closing"), ("(;B[a1];W[b1];B[swap])", "first stone"),
                            ("", "neither"), ("(;" * 100000, "cut off")]:
            self.assertRefused(self.convert(text), cause)


class Pasted(Case):
    BOARD = "/".join(["." * 7] * 7) + " b"

    def opening(self, line, *rules):
        out = self.folder / "games"
        out.unlink(missing_ok=True)
        done = plywood("match", "hex", "-rules", "Size=7", *rules, "-each", "option.Agent=first",
                       "depth=1", "-openings", f"file={self.write('o', line)}", "-out", out)
        if done.returncode:
            return done
        record = read_records(out)[0]
        return record["start"], record["moves"][:record["opening"]]

    def test_every_form_is_an_opening(self):
        for line in ["b3 swap-pieces d4 c5", "B3, Swap, D4, C5 # a note", "1. b3 2.swap 3.d4 4.c5",
                     "b3swapd4c5", "b3 swap-sides d4 e3", "startpos moves b3 swap d4c5",
                     f"fen {self.BOARD} moves b3 swap-pieces d4 c5 ; a note",
                     "https://hexworld.org/board/#7c1,b3:sd4c5",
                     "<hexworld.org/board/#7x7r9mnc1%2Cb3%3ASd4e3:rb,a1a2>",
                     "http://www.trmph.com/hex/board#7,b3swapd4c5",
                     "(;FF[4]SZ[7];W[bc];B[swap];W[dd];B[ce])"]:
            self.assertEqual(self.opening(line, "Swap=true"),
                             (self.BOARD, ["b3", "swap", "d4", "c5"]), line)

    def test_a_link_has_its_own_size_and_may_pass(self):
        self.assertEqual(self.opening("https://hexworld.org/board/#3c1,a1:pb1c3"),
                         ("b../.../... b", ["b1", "c3"]))

    def test_refusals_name_the_cause(self):
        for line, cause in [("b3 swap", "Swap=true"), (f"fen {self.BOARD} moves b3 swap", "Swap="),
                            ("c3e5c3", "'c3': the cell is occupied"), ("c3h8", "illegal move 'h8'"),
                            ("1. c3 d4\n2. e5 f6", "o:2: these moves do not start at number 1"),
                            ("c3 d4 swap", "first stone"), ("c3 pass d4", "'pass'"),
                            ("https://hexworld.org/board/#7x9c1,a1", "square"),
                            ("https://hexworld.org/board/#7c1,a1:x", "':x'"),
                            ("https://hexworld.org/board/#7c1,a1 b2", "b2"),
                            ("https://127.0.0.1/games/7", "never opened")]:
            self.assertRefused(self.opening(line), cause)

    def test_play_takes_them_too_and_never_saves_over_one(self):
        sgf = "(;SZ[7];B[b3];W[swap-pieces];B[d4])"
        link = "https://hexworld.org/board/#7c1,b3:sd4"
        for flags in [("--fen", link), ("--fen", sgf), ("--fen", "b3swapd4", "--rules", "Size=7"),
                      ("--load", self.write("a.sgf", sgf)), ("--load", self.write("link", link)),
                      ("--load", self.write("list", "\nb3 swap d4\n\n"), "--rules", "Size=7")]:
            saved = self.folder / "saved"
            saved.unlink(missing_ok=True)
            self.assertSucceeds(plywood("play", "hex", "--human", *flags,
                                        stdin=f"save\nc5\nsave {saved}\n"))
            record = read_records(saved)[0]
            self.assertEqual((record["start"], record["moves"]),
                             (self.BOARD, ["b3", "swap", "d4", "c5"]), flags)
        self.assertEqual((self.folder / "a.sgf").read_text(), sgf)

    def test_links_become_sgf(self):
        done = plywood("sgf", self.write("links", "https://hexworld.org/board/#5c1,b3:sd4:rw\n"))
        self.assertIn("SZ[5]PB[Black]PW[White]RE[B+R]\n;B[b3];W[swap-pieces];B[d4];W[resign])",
                      done.stdout)
