"""What Hex's solver says while it works, and what it does for the player."""
from harness import Case, after, ask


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


class Play(Case):
    def test_the_move_to_be_played_is_put_to_the_solver(self):
        """The solver's usual share of the nodes would refute it only after 2,000."""
        lines = ask("hex", "setoption name Size value 6", "go nodes 800 searchmoves a1")
        self.assertIn("score mate -", lines[-2])
