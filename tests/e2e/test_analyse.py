"""`plywood analyse`."""
import csv
import json
import os
import signal

from harness import GAMES, PATIENCE, Case, after, ask, mock, plywood, read_records
from system import write_launcher

SOLVED_GAMES = int(os.environ.get("PLYWOOD_SOLVED_GAMES", 4))


def rows_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def signs_by_textbook(game, rules, record):
    """p1's result with best play, before each move and after the last, by another search."""
    commands = [f"setoption name {rule.replace('=', ' value ')}"
                for rule in ["Agent=alphabeta", *rules]]
    for ply in range(len(record["moves"])):
        commands += [f"position fen {record['start']} moves {' '.join(record['moves'][:ply])}",
                     "query p1turn", "go depth 60"]
    signs = []
    for line in ask(game, *commands):
        if line.startswith("response"):
            mover = 1 if line.endswith("true") else -1
        elif " score " in line:
            score = int(line.split(" score ")[1].split()[1])
        elif line.startswith("bestmove"):
            signs.append(mover * ((score > 0) - (score < 0)))
    return [*signs, {"p1win": 1, "draw": 0, "p2win": -1}[record["result"]]]


class Analyse(Case):
    def rows(self, game, text, *flags):
        return rows_of(self.assertSucceeds(
            plywood("analyse", game, "--format", "json", *flags, stdin=text)))

    def random_games(self, game, count, *rules):
        path = self.folder / f"{game} {rules}.jsonl"
        self.assertSucceeds(plywood("match", game, "-each", "option.Agent=random", "-rounds",
                                    (count + 1) // 2, "-maxmoves", 100, "-out", path,
                                    *(["-rules", *rules] if rules else [])))
        return path


class Positions(Analyse):
    def test_a_position_gets_the_engines_own_answer(self):
        for game in GAMES:
            with self.subTest(game):
                lines = ask(game, "query fen", "go nodes 200")
                [row] = self.rows(game, "startpos\n", "--nodes", 200)
                self.assertEqual([row["fen"]], after("response", lines))
                self.assertEqual([row["move"]], after("bestmove", lines))
                score = row["score"] if isinstance(row["score"], str) else f"cp {row['score']}"
                self.assertIn(f"score {score} nodes {row['nodes']} ", lines[-2])
                self.assertEqual(row["pv"][0], row["move"])
                self.assertNotIn("solved", row)

    def test_only_the_counters_of_a_chess_fen_are_skipped(self):
        kalah, empty = "6,6,6,6,6,6/0/6,6,6,6,6,6/0 s", ".../.../... b"
        gobblet = after("response", ask("gobblet", "query fen"))[0]
        for game, line, move in (("kalah", f"{kalah} 0 3 2", "0"), ("kalah", f"{kalah} 7", "7"),
                                 ("gobblet", f"{gobblet} 1122 6133", "1122"),
                                 ("hex", f"{empty} oops a1", "oops")):
            self.assertRefused(plywood("analyse", game, "--nodes", 1, stdin=line),
                               f"illegal move '{move}'")
        for game, lines in (("kalah", f"{kalah} 3 2\n{kalah} - - 0 1 3 2"),
                            ("hex", f'{empty}\n{empty} 0 1 c0 "the best one";')):
            plain, with_counters = self.rows(game, lines, "--nodes", 1)
            self.assertEqual(plain["fen"], with_counters["fen"])

    def test_an_answer_counts_however_it_is_written(self):
        wrong = ["\tbest a1", " best a1", " ; Best a1", " ; best: a1", " ; bm a1", " bm a1;",
                 " ;best a1", " # best a1", " ; first ; best a1", " am b2 a2 c2 a3 c1;"]
        endings = wrong + [" ; best a1, b2 a2 c2 a3 c1", " am a1; id \"x\";", " # best avoided"]
        rows = self.rows("hex", "".join(f".../.../... b{end}\n" for end in endings), "--solve")
        self.assertEqual([row.get("correct") for row in rows],
                         [False] * len(wrong) + [True, True, None])

    def test_any_number_of_workers_gives_the_same_output_in_order(self):
        moves = [f"{a} {b}" for a in "23456" for b in "123456"] * 5
        one, three = (self.rows("kalah", "\n".join(moves), "--depth", 3, "--concurrency", count)
                      for count in (1, 3))
        self.assertEqual(one, three)
        fens = ask("kalah", *(f"position startpos moves {line}\nquery fen" for line in moves))
        self.assertEqual([row["fen"] for row in one], after("response", fens))

    def test_each_line_of_a_pipe_is_answered_as_it_comes(self):
        running = self.start("plywood", "analyse", "kalah", "--depth", 1, "--format", "json")
        for move, fen in ("1", "0,7,7,7,7,7/1/"), ("2", "6,0,7,7,7,7/1/"):
            running.send(move, "# and then nothing")
            running.until(fen)
        running.interrupt()
        self.assertEqual(running.process.wait(PATIENCE), 128 + signal.SIGINT)

    def test_bad_lines_and_files_are_skipped(self):
        path = self.write("in", "#first\n1\n\n7\n1 ; best 1\n6,6/0/x s\n2 ; best\n2\n")
        done = plywood("analyse", "kalah", self.folder / "absent", path, "--depth", 1,
                       "--format", "json")
        self.assertEqual((done.returncode, len(rows_of(done))), (1, 2))
        self.assertRegex(done.stderr, r"^.*absent: No such.*\n.*in:4: .*'7'.*\n"
                                      r".*in:5: best: .*'1'\n"
                                      r".*in:6: .*\n.*in:7: best needs a move\n$")

    def test_a_test_suite_is_scored(self):
        text = ".../.../... b ; id one; best a1, B2\r\n.../.../... b ; best a1\r\nb2\r\n"
        path = self.write("suite", text.encode("utf-16"))
        flags = [path, "--solve", "--rules", "Size=3"]
        rows = self.rows("hex", "", *flags)
        self.assertEqual([(row.get("correct"), row["solved"]) for row in rows],
                         [(True, "win"), (False, "win"), (None, "loss")])
        self.assertTrue(plywood("analyse", "hex", *flags).stdout.endswith("\n1 of 2 correct\n"))

    def test_what_cannot_be_proved_in_time_is_searched(self):
        [row], [plain] = (self.rows("kalah", "1", "--nodes", 500, *flags)
                          for flags in (["--solve"], []))
        self.assertNotIn("solved", row)
        self.assertEqual((row["score"], row["pv"]), (plain["score"], plain["pv"]))

    def test_a_finished_game_has_a_result_and_no_move(self):
        [row] = self.rows("kalah", "0,0/3/0,0/1 s")
        self.assertEqual((row["move"], row["result"]), (None, "p1win"))

    def test_multipv_in_each_format(self):
        flags = ["--nodes", 700, "--multipv", 3]
        [row] = self.rows("kalah", "startpos", *flags)
        moves = [line["move"] for line in row["lines"]]
        self.assertEqual((len(set(moves)), moves[0]), (3, row["move"]))
        table = plywood("analyse", "kalah", "--format", "csv", *flags, stdin="startpos").stdout
        self.assertEqual([(line["fen"], line["move"], int(line["score"]))
                          for line in csv.DictReader(table.splitlines())],
                         [(row["fen"], line["move"], line["score"]) for line in row["lines"]])
        text = plywood("analyse", "kalah", *flags, stdin="startpos").stdout
        self.assertEqual([line.split()[2] for line in text.splitlines()[1:]], moves)

    def test_multipv_proves_several_moves(self):
        [row] = self.rows("hex", ".../.../... b", "--solve", "--multipv", 20)
        self.assertEqual([line["chance"] for line in row["lines"]], [100] * 5 + [0] * 4)
        self.assertEqual(sorted(line["move"] for line in row["lines"][:5]),
                         ["a2", "a3", "b2", "c1", "c2"])

    def test_an_engine_that_dies_costs_one_position(self):
        done = plywood("analyse", "kalah", "--engine", mock("scored.py", "3:0"), "--format", "json",
                       stdin="1\n2\n4\n")
        self.assertEqual((done.returncode, len(rows_of(done))), (1, 2))
        self.assertIn("standard input:2: the engine", done.stderr)

    def test_a_uci_engine_that_has_no_move(self):
        engine = mock("scripted.py", "(none)")
        [row] = self.rows("kalah", "1", "--engine", f"cmd={engine}", "proto=uci")
        self.assertEqual((row["move"], row["pv"]), (None, []))

    def test_the_engine_starts_in_its_own_folder(self):
        write_launcher(self.folder / "engine", mock("scored.py", "3:7"))
        [row] = self.rows("kalah", "1", "--engine", "cmd=./engine", f"dir={self.folder}")
        self.assertEqual((row["move"], row["score"]), ("3", 7))

    def test_bad_settings_are_refused_before_any_work(self):
        for flags, cause in [(["--option", "Hush=1"], "Hush"), (["--rules", "Holes=99"], "Holes"),
                             (["--format", "sgf"], "sgf"), (["--engine", "no-such"], "no-such"),
                             (["--option", "Weights=luck=1"], "luck"),
                             (["--engine", mock("scored.py"), "--multipv", 2], "MultiPV")]:
            done = plywood("analyse", "kalah", *flags, stdin="1\n")
            self.assertRefused(done, cause)
            self.assertEqual(done.stdout, "")


class Games(Analyse):
    def test_solving_marks_exactly_the_moves_that_changed_the_result(self):
        for game, rules in [("hex", ["Size=3", "Swap=true"]), ("clobber", ["Rows=3", "Cols=4"]),
                            ("kalah", ["Holes=3", "Stones=2"])]:
            with self.subTest(game):
                path, changed = self.random_games(game, SOLVED_GAMES, *rules), []
                for record in read_records(path):
                    signs = signs_by_textbook(game, rules, record)
                    changed += [(ply, move, "blunder" if signs[ply] != signs[ply + 1] else None)
                                for ply, move in enumerate(record["moves"])]
                rows = self.rows(game, "", path, "--solve", "--concurrency", 2)
                marks = [(row["ply"], row["played"], row["mark"]) for row in rows]
                self.assertEqual(marks, changed)
                self.assertIn("blunder", [mark for _, _, mark in changed])

    def test_an_imposed_opening_is_not_judged(self):
        record = {"game": "hex", "start": ".../.../... b", "moves": ["a1", "b1", "c3"],
                  "opening": 2}
        rows = self.rows("hex", json.dumps(record), "--solve")
        self.assertEqual([row["loss"] for row in rows], [None, None, 100])
        self.assertEqual([row["mark"] for row in rows], [None, None, "blunder"])

    def losses(self, game, moves, *answers):
        rows = self.rows(game, moves, "--games", "--engine", mock("scored.py", *answers))
        return [(row["loss"], row["mark"]) for row in rows]

    def test_marks_follow_the_loss_of_winning_chance(self):
        self.assertEqual(
            self.losses("hex", "a1 a2 a3 a4 a5 a6", "k1:0", "k1:70", "k1:0", "k1:148", "k1:100",
                        "a6:-400", "k1:900"),
            [(9.9, None), (9.9, None), (20.1, "mistake"), (34.1, "blunder"), (0, None), (0, None)])

    def test_a_side_that_is_behind_is_marked_by_the_share_that_it_loses(self):
        scores = [-480, 520, -480, 560, -480, 640, -480, 800, -1300, 1900, 0]
        losses = self.losses("hex", "a1 a2 a3 a4 a5 a6 a7 a8 a9",
                             *[f"k1:{score}" for score in scores])
        self.assertEqual(losses[::2], [(1.2, None), (2.1, "inaccuracy"), (3.5, "mistake"),
                                       (4.9, "blunder"), (0.1, None)])

    def test_kalah_has_its_own_scale_and_extra_turns(self):
        self.assertEqual(self.losses("kalah", "1 2", "6:200", "6:0", "6:0"),
                         [(14, "inaccuracy"), (0, None)])

    def test_each_record_brings_its_rules(self):
        games = [{"game": "kalah", "rules": {"Pie": "true"}, "moves": ["1", "swap"]},
                 {"game": "kalah", "moves": ["1", "swap"]}, {"game": "hex", "moves": []},
                 {"game": "kalah", "rules": {"Holes": "2", "Hash": "x"}, "moves": ["2"]}]
        done = plywood("analyse", "kalah", "--depth", 1, "--format", "json",
                       stdin="\n".join([*map(json.dumps, games), "junk", json.dumps(games[0])]))
        self.assertEqual([(row["game"], row["played"]) for row in rows_of(done)],
                         [(1, "1"), (1, "swap"), (2, "2"), (3, "1"), (3, "swap")])
        self.assertRegex(done.stderr, "input:2: move 2: illegal.*\n.*input:3: .* hex, not of kalah")

    def test_a_one_player_run_loses_only_by_cutting_itself_off(self):
        runs = "A.D/### A moves me me\n#A.D/#.##/#.## A moves ms ms\n"
        rows = self.rows("labyrinth", runs, "--games", "--solve")
        self.assertEqual([(row["solved"], row["mark"]) for row in rows], [
            ("cost 2", None), ("cost 1", None), ("cost 2", "blunder"), ("unreachable", None)])

    def test_an_annotated_game_as_text_and_as_sgf(self):
        sgf = "(;FF[4]GM[11]SZ[3]PB[Ann]PW[Bo];B[a1];W[b2];B[c3];W[a3];B[a2];W[c1])"
        text = self.assertSucceeds(plywood("analyse", "hex", "--solve", stdin=sgf)).stdout
        self.assertRegex(text, r"1 +Black +a1\?\? +won +lost +100.0 +blunder +b2")
        self.assertIn("Black, Ann: moves 3, inaccuracies 0, mistakes 0, blunders 1", text)
        annotated = plywood("analyse", "hex", "--solve", "--format", "sgf", stdin=sgf).stdout
        self.assertRegex(annotated, r"(?s)B\[a1\].*blunder.*\(;B\[b2\]")
        self.assertEqual(self.rows("hex", annotated, "--solve"), self.rows("hex", sgf, "--solve"))
