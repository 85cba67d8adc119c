"""What Hex's solver says while it works."""
import re

from harness import Case, after, ask


class Progress(Case):
    def test_it_reports_open_moves_and_no_score(self):
        lines = ask("hex", "setoption name Size value 9", "moves c3", "go solve nodes 4400")
        self.assertTrue(any(re.search(r"\d+ of 80 moves may still win", line) for line in lines))
        progress, last = after("info depth", lines)
        self.assertRegex(progress, r"nodes 4[12]\d\d .* hashfull [1-9]")
        self.assertIn("nodes 4400", last)
        self.assertNotIn("score", progress)
        self.assertEqual(lines[-2], "info string unsolved")
