"""Tournaments that grow: more rounds, late and corrected entries, and Swiss pairing."""
import collections
import csv
import shutil

from arena import FIRST, PILE, ArenaCase, named
from harness import ROOT, mock, read_records
from system import with_path, write_launcher

TAKER = (ROOT / "tests" / "mocks" / "taker.py").read_text()
RELEASED = ("kalah -engine name=one option.Agent=first -engine name=two option.Agent=random "
            "-each depth=1 -openings random=2 -resume").split()


def pairings(records):
    return sorted(record["p1"] + record["p2"] for record in records)


class GrowingCase(ArenaCase):
    def assertIsOneMatch(self):
        records = read_records(self.out)
        self.assertEqual(len({record["match"] for record in records}), 1)
        self.assertEqual(len({record["index"] for record in records}), len(records))
        pairs = collections.Counter(
            (record["index"] // 2, frozenset((record["p1"], record["p2"]))) for record in records)
        self.assertEqual(set(pairs.values()), {2})
        self.assertEqual(self.standings()["missing"], 0)

    def keep_lines(self, count):
        self.out.write_text("".join(self.out.read_text().splitlines(keepends=True)[:count]))


class Growing(GrowingCase):
    def test_more_rounds_give_the_games_of_the_longer_match(self):
        match = ["kalah", *FIRST, *named("ABC"), "-openings", "random=3"]
        whole = self.play(*match, "-rounds", 2)
        self.play(*match)
        added = self.play(*match, "-rounds", 2, "-resume")
        self.assertEqual([(r["index"], r["moves"]) for r in added],
                         [(r["index"], r["moves"]) for r in whole[6:]])
        self.assertIsOneMatch()
        self.assertRefused(self.match(*match, "-resume"), "it has games of 2 rounds")

    def test_a_late_entry_in_an_interrupted_match(self):
        self.play("kalah", *FIRST, *named("ACD"))
        self.keep_lines(3)
        added = self.play("kalah", *FIRST, *named("ABCD"), "-resume")
        self.assertEqual(pairings(added), "AB BA BC BD CB CD DA DB DC".split())
        self.assertIn("B is new", self.done.stdout)
        self.assertIsOneMatch()
        self.assertEqual(self.play("kalah", *FIRST, *named("DCBA"), "-resume"), [])
        self.assertRefused(self.match("kalah", *FIRST, *named("ABC"), "-resume"),
                           "'D' is no longer a player")

    def test_a_refusal_names_the_setting(self):
        match = ["kalah", *FIRST, *named("AB"), "-openings", "random=2", "-maxmoves", 4,
                 "-each", "timemargin=60000"]
        self.play(*match)
        for more, cause in [(["-srand", 2], "srand was 1, and is now 2"),
                            (["-rules", "Pie=true"], "Pie was not set, and is now true"),
                            (["-each", "tc=10+0.1"], "tc was not set, and is now 10+0.1")]:
            self.assertRefused(self.match(*match, *more, "-resume"), cause)

    def test_an_older_file_goes_by_its_rules_names_and_start_positions(self):
        shutil.copy(ROOT / "tests" / "data" / "released" / "half.jsonl", self.out)
        for more, cause in [(["-srand", 2], "game 1 began from another position"),
                            (["-rules", "Pie=true"], "other rules"),
                            (["-rounds", 1], "more rounds")]:
            rounds = [] if "-rounds" in more else ["-rounds", 5]
            self.assertRefused(self.match(*RELEASED, *rounds, *more), cause)
        self.assertEqual(len(self.play(*RELEASED, "-rounds", 2, *named("X"), "option.Hash=1")), 8)

    def test_a_file_of_the_first_release_grows_too(self):
        shutil.copy(ROOT / "tests" / "data" / "released" / "half.jsonl", self.out)
        self.assertEqual(len(self.play(*RELEASED, "-rounds", 6)), 8)
        self.assertEqual(len(self.play(*RELEASED, "-rounds", 6, *named("X"), "option.Hash=1")), 24)
        self.assertIsOneMatch()


class Entries(GrowingCase):
    def hand_in(self, name, source=TAKER):
        (self.folder / "class").mkdir(exist_ok=True)
        self.write_program(f"class/{name}", source)

    def tournament(self, *more):
        return self.play(*PILE, "-entrants", "class", "-each", "depth=1", "sandbox=off", "-resume",
                         *more)

    def test_a_corrected_entry_plays_its_games_again(self):
        self.hand_in("a", "raise SystemExit('no good')")
        self.hand_in("b")
        self.hand_in("c")
        self.tournament()
        self.hand_in("a")
        self.assertEqual(pairings(self.tournament()), "ab ac ba ca".split())
        self.assertIn("a has changed", self.done.stdout)
        self.assertEqual(self.tournament(), [])
        self.assertIsOneMatch()
        standings = self.standings()
        self.assertEqual((standings["games"], standings["replaced"]), (6, 4))
        self.assertEqual({(row["points"], row["forfeits"]) for row in standings["players"]},
                         {(2, 0)})

    def test_an_engine_on_the_path_that_was_swapped_plays_its_games_again(self):
        path = with_path(self.folder)
        match = [*PILE, "-engine", "cmd=a", "-engine", "cmd=b", "-each", "depth=1", "-resume"]
        for name in "ab":
            write_launcher(self.folder / name, mock("taker.py"))
        self.play(*match, env=path)
        self.assertEqual(self.play(*match, env=path), [])
        write_launcher(self.folder / "b", mock("taker.py"), note="another version")
        self.assertEqual(len(self.play(*match, env=path)), 2)
        self.assertIn("b has changed", self.done.stdout)

    def test_a_failed_entry_ranks_last_with_its_cause(self):
        for name in "ab":
            self.hand_in(name, f"raise SystemExit('{name} is no good')")
        self.hand_in("c")
        self.tournament("-gradebook", "grades.csv", "-html", "report.html")
        with open(self.folder / "grades.csv") as grades:
            rows = list(csv.DictReader(grades))
        self.assertEqual([(row["name"], row["rank"], row["points"]) for row in rows],
                         [("c", "1", "4.0"), ("a", "2", "0.0"), ("b", "2", "0.0")])
        self.assertIn("a is no good", rows[1]["failure"])
        for text in (self.done.stdout, self.report(), (self.folder / "report.html").read_text()):
            self.assertRegex(text, "b (failed its trial|did not load or play): .*b is no good")

    def test_when_both_forfeit_both_lose_wherever_it_is_told(self):
        for name in "ab":
            self.hand_in(name, "raise SystemExit('no good')")
        records = self.tournament("-pgnout", "file=games.pgn")
        self.assertEqual([record["result"] for record in records], ["bothlose"] * 2)
        self.assertIn("(a vs b): 0-0 {", self.done.stdout)
        self.assertIn("Score of a vs b: 0 - 2 - 0 [0.000] 2 (2 lost by both)", self.done.stdout)
        self.assertNotIn("LOS", self.done.stdout)
        pgn = (self.folder / "games.pgn").read_text()
        self.assertEqual((pgn.count("{0-0: both forfeit} *"), pgn.count("1/2")), (2, 0))
        for result in ("bothlose", "draw"):  # the second is how older records have it
            self.out.write_text(self.out.read_text().replace("bothlose", result))
            self.assertEqual([(row["losses"], row["draws"]) for row in self.standings()["players"]],
                             [(2, 0)] * 2)


class Swiss(GrowingCase):
    def swiss(self, count, *more):
        engines = [word for depth in range(1, count + 1)
                   for word in ("-engine", f"name={depth}", f"depth={depth}")]
        return self.play("kalah", "-rules", "Holes=4", "Stones=3", *engines,
                         "-each", "option.Agent=alphabeta", "option.Hash=1",
                         "-tournament", "swiss", "-rounds", 3, *more)

    def test_leaders_meet_and_nobody_meets_twice(self):
        records = self.swiss(7, "-concurrency", 2)
        self.assertEqual(collections.Counter(r["round"] for r in records), {0: 6, 1: 6, 2: 6})
        self.assertEqual(len(set(pairings(records))), 18)
        self.assertEqual(sorted(row["games"] for row in self.standings()["players"]),
                         [4, 4, 4, 6, 6, 6, 6])
        self.assertIsOneMatch()

    def test_an_interruption_changes_no_pairing(self):
        whole = self.swiss(6)
        self.keep_lines(9)
        self.assertEqual([(r["index"], r["p1"], r["p2"]) for r in self.swiss(6, "-resume")],
                         [(r["index"], r["p1"], r["p2"]) for r in whole[9:]])

    def test_a_late_entry_catches_up(self):
        self.swiss(4)
        added = self.swiss(5, "-resume")
        self.assertEqual([pair.count("5") for pair in pairings(added)], [1] * 4)
        self.assertEqual(self.swiss(5, "-resume"), [])
        self.assertRefused(self.match("kalah", "-tournament", "swiss", "-shard", "1/2"),
                           "no shards")
