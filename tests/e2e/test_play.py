"""`plywood play`, with the person's lines on standard input."""
import os
import signal
import subprocess

from harness import (BIN, GAMES, PATIENCE, Case, after, ask, command_of, mock, plywood,
                     read_records)
from system import link_program, with_path
from terminal import END_OF_INPUT, Terminal


def play(game, lines, *flags):
    return plywood("play", game, "--movetime", 50, *flags, stdin="\n".join(lines) + "\n")


class Play(Case):
    def output(self, game, lines, *flags):
        return self.assertSucceeds(play(game, lines, *flags)).stdout

    def test_a_rule_given_to_the_engine_is_a_rule_of_the_game(self):
        saved = self.folder / "saved"
        self.output("hex", [f"save {saved}", "quit"], "--engine", "option.Size=2")
        self.assertEqual(read_records(saved)[0]["start"], "../.. b")

    def test_two_people_play_each_game_to_its_end(self):
        for game in GAMES:
            with self.subTest(game):
                match, saved = self.folder / f"{game}.jsonl", self.folder / f"{game} saved.jsonl"
                self.assertSucceeds(plywood("match", game, "-each", "option.Agent=random",
                                            "-out", match))
                record = read_records(match)[0]
                text = self.output(game, [*record["moves"], f"save {saved}"], "--human",
                                   "--fen", record["start"])
                self.assertRegex(text, "wins|drawn")
                self.assertNotIn("\033", text)
                for key in "start", "moves", "result":
                    self.assertEqual(read_records(saved)[0][key], record[key])
                self.assertSucceeds(plywood("report", saved))

    def test_a_mistake_is_explained_and_costs_nothing(self):
        for game, fen, mistakes, good, marked in [
            ("kalah", "0,2/0/1,1/0 s", {"1": "Hole 1 is empty", "3": "no hole 3"}, "2", "[ 0]"),
            ("clobber", "PpP/pPp w", {"a1a2": "a1 holds no stone of yours", "a2a9": "off the board",
                                      "a2c2": "no enemy", "a2c1": "one step"}, "A2-a1", "[W]"),
            ("gobblet", "d,-,-,-/-,-,-,-/-,-,-,-/-,-,-,- 444 344 w",
             {"1122": "no piece of yours", "5111": "too small"}, "5 1 2 2", "[W4]"),
            ("hex", "w../.../... b", {"a1": "a1 is taken", "d1": "from a1 to c3"}, "B2", "[B]"),
            ("labyrinth", "A#B/.../..D A", {"me": "is a wall", "mn": "off the board",
                                            "je": "holds a traveller"}, "ms", "[A]"),
        ]:
            with self.subTest(game):
                text = self.output(game, [*mistakes, "\033[2J", "", good], "--human", "--fen", fen)
                for expected in [*mistakes.values(), "'?[2J' is not a move", marked]:
                    self.assertIn(expected, text)

    def test_moves_hint_and_resign(self):
        fen = "b../b../.ww b"
        text = self.output("hex", ["moves", "hint", "resign", "undo", "a3"], "--fen", fen,
                           "--movetime", 1000)
        self.assertIn(after("response", ask("hex", f"position fen {fen}", "query moves"))[0], text)
        self.assertRegex(text, r"(?s)Hint: a3 \(a proved win\).*White wins by resig.*Black wins\.")

    def test_undo_goes_back_to_the_persons_own_move(self):
        path = self.folder / "game"
        text = self.output("kalah", ["undo", "1", "2", "undo", f"save {path}"])
        self.assertIn("no move to take back", text)
        self.assertIn("North plays", text)
        self.assertEqual(read_records(path)[0]["moves"], ["1"])

    def test_the_level_reaches_the_engine(self):
        log = self.folder / "log"
        text = self.output("hex", ["level 11", "level 2"], "--level", 7, "--side", "white",
                           "--log", log)
        self.assertIn("from 1 to 10", text)
        self.assertLess(text.index("Black plays"), text.index("White>"))
        self.assertRegex(log.read_text(), "(?s)name Level value 7.*name Level value 2")

    def test_a_flag_that_overrides_the_engines_key_says_so(self):
        done = play("hex", [], "--level", 3, "--movetime", 20,
                    "--engine", "option.Level=7", "movetime=30")
        self.assertIn("at level 3", done.stdout)
        self.assertRegex(done.stderr, "20 counts, not 30\n.*3 counts, not 7")

    def test_another_engine_without_levels_plays_on(self):
        text = self.output("hex", ["level 2", "a1"], "--engine", mock("one_move.py", "b2"))
        self.assertIn("The level stays as it was", text)
        self.assertIn("White plays b2", text)

    def test_a_saved_game_goes_on_with_its_rules(self):
        first, second = self.folder / "first", self.folder / "second"
        self.output("hex", ["c1", f"save {first}"], "--human", "--rules", "Size=3", "Swap=true")
        first.write_bytes(first.read_text().replace("\n", "\r\n").encode("utf-16"))
        self.output("hex", [f"load {first}", "swap", f'save "{second}"', "a1", "save"], "--human")
        self.assertEqual(read_records(second)[0]["moves"], ["c1", "swap", "a1"])

    def test_a_game_needs_nothing_but_its_engine(self):
        link_program(self.folder / "ply-nash", BIN / "ply-hex")

        def session(lines, *flags):
            done = plywood("play", "nash", *flags, stdin=lines, cwd=self.folder,
                           env=with_path(self.folder))
            return self.assertSucceeds(done).stdout
        text = session("b1\nz9\nsave game\n", "--human", "--option", "Size=2", "--rules", "Swap=on")
        drawing = "\n".join(ask("hex", "position fen .b/.. w", "d"))
        self.assertIn(f"{drawing}\na1 a2 b2 swap\nWhite> z9\n'z9' is not allowed", text)
        session("swap\nsave\n", "--load", "game", "--side", "white", "--engine", "depth=1")
        record = read_records(self.folder / "game")[0]
        self.assertEqual(record["moves"][:2], ["b1", "swap"])
        self.assertEqual(record["rules"], {"Size": "2", "Swap": "on"})

    def test_bad_files_lose_nothing(self):
        other = self.write("other", '{"game": "kalah"}')
        illegal = self.write("illegal", '{"game": "hex", "moves": ["a1", "a1"]}')
        kept = self.folder / "kept"
        text = self.output("hex", [
            "b2", f"save {other}", f"save {self.folder}/no/such", f"load {other}",
            f"load {illegal}", f"load {illegal} 2", f"load {self.write('junk', 'junk')}",
            f"save {kept}"], "--human")
        for cause in ["exists", "No such file", "a game of kalah", "move 2: illegal",
                      "only 1 games", "not a saved game"]:
            self.assertIn(cause, text)
        self.assertEqual(other.read_text(), '{"game": "kalah"}')
        self.assertEqual(read_records(kept)[0]["moves"], ["b2"])

    def test_bad_command_lines(self):
        for flags, cause in [(["--side", "red"], "red"), (["--rules", "Size=99"], "Size"),
                             (["--fen", "junk"], "j"), (["--engine", "no-such"], "no-such"),
                             (["--load", "no-such"], "no-such")]:
            self.assertRefused(play("hex", [], *flags), cause)

    def test_colour_only_on_a_terminal_that_wants_it(self):
        for no_color, coloured in ("", True), ("1", False):
            terminal = Terminal(self)
            subprocess.run(command_of("plywood", "play", "kalah", "--human"), check=True,
                           stdin=subprocess.DEVNULL, stdout=terminal.theirs, timeout=PATIENCE,
                           env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
            self.assertEqual("\033[" in terminal.until("South>"), coloured)


class Editing(Case):
    def setUp(self):
        super().setUp()
        self.terminal = Terminal(self)
        self.process = subprocess.Popen(
            command_of("plywood", "play", "hex", "--human", "--rules", "Size=3"), cwd=self.folder,
            stdin=self.terminal.theirs, stdout=self.terminal.theirs,
            env={**os.environ, "TERM": "xterm", "LC_ALL": "C"})
        self.addCleanup(self.process.kill)
        self.terminal.until("Black> ")

    def type(self, keys, answer):
        self.terminal.type(keys)
        self.terminal.until(answer)

    def assertEnds(self, status):
        self.assertEqual(self.process.wait(PATIENCE), status)
        self.assertEqual(self.terminal.mode(), self.terminal.usual_mode)

    def test_lines_are_edited_and_recalled(self):
        left, up, rub_out = "\033[D", "\033[A", "\177"
        self.type(f"2{left}b\r", "White> ")
        self.type(f"{up}{rub_out}3\r", "Black> ")
        self.type("save Ren\u00e9\r", "Black> ")
        self.type(END_OF_INPUT, "")
        self.assertEnds(0)
        self.assertEqual(read_records(self.folder / "Ren\u00e9")[0]["moves"], ["b2", "b3"])

    def test_save_leaves_its_own_file_alone_once_it_is_edited(self):
        self.type("save game\r", "Saved as game.\r\nBlack> ")
        edited = self.write("game", "my notes\n")
        self.type("save\r", "left alone: name another file.\r\nBlack> ")
        self.assertEqual(edited.read_text(), "my notes\n")
        edited.unlink()
        self.type("save\r", "Saved as game.\r\nBlack> ")

    def test_the_loop_runs_in_the_middle_of_a_key_and_the_terminal_is_restored(self):
        self.type("b2\033", "b2")
        self.process.send_signal(signal.SIGTERM)
        self.assertEnds(128 + signal.SIGTERM)
