"""The protocol, through each real engine."""
import os
import re
import subprocess

from harness import GAMES, PATIENCE, Case, after, ask, command_of, run

ERROR = "info string error:"


def without_timings(lines):
    return [re.sub(r" (nps|time) \d+", "", line) for line in lines]


class EveryEngine(Case):
    def test_handshakes_list_the_options(self):
        for game in GAMES:
            for word in ("ugi", "uci"):
                lines = ask(game, word)
                self.assertTrue(lines[0].startswith("id name Plywood"))
                self.assertEqual(lines[-1], word + "ok")
                self.assertIn("option name Hash type spin default 64 min 1 max 1048576", lines)

    def test_help_lists_every_query(self):
        [line] = [line for line in ask("hex", "help") if line.split()[0] == "query"]
        queries = "p1turn gameover result moves fen score key lead mirror players game rules sides"
        self.assertEqual(line.split()[1].split("|"), [*queries.split(), "scale"])

    def test_the_smallest_limits_give_a_legal_move_after_an_info_line(self):
        for game in GAMES:
            limits = ["movetime 0", "nodes 0", "depth 0", "p1time 1 p2time 1", "wtime -5 btime 9"]
            lines = ask(game, "query moves", *(f"go {limit}" for limit in limits))
            legal = lines[0].split()[1:]
            answers = [i for i, line in enumerate(lines) if line.startswith("bestmove")]
            self.assertEqual(len(answers), len(limits))
            for i in answers:
                self.assertIn(lines[i].split()[1], legal)
                self.assertRegex(lines[i - 1], r"nodes \d+ .*time \d+")

    def test_a_limited_search_repeats_after_a_new_game(self):
        for game in GAMES:
            lines = without_timings(ask(game, "go nodes 3000", "uginewgame", "go nodes 3000"))
            self.assertEqual(lines[:len(lines) // 2], lines[len(lines) // 2:])

    def test_both_builds_search_alike(self):
        for game in GAMES:
            outputs = [run(f"ply-{game}", f"go nodes {200 if game == 'hex' else 20000}",
                           env={**os.environ, **extra}).stdout
                       for extra in ({}, {"PLYWOOD_PORTABLE": "1"})]
            self.assertEqual(*(without_timings(text.splitlines()) for text in outputs))

    def test_multipv_gives_different_lines(self):
        for game in GAMES:
            lines = ask(game, "setoption name multipv value 2", "go depth 3")
            best, second = (line.split(" pv ")[1].split()[0] for line in lines[-3:-1])
            self.assertIn("multipv 2", lines[-2])
            self.assertNotEqual(best, second)
            self.assertEqual(lines[-1], f"bestmove {best}")

    def test_every_level_and_heuristic_plays(self):
        for game in GAMES:
            heuristics = after("option name Heuristic", ask(game, "ugi"))[0].split(" var ")[1:]
            self.assertIn("none", heuristics)
            settings = [f"Level value {level}" for level in range(1, 11)]
            settings += [f"Heuristic value {name}" for name in heuristics]
            lines = ask(game, "query moves",
                        *(f"setoption name {setting}\ngo nodes 200" for setting in settings))
            moves = after("bestmove", lines)
            self.assertEqual(len(moves), len(settings))
            self.assertLessEqual(set(moves), set(lines[0].split()[1:]))

    def test_shipped_files_hold_the_defaults(self):
        for game in GAMES:
            configured = self.assertSucceeds(run(f"ply-{game}", "--config", game, "ugi"))
            self.assertEqual(configured.stdout.splitlines(), ask(game, "ugi"))

    def test_it_names_its_rules_and_sides_even_with_no_position(self):
        for game, rules, sides in (
                ("kalah", "Holes Stones Capture Pie Majority", "South North"),
                ("clobber", "UCI_Variant Rows Cols", "White Black"),
                ("gobblet", "Reveal Repetition", "White Black"),
                ("hex", "Size Swap Mode Expansions", "Black White"),
                ("labyrinth", "Size Travellers BoardSeed Wait ActionOrder", "A B")):
            done = run(f"ply-{game}", "position fen ?", "query rules", "query sides")
            self.assertEqual(after("response", done.stdout.splitlines()), [rules, sides])

    def test_picture_and_evaluation(self):
        for game in GAMES:
            lines = ask(game, "query fen", "d", "eval")
            self.assertIn("Fen: " + after("response", lines)[0], lines)
            self.assertRegex(lines[-1], r"Total -?\d+")

    def test_the_learned_value_favours_the_side_that_is_ahead(self):
        for game, ahead, behind in (("hex", "..../.b../..b./.... b", "..../.w../..w./.... b"),
                                    ("clobber", "PPp1PPp w", "ppP1ppP w")):
            lines = ask(game, f"position fen {ahead}", "eval", f"position fen {behind}", "eval")
            high, low = (int(text.partition(",")[0]) for text in after("Learned value", lines))
            self.assertTrue(high > 100 and low < -100, (game, high, low))


class Queries(Case):
    def answers(self, game, query, *positions):
        return after("response", ask(game, *(f"position {text}\nquery {query}"
                                             for text in positions)))

    def test_mirror_images_have_one_key(self):
        for game, first, image, other in (
                ("clobber", "fen PpP/1pp w", "fen PpP/pp1 w", "fen PpP/p1p w"),
                ("gobblet", "startpos moves 5111", "startpos moves 5244", "startpos moves 5112"),
                ("hex", "startpos moves a2", "startpos moves k10", "startpos moves b1"),
                ("labyrinth", "fen A.#/.DB A", "fen A./.D/#B A", "fen A../.DB A")):
            keys = self.answers(game, "key", first, image, other)
            self.assertEqual(keys[0], keys[1], game)
            self.assertNotEqual(keys[0], keys[2])

    def test_the_lead_in_a_race_and_the_scale_of_scores(self):
        boards = ("A.D.B A", "A.D.....B A", "A.D.....B B", "A##D.B A")
        self.assertEqual(self.answers("labyrinth", "lead", *(f"fen {fen}" for fen in boards)),
                         ["0", "200", "-100", "10000"])
        self.assertEqual(ask("kalah", "query lead", "query scale", status=0),
                         ["response none", "response 800"])
        self.assertEqual(ask("gobblet", "query scale"), ["response 400"])

    def test_a_position_that_extends_the_last_is_the_same_as_a_fresh_one(self):
        games = [f"startpos moves {moves}"
                 for moves in ("a1", "a10", "a10 b2 c3", "a10 b2 c3", "a10")]
        for between in ("isready", "moves k5", "uginewgame", "setoption name Size value 12",
                        "position startpos moves a10 b2 b2"):
            lines = ask("hex", *(f"{between}\nposition {game}\nquery fen" for game in games),
                        status=int("b2" in between))
            self.assertEqual(after("response", lines),
                             [after("response", ask("hex", between, f"position {game}", "query fen",
                                                    status=int("b2" in between)))[0]
                              for game in games])


class Claims(Case):
    def last_score(self, lines):
        return re.findall(r"score (\w+ -?\d+)", "\n".join(lines))[-1]

    def test_a_search_that_is_cut_short_avoids_the_move_that_it_has_refuted(self):
        lines = ask("gobblet", "position fen -,c,-,D/D,d,-,d/-,-,c,Cd/-,-,-,D 233 223 w",
                    "go nodes 1000")
        self.assertRegex(self.last_score(lines), "^cp")
        self.assertNotEqual(lines[-1], "bestmove 5241")

    def test_every_move_has_a_score(self):
        for game in GAMES:
            for commands in (["go movetime 50"], ["go nodes 0"], ["go solve nodes 1"],
                             ["setoption name Agent value random", "go"]):
                lines = ask(game, *commands)
                move = after("bestmove", lines)[0]
                self.assertRegex(after("info depth", lines)[-1], rf"score \w+ -?\d+ .* pv {move}")

    def test_a_loss_is_as_distant_as_that_of_the_move_given(self):
        position, only = "position fen wwb./bwb./..../b... w", "searchmoves d3 c4 b3"
        for searches in ([f"go solve {only}"], [f"go nodes 500 {only}"],
                         [f"go nodes 500 {only}", "go nodes 500"]):
            kind, plies = self.last_score(ask("hex", position, *searches)).split()
            self.assertEqual(kind, "mate")
            self.assertLessEqual(int(plies), -4)

    def test_a_low_level_claims_no_loss_that_an_overlooked_move_would_save(self):
        lines = ask("hex", "setoption name Level value 3", "position fen bbw./bwbw/wb.w/bbb. w",
                    *["go"] * 20)
        self.assertGreater(len(set(after("bestmove", lines))), 1)
        self.assertNotIn("mate -", "\n".join(lines))


class Weights(Case):
    def weights(self, lines):
        return {words[0]: int(words[2]) for words in map(str.split, lines) if len(words) == 4}

    def test_they_replace_only_the_terms_that_they_name(self):
        for game in GAMES:
            before = self.weights(ask(game, "eval")[1:])
            term = list(before)[1]
            lines = ask(game, f"setoption name Weights value {term.upper()}=-7", "eval")
            self.assertEqual(self.weights(lines[1:]), {**before, term: -7})

    def test_they_steer_the_search_as_a_heuristic_does(self):
        for game, name, weights in (("kalah", "store", "store=100"),
                                    ("hex", "distance", "missing=-100")):
            named, typed = (without_timings(ask(game, *setup, "go depth 4")) for setup in (
                [f"setoption name Heuristic value {name}"],
                ["go depth 2", "setoption name Heuristic value none",
                 f"setoption name Weights value {weights}"]))
            self.assertEqual(typed[-len(named):], named)

    def test_they_take_the_place_of_a_learned_evaluation(self):
        for game in ("hex", "clobber"):
            self.assertNotEqual(*(without_timings(ask(game, *setup, "go nodes 50"))
                                  for setup in ([], ["setoption name Weights value tempo=9"])))

    def test_huge_ones_prove_nothing(self):
        lines = ask("kalah", "setoption name Weights value store=100000,stones=100000",
                    "position fen 9,9,9,9,9,9/40/3,3,3,3,3,3/0 s", "go depth 1")
        self.assertRegex(lines[0], r"score cp \d+")

    def test_a_refusal_names_the_cause_and_keeps_the_old_ones(self):
        for text, cause in (("stoer=1", "nearest: 'store'"), ("store", "pairs like"),
                            ("store=1.5", "'1.5'"), ("store=1 store=2", "twice")):
            lines = ask("kalah", "setoption name Weights value quiet=5",
                        f"setoption name Weights value {text}", "eval", status=1)
            self.assertIn(cause, lines[0])
            self.assertEqual(self.weights(lines[2:])["quiet"], 5)


class Planners(Case):
    def test_better_heuristics_give_astar_the_same_cost_for_fewer_expansions(self):
        for game, setup, names in (
                ("hex", ["setoption name Mode value path",
                         "position fen ..w../.w.../...w./w..../..w.. b"],
                 ["tuned", "distance", "none"]),
                ("labyrinth", ["position fen " + "A" + "." * 11 + "/............" * 7
                               + "/.....D......" + "/............" * 3 + " A"],
                 ["manhattan", "euclidean", "chebyshev", "none"])):
            answers = [ask(game, "setoption name Agent value astar", *setup,
                           f"setoption name Heuristic value {name}", "go solve") for name in names]
            costs = {after("info string solved cost", lines)[0] for lines in answers}
            expansions = [int(re.search(r" nodes (\d+)", lines[0])[1]) for lines in answers]
            self.assertEqual(len(costs), 1)
            self.assertEqual(expansions, sorted(set(expansions)))


class Threads(Case):
    def test_threads_search_until_stopped(self):
        for game in GAMES:
            engine = self.start(f"ply-{game}")
            # A node of Hex's costs a run of its net. On a small board its solver joins in early.
            work = ["setoption name Size value 6"] * (game == "hex")
            engine.send("setoption name Threads value 3", *work, "query moves",
                        f"go nodes {2000 if work else 20000}")
            legal = engine.until("response")[-1].split()[1:]
            self.assertIn(engine.until("bestmove")[-1].split()[1], legal)
            engine.send("go infinite", "isready")
            self.assertEqual(after("bestmove", engine.until("readyok")), [])
            engine.send("stop")
            self.assertIn(engine.until("bestmove")[-1].split()[1], legal)
            self.assertEqual(engine.finish(), 0, engine.seen[-30:])


class Pipes(Case):
    def test_commands_wait_their_turn(self):
        script = "\ufeff# note\r\n\r\n go\tdepth 6 \r\nmoves 2\r\nquery p1turn\r\ngo perft 1"
        lines = [x for x in run("ply-kalah", stdin=script).stdout.splitlines() if x[:4] != "info"]
        self.assertRegex(lines[0], r"^bestmove \d$")
        self.assertEqual(lines[1:3], ["response false", "1: 1"])
        self.assertEqual(lines[-1], "Nodes searched: 6")

    def test_stop_ends_every_earlier_search(self):
        engine = self.start("ply-kalah")
        engine.send("go depth 200", "go infinite", "go solve", "stop", "query game")
        lines = engine.until("response kalah")
        self.assertEqual(len(after("bestmove", lines)), 3)
        self.assertIn("info string unsolved", lines)

    def test_quit_says_that_it_cut_a_search(self):
        done = self.assertSucceeds(run("ply-kalah", stdin="go depth 200\nquit\n"))
        self.assertIn("bestmove", done.stdout)
        self.assertIn("quit", done.stderr)
        self.assertEqual(run("ply-kalah", stdin="go infinite\nquit\n").stderr, "")

    def test_the_end_of_input_ends_pondering(self):
        self.assertEqual(len(after("bestmove", ask("hex", "go infinite", "go ponder"))), 2)

    def test_pondering_waits_for_ponderhit(self):
        engine = self.start("ply-kalah")
        engine.send("setoption name Ponder value true", "go ponder depth 4")
        engine.until("info depth 4")
        engine.send("isready")
        self.assertEqual(engine.until("readyok"), ["readyok"])
        engine.send("ponderhit")
        self.assertRegex(engine.until("bestmove")[-1], r"^bestmove \d ponder \d$")

    def test_it_exits_when_nobody_reads(self):
        with subprocess.Popen(command_of("ply-kalah"), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as engine:
            engine.stdin.write(b"go infinite\n")
            engine.stdin.flush()
            self.assertIn(b"info depth", engine.stdout.readline())
            engine.stdout.close()
            self.assertIn(engine.wait(PATIENCE), (0, 1))

    def test_a_textbook_agent_says_when_its_depth_was_cut(self):
        lines = ask("kalah", "setoption name Agent value minimax", "go depth 40 movetime 20")
        self.assertRegex(lines[-2], "info string depth 40 was cut short")

    def test_solving_a_finished_game(self):
        self.assertEqual(ask("kalah", "position fen 0,0/3/0,1/4 s", "go solve"),
                         ["info string solved loss margin -2", "bestmove none"])


class Refusals(Case):
    def test_a_refusal_names_the_word_and_the_engine_carries_on(self):
        for command, word in (("frobnicate", "frobnicate"), ("moves 1 1", "'1'"),
                              ("setoption name Hsah value 1", "'Hash'"),
                              ("setoption name Hash value 1000000", "this machine"),
                              ("x" * (2 << 20), "1 MiB"), ("isready\0", "NUL")):
            done = run("ply-kalah", stdin=f"{command}\nquery fen\n")
            lines = done.stdout.splitlines()
            self.assertIn(word, after(ERROR, lines)[0])
            self.assertEqual(lines[1:], ["response 6,6,6,6,6,6/0/6,6,6,6,6,6/0 s"])
            self.assertEqual(done.returncode, 1)

    def test_a_refused_position_leaves_none(self):
        for bad in ("fen nonsense", "startpos moves 9", "startpos moves " + "1 " * 600000):
            lines = ask("kalah", f"position {bad}", "setoption name Holes value 2", "go",
                        "query fen", "uginewgame", "query fen", status=1)
            self.assertEqual([line for line in lines if not line.startswith(ERROR)],
                             ["bestmove none", "response none", "response 6,6/0/6,6/0 s"])

    def test_a_board_option_waits_for_the_next_start_position(self):
        lines = ask("hex", "setoption name Size value 2", "query fen", "moves a1",
                    "setoption name Size value 3", "query fen", "position startpos", "query fen")
        self.assertEqual(after("response", lines), ["../.. b", "b./.. w", ".../.../... b"])

    def test_a_bad_config_gives_its_line_and_the_nearest_name(self):
        for text, cause in (("[options]\n\nHoels = 4", ":3: unknown option 'Hoels' (nearest: 'Hol"),
                            ("[options]\nHoles = 40", ":2: Holes must be from 1 to 16"),
                            ("[optoins]\nHoles = 4", ":1: unknown section 'optoins'")):
            done = run("ply-kalah", "--config", self.write("bad.ini", text))
            self.assertRefused(done, "bad.ini" + cause)
            self.assertEqual(done.returncode, 2)

    def test_an_engine_section_in_its_own_file_gets_a_warning(self):
        done = run("ply-kalah", "--config", self.write("a.ini", "[engine]\nHoles = 2"), "query fen")
        self.assertRegex(self.assertSucceeds(done).stderr, r"a.ini:1: .*ignored.*\[options\]")

    def test_setoption_overrides_the_config(self):
        path = self.write("a.ini", "[connect]\nport=1\n[OPTIONS]\n holes=2\n PIE=yes\n Stones=3")
        done = run("ply-kalah", "setoption name Stones value 1", "query fen", "--config", path)
        self.assertEqual(done.stdout, "response 1,1/0/1,1/0 s pie\n")
