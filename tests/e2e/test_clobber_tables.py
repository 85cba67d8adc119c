"""Clobber's group tables on disk, and its book in every image of the board."""
import os

from harness import Case, after, ask
from system import HOME, lock

BOARD = ["setoption name Rows value 3", "setoption name Cols value 8"]


class Tables(Case):
    def ask(self, *commands):
        return ask("clobber", f"setoption name TablePath value {self.folder}",
                   "setoption name TableSize value 1", *commands)

    def test_timed_play_and_easy_solves_build_nothing(self):
        lines = self.ask(*BOARD, "go movetime 5", "position fen PpPpPpPpPp w", "go solve")
        self.assertIn("info string solved win", lines)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_saved_table_is_used_and_a_damaged_one_rebuilt(self):
        self.assertIn("info string the tables cover groups of up to 8 stones", self.ask("build"))
        [path] = self.folder.iterdir()
        good = path.read_bytes()
        solve = ("position fen PpPpP/pPpP1 w", "go solve")
        with_table = self.ask(*solve)
        self.assertIn(" nodes 0 ", with_table[0])
        for damaged in (good[:-9], good[:-1] + b"\x55", good[:100], b""):
            path.unlink()
            path.write_bytes(damaged)
            self.assertIn(with_table[-2], self.ask(*solve))
            self.ask("build")
            self.assertEqual(path.read_bytes(), good)

    def test_a_table_that_cannot_be_saved_lasts_the_run(self):
        covered = "info string the tables cover groups of up to 9 stones"
        build = ("setoption name TableSize value 3", "build")
        below_a_file = self.write("file", "") / "x"
        self.assertIn(covered, self.ask(f"setoption name TablePath value {below_a_file}", *build))
        with open(self.folder / "clobber-v1-8.table.part", "w") as draft:
            lock(draft)
            self.assertIn(covered, self.ask(*build))

    def test_a_tilde_is_the_home_folder(self):
        engine = self.start("ply-clobber", "--config",
                            self.write("a.ini", "[options]\nTablePath = ~/tables\nTableSize = 1"),
                            "build", env={**os.environ, HOME: str(self.folder)}, cwd=self.folder)
        self.assertEqual(engine.finish(), 0)
        self.assertEqual(os.listdir(self.folder / "tables"), ["clobber-v1-8.table"])


class Notation(Case):
    def test_a_row_may_be_longer_than_the_alphabet(self):
        fen = "pP1" * 8 + "pPpP b"
        lines = ask("clobber", f"position fen {fen}", "query fen", "query moves", "go solve",
                    "moves aa1ab1", "query fen")
        self.assertEqual(after("response", lines)[::2], [fen, "pP1" * 8 + "pP1p w"])
        self.assertIn("aa1z1", lines[1].split())
        self.assertIn("info string solved win", lines)

    def test_moves_on_a_wide_board_keep_their_direction(self):
        lines = ask("clobber", "position fen P28p/p28P w moves a2a1 ad2ad1", "query fen")
        self.assertEqual(lines, ["response 30/P28p w"])

    def test_the_notation_of_mcgs_is_read(self):
        self.assertEqual(ask("clobber", "position fen XOO|OX. b", "query fen"),
                         ["response pPP/Pp1 b"])

    def test_the_notation_of_segclobber_is_read(self):
        lines = ask("clobber", "position fen BWBW.BW B", "query fen", "go solve")
        self.assertEqual(lines[0], "response pPpP1pP b")
        self.assertIn("info string solved win", lines)


class Book(Case):
    def test_it_answers_every_first_move_however_the_board_lies(self):
        for board in ("PpPpP/pPpPp/" * 3, "pPpPp/PpPpP/" * 3, "PpPpPp/pPpPpP/" * 2 + "PpPpPp/"):
            for side in "wb":
                start = f"position fen {board[:-1]} {side}"
                moves = after("response", ask("clobber", start, "query moves"))[0].split()
                lines = ask("clobber", *(f"{start} moves {move}\ngo movetime 0" for move in moves))
                self.assertEqual(lines.count("info string book move"), 49)

    def test_it_answers_every_second_move_too(self):
        reply = after("bestmove", ask("clobber", "position startpos moves c4c3", "go"))[0]
        start = f"position startpos moves c4c3 {reply}"
        moves = after("response", ask("clobber", start, "query moves"))[0].split()
        lines = ask("clobber", *(f"{start} {move}\ngo movetime 0" for move in moves))
        self.assertEqual(lines.count("info string book move"), len(moves))
