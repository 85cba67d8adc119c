"""Proofs and table building on several threads. CI also runs these under ThreadSanitizer."""
from harness import GAMES, Case, after, ask

# Options, a position and its verdict. Each is just hard enough to keep the helper threads busy.
PROOFS = {
    "kalah": (["Holes value 4", "Stones value 4"], "startpos", "win margin 2"),
    "clobber": (["Rows value 4", "Cols value 5"], "startpos", "win"),
    "gobblet": ([], "fen -,-,D,C/bd,-,-,D/-,B,d,c/-,-,c,d 431 231 b", "win"),
    "hex": (["Size value 6"], "startpos moves c2", "loss"),
    "labyrinth": ([], "fen A.../.X../..../..B. A", "loss"),
}


class Threads(Case):
    def assertProves(self, game, *commands, options=()):
        board, position, verdict = PROOFS[game]
        options = ["Threads value 3", "Hash value 4", *board, *options]
        lines = ask(game, *(f"setoption name {option}" for option in options),
                    f"position {position}", *commands, "go solve")
        self.assertEqual(after("info string solved", lines), [verdict], game)

    def test_every_engine_proves_without_tables(self):
        for game in GAMES:
            has_tables = after("option name TableSize", ask(game, "ugi"))
            self.assertProves(game, "build", options=["TableSize value 0"] if has_tables else [])

    def assertBuildsTables(self, game):
        """One engine builds and uses them, and another reads them from disk."""
        options = [f"TablePath value {self.folder}", "TableSize value 1"]
        self.assertProves(game, "build", options=options)
        self.assertNotEqual(list(self.folder.glob("*.table")), [])
        self.assertProves(game, options=options)

    def test_kalah_builds_tables(self):
        self.assertBuildsTables("kalah")

    def test_clobber_builds_tables(self):
        self.assertBuildsTables("clobber")
