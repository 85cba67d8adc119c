"""`plywood report` and `plywood check`."""
import csv
import io
import json
import os
import sys

from harness import BIN, ROOT, Case, mock, plywood


def records(*games):
    return "".join(json.dumps({"format": 1, "match": "m", "index": index, "game": "gobblet",
                               "p1": p1, "p2": p2, "start": "", "moves": [], "result": result,
                               "reason": "rules", "from the future": True}) + "\n"
                   for index, (p1, p2, result) in enumerate(games))


class Reports(Case):
    def report(self, text, *flags):
        return self.assertSucceeds(plywood("report", self.write("r.jsonl", text), *flags)).stdout

    def test_a_game_in_two_files_counts_once(self):
        text = records(("A", "B", "p1win"), ("B", "A", "draw"), ("A", "B", "p2win"))
        other = self.write("other.jsonl", "\ufeff" + text.replace("\n", "\r\n")[:-9])
        self.assertIn("Score of A vs B: 1 - 1 - 1 [0.500] 3", self.report(text, other))

    def test_records_read_alike_however_they_were_saved(self):
        text = records(("A", "B", "p1win"), ("B", "A", "draw"))
        indented = "".join(json.dumps(json.loads(line), indent=2) for line in text.splitlines())
        for saved in (text.encode("utf-16"), ("\ufeff" + text).encode("utf-16-be"), indented,
                      text.replace("\n", "\r"), text + records(("A", "C", "none"))):
            self.assertEqual(self.report(saved), self.report(text))

    def test_a_record_may_be_cut_off_anywhere(self):
        whole = records(("A", "B", "p1win"))
        last = whole.replace('"A"', '"\u00e9\u20ac"').replace("true", "[1.5,null]").encode()
        paths = [self.write(f"{size}.jsonl", whole.encode() + last[:size] + b"\0" * (size % 2))
                 for size in range(len(last) - 1)]
        self.assertIn("[1.000] 1\n", self.assertSucceeds(plywood("report", *paths)).stdout)

    def test_ranking_by_wins_and_then_head_to_head(self):
        text = records(("A", "B", "p2win"), ("B", "A", "draw"), ("A", "C", "p1win"),
                       ("C", "A", "draw"), ("B", "C", "p2win"), ("C", "B", "p1win"),
                       *[("A", "D", "draw")] * 9)

        def order(ranking):
            players = json.loads(self.report(text, "--format", "json", "--ranking", ranking))
            return "".join(player["name"] for player in players["players"])
        self.assertEqual(order("wins"), "CBAD")
        self.assertEqual(order("points"), "CADB")

    def test_a_large_field_in_which_few_have_met_lists_the_opponents(self):
        games = [(f"w{i}", f"l{i}", "p1win") for i in range(500)] + [("w1", "w0", "draw")]
        text = self.report(records(*games))
        self.assertRegex(text, r"\n +499 +w0 +500: 0-0-1, 501: 1-0-0\n")
        self.assertLess(len(text), 200000)

    def test_the_page_gives_elo_s_interval_by_its_ends(self):
        text = records(*[("A", "B", "p1win")] * 55, *[("A", "B", "p2win")] * 5)
        row = json.loads(self.report(text, "--format", "json"))["players"][0]
        page = self.report(text, "--format", "html")
        self.assertIn(f">{row['elo_low']:.1f} to {row['elo_high']:.1f}<", page)
        self.assertNotIn("+/-", page)

    def test_names_stay_text(self):
        names = ['=1+1,"x"', "<script>&\x1b[31m"]
        text = records((*names, "p1win"))
        rows = list(csv.reader(io.StringIO(self.report(text, "--format", "csv"))))
        self.assertEqual(rows[1][1], "'" + names[0])
        self.assertEqual([cell for row in rows for cell in row if cell[:1] in tuple("=+-@")], [])
        page = self.folder / "page.html"
        self.report(text, "--out", page)
        self.assertIn("&lt;script&gt;&amp;", page.read_text())
        self.assertNotIn("<script", page.read_text())
        self.assertIn("<svg", page.read_text())
        self.assertNotIn("\x1b", self.report(text))
        players = json.loads(self.report(text, "--format", "json"))["players"]
        self.assertEqual([player["name"] for player in players], names)

    def test_no_name_turns_the_text_around_it(self):
        controls = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
        text = records((f"A{controls}z", "\u0645\u06cc\u200c\u0631", "p1win"))
        for form in ("text", "csv", "html", "gradebook"):
            shown = self.report(text, "--format", form)
            self.assertEqual(set(shown) & set(controls), set(), form)
            self.assertIn("\u0645\u06cc\u200c\u0631", shown)
        self.assertTrue(self.report(text, "--format", "json").isascii())

    def test_columns_align_whatever_the_script(self):
        lines = self.report(records(("\u674e\u96f7", "Rene\u0301", "p1win"))).splitlines()[:3]
        widths = [len(line.replace("\u674e\u96f7", "wide").replace("\u0301", "")) for line in lines]
        self.assertEqual(widths, [len(lines[0])] * 3)

    def test_bad_files_are_named_and_records_are_not_overwritten(self):
        good = records(("A", "B", "draw"))
        for text, cause in ((good + "oops\n" + good, "r.jsonl:2: not a game record"),
                            (good.replace('"format": 1', '"format": 2'), "format 2"),
                            (good.replace("draw", "drew"), "'drew'"), ("", "no games")):
            self.assertRefused(plywood("report", self.write("r.jsonl", text)), cause)
        path = self.write("r.jsonl", good)
        self.assertRefused(plywood("report", path, "--out", path), "never overwritten")
        self.assertEqual(path.read_text(), good)


class Checks(Case):
    def test_our_engine_meets_every_point(self):
        done = plywood("check", "ply-kalah", "--patience", 20000)
        failures = [line for line in done.stdout.splitlines() if line[:4] in ("FAIL", "warn")]
        # Whether it was quick enough depends on the machine's load, so that is no part of this.
        self.assertEqual([line for line in failures if "runs out" not in line], [], done.stdout)
        self.assertIn("0 skipped", done.stdout)

    def test_the_example_engine_can_play(self):
        done = plywood("check", ROOT / "docs" / "minimal_engine.py", "--game", "hex")
        self.assertIn("ok     plays a whole game", done.stdout)
        self.assertIn("warn   ends go infinite on stop", done.stdout)

    def test_a_fault_is_shown_with_its_lines(self):
        done = plywood("check", mock("faulty.py", "illegal"), "--game", "kalah",
                       env={**os.environ, "KALAH_BIN": str(BIN)})
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"FAIL   answers go .*\n"
                                      r" +'9' is not a legal move: not a move on this board\n"
                                      r" +< position fen .*\n +< go movetime 100\n +> bestmove 9\n")

    def test_the_engines_arguments_arrive_as_they_were_given(self):
        script = self.write("bot.py", "import sys\nprint(sys.argv[1:])")
        arguments = ["", "two\nlines", "it's a \\"]
        done = plywood("check", sys.executable, script, *arguments)
        self.assertIn(f"> {arguments}\n", done.stdout)

    def test_a_program_that_cannot_start(self):
        done = plywood("check", "no-such-engine")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot start 'no-such-engine'", done.stdout)
