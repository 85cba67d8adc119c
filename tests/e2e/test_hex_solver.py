"""What Hex's solver says while it works."""
from harness import Case, after


class Progress(Case):
    def test_it_reports_settled_moves_and_no_score(self):
        engine = self.start("ply-hex")
        engine.send("setoption name Size value 10", "moves c3", "go solve")
        lines = engine.until("moves settled")
        self.assertRegex(lines[-1], r"info string \d+ of 99 moves settled")
        progress = after("info nodes", lines)[0]
        self.assertIn("hashfull", progress)
        self.assertNotIn("score", progress)
        engine.send("stop")
        self.assertEqual(engine.until("bestmove")[-2], "info string unsolved")
