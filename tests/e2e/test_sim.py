"""`plywood sim hex` and `plywood sim labyrinth`."""
import os
import re
import subprocess

from harness import PATIENCE, Case, command_of, mock, plywood
from terminal import Terminal

# The assignment's own picture. Its lightest path is B1, and then C3 beside two opposing tiles.
EXAMPLE = "0\nR B\n0 0 B\n0 B\nR\n"


def row(done, agent):
    """The cells of the last table row for an agent."""
    return re.findall(rf"^{agent}  +(.*)", done.stdout, re.M)[-1].split()


def first_board(done):
    return done.stdout.strip("\n").split("\n\n")[0]


class Hex(Case):
    def sim(self, *arguments, **options):
        return self.assertSucceeds(plywood("sim", "hex", *arguments, **options))

    def test_every_engine_runs(self):
        done = self.sim("--size", 3, "--engine", "name=a", "option.Agent=first", "--engine",
                        "ply-hex", "option.Agent=astar", "--agent", "rta,engine")
        self.assertNotIn("\u202e", self.sim("--size", 2, "--engine", "name=a\u202eb").stdout)
        self.assertEqual([row(done, name)[0] for name in ("rta", "a", "engine-2")], ["3", "7", "3"])

    def test_the_default_instance_is_scored_for_three_agents(self):
        done = self.sim()
        self.assertEqual(first_board(done).split().count("0"), 25)
        for agent, steps, expansions in ("first", 21, 21), ("astar", 5, 5), ("rta", 5, 15):
            cells = row(done, agent)
            self.assertEqual(cells[:3], [str(steps), f"{steps}.0000", str(expansions)])
            self.assertEqual(cells[4:], [str(factor * steps - expansions)
                                         for factor in (-1, -100, -10000)] + ["arrived"])

    def test_every_way_of_writing_a_board_means_the_same(self):
        done = self.sim(self.write("board", EXAMPLE), "--agent", "astar")
        self.assertIn("Step 1: B1  Weight 1.0000  Expansions +2\n"
                      "Step 2: C3  Weight 2.5000  Expansions +0\n", done.stdout)
        for text in [first_board(done), "size 3\nR A1 C2\nB A2 A3 B3", "# mine\n.\nrb\n..b\n.b\nr",
                     "Size: 3\nred: a1, c2\nblue: a2, a3, b3", EXAMPLE.encode("utf-16"),
                     "0,,\r\nR,B,\r\n0,0,B\r\n0,B,\r\nR,,\r\n,,\r\n"]:
            self.assertEqual(first_board(self.sim(self.write("board", text))), first_board(done))

    def test_a1_b2_and_c3_are_neighbours(self):
        done = self.sim(self.write("board", "size 3 R A1 B2 C3"))
        self.assertIn("reached already", done.stdout)
        self.assertEqual(row(self.sim(self.write("board", "size 3 R C1 B2 A3")), "astar")[0], "2")

    def test_a_mistyped_board_is_explained_and_asked_for_again(self):
        done = self.sim("--typed", stdin=f"0\nR x\n0\n\n0\nR B B\n0\n\n0\n0 0\n\n{EXAMPLE}")
        for cause in ["row 2, column 2: 'x' is not R, B or 0", "row 2, column 3: the row has 3",
                      "row 2 is the last"]:
            self.assertIn(cause, done.stdout)
        self.assertEqual(row(done, "astar")[1], "2.5000")

    def test_bad_input_is_refused(self):
        for text, cause in [("size 3\nR D1", "row 2, column 3: 'D1' is not a cell from A1 to C3"),
                            ("R A1\nB a1", "a1 is listed twice"), ("size 20", "from 2 to 19"),
                            ("R E5\nsize 3", "size must come first"), ("", "no board"),
                            ("0\n" * 41, "the most is 37")]:
            self.assertRefused(plywood("sim", "hex", self.write("board", text)), cause)
        for flags, cause in [("--agent astra", "astar"), ("--typed", "no board"),
                             ("--typed --random 2", "choose one"), ("--own 26", "do not fit"),
                             ("--game --agent rta,rta,rta", "two agents"),
                             ("--option Size=7", "sets the option Size"),
                             ("--option Expansions=0", "Expansions"),
                             ("--engine ply-hex --agent rta", "would not play")]:
            self.assertRefused(plywood("sim", "hex", *flags.split()), cause)

    def test_an_unreachable_goal_runs_no_agent(self):
        done = self.sim(self.write("board", "size 3 B A2 B2 C2"))
        self.assertIn("unreachable", done.stdout)
        self.assertNotIn("Step", done.stdout)

    def test_random_instances_follow_their_seeds(self):
        flags = "--size", 6, "--own", 2, "--agent", "astar,best"
        several = self.sim("--random", 4, "--seed", 7, *flags)
        boards = re.findall(r"seed \d+\n\n(.*?)\n\n", several.stdout, re.S)
        self.assertEqual(len(set(boards)), 4)
        self.assertEqual([boards[0].split().count(tile) for tile in "RB"], [2, 6])
        self.assertIn(boards[2], self.sim("--random", 1, "--seed", 9, *flags).stdout)
        self.assertEqual(row(several, "astar")[:3], ["4", "4", "4"])

    def test_another_engine_is_checked_and_charged(self):
        engine = mock("scripted.py", "a1:7", "a2", "a3:2")
        cells = row(self.sim("--size", 3, "--engine", engine), "engine")
        self.assertEqual(cells[:3] + cells[4:7], ["3", "3.0000", "9", "-12", "-309", "-30009"])
        done = plywood("sim", "hex", "--engine", mock("scripted.py", "c3"), "--agent", "engine,rta")
        self.assertRefused(done, "illegal move 'c3'")
        self.assertEqual(row(done, "rta")[-1], "arrived")

    def test_a_person_may_take_only_legal_steps(self):
        done = self.sim("--size", 3, "--agent", "human", stdin="B2\na1\nb2\nc3\n")
        self.assertIn("'B2' is not a legal move", done.stdout)
        self.assertEqual(row(done, "human")[:3], ["3", "3.0000", "0"])

    def test_people_play_a_game_in_the_assignment_s_coordinates(self):
        done = self.sim("--game", "--size", 2, "--agent", "human,human", stdin="A1\nA1\nB1\nB2\n")
        self.assertIn("'A1' is not a legal move", done.stdout)
        self.assertIn("R (human) wins.", done.stdout)
        self.assertNotIn("wins", self.sim("--game", stdin="quit\n").stdout)
        self.assertIn("R (astar) wins by resignation", self.sim("--game", stdin="resign\n").stdout)

    def test_any_two_agents_finish_a_game(self):
        for pair in "random,astar", "rta,first", "astar,engine", "first,random":
            done = self.sim("--game", "--agent", pair, "--depth", 2, "--random", 3)
            self.assertEqual(len(re.findall(r"^[RB] \(\w+\) wins\.$", done.stdout, re.M)), 3)

    def test_in_a_game_first_keeps_to_the_path_rules(self):
        # B5 is the first empty cell, but it touches neither a B nor one of B's edges.
        done = self.sim("--game", "--agent", "human,first", stdin="A5\nquit\n")
        self.assertIn("B (first) plays E5", done.stdout)


class Labyrinth(Case):
    def sim(self, *arguments, **options):
        return self.assertSucceeds(plywood("sim", "labyrinth", *arguments, **options))

    def test_the_default_sizes(self):
        for flags, size in ((), 10), (("--travellers", 2), 5):
            board = self.sim(*flags).stdout.split("\n\n")[1].splitlines()
            self.assertEqual([len(line.split()) for line in board], [size] * size)
            self.assertEqual("B" in "".join(board), size == 5)

    def test_a_board_from_a_file(self):
        for text in "A.##D\n..##.\n#....\n", "a . # # d\r\n. . # # .\r\n# . . . .", \
                "; mine\nA.##D/..##./#....":
            done = self.sim(self.write("board", text))
            self.assertEqual(row(done, "astar")[1], "8")
            self.assertIn("The optimum is 8.", done.stdout)

    def test_a_mistyped_board_is_explained_and_asked_for_again(self):
        done = self.sim("--typed", stdin="A.\n.?\n\nA..\n.D\n\nA.\n..\n\nA.D\n.B.\n\n")
        for cause in "row 2, column 2: '?'", "row 2 has 2 cells", "no destination":
            self.assertIn(cause, done.stdout)
        self.assertIn("Move 1: A (alphabeta) plays je", done.stdout)
        self.assertEqual(row(done, "A")[:3], ["alphabeta", "1", "2"])

    def test_a_typed_board_may_end_its_lines_in_cr(self):
        done = self.sim("--typed", "--agent", "astar", stdin="A#\r.D\r\r")
        self.assertEqual(row(done, "astar")[:2], ["2", "2"])

    def test_blanks_are_not_taken_for_free_cells(self):
        for text in "A  #\n#  D", "A##\n #D":
            self.assertRefused(plywood("sim", "labyrinth", self.write("board", text)), "blanks")
        self.assertEqual(row(self.sim(self.write("board", "A # D\n# # #")), "astar")[1], "2")

    def test_bad_input_is_refused(self):
        board = self.write("board", "A.D")
        for flags, cause in [((board, "--travellers", 2), "no traveller B"),
                             ((board, "--size", 4), "--size"), (("--size", 65), "64"),
                             ((self.folder / "none",), "No such file")]:
            self.assertRefused(plywood("sim", "labyrinth", *flags), cause)

    def test_an_unreachable_goal_is_reported(self):
        self.assertIn("unreachable", self.sim(self.write("board", "A.##D")).stdout)

    def test_a_search_that_outgrows_hash_stops(self):
        board = self.write("board", "A" + "." * 63 + ("\n" + "." * 64) * 62 + "\nD" + "." * 63)
        done = plywood("sim", "labyrinth", board, "--option", "Hash=1", "--agent", "dfs,best")
        self.assertRefused(done, "dfs ran out of memory")
        self.assertIn("raise the option Hash", done.stderr)
        self.assertEqual(row(done, "best")[1], "63")

    def test_the_action_order_matters_to_dfs_and_not_to_astar(self):
        usual, turned = (self.sim("--random", 5, "--option", f"ActionOrder={order}")
                         for order in ("assignment", "reversed"))
        self.assertEqual(row(usual, "astar")[4], row(turned, "astar")[4])
        self.assertLess(float(row(usual, "dfs")[4]), float(row(turned, "dfs")[4]))

    def test_being_walled_in_loses_unless_one_may_wait(self):
        board = self.write("board", "A##../#B.../#...D")
        self.assertNotIn("Move", self.sim(board).stdout)
        done = self.sim(board, "--wait", "--depth", 6)
        self.assertIn("A (alphabeta) plays pass", done.stdout)
        self.assertIn("B (alphabeta) wins.", done.stdout)

    def test_a_terminal_gets_an_animation(self):
        board = self.write("board", "A#.#D\n#####")
        self.assertNotIn("\033", self.sim(board).stdout)
        terminal = Terminal(self)
        subprocess.run(command_of("plywood", "sim", "labyrinth", board, "--agent", "astar",
                                  "--delay", 1),
                       stdin=subprocess.DEVNULL, stdout=terminal.theirs, timeout=PATIENCE,
                       check=True, env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"})
        shown = terminal.until("optimum")
        frame, rest = shown.split("Agent astar\r\n")[1].split("\033[4A\033[J")
        self.assertEqual(frame.count("\n"), 4)
        self.assertIn("Step 2: je  Cost 4", rest)
