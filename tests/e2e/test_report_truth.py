"""What `plywood report` merges, keeps apart and warns of; and its pages for entrants."""
import csv
import io
import json
import re

from arena import FIRST, PILE, ArenaCase, taker
from harness import mock
from system import write_launcher


def game(index, result, p1="A", p2="B", **keys):
    first, second = (p2, p1) if index % 2 else (p1, p2)
    return json.dumps({"format": 1, "match": "m", "index": index, "game": "hex", "p1": first,
                       "p2": second, "start": "", "moves": [], "result": result, **keys}) + "\n"


def wins_for_a(wins, games):
    return "".join(game(i, "p1win" if (i < wins) == (i % 2 == 0) else "p2win")
                   for i in range(games))


class Merging(ArenaCase):
    def test_a_changed_engine_gives_different_games(self):
        runs = []
        for version in "12":
            write_launcher(self.folder / "bot", mock("taker.py"), note=version)
            self.play(*PILE, "-engine", "cmd=./bot", *taker("B"), "-each", "depth=1")
            runs.append(self.out.rename(self.folder / version))
        self.assertEqual(self.standings(*runs, *runs)["games"], 4)

    def test_only_true_copies_merge(self):
        path = self.write("r", game(0, "p1win") + game(0, "p1win", moves=["a1"]) + game(0, "p1win"))
        self.assertEqual(self.standings(path)["games"], 2)

    def test_a_table_for_each_game_and_rules(self):
        path = self.write("r", game(0, "p1win", rules={"Size": "5", "Swap": "true"})
                          + game(1, "p1win", rules={"swap": "on", "Size": "5"})
                          + game(0, "draw", game="kalah") + game(0, "p2win", match="n"))
        self.assertEqual(re.findall("== (.*) ==", self.report(path)),
                         ["2 games of hex Size=5 Swap=true", "1 game of kalah", "1 game of hex"])
        self.assertEqual([table["games"] for table in self.standings(path)["tables"]], [2, 1, 1])
        self.assertEqual(self.report(path, "--format", "csv").count("rank,name"), 3)

    def test_missing_games_are_counted(self):
        self.play("kalah", *FIRST, "-rounds", 5, "-shard", "1/2")
        self.assertIn("4 games are missing", self.report())
        with_gaps = self.write("r", game(0, "draw") + game(3, "draw"))
        self.assertEqual(self.standings(with_gaps)["missing"], 2)


class Verdicts(ArenaCase):
    def test_the_sprts_verdict_is_kept(self):
        for model in ("logistic", "normalized", "bayesian"):
            self.play("kalah", "-engine", "depth=3", "-engine", "option.Agent=random", "-each",
                      "option.Hash=1", "option.TableSize=0", "-openings", "random=2",
                      "-concurrency", 2, "-sprt", "elo0=0", "elo1=200", f"model={model}")
            verdict = re.search(r"LLR: .*\nSPRT: H1 was accepted\n", self.done.stdout)[0]
            self.assertIn(verdict, self.report())
            self.assertEqual(self.standings()["missing"], 0)
        self.assertIn("SPRT: H1 was accepted", self.report(self.out, "--format", "html"))

    def test_a_one_sided_result_has_a_bound(self):
        sweep, lopsided = self.write("a", wins_for_a(20, 20)), self.write("b", wins_for_a(33, 36))
        self.assertIn("Elo is at least 166.20", self.report(sweep))
        winner, loser = self.standings(lopsided)["players"]
        self.assertEqual((winner["elo_high"], loser["elo_low"]), (None, None))
        self.assertEqual(winner["elo_low"], -loser["elo_high"])
        self.assertTrue(0 < winner["elo_low"] < winner["elo"])
        self.assertIn(f"&gt;{winner['elo_low']:.1f}<", self.report(lopsided, "--format", "html"))

    def test_split_pairs_say_that_the_boards_decided(self):
        split = self.write("a", "".join(game(index, "p1win") for index in range(6)))
        self.assertIn("3 of 3 pairs were split evenly: the boards decided", self.report(split))
        for other in (wins_for_a(4, 6), "".join(game(index, "draw") for index in range(6))):
            self.assertNotIn("boards decided", self.report(self.write("b", other)))


class Feedback(ArenaCase):
    def setUp(self):
        super().setUp()
        crash = self.write("crash.py", "import sys\nfor line in sys.stdin:\n"
                           "    print({'u': 'ugiok', 'i': 'readyok', 'p': '', 'g': '{}'}[line[0]]"
                           " if line[0] != 'g' else int('<b>'), flush=True)\n")
        self.play(*PILE, "-rules", "Sticks=5", *taker("Ann"), "id=007", "-engine", "name=Bob",
                  f"cmd=python3 {crash}", "id==1+1", "-each", "depth=1")

    def test_each_entrant_has_a_page(self):
        main, ann, bob = self.report(self.out, "--format", "html").split("<section")
        self.assertIn("Standings: pile Sticks=5", main)
        self.assertIn("2 crash", main)
        for page in ann, bob:
            anchor = re.match(' id="(.*?)"', page)[1]
            self.assertIn(f'<a href="#{anchor}">', main)
        self.assertRegex(ann, r"(?s)Ann \(007\).*1 moves took.*Forfeits</h2>\n<p>None.*beat Bob")
        self.assertRegex(bob, r"(?s)Traceback.*ValueError: .*&lt;b&gt;.*The position was 4 1")
        self.assertIn("position fen 5 0 moves take1<", bob)

    def test_the_gradebook_has_the_ids(self):
        for form in ("gradebook", "csv"):
            rows = csv.DictReader(io.StringIO(self.report(self.out, "--format", form)))
            self.assertEqual([(row["id"], row["name"], row["points"]) for row in rows],
                             [("007", "Ann", "2.0"), ("'=1+1", "Bob", "0.0")])
