"""What Hex's solver says while it works."""
from harness import Case, after, ask


class Progress(Case):
    def test_it_reports_settled_moves_and_no_score(self):
        lines = ask("hex", "setoption name Size value 10", "moves c3", "go solve movetime 2500")
        self.assertRegex("\n".join(lines), r"info string \d+ of 99 moves settled")
        progress = after("info nodes", lines)[0]
        self.assertIn("hashfull", progress)
        self.assertNotIn("score", progress)
        self.assertEqual(lines[-2], "info string unsolved")
