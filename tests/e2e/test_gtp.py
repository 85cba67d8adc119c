"""GTP both ways: `plywood gtp` under a controller, and `proto=gtp` in the arena."""
import re

from harness import Case, mock, plywood, read_records
from sockets import unreliable


def stones(picture):
    rows = [line.split()[1:] for line in picture.splitlines()[2:]]
    return {f"{chr(97 + col)}{row + 1}": stone for row, cells in enumerate(rows)
            for col, stone in enumerate(cells) if stone != "."}


class Engine(Case):
    def talk(self, commands, *flags):
        done = self.assertSucceeds(plywood("gtp", *flags, stdin=commands.replace("; ", "\n")))
        self.assertTrue(done.stdout.endswith("\n\n"))
        return done.stdout.split("\n\n")[:-1]

    def test_standard_commands_and_ids(self):
        replies = self.talk("7 protocol_version\r; ; # note; na\x01me # note; known_command undo; "
                            "known_command x; 8 dance; 9; clear_board; list_commands; quit; name")
        self.assertEqual(replies[:7], ["=7 2", "= Plywood", "= true", "= false",
                                       "?8 unknown command", "?9 unknown command", "= "])
        self.assertLessEqual({"genmove", "time_left", "quit"}, set(replies[7].split()))
        self.assertEqual(replies[8:], ["= "])

    def test_it_stands_in_for_mohex_at_playhex(self):
        log = self.folder / "log"
        replies = self.talk(
            "param_mohex reuse_subtree 0; param_mohex max_time 300; param_mohex max_memory 1000; "
            "param_mohex max_games 20; param_game allow_swap 0; boardsize 5 5; play b e5; "
            "play-game a1 b2; play-game c3 c3; showboard; genmove black; param_mohex rave 1",
            "--log", log)
        self.assertEqual("".join(reply[0] for reply in replies), "========?==?")
        self.assertEqual(stones(replies[9]), {"a1": "b", "b2": "w"})
        self.assertRegex(replies[10], "^= [a-e][1-5]$")
        self.assertRegex(log.read_text(), r"< go (?=.*nodes 20\b)(?=.*movetime 300000)")

    def test_refusals_change_nothing(self):
        bad = ["play w b2", "play w d1", "play w", "play red a1", "play b swap", "boardsize 3 4",
               "boardsize 20", "time_settings 1 x 0", "genmove", "param_plywood level 11",
               "play w " + "a" * 100000]
        replies = self.talk("; ".join(["undo", "boardsize 3 3", "play B B2", *bad, "showboard"]))
        self.assertEqual([reply[0] for reply in replies], list("?==" + "?" * len(bad) + "="))
        self.assertEqual(replies[3], "? illegal move: b2 is occupied")
        self.assertEqual(stones(replies[-1]), {"b2": "b"})

    def test_a_long_line_of_any_length_leaves_the_next_command_alone(self):
        for length in 16383, 16384, 16385, 32768:
            for ending in "", "\r":
                self.assertEqual(self.talk(f"{'name #':-<{length}}{ending}; protocol_version"),
                                 ["= Plywood", "= 2"], length)

    def test_the_next_colour_tells_which_swap_is_meant(self):
        replies = self.talk("play black b4; play white swap-pieces; play black b4; showboard; "
                            "undo; play white d2; showboard; undo; undo; showboard")
        self.assertEqual([stones(replies[i]) for i in (3, 6, 9)],
                         [{"d2": "w", "b4": "b"}, {"b4": "b", "d2": "w"}, {"b4": "b"}])
        self.assertEqual(self.talk("play b b4; play w swap-pieces; play w b4; play b d2; "
                                   "play b a1; showboard")[2:4],
                         ["? illegal move: b4 is occupied", "? illegal move: d2 is occupied"])

    def test_swaps_once_and_only_by_the_rule(self):
        game = "boardsize 3; play b b2; genmove w; genmove w; showboard"
        replies = self.talk(game, "--swap", "--depth", 8)
        self.assertEqual(replies[2], "= swap-pieces")
        self.assertEqual(stones(replies[4]), {"b2": "b", replies[3][2:]: "w"})
        self.assertRegex(self.talk(game, "--depth", 2)[2], r"^= [a-c]\d$")
        self.assertEqual(self.talk("param_game allow_swap 1; " + game, "--depth", 8)[3],
                         "= swap-pieces")

    def test_wins_a_set_up_position_and_resigns_a_finished_one(self):
        replies = self.talk("boardsize 3; play b a1; play b a3; play w b2; genmove b; genmove w; "
                            "dfpn-solve-state w; undo; showboard", "--depth", 4)
        self.assertEqual(replies[4:7], ["= a2", "= resign", "= black"])
        self.assertNotIn("a2", stones(replies[-1]))

    def test_solve_and_move_values(self):
        replies = self.talk("boardsize 2; param_dfpn use_guifx 1; dfpn-solve-state white; "
                            "plywood-move-values black; hexgui-analyze_commands",
                            "--level", 1, "--analysistime", 60000)
        self.assertEqual(replies[1:3], ["= ", "= white"])
        values = dict(re.findall(r"(\w\d) (\w+)", replies[3]))
        self.assertIn("W", values.values())
        self.assertLessEqual({cell for cell in values if values[cell] == "W"}, {"b1", "a2"})
        self.assertIn("pspairs/Move values/plywood-move-values %m", replies[4])

    def test_interrupt_ends_each_kind_of_search(self):
        gtp = self.start("plywood", "gtp", "--movetime", 10**8, "--solvetime", 10**8,
                         "--analysistime", 10**8)
        for command, answer in [("1 genmove b", r"=1 [a-k]\d+"),
                                ("2 dfpn-solve-state w", "=2 unknown"),
                                ("3 plywood-move-values w", "=3 ")]:
            gtp.send("0 name", command)
            gtp.until("=0")
            gtp.send("# interrupt")
            self.assertRegex(gtp.until(f"={command[0]}")[-1], answer)

    def test_clocks_and_settings_reach_the_engine(self):
        log = self.folder / "log"
        settings = self.write("my.ini", "[gtp]\nlevel = 3\ndepth = 1\n[options]\nSize = 5")
        self.talk("time_settings 600 0 0; genmove b; time_left w 50 0; genmove w; "
                  "time_left b 90 3; genmove b; time_settings 0 1 0; "
                  "param_plywood movetime 70000; genmove w",
                  "--config", settings, "--log", log)
        self.assertIn("Level value 3", log.read_text())
        self.assertIn("fen ...../", log.read_text())
        searches = re.findall(r"< go depth 1 .*?(p1time|movetime) (\d+)", log.read_text())
        self.assertEqual([kind for kind, _ in searches], ["p1time"] * 2 + ["movetime"] * 2)
        for (_, given), most in zip(searches, (600000, 50000, 30000, 70001)):
            self.assertTrue(0.7 * most < int(given) < most, searches)

    def test_a_crashing_engine_gives_a_move_or_an_error(self):
        replies = self.talk("genmove b; dfpn-solve-state w; name", "--movetime", 60000,
                            "--engine", unreliable("hex", "crash"))
        self.assertEqual([reply[:6] for reply in replies], ["= a1", "? the ", "= Plyw"])

    def test_final_score(self):
        replies = self.talk("boardsize 2 2; play b a1; final_score; play w resign; final_score; "
                            "undo; final_score; play w a1; play w b1; play w resign; final_score")
        self.assertEqual([replies[i][:14] for i in (2, 4, 6, 10)],
                         ["? cannot score", "= B+", "? cannot score", "= W+"])

    def test_final_score_after_a_swap_of_sides_is_the_colour_on_the_board(self):
        self.assertEqual(self.talk("boardsize 2; play b b1; play w swap-pieces; play w a1; "
                                   "play b a2; final_score")[-1], "= B+")

    def test_loadsgf(self):
        for moves, number, board in [
                (";B[c1];W[b2];B[a1]", "", {"c1": "b", "b2": "w", "a1": "b"}),
                (";B[c1];W[b2];B[a1]", 3, {"c1": "b", "b2": "w"}),
                (";B[c1];W[b2]", 99, {"c1": "b", "b2": "w"}),
                (";B[c1];W[swap-pieces];B[b1]", "", {"a3": "w", "b1": "b"}),
                (";B[c1];W[swap-pieces];W[b1]", "", {"c1": "b", "b1": "w"}),
                ("AB[a1][a2]AW[c3];W[b2]", 1, {"a1": "b", "a2": "b", "c3": "w"})]:
            path = self.write("game.sgf", f"(;GM[11]SZ[3]{moves})")
            replies = self.talk(f"loadsgf {path} {number}; showboard")
            self.assertEqual((replies[0], stones(replies[1])), ("= ", board), moves)
            self.assertEqual(len(replies[1].splitlines()), 5)

    def test_a_file_that_cannot_be_loaded_changes_nothing(self):
        files = [self.write("a", "(;SZ[4:5])"), self.write("b", "text"), self.folder / "c", "-"]
        replies = self.talk("; ".join(["play b k11", *(f"loadsgf {path}" for path in files),
                                       "showboard"]))
        self.assertEqual([reply[:18] for reply in replies[1:-1]], ["? cannot load file"] * 4)
        self.assertIn("square", replies[1])
        self.assertEqual(stones(replies[-1]), {"k11": "b"})

    def test_the_flags_that_twogtp_adds(self):
        log = self.folder / "log"
        self.talk("name", "--seed", 3, "--logfile-name", log)
        self.assertIn("setoption name Seed value 3", log.read_text())

    def test_shipped_settings_are_read(self):
        self.assertIn("allow_swap 1", self.talk("param_plywood", "--config", "hexgui")[0])


class Seat(Case):
    def match(self, quirk, *keys, flags=()):
        for name in ("heard", "games"):
            (self.folder / name).unlink(missing_ok=True)
        done = plywood("match", "hex", "-rules", "Size=3", "Swap=true", "-engine", "name=g",
                       "proto=gtp", "cmd=" + mock("gtp_engine.py", self.folder / "heard", quirk),
                       *(keys or ["movetime=60000"]), "-engine", "name=ours", "depth=8", *flags,
                       "-out", self.folder / "games")
        self.warnings = re.findall("warning: (.*)", done.stderr)
        if done.returncode:
            return done, []
        return read_records(self.folder / "games"), (self.folder / "heard").read_text().splitlines()

    def test_our_own_gtp_plays_whole_games(self):
        out = self.folder / "games"
        self.assertSucceeds(plywood(
            "match", "hex", "-rules", "Size=4", "Swap=true", "-engine", "proto=gtp",
            "cmd=plywood gtp --depth 2", "tc=600", "-engine", "depth=2", "-rounds", 2,
            "-openings", "random=1", "-out", out))
        self.assertEqual([record["reason"] for record in read_records(out)], ["rules"] * 4)

    def test_a_swap_by_either_side_becomes_stones(self):
        records, heard = self.match("swaps", flags=("-openings", f"file={self.write('o', 'c1')}"))
        self.assertEqual([(record["moves"][:2], record["reason"]) for record in records],
                         [(["c1", "swap"], "rules")] * 2)
        self.assertEqual(heard.count("play white a3"), 2)
        self.assertFalse([line for line in heard if "swap" in line])

    def test_limits_are_sent_in_the_form_that_it_knows(self):
        heard = self.match("", "tc=600.5")[1]
        self.assertLessEqual({"time_settings 600 0 0", "time_left black 600 0"}, set(heard))
        heard = self.match("mohex", "movetime=60000", "init=param_mohex max_time 2")[1]
        self.assertEqual(heard[1:5], ["param_game allow_swap 1", "param_mohex max_time 40.000",
                                      "param_mohex max_time 2", "boardsize 3 3"])
        self.assertEqual(self.match("bare")[0][0]["reason"], "rules")

    def test_a_clock_reaches_the_engine_or_the_match_is_refused(self):
        records, heard = self.match("mohex", "tc=600")
        self.assertIn("param_mohex use_time_management 1", heard)
        self.assertEqual(heard[heard.index("genmove black") - 1], "time_left black 600")
        heard = self.match("short-time", "tc=600")[1]
        self.assertEqual(heard[heard.index("genmove black") - 1], "time_left black 600")
        heard = self.match("standard", "tc=40/600")[1]
        self.assertLessEqual({"time_settings 0 600 40", "time_left black 600 40"}, set(heard))
        self.assertRefused(self.match("clockless", "tc=600")[0], "cannot be told tc=")

    def test_a_limit_that_cannot_be_sent_gets_one_warning(self):
        self.match("clockless", "movetime=60000", "depth=3", "nodes=9")
        self.assertEqual([re.search(r"\w+=", warning)[0] for warning in self.warnings],
                         ["movetime=", "nodes=", "depth="])

    def test_it_runs_in_its_own_folder(self):
        self.assertSucceeds(plywood(
            "match", "hex", "-rules", "Size=2", "-each", "movetime=60000", "-engine", "proto=gtp",
            "cmd=" + mock("gtp_engine.py", "here"), f"dir={self.folder}", "-engine", "depth=1"))
        self.assertIn("genmove", (self.folder / "here").read_text())

    def test_boardsize_may_take_one_number(self):
        opening = self.write("o", "..../.b../..../.... w")
        records, heard = self.match("standard", flags=("-openings", f"file={opening}"))
        self.assertEqual([record["reason"] for record in records], ["rules"] * 2)
        self.assertLessEqual({"boardsize 3", "boardsize 4"}, set(heard))

    def test_a_pass_is_recorded_and_the_game_goes_on(self):
        records = self.match("pass")[0]
        self.assertEqual(records[0]["moves"][0], "a1")
        for record in records:
            self.assertEqual(record["reason"], "rules")
            self.assertIn("g passed", record["detail"])

    def test_faults_lose_the_game(self):
        for quirk, reason in [("crashes", "crash"), ("z99", "illegal"), ("resign", "resign"),
                              ("hangs", "time")]:
            records = self.match(quirk, f"movetime={100 if quirk == 'hangs' else 60000}")[0]
            self.assertEqual([(record["result"], record["reason"]) for record in records],
                             [("p2win", reason), ("p1win", reason)])

    def test_bad_settings_stop_the_match(self):
        self.assertRefused(self.match("", "init=param_x 1")[0], "refused 'param_x 1'")
        self.assertRefused(self.match("", "option.Hash=1")[0], "init=")
