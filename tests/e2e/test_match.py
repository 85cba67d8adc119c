"""`plywood match` with engines that behave."""
import os
import shutil
import subprocess
import unittest

from harness import GAMES, ROOT, Case, ask, command_of, mock, plywood, read_records
from terminal import Terminal

FIRST = ["-each", "option.Agent=first", "option.Hash=1"]
STOCKFISH = shutil.which("fairy-stockfish", path=os.environ["PATH"] + os.pathsep + "/usr/games")


class MatchCase(Case):
    def play(self, *arguments):
        path = self.folder / f"{len(list(self.folder.iterdir()))}.jsonl"
        self.done = self.assertSucceeds(plywood("match", *arguments, "-out", path))
        return sorted(read_records(path), key=lambda record: record["index"])


class Matches(MatchCase):
    def test_records_replay_to_their_results(self):
        for game in GAMES:
            records = self.play(game, "-engine", "name=A", "depth=1", "-engine", "name=B",
                                "option.Agent=random", "-openings", "random=2", "-rounds", 2,
                                "-concurrency", 2)
            self.assertEqual([(r["index"], r["p1"]) for r in records], list(enumerate("ABAB")))
            self.assertRegex(self.done.stdout, r"Score of A vs B: \d - \d - \d \[\d\.\d{3}\] 4")
            for record in records:
                position = f"position fen {record['start']} moves {' '.join(record['moves'])}"
                self.assertEqual(ask(game, position, "query result"),
                                 ["response " + record["result"]])
                self.assertEqual(len(record["times"]), len(record["moves"]) - 2)

    def test_openings_are_paired_and_distinct_while_they_can_be(self):
        records = self.play("kalah", *FIRST, "-openings", "random=1", "-rounds", 12)
        firsts = [record["moves"][0] for record in records]
        self.assertEqual(firsts[::2], firsts[1::2])
        self.assertEqual(sorted(firsts[:12:2]), list("123456"))
        self.assertEqual(sorted(firsts[12::2]), list("123456"))
        self.assertIn("repeats an earlier one", self.done.stderr)

    def test_the_seed_decides_boards_and_random_agents(self):
        def games(seed, *more):
            records = self.play("labyrinth", "-each", "option.Agent=random", "-rounds", 3,
                                "-srand", seed, "-rules", "Size=8", *more)
            return [(record["start"], record["moves"]) for record in records]
        self.assertEqual(games(1), games(1))
        self.assertNotEqual(games(1), games(2))
        self.assertEqual(len({start for start, _ in games(1)}), 3)
        self.assertEqual(len({start for start, _ in games(1, "BoardSeed=7")}), 1)

    def test_opening_files(self):
        path = self.write("o.txt", "\ufeff# kinds\r\n1 2\r\n\r\n1,2/0/3,4/0 n ; a fen\r\n"
                                   "position fen 2,2/0/2,2/0 s moves 2\r\n")
        records = self.play("kalah", *FIRST, "-openings", f"file={path}", "-rounds", 4)[::2]
        self.assertEqual([(r["start"][:3], r["moves"][:r["opening"]]) for r in records],
                         [("6,6", ["1", "2"]), ("1,2", []), ("2,2", ["2"]), ("6,6", ["1", "2"])])
        walled = self.write("w.txt", "#A./..D/B.. A\n")
        self.assertEqual(self.play("labyrinth", *FIRST, "-openings", f"file={walled}")[0]["start"],
                         "#A./..D/B.. A")
        for text, cause in (("1\n1 1\n", "o.txt:2: illegal move '1'"),
                            ("1, 2\n", "'1,' is neither a legal move nor a board"),
                            ("0/1/0/1 s", "o.txt:1: the game is already over")):
            path = self.write("o.txt", text)
            self.assertRefused(plywood("match", "kalah", "-openings", f"file={path}"), cause)

    def test_clocks_and_the_move_limit(self):
        log = self.folder / "log"
        records = self.play("gobblet", "-each", "tc=100+2.5", "depth=1", "-maxmoves", 4,
                            "-log", log)
        self.assertEqual([(r["reason"], r["result"], len(r["moves"])) for r in records],
                         [("maxmoves", "draw", 4)] * 2)
        asked = [line.split(" < ")[1] for line in log.read_text().splitlines() if "< go" in line]
        self.assertEqual(asked[0], "go depth 1 p1time 100000 p2time 100000 p1inc 2500 p2inc 2500")
        self.assertGreater(int(asked[1].split()[4]), 100000)

    def test_a_gauntlet_pairs_the_first_with_the_rest(self):
        engines = [word for name in "ABC" for word in ("-engine", f"name={name}")]
        records = self.play("kalah", *FIRST, *engines, "-tournament", "gauntlet")
        self.assertEqual([r["p1"] + r["p2"] for r in records], ["AB", "BA", "AC", "CA"])

    def test_an_ini_file_and_flags_that_win(self):
        path = self.write("m.ini", "[match]\ngame = kalah\nrounds = 9\nopenings = random=1\n"
                                   "[rules]\nHoles = 2\n[each]\ndepth = 5\n"
                                   "[engine One two]\noption.Agent = minimax\n[engine B]\n")
        records = self.play("--config", path, "-rounds", 1, "-each", "depth=1")
        self.assertEqual([(r["p1"], r["start"], max(r["depths"])) for r in records],
                         [("One two", "6,6/0/6,6/0 s", 1), ("B", "6,6/0/6,6/0 s", 1)])

    def test_the_config_flag_is_read_in_any_letter_case(self):
        path = self.write("m.ini", "[rules]\nHoles = 2\n")
        for flags in [f"--config={path}"], [f"--Config={path}"], ["--CONFIG", path]:
            self.assertEqual(self.play("kalah", *FIRST, *flags)[0]["rules"], {"Holes": "2"})

    def test_the_course_formats(self):
        engines = [word for name in "ABC" for word in ("-engine", f"name={name}")]
        records = self.play("--config", "gobblet-course", *engines, *FIRST, "-maxmoves", 9)
        self.assertEqual((len(records), records[0]["ranking"]), (6, "wins"))
        self.assertEqual(self.play("--config", "kalah-course", *FIRST)[0]["rules"],
                         {"Majority": "true"})

    def test_the_sprt_stops_a_clear_match(self):
        records = self.play("kalah", "-engine", "depth=4", "-engine", "option.Agent=random",
                            "-sprt", "elo0=0", "elo1=100", "-openings", "random=2")
        self.assertIn("SPRT: H1 was accepted", self.done.stdout)
        self.assertIn(len(records), range(10, 60, 2))

    def test_a_terminal_gets_a_progress_bar(self):
        terminal = Terminal(self)
        with subprocess.Popen(command_of("plywood", "match", "kalah", *FIRST),
                              stdout=terminal.theirs, env={**os.environ, "TERM": "xterm"}):
            seen = terminal.until("Elo is given")
        self.assertRegex(seen, r"\[-+\] 0/2 games")
        self.assertNotIn("Finished game", seen)

    @unittest.skipUnless(STOCKFISH, "fairy-stockfish is not installed")
    def test_a_uci_engine_plays(self):
        records = self.play("clobber", "-each", "depth=2", "-engine", f"cmd={STOCKFISH}",
                            "proto=uci", "option.UCI_Variant=clobber")
        self.assertEqual([record["reason"] for record in records], ["rules", "rules"])

    def test_the_example_engine_plays(self):
        example = ROOT / "docs" / "minimal_engine.py"
        self.assertLess(len(example.read_text().splitlines()), 60)
        records = self.play("hex", "-rules", "Size=2", "Swap=true", "-each", "depth=1", "-engine",
                            f"cmd={example}", "-openings", "random=2", "-rounds", 16)
        self.assertEqual({record["reason"] for record in records}, {"rules"})


class Mistakes(Case):
    def test_each_stops_the_match_before_any_record(self):
        out = self.folder / "games.jsonl"
        for arguments, cause in (
                (["-engine", "cmd=no-such-engine"], "cannot start 'no-such-engine'"),
                (["-engine", f"cmd={mock('one_move.py')}"], "exited with status 1"),
                (["-engine", "option.Hsah=1"], "nearest: 'Hash'"),
                (["-engine", "option.Level=11"], "Level must be from 1 to 10"),
                (["-engine", "init=frobnicate"], "unknown command 'frobnicate'"),
                (["-engine", "name=a", "-engine", "name=a"], "two engines are named 'a'"),
                (["-each", "movetmie=1"], "nearest: 'movetime'"),
                (["-rules", "Size=3"], "unknown option 'Size'"),
                (["-rules", "Holes=1", "Stones=1", "-openings", "random=3"], "found no game"),
                (["-round", "3"], "nearest: 'rounds'"),
                (["-shard", "3/2"], "shard must be I/N")):
            self.assertRefused(plywood("match", "kalah", *arguments, "-out", out), cause)
            self.assertFalse(out.exists())

    def test_an_ini_error_gives_its_line(self):
        path = self.write("m.ini", "[engine a]\ndepth = 1\noption.Hsah = 1\n")
        self.assertRefused(plywood("match", "kalah", "--config", path), "m.ini:3: unknown option")
