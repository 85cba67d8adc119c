"""`plywood solve`: its values, its folder, its workers, and the checks of a finished proof."""
import json
import random
import re
import time

from harness import BIN, Case, after, ask, mock, plywood, read_records, wait_until
from system import TERMINATED, lock_range, shorten_lock, terminate

NO_TABLES = ["--option", "TableSize=0", "--option", "Hash=1"]
KALAH = ["kalah", "--rules", "Holes=3", "Stones=3", *NO_TABLES]
CLOBBER = ["clobber", "--rules", "Rows=4", "Cols=4", *NO_TABLES]


class SolveCase(Case):
    def setUp(self):
        super().setUp()
        self.proof = self.folder / "a b" / "proof"
        self.journal = self.proof / "proof.jsonl"

    def attempt(self, *arguments):
        return plywood("solve", *arguments, "--dir", self.proof)

    def solve(self, *arguments):
        return self.assertSucceeds(self.attempt(*arguments)).stdout.splitlines()

    def begin(self, *arguments):
        return self.start("plywood", "solve", *arguments, "--dir", self.proof)

    def lines_written(self):
        return self.journal.read_text().count("\n") if self.journal.exists() else 0

    def rewrite(self, entries):
        self.journal.write_text("".join(json.dumps(entry) + "\n" for entry in entries))

    def graph(self, nodes, name="graph.json", **more):
        """The flags for a game whose nodes are (side, successors or result)."""
        nodes = [{"side": side, "result" if isinstance(to, str) else "to": to}
                 for side, to in nodes]
        engine = mock("graph.py", self.write(name, json.dumps({"nodes": nodes, **more})))
        return ["graph", "--referee", engine, "--engine", engine]


def move_values(lines):
    rows = [line.split() for line in lines[1:] if "," not in line]
    return {row[0]: " ".join(row[1:-1]) for row in rows if row[0] not in ("bestmove", "solved")}


class Values(SolveCase):
    def assertAgreesWithTheEngine(self, game, rules, position="startpos", nodes=3):
        """On every first move, with jobs so small that the tree is deep; and it verifies."""
        options = [*rules, "Hash=1", *["TableSize=0"] * (game in ("kalah", "clobber"))]
        flags = [game, "--position", position, "--moves",
                 *(word for option in options for word in ("--option", option))]
        setup = [f"setoption name {option.replace('=', ' value ')}" for option in options]
        setup.append(f"position {position}")
        moves = after("response", ask(game, *setup, "query moves"))[0].split()
        verdicts = after("info string solved", ask(
            game, *setup, "go solve", *(f"go solve searchmoves {move}" for move in moves)))
        self.proof = self.folder / f"{game} {rules}"
        lines = self.solve(*flags, "--nodes", nodes)
        self.assertEqual(lines[-1], f"solved {verdicts[0]}")
        self.assertEqual(move_values(lines), dict(zip(moves, verdicts[1:])))
        for best in after("bestmove", lines):
            self.assertEqual(verdicts[1 + moves.index(best)], verdicts[0])
        self.assertEqual(self.solve(*flags, "--verify")[-1], lines[-1])

    def test_margins_and_extra_turns(self):
        for rule in ("Capture=standard", "Capture=empty", "Pie=true"):
            self.assertAgreesWithTheEngine("kalah", ["Holes=3", "Stones=3", rule], nodes=60)

    def test_wins_and_losses(self):
        self.assertAgreesWithTheEngine("clobber", ["Rows=3", "Cols=4"])
        self.assertAgreesWithTheEngine("hex", ["Size=3", "Swap=true"], nodes=1)
        self.assertAgreesWithTheEngine("labyrinth", ["Size=9"], nodes=1)

    def test_a_forced_win_in_a_game_that_may_repeat(self):
        fen = "-,cd,D,d/-,-,-,-/D,-,-,C/D,-,C,- 223 432 w"
        flags = ["gobblet", "--position", fen, "--option", "Hash=1"]
        self.assertEqual(self.solve(*flags, "--nodes", 2000)[-1], "solved win")
        self.assertEqual(self.solve(*flags, "--verify")[-1], "solved win")

    def test_finished_games(self):
        self.assertEqual(self.solve("kalah", "--position", "0,0/3/0,1/4 s", "--moves")[-1],
                         "solved loss margin -2")
        self.proof = self.folder / "repeated"
        moves = "5111 6144" + " 1112 4443 1211 4344" * 2
        self.assertEqual(self.solve("gobblet", "--position", moves)[-1], "solved draw")

    def test_a_one_player_problem_is_one_job(self):
        flags = ["labyrinth", "--position", "A.#/.#./..D A", "--nodes", 1]
        self.assertEqual(self.solve(*flags)[-1], "solved cost 4")
        self.assertEqual(self.solve("labyrinth", "--verify")[-1], "solved cost 4")
        self.assertRefused(self.attempt(*flags, "--moves"), "two players")


class Repetition(SolveCase):
    @staticmethod
    def values_by_retrograde_analysis(nodes):
        """For p1. What neither side can force is a draw."""
        values = [{"p1win": 1, "p2win": -1}.get(str(to), 0) for _, to in nodes]
        for _ in nodes:
            values = [value if isinstance(to, str) else (max, min)[side](values[i] for i in to)
                      for value, (side, to) in zip(values, nodes)]
        return values

    def test_random_graphs_with_cycles(self):
        names, seen = {1: "win", 0: "draw", -1: "loss"}, set()
        for seed in range(6):
            chance = random.Random(seed)
            nodes = [(0, list(range(1, 30)))]
            nodes += [(chance.randrange(2), chance.sample(range(1, 38), 2)) for _ in range(1, 34)]
            nodes += [(0, result) for result in ("p1win", "p2win", "p2win", "draw")]
            values = self.values_by_retrograde_analysis(nodes)
            self.proof = self.folder / str(seed)
            lines = self.solve(*self.graph(nodes), "--moves", "--nodes=1")
            self.assertEqual(move_values(lines), {f"to{i}": names[values[i]] for i in range(1, 30)})
            self.assertIn("0 of 0 leaves confirmed",
                          self.solve(*self.graph(nodes), "--moves", "--verify"))
            seen |= set(values[1:30])
        self.assertEqual(seen, set(names))

    def test_a_win_that_needs_a_third_visit_is_a_draw(self):
        flags = self.graph([(1, [1]), (0, [2, 4]), (1, [3]), (0, [0]), (1, "p1win")])
        for rounds, verdict in ((0, "win"), (1, "draw")):
            self.proof = self.folder / verdict
            moves = "to1 to2 to3" + " to0 to1 to2 to3" * rounds
            self.assertEqual(self.solve(*flags, "--position", moves)[-1], f"solved {verdict}")


class Folder(SolveCase):
    def test_a_finished_proof_needs_no_more_work(self):
        lines = self.solve(*CLOBBER, "--nodes", 20)
        before = self.journal.read_bytes()
        self.assertEqual(self.solve(*CLOBBER), lines)
        self.assertEqual(self.solve("clobber", "--status")[-3:], lines)
        self.assertEqual(self.journal.read_bytes(), before)

    def test_it_goes_on_from_a_line_that_was_cut_off(self):
        verdict = self.solve(*KALAH, "--nodes", 60)[-1]
        text = self.journal.read_text()
        self.journal.write_text(text[:text.index("\n", len(text) // 2) - 5])
        status = self.solve("kalah", "--status")
        self.assertRegex(status[-1], r"^unsolved margin -?\d+ to \d+$")
        self.assertRegex(status[-2], r"estimate of the rest: \d+ CPU seconds")
        self.assertEqual(self.solve(*KALAH)[-1], verdict)
        self.assertEqual(len(read_records(self.journal)), self.lines_written())

    def test_an_estimate_says_when_it_has_little_to_go_by(self):
        self.solve(*CLOBBER, "--nodes", 20)
        entries = read_records(self.journal)
        self.rewrite(entries[:-1])
        self.assertRegex(self.solve("clobber", "--status")[-2], r"rest: \d+ CPU seconds$")
        first_split = next(i for i, entry in enumerate(entries) if "split" in entry)
        self.rewrite(entries[:first_split + 1])
        self.assertIn("or far more", self.solve("clobber", "--status")[-2])

    def test_a_winner_can_be_checked_before_the_margin_is_known(self):
        self.solve(*KALAH, "--nodes", 60)
        entries = read_records(self.journal)
        for count in range(2, len(entries)):
            self.rewrite(entries[:count])
            bounds = self.solve("kalah", "--status")[-1]
            if re.match(r"unsolved margin [1-9]", bounds):
                break
            if count % 10 == 2:
                self.assertRefused(self.attempt("kalah", "--verify"), "not finished")
                self.assertRefused(self.attempt("kalah", "--book"), "not finished")
        self.assertRegex(bounds, r"^unsolved margin [1-9]")
        checked = self.solve("kalah", "--verify", "--book")
        self.assertRegex("\n".join(checked), r"([1-9]\d*) of \1 leaves confirmed\nwrote [1-9]")
        self.assertEqual(checked[-1], bounds)
        self.assertRefused(self.attempt("kalah", "--verify", "--moves"), "not finished")

    def test_other_line_ends_and_blank_lines_do_no_harm(self):
        lines = self.solve(*CLOBBER)
        self.journal.write_bytes(self.journal.read_bytes().replace(b"\n", b"\r\n\r\n"))
        self.assertEqual(self.solve(*CLOBBER), lines)

    def test_another_problem_is_refused(self):
        self.solve(*KALAH)
        before = self.journal.read_bytes()
        for other in (["kalah"], [*KALAH, "--position", "1"], [*KALAH, "--option", "Pie=true"],
                      [*KALAH, "--rules", "Capture=empty", "--status"], ["hex", "--status"]):
            self.assertRefused(self.attempt(*other), "another problem: kalah --rules Holes=3")
        self.assertEqual(self.journal.read_bytes(), before)

    def test_damage_and_later_formats_are_named(self):
        self.solve(*CLOBBER)
        heading, job = read_records(self.journal)
        for entries, cause in (([{**heading, "format": 2}], "has format 2"),
                               ([job], ":1: this is not the start of a proof"),
                               ([heading, {**job, "nodes": "x"}], ":2: the line is damaged"),
                               ([heading, {**job, "position": "fen P w"}], ":2: no earlier line"),
                               ([heading, job, {**job, "solved": "loss"}], "contradict")):
            self.rewrite(entries)
            self.assertRefused(self.attempt(*CLOBBER), cause)

    def test_bad_flags_make_no_folder(self):
        self.assertRefused(plywood("solve", "hex"), "give --dir")
        for flags, cause in ((["--position", "z99"], "z99"), (["--sample", 3], "for --verify"),
                             (["--status"], "No such file"), (["--option", "Hush=1"], "Hush"),
                             (["--verify", "--sample", 0], "sample"),
                             (["--status", "--nodes", 5], "take no limits")):
            self.assertRefused(self.attempt("hex", *flags), cause)
        self.assertFalse(self.proof.exists())

    def test_a_time_limit_leaves_it_unsolved(self):
        self.assertEqual(self.solve("hex", "--time", 0.05)[-1], "unsolved loss to win")


class Workers(SolveCase):
    TWO_WAYS = [(0, [1, 2]), (1, [3]), (1, [3]), (0, "p1win")]

    def begin_stuck(self, node):
        """A worker whose engine never finishes that node, once it has come to it."""
        log = self.folder / "log"
        worker = self.begin(*self.graph(self.TWO_WAYS, "slow.json", slow=[node]), "--log", log)
        wait_until(lambda: log.exists() and any(
            f"position fen {node}" in line and "go solve nodes" in next_line
            for line, next_line in zip(log.read_text().splitlines(),
                                       log.read_text().splitlines()[1:])))
        return worker

    def test_it_can_be_killed_again_and_again(self):
        flags = ["kalah", "--rules", "Holes=4", "Stones=3", *NO_TABLES]
        for _ in range(5):
            wanted = self.lines_written() + 8
            worker = self.begin(*flags, "--nodes", 10, "--concurrency", 2)
            wait_until(lambda: self.lines_written() >= wanted)
            worker.kill()
        self.assertEqual(self.solve(*flags)[-1], "solved win margin 6")

    def test_several_processes_give_one_answer(self):
        workers = [self.begin(*CLOBBER, "--nodes", 10) for _ in range(3)]
        for worker in workers:
            self.assertEqual((worker.finish(), worker.seen[-1]), (0, "solved win"))
        self.assertEqual(self.solve("clobber", "--verify", "--concurrency", 2)[-1], "solved win")

    def test_a_dead_workers_job_is_taken_over(self):
        stuck = self.begin_stuck("0")
        other = self.begin(*self.graph(self.TWO_WAYS), "--log", self.folder / "other")
        self.assertEqual(self.solve(*self.graph(self.TWO_WAYS), "--time", 0.2)[-1],
                         "unsolved loss to win")
        stuck.kill()
        self.assertEqual((other.finish(), other.seen[-1]), (0, "solved win"))

    def test_a_needless_job_is_dropped(self):
        stuck = self.begin_stuck("1")
        lines = self.solve(*self.graph(self.TWO_WAYS))
        self.assertEqual(lines[-2:], ["bestmove to2", "solved win"])
        self.assertEqual((stuck.finish(), stuck.seen[-1]), (0, "solved win"))

    def test_an_interrupted_worker_says_how_far_it_came(self):
        stuck = self.begin_stuck("1")
        terminate(stuck.process)
        self.assertEqual((stuck.finish(), stuck.seen[-1]), (TERMINATED, "unsolved loss to win"))

    def test_the_time_ends_a_first_split_that_has_frozen(self):
        game = self.graph([(0, [1]), (1, [2]), (0, "p1win")], frozen=["1"])
        self.assertEqual(self.solve(*game, "--moves", "--time", 0.001)[-1], "unsolved loss to win")

    def test_a_lock_on_the_journal_stops_nobody(self):
        self.solve(*CLOBBER, "--time", 0.001)
        self.rewrite(read_records(self.journal)[:1])
        with self.journal.open("r+") as journal:
            lock_range(journal)
            self.assertEqual(self.solve(*CLOBBER)[-1], "solved win")

    def test_a_writer_that_froze_is_waited_for_until_its_lease_ends(self):
        slot = 2 ** 62  # of the journal, in the file of claims
        self.solve(*CLOBBER, "--time", 0.001)
        self.rewrite(read_records(self.journal)[:1])
        with (self.proof / "claims").open("r+") as claims:
            lock_range(claims, slot, 2 ** 32)
            log = self.folder / "log"
            waiting = self.begin(*CLOBBER, "--log", log)
            wait_until(lambda: log.exists() and "info string solved" in log.read_text())
            terminate(waiting.process)
            self.assertEqual(self.solve("clobber", "--status")[-1], "unsolved loss to win")
            self.proof, first = self.folder / "new", self.proof
            self.proof.mkdir()
            (self.proof / "claims").hardlink_to(first / "claims")
            self.assertRefused(self.attempt(*CLOBBER, "--time", 0.001), "may be frozen")
            self.assertEqual(waiting.finish(), TERMINATED)
            shorten_lock(claims, slot, 2 ** 32, kept=int(time.time()) + 1)
            self.assertEqual(self.solve(*CLOBBER)[-1], "solved win")

    def test_the_engine_stays_warm_and_gets_targets(self):
        self.solve(*KALAH, "--nodes", 60, "--log", self.folder / "log")
        log = (self.folder / "log").read_text()
        jobs = log[log.index("go solve nodes 60"):]
        self.assertNotIn("newgame", jobs)
        self.assertIn("go solve nodes 60 target 1", jobs)


class Checks(SolveCase):
    LOST = ["clobber", "--rules", "Rows=3", "Cols=4", *NO_TABLES]

    def setUp(self):
        super().setUp()
        self.assertEqual(self.solve(*self.LOST, "--nodes", 3)[-1], "solved loss")
        self.entries = read_records(self.journal)
        self.split = next(entry for entry in self.entries if "split" in entry)["split"]

    def test_leaves_are_mirrored_and_solved_without_tables(self):
        lines = self.solve("clobber", "--verify", "--sample", 2, "--log", self.folder / "log")
        self.assertIn("2 of 2 leaves confirmed", lines)
        log = (self.folder / "log").read_text()
        self.assertIn("setoption name TableSize value 0", log)
        self.assertEqual(log.count("go solve"), 2)
        self.assertRegex(log, r"position fen \w+/\w+/\w+/\w+ w")

    def test_a_missing_move_is_found(self):
        missing = self.split.pop()["move"]
        self.rewrite(self.entries)
        self.assertRefused(self.attempt("clobber", "--verify"), f"leaves out the move {missing}")

    def test_a_move_that_leads_elsewhere_is_found(self):
        other = next(branch for branch in self.split if branch["key"] != self.split[-1]["key"])
        self.split[-1]["position"] = other["position"]
        self.rewrite(self.entries)
        self.assertRefused(self.attempt("clobber", "--verify"), "does not lead where")

    def test_a_wrong_leaf_is_found(self):
        self.rewrite([self.entries[0], {**self.entries[1], "solved": "win"}])
        done = self.attempt("clobber", "--verify")
        self.assertRefused(done, "the proof is wrong")
        self.assertIn("is win in the proof, and the engine finds loss", done.stdout)

    def test_another_engine_may_disagree_or_give_up(self):
        for answer, cause in (("solved draw", "the proof is wrong"), ("unsolved", "undecided")):
            script = self.write("engine.py", "import sys\nfor line in sys.stdin:\n"
                                "    print({'ugi': 'ugiok', 'isready': 'readyok', 'go': "
                                f"'info string {answer}\\nbestmove none'}}"
                                ".get(line.split()[0], ''), flush=True)\n")
            self.assertRefused(self.attempt("clobber", "--verify", "--engine", f"python3 {script}"),
                               cause)

    def test_every_move_of_the_book_wins(self):
        book = self.folder / "book.txt"
        self.solve("clobber", "--book", book)
        self.assertRefused(self.attempt("clobber", "--book", book), "exists")
        self.solve("clobber", "--book")
        self.assertEqual((self.proof / "book.txt").read_text(), book.read_text())
        entries = [line.split(" ; ") for line in book.read_text().splitlines()]
        lines = ask("clobber", *(f"position fen {fen} moves {best[5:]}\ngo solve"
                                 for fen, best, _ in entries))
        self.assertGreater(len(entries), 4)
        self.assertEqual(after("info string solved", lines), ["loss"] * len(entries))
        analysed = self.assertSucceeds(plywood("analyse", "clobber", book, "--nodes", 1))
        self.assertRegex(analysed.stdout, rf"\d+ of {len(entries)} correct")


class Lies(SolveCase):
    """What a wrong engine or an edited folder might get confirmed."""

    def test_a_wrong_move_is_found_and_its_engine_named(self):
        for game, flags in (("hex", ["--rules", "Size=3"]),
                            ("kalah", ["--rules", "Holes=4", "Stones=3", *NO_TABLES]),
                            ("labyrinth", ["--position", ".../.A./D.. A"])):
            self.proof = self.folder / game
            liar = mock("liar.py", BIN / f"ply-{game}")
            self.solve(game, *flags, "--engine", liar)
            self.assertRegex(self.solve(game, "--status")[0], r"\d+ jobs, by .*liar.py")
            done = self.attempt(game, "--verify", "--book")
            self.assertRefused(done, "the proof is wrong")
            self.assertRegex(done.stdout, r"wrong: .* after its move .*; proved by .*liar.py")
            self.assertFalse((self.proof / "book.txt").exists())

    def test_a_move_that_is_not_one_legal_move_is_refused(self):
        self.solve("hex", "--rules", "Size=3")
        heading, job = read_records(self.journal)
        for move, cause in (("d4", "d4"), ("b2 a1 b1", "damaged"), ("", "damaged")):
            self.rewrite([heading, {**job, "move": move}])
            self.assertRefused(self.attempt("hex", "--verify"), cause)

    def test_the_start_cannot_pass_for_a_finished_game(self):
        self.solve("hex", "--rules", "Size=3")
        heading = read_records(self.journal)[0]
        start = {"position": heading["position"]}
        self.rewrite([heading, {**start, "split": [{**start, "move": "a1", "over": "loss",
                                                    "again": True}]}])
        self.assertRefused(self.attempt("hex", "--verify"), "the proof is wrong")

    def test_a_book_says_nothing_that_was_not_checked(self):
        """The proof needs only a draw in node 2, where a job has claimed a win."""
        flags = self.graph([(0, [1]), (1, [2, 3]), (0, [3, 4]), (0, "draw"), (0, "p2win")],
                           known={"2": "draw"})
        self.solve(*flags, "--nodes", 1)
        entries = read_records(self.journal)
        self.rewrite([entry for entry in entries if entry["position"] != "fen 2"]
                     + [{"position": "fen 2", "solved": "win", "move": "to3", "nodes": 1}])
        self.solve(*flags, "--verify", "--book")
        self.assertIn("2 ; best to3 ; draw to win\n", (self.proof / "book.txt").read_text())

    def test_a_check_has_another_seed_than_it_is_given(self):
        log = self.folder / "log"
        self.solve(*KALAH, "--option", "Seed=1")
        self.solve(*KALAH, "--option", "Seed=1", "--verify", "--log", log)
        self.assertNotIn(re.findall(r"name Seed value (\d+)", log.read_text())[-1], ("0", "1"))

    def test_another_seed_finds_nothing_in_the_solvers_table(self):
        for game, options, position in (
                ("kalah", ["Holes 4", "Stones 3", "TableSize 0"], "startpos"),
                ("clobber", ["Rows 4", "Cols 5", "TableSize 0"], "startpos"),
                ("hex", ["Size 6"], "startpos moves a1")):
            setup = [f"setoption name {option.replace(' ', ' value ')}" for option in options]
            lines = ask(game, *setup, f"position {position}", "go solve", "go solve",
                        "setoption name Seed value 5", "go solve")
            first, again, seeded = (int(re.findall(r" nodes (\d+)", answer)[-1])
                                    for answer in "\n".join(lines).split("bestmove")[:3])
            self.assertLess(again, min(first, seeded), game)
            self.assertEqual(len(set(after("info string solved", lines))), 1)


class Progress(Case):
    def test_a_long_search_says_how_far_it_is_and_what_would_help(self):
        engine = self.start("ply-kalah")
        engine.send("setoption name Hash value 1", "setoption name TableSize value 0", "go solve")
        lines = engine.until("more Hash")
        if not after("info string larger tables", lines):
            lines += engine.until("the next needs a TableSize of 1")
        self.assertRegex("\n".join(lines), r"info nodes \d+ .* hashfull \d+\n"
                         r"info string \d of 6 moves settled\ninfo string margin -?\d+ to \d+")

    def test_a_solvers_table_stays_full_from_one_job_to_the_next(self):
        lines = ask("kalah", "setoption name Hash value 1", "setoption name TableSize value 0",
                    "go solve nodes 500000", "go solve nodes 1")
        self.assertGreater(int(re.findall(r"hashfull (\d+)", "\n".join(lines))[-1]), 500)

    def test_plywood_solve_passes_the_advice_on(self):
        solve = self.start("plywood", "solve", "kalah", "--dir", self.folder, "--movetime", 10**8,
                           *NO_TABLES)
        self.assertIn("warning: the solver's table is full", solve.until("more Hash")[-1])

    def test_clobber_counts_the_moves_that_it_has_refuted(self):
        lines = ask("clobber", "setoption name TableSize value 0",
                    "position fen PpPpPp/pPpPpP/PpPpPp w", "go solve nodes 3000")
        [count] = re.findall(r"(\d+) of 27 moves settled", "\n".join(lines))
        self.assertIn(int(count), range(1, 27))

    def test_only_what_is_proved_is_printed_as_a_bound(self):
        setup = [f"setoption name {option}" for option in
                 ("Holes value 4", "Stones value 3", "TableSize value 0")]
        answers = {limit: ask("kalah", *setup, f"go solve {limit}")
                   for limit in ("nodes 5", "nodes 900", "target -3", "target 7", "")}
        lines = sum(answers.values(), [])
        words = [line.split() for line in lines]
        for word, holds in (("lowerbound", (600).__ge__), ("upperbound", (600).__le__)):
            bounds = [int(line[line.index(word) - 1]) for line in words if word in line]
            self.assertTrue(bounds and all(map(holds, bounds)), bounds)
        # A slow run has progress lines too, so only the last range of an answer is its result.
        ranges = {limit: [[*map(int, text.split(" to "))]
                          for text in after("info string margin", answer)]
                  for limit, answer in answers.items()}
        self.assertTrue(all(lower <= 6 <= upper for lower, upper in sum(ranges.values(), [])))
        self.assertTrue(ranges["target -3"][-1][0] >= -3 and ranges["target 7"][-1][1] < 7, ranges)

    def test_a_target_needs_a_margin(self):
        self.assertIn("has none", ask("hex", "go solve target 1", status=1)[0])
        self.assertIn("`go solve`", ask("kalah", "go target 1", status=1)[0])
