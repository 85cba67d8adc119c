"""What UCI asks of an engine beyond UGI, and real UCI programs against ply-clobber."""
import os
import re
import shutil
import subprocess
import unittest

from harness import BIN, PATIENCE, Case, after, ask

PATH = f"{BIN}:{os.environ['PATH']}:/usr/games"
PEERS = ("xboard", "uci2wb", "xvfb-run")


def after_uci(game, *commands, **options):
    lines = ask(game, "uci", *commands, **options)
    return lines[lines.index("uciok") + 1:]


class Commands(Case):
    def test_debug_and_register_are_accepted(self):
        self.assertEqual(ask("clobber", "debug on", "debug off", "register later",
                             "register name A B code 7", "isready", status=0), ["readyok"])

    def test_go_mate_looks_as_far_as_that_many_moves(self):
        lines = after_uci("gobblet", "go mate 2", status=0)
        self.assertEqual(after("info depth", lines)[-1].split()[0], "3")
        lines = after_uci("clobber", "position fen PpPp w", "go mate 3", status=0)
        self.assertRegex(lines[-2], r"score mate [123] ")

    def test_unknown_words_are_skipped_with_a_note(self):
        lines = after_uci("kalah", "joho position startpos now moves 2", "go foo depth 1 bar 5",
                          "frobnicate", "query p1turn", status=0)
        self.assertEqual(after("info string skipped unknown words:", lines),
                         ["'joho'", "'now'", "'foo bar 5'", "'frobnicate'"])
        self.assertRegex(after("bestmove", lines)[0], r"^\d$")
        self.assertEqual(lines[-1], "response false")

    def test_without_the_handshake_they_are_refused(self):
        self.assertEqual(ask("kalah", "go depth 1 foo", status=1),
                         ["info string error: unknown limit 'foo'", "bestmove none"])

    def test_a_finished_game_has_a_score_and_no_move(self):
        self.assertEqual(after_uci("clobber", "position fen P1p w", "go"),
                         ["info depth 0 score mate 0", "bestmove (none)"])
        self.assertEqual(after_uci("kalah", "position fen 0,0/3/0,0/3 s", "go"),
                         ["info depth 0 score cp 0", "bestmove (none)"])
        self.assertEqual(ask("clobber", "position fen P1p w", "go"), ["bestmove none"])

    def test_a_variant_is_described(self):
        self.assertEqual(after_uci("clobber", "setoption name UCI_Variant value clobber"),
                         ["info string variant clobber files 5 ranks 6 pocket 0 template fairy "
                          "startpos PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w - - 0 1"])


@unittest.skipUnless(all(shutil.which(name, path=PATH) for name in PEERS), f"needs {PEERS}")
class XBoard(Case):
    def test_it_finishes_a_game_between_two_of_our_engines(self):
        self.assertEqual(ask("clobber", "isready"), ["readyok"])
        command = ["xvfb-run", "-a", "xboard", "-noGUI", "-variant", "clobber", "-xlegal",
                   "-fcp", "uci2wb ply-clobber", "-scp", "uci2wb ply-clobber", "-mg", "1", "-xexit",
                   "-depth", "3", "-tc", "60", "-xponder", "-sgf", "game.pgn"]
        subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True,
                       env={**os.environ, "PATH": PATH, "HOME": str(self.folder)},
                       timeout=PATIENCE, check=True)
        game = (self.folder / "game.pgn").read_text()
        moves = ["".join(cells) for cells in re.findall(r"([a-e]\d)x([a-e]\d)", game)]
        result = ask("clobber", f"position startpos moves {' '.join(moves)}", "query result")
        self.assertNotEqual(result, ["response none"], game)
        self.assertIn({"response p1win": "{mate} 1-0", "response p2win": "{mate} 0-1"}[result[0]],
                      " ".join(game.split()))
