"""`plywood openings` and `plywood tune`."""
import re

from harness import GAMES, Case, after, ask, plywood, read_records, run


class Openings(Case):
    def fens(self, game, *flags):
        return self.assertSucceeds(plywood("openings", game, *flags)).stdout.splitlines()

    def test_every_games_openings_start_a_match(self):
        for game in GAMES:
            with self.subTest(game):
                fens = self.fens(game, "--count", 3, "--plies", 2, "--nodes", 20, "--within", 300)
                out = self.folder / game
                self.assertSucceeds(plywood(
                    "match", game, "-each", "option.Agent=first", "-rounds", 3, "-out", out,
                    "-maxmoves", 2, "-openings", f"file={self.write('fens', chr(10).join(fens))}"))
                self.assertEqual(len(set(fens)), 3)
                self.assertEqual([record["start"] for record in read_records(out)[::2]], fens)

    def test_they_are_even_and_do_not_depend_on_the_workers(self):
        flags = ["--count", 10, "--plies", 4, "--depth", 3, "--within", 80]
        fens = self.fens("kalah", *flags)
        self.assertEqual(fens, self.fens("kalah", *flags, "--concurrency", 3))
        self.assertNotEqual(fens, self.fens("kalah", *flags, "--seed", 2))
        for fen in fens:
            last_info = ask("kalah", f"position fen {fen}", "go depth 3")[-2]
            self.assertLessEqual(abs(int(re.search(r"cp (\S+)", last_info)[1])), 80)

    def test_mirror_images_count_once(self):
        # One of Gobblet's symmetries exchanges the corners with the centre, and keeps every line.
        for game, rules, distinct in [("clobber", [], 27), ("gobblet", [], 2),
                                      ("hex", ["--rules", "Size=7"], 25)]:
            done = plywood("openings", game, "--count", 99, "--plies", 1, "--within", 99999,
                           "--option", "Agent=alphabeta", "--depth", 1, *rules)
            self.assertRefused(done, f"found only {distinct} of 99, among all {distinct}")
            self.assertEqual(len(done.stdout.splitlines()), distinct)

    def test_it_gives_up_once_only_mirror_images_come(self):
        done = plywood("openings", "gobblet", "--count", 9999, "--plies", 3, "--within", 99999,
                       "--option", "Agent=alphabeta", "--depth", 1, "--concurrency", 3)
        printed = len(done.stdout.splitlines())
        self.assertRefused(done, f"found only {printed} of 9999, and gave up after {printed} ")

    def test_a_labyrinths_race_is_close(self):
        for fen in self.fens("labyrinth", "--count", 5, "--plies", 0, "--option", "Size=12"):
            terms = ask("labyrinth", f"position fen {fen}", "eval")
            self.assertEqual(fen.count("/"), 11)
            self.assertIn(after("turns", terms)[0].split()[0], ("0", "1"))
            self.assertEqual(after("cut-off", terms)[0].split()[0], "0")

    def test_a_one_player_problem_has_no_even_openings(self):
        self.assertRefused(plywood("openings", "hex", "--rules", "Mode=path", "--plies", 1),
                           "plywood sim hex")


class Tune(Case):
    TEXTBOOK = ["--option", "Agent=alphabeta", "--option", "Heuristic=none", "--depth", 1,
                "--rules", "Stones=3"]

    def tune(self, *flags):
        return plywood("tune", "kalah", *self.TEXTBOOK, "--rounds", 2, *flags)

    def test_a_harmful_weight_turns_round_and_an_engine_reads_the_result(self):
        done = self.tune("--option", "Weights=store=1 capture=5", "--iterations", 15, "--rate", 0.5,
                         "--param", "Weights.store=-10,-100,100", "Seed=5,0,9")
        path = self.write("tuned.ini", self.assertSucceeds(done).stdout)
        self.assertRegex(done.stdout, r"^\[options\]\n(?s:.*)\nSeed = \d\n")
        terms = run("ply-kalah", "--config", path, "eval").stdout.splitlines()
        self.assertGreater(int(after("store ", terms)[0].split()[1]), 0)
        self.assertEqual(after("capture", terms)[0].split()[1], "5")

    def test_a_resumed_run_ends_as_an_unbroken_one(self):
        out = self.folder / "games"
        flags = ["--param", "Weights.store=0,-900,900", "--param", "Weights.stones=0,-900,900",
                 "--iterations", 4, "--rate", 0.2, "--out", out]
        whole = self.assertSucceeds(self.tune(*flags)).stdout
        lines = out.read_text().splitlines(keepends=True)
        self.assertEqual(len(lines), 16)
        self.assertRefused(self.tune(*flags), "exists")
        self.assertRefused(self.tune(*flags, "--resume", "--seed", 2), "other settings")
        out.write_text("".join(lines[:6]) + lines[6][:50])
        self.assertEqual(self.tune(*flags, "--resume", "--concurrency", 2).stdout, whole)
        self.assertEqual(sorted(record["index"] for record in read_records(out)), [*range(16)])
        self.assertEqual(self.tune(*flags, "--resume").stdout, whole)
        out.write_text("".join(lines[1:]))
        self.assertRefused(self.tune(*flags, "--resume"), "missing")

    def test_bad_parameters(self):
        for parameter, cause in [("Level=1,2", "START,MIN,MAX"), ("Level=x,1,9", "'x'"),
                                 ("Level=0,1,9", "START must"), ("Level=5,9,1", "below MAX"),
                                 ("Level=5,1,11", "from 1 to 10"), ("Levle=5,1,9", "Level"),
                                 ("Level=2.5,1.5,9", "1.5"), ("Weights.luck=0,-1,1", "luck"),
                                 ("Holes=4,3,6", "a rule")]:
            done = self.tune("--param", parameter)
            self.assertRefused(done, cause)
            self.assertEqual(done.stdout, "")
        self.assertRefused(self.tune(), "--param")
