"""Clobber's group tables on disk, and its book in every image of the board."""
from harness import Case, after, ask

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
            path.write_bytes(damaged)
            self.assertIn(with_table[-2], self.ask(*solve))
            self.ask("build")
            self.assertEqual(path.read_bytes(), good)


class Book(Case):
    def test_it_answers_every_first_move_however_the_board_lies(self):
        for board in ("PpPpP/pPpPp/" * 3, "pPpPp/PpPpP/" * 3, "PpPpPp/pPpPpP/" * 2 + "PpPpPp/"):
            for side in "wb":
                start = f"position fen {board[:-1]} {side}"
                moves = after("response", ask("clobber", start, "query moves"))[0].split()
                lines = ask("clobber", *(f"{start} moves {move}\ngo" for move in moves))
                self.assertEqual(lines.count("info string book move"), 49)

    def test_it_answers_every_second_move_too(self):
        reply = after("bestmove", ask("clobber", "position startpos moves c4c3", "go"))[0]
        start = f"position startpos moves c4c3 {reply}"
        moves = after("response", ask("clobber", start, "query moves"))[0].split()
        lines = ask("clobber", *(f"{start} {move}\ngo" for move in moves))
        self.assertEqual(lines.count("info string book move"), len(moves))
