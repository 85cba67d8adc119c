"""The known answers of tests/positions, through each real engine."""
import csv

from harness import GAMES, ROOT, Case, after, ask


def rows_of(name):
    with (ROOT / "tests" / "positions" / f"{name}.tsv").open() as table:
        return list(csv.DictReader(table, delimiter="\t"))


class KnownAnswers(Case):
    def assertSolves(self, game, rows, *setup):
        lines = ask(game, *setup, *(f"position {row['position']}\ngo solve" for row in rows))
        verdicts, moves = after("info string solved", lines), after("bestmove", lines)
        self.assertEqual(verdicts, [row["solved"] for row in rows])
        for row, move in zip(rows, moves):
            if row["best"] != "*":
                self.assertIn(move, row["best"].split(), row["position"])

    def test_perft(self):
        for game in GAMES:
            rows = rows_of(f"{game}-perft")
            lines = ask(game, *(f"position {row['position']}\ngo perft {row['depth']}"
                                for row in rows))
            self.assertEqual(after("Nodes searched:", lines), [row["leaves"] for row in rows])

    def test_solved_positions(self):
        for game in GAMES:
            self.assertSolves(game, rows_of(f"{game}-solve"))

    def test_lightest_paths(self):
        self.assertSolves("hex", rows_of("hex-path"), "setoption name Mode value path")

    def test_bench_counts(self):
        counts = {game: after("Nodes searched:", ask(game, "bench")) for game in GAMES}
        self.assertEqual(counts, {row["game"]: [row["nodes"]] for row in rows_of("bench")})
