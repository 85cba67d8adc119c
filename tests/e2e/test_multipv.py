"""An engine's last report has every line of MultiPV, in the order of their scores."""
import re

from harness import Case, after, ask

POSITIONS = {
    "kalah": ["position startpos moves 4"],
    "gobblet": ["position startpos moves 5122 6133"],
    "labyrinth": ["position fen A..#../.#..../...#.#/#..X../.#..#./..#..B A"],
    "clobber": ["position startpos moves c4c3"],
    "hex": ["setoption name Size value 9", "position startpos moves a6 d5 a8"],
}
SOLVABLE = {
    "kalah": "3,2,3,0,1,2/0/3,0,2,1,3,2/0 s",
    "gobblet": "d,d,d,-/-,-,-,-/c,c,c,-/-,-,-,- 444 222 w",
    "clobber": "PpPpP/pPpPp/PpP1P w",
    "hex": ".../.../... b",
}
LINE = re.compile(r"info .* multipv (\d+) score (cp|mate) (-?\d+) .*nodes (\d+) .* pv (\S+)")


def last_reports(lines):
    """For each search, its last report as (score, move) pairs, then its nodes and its move."""
    report, nodes = [], 0
    for line in lines:
        if found := LINE.match(line):
            rank, number, nodes = int(found[1]), int(found[3]), int(found[4])
            score = number if found[2] == "cp" else (1 if number > 0 else -1) * 10**6 - number
            report[rank - 1:] = [(score, found[5])]
        elif line.startswith("bestmove"):
            yield report, nodes, line.split()[1]
            report = []


class MultiPV(Case):
    def check(self, report, best, count):
        scores, moves = zip(*report)
        self.assertEqual((len(moves), len(set(moves)), moves[0]), (count, count, best))
        self.assertEqual(list(scores), sorted(scores, reverse=True))

    def test_a_search_that_is_cut_short_reports_every_line_in_order(self):
        for game, setup in POSITIONS.items():
            for agent in ("best", "alphabeta"):
                limits = (0, 1, 2, 5, 17, 40, 100) + (300, 1000, 3000) * (game != "hex")
                lines = ask(game, f"setoption name Agent value {agent}",
                            "setoption name MultiPV value 3", *setup,
                            *(f"go nodes {nodes}" for nodes in limits))
                reports = list(last_reports(lines))
                self.assertEqual(len(reports), len(limits))
                for report, _, best in reports:
                    self.check(report, best, 3)

    def test_go_solve_proves_each_line_at_about_the_cost_of_solving_each_move(self):
        for game, fen in SOLVABLE.items():
            setup = ["setoption name TableSize value 0"] * (game in ("kalah", "clobber"))
            setup += ["setoption name Hash value 1", f"position fen {fen}"]
            [(report, nodes, best)] = last_reports(
                ask(game, *setup, "setoption name MultiPV value 5", "go solve"))
            self.check(report, best, 5)
            alone = list(last_reports(ask(game, *setup, *(
                f"go solve searchmoves {move}" for _, move in report))))
            for (score, move), ([(right, _)], _, _) in zip(report, alone, strict=True):
                self.assertEqual(score if game == "kalah" else score > 0,
                                 right if game == "kalah" else right > 0, move)
            if game == "kalah":
                self.assertLess(nodes, 3 * sum(each for _, each, _ in alone))

    def test_only_the_searchmoves_are_lines(self):
        lines = ask("hex", "setoption name MultiPV value 9", "position fen bw../bw../b.../.... w",
                    "go nodes 50 searchmoves d1 d2")
        [(report, _, best)] = last_reports(lines)
        self.assertEqual(sorted(move for _, move in report), ["d1", "d2"])
        self.assertEqual(after("bestmove", lines), [report[0][1]])
