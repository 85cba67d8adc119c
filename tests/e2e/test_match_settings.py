"""No setting of `plywood match` is ignored, and no failure passes in silence."""
import os
import shlex
import subprocess

import system
from arena import FIRST, PILE, ArenaCase, taker
from harness import PATIENCE, command_of, plywood
from system import DEVICES, write_launcher

CLOBBER = "PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w"


class Rules(ArenaCase):
    def test_a_rule_for_every_player_is_a_rule_of_the_match(self):
        for flags in (["-each", "option.Size=3"], ["--option", "size=3"],
                      ["-engine", "option.Size=3", "-engine", "option.Size=3"],
                      ["-rules", "Size=3", "-engine", "option.Size=3"]):
            record = self.play("Hex", *FIRST, *flags)[0]
            self.assertEqual((record["game"], record["rules"], record["start"][:4]),
                             ("hex", {"Size": "3"}, ".../"))

    def test_any_other_is_refused(self):
        for flags in (["-engine", "option.Size=3"],
                      ["-engine", "depth=1", "-engine", "option.Size=3"],
                      ["-each", "option.Size=3", "-engine", "option.Size=4"],
                      ["-each", "option.Size=3", "-rules", "Size=4"]):
            self.assertRefused(self.match("hex", *flags), "-rules Size=")


class Engines(ArenaCase):
    def test_an_advertised_variant_is_set(self):
        self.play(*PILE, *taker("A", "variants=chess,pile"), "proto=uci", *taker("B"),
                  "-each", "depth=1", "-log", f"file={self.log}", "level=trace", "engine=true")
        self.assertIn("setoption name UCI_Variant value pile", self.sent_to("A"))
        self.assertEqual(self.sent_to("A")[-3:-1], [
            "position fen 7 0 moves take1 take1 take1 take1 take1", "go depth 1"])
        self.assertEqual(self.sent_to("B")[-3:-1], ["isready", "go depth 1"])

    def test_an_engine_without_that_variant_is_refused(self):
        self.assertRefused(self.match(*PILE, *taker("A", "variants=chess,shogi"), *taker("B")),
                           "its UCI_Variant has no 'pile'")

    def test_a_bound_is_no_score(self):
        record = self.play(*PILE, *taker("A", "score=cp 15,mate 7 lowerbound"),
                           *taker("B", "score=cp 3 upperbound"), "-each", "depth=1")[0]
        self.assertEqual(record["scores"][:2], [15, None])

    def test_an_engine_is_named_after_its_program(self):
        write_launcher(self.folder / "mybot", shlex.join(command_of("ply-kalah")))
        record = self.play("kalah", *FIRST, "-engine", "cmd=./mybot serve")[0]
        self.assertEqual(record["p1"], "mybot")

    def test_a_long_game_is_not_sent_again_for_each_move(self):
        book = self.write("book", "5311 6244 5243 6314 5112 6224 1221 1442 2122 4233")
        records = self.play("gobblet", *FIRST, "-rules", "Repetition=ignore", "-maxmoves", 1000,
                            "-openings", f"file={book}", "-log", self.log)
        self.assertEqual([len(record["moves"]) for record in records], [1000, 1000])
        sent = self.sent_to("ply-gobblet")
        self.assertLess(max(len(line.split()) for line in sent), 320)
        first_game = sent[:len(sent) - sent[::-1].index("uginewgame")]
        whole = [line for line in first_game if line.startswith("position")][-1].split(" moves ")[1]
        added = [line.split()[1] for line in first_game if line.startswith("moves")]
        self.assertEqual(whole.split() + added, records[0]["moves"][:998])

    def test_the_limit_on_open_files_is_raised(self):
        self.assertEqual(len(self.play("kalah", *FIRST, "-rounds", 3, "-concurrency", 6,
                                       preexec_fn=lambda: system.limit_open_files(40))), 6)


class Openings(ArenaCase):
    def openings(self, game, text, *keys, rounds=1):
        path = self.write("book", text)
        records = self.play(game, *FIRST, "-openings", f"file={path}", *keys, "-rounds", rounds,
                            "-maxmoves", 4)
        return [" ".join(record["moves"][:record["opening"]]) for record in records[::2]]

    def test_moves_after_a_fen_are_played_and_epd_fields_are_not(self):
        lines = [" a2a1 b2b3", " - - 0 1", " - - bm a2a1; id \"x\";", " - - 0 1 a2a1", " c0 \"x\""]
        self.assertEqual(self.openings("clobber", "\n".join(CLOBBER + line for line in lines),
                                       rounds=5), ["a2a1 b2b3", "", "", "a2a1", ""])
        path = self.write("book", CLOBBER + " a1a3")
        self.assertRefused(plywood("match", "clobber", "-openings", f"file={path}"),
                           "book:1: illegal move 'a1a3'")

    def test_comments_wherever_they_cannot_be_a_wall(self):
        book = "#4,4,4,4,4,4/0/4,4,4,4,4,4/0 s\n1 2 #note\n3 4#x\n"
        self.assertEqual(self.openings("kalah", book, rounds=3), ["1 2", "3 4", "1 2"])
        path = self.write("book", "#A./..D/B.? A\n")
        self.assertRefused(plywood("match", "labyrinth", "-openings", f"file={path}"), "book:1:")

    def test_a_book_is_shuffled_by_the_seed_and_may_start_anywhere(self):
        book = "\n".join("123456")
        shuffled = self.openings("kalah", book, "order=random", rounds=6)
        self.assertEqual(sorted(shuffled), list("123456"))
        self.assertNotEqual(shuffled, list("123456"))
        self.assertEqual(shuffled, self.openings("kalah", book, "order=random", rounds=6))
        self.assertEqual(self.openings("kalah", book, "start=6", rounds=2), ["6", "1"])

    def test_pgn_and_sgf_books(self):
        pgn = ('[Event "a"]\n\n1. 2 {a (\n[note]} 3 (1... 4) 2.4! $2 1-0\n\n'
               '[FEN "2,2/0/2,2/0 s"]\n\n1. 2 ; rest\n*\n')
        self.assertEqual(self.openings("kalah", pgn, "format=pgn", rounds=2), ["2 3 4", "2"])
        self.assertEqual(self.openings("kalah", pgn, "plies=2"), ["2 3"])
        self.assertEqual(self.openings("hex", "(;FF[4]GM[11]SZ[4]\n;B[b2]\n;W[c3])"), ["b2 c3"])


class Failures(ArenaCase):
    def test_lost_output_is_an_error(self):
        self.play("kalah", *FIRST)
        for arguments in (["match", "kalah", *FIRST], ["report", self.out], ["--version"],
                          ["match", "--help"], ["match", "kalah", *FIRST, "-out", os.devnull]):
            with open(f"{DEVICES}/full", "w") as full:
                done = subprocess.run(command_of("plywood", *arguments), stdout=full, text=True,
                                      stderr=subprocess.PIPE, timeout=PATIENCE)
            self.assertEqual(done.returncode, 1, arguments)
            self.assertIn("standard output: ", done.stderr)

    def test_so_is_a_lost_file(self):
        for flag in ("-log", "-pgnout", "-epdout", "-out"):
            done = plywood("match", "kalah", *FIRST, flag, "/dev/full")
            self.assertEqual(done.returncode, 1, flag)
            self.assertIn("/dev/full: No space left", done.stderr)

    def test_a_hint_is_given_only_when_it_is_near(self):
        for command, hint in (("mtach", "match"), ("match kalah -concur 2", "concurrency"),
                              ("frobnicate", None), ("match kalah -each ram=1", None),
                              ("match kalah -restore", None), ("sim connect4", None)):
            message = plywood(*command.split()).stderr.splitlines()[0]
            self.assertIn("unknown", message)
            self.assertEqual(message.partition("nearest: '")[2][:-2] or None, hint)
