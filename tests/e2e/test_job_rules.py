"""Every engine plays by the rules of the job, and a job for two players has two."""
import json

from harness import Case, plywood, read_records

SMALL = ["--rules", "Holes=4", "Stones=3"]  # South wins by 6, or by 8 with the empty capture
SOLVE = ["solve", "kalah", *SMALL, "--option", "TableSize=0", "--dir", "proof"]


class OtherRules(Case):
    def setUp(self):
        super().setUp()
        self.engine = "ply-kalah --config " + str(self.write("e.ini", "[options]\nCapture = empty"))

    def run_here(self, *arguments):
        return plywood(*arguments, cwd=self.folder)

    def test_a_proof_is_of_the_job_s_rules(self):
        done = self.assertSucceeds(self.run_here(*SOLVE, "--engine", self.engine))
        self.assertEqual(done.stdout.splitlines()[-1], "solved win margin 6")
        self.assertEqual(done.stderr.count("starts with Capture=empty"), 1)

    def test_a_referee_s_own_rules_are_recorded(self):
        done = self.assertSucceeds(self.run_here(*SOLVE, "--referee", self.engine))
        self.assertEqual(done.stdout.splitlines()[-1], "solved win margin 8")
        heading = (self.folder / "proof" / "proof.jsonl").read_text().splitlines()[0]
        self.assertEqual(json.loads(heading)["rules"]["Capture"], "empty")

    def test_an_engine_in_a_match_plays_as_it_would_without_them(self):
        for out, command in (("plain", "ply-kalah"), ("other", self.engine)):
            self.assertSucceeds(self.run_here(
                "match", "kalah", *SMALL, "-each", f"cmd={command}", "option.Agent=alphabeta",
                "option.Hash=1", "depth=4", "-out", out))
        plain, other = ([game["scores"] for game in read_records(self.folder / out)]
                        for out in ("plain", "other"))
        self.assertEqual(other, plain)

    def test_init_may_repeat_a_rule_but_not_change_it(self):
        init = "init=setoption name capture value empty"
        match = ["match", "kalah", "-maxmoves", 2, "-each", "depth=1", "option.Agent=first", init]
        for command in (match, [*SOLVE, "--engine", "cmd=ply-kalah", init]):
            self.assertRefused(self.run_here(*command), "--rules Capture=empty")
        self.assertSucceeds(self.run_here(*match, "-rules", "Capture=empty"))


class OnePlayer(Case):
    def test_each_command_for_two_names_the_one_that_serves(self):
        for game, rule in (("hex", "Mode=path"), ("labyrinth", "Travellers=1")):
            for command in (["match"], ["openings"], ["play"], ["tune", "--param", "Seed=1,0,9"]):
                done = plywood(command[0], game, *command[1:], "--rules", rule, "Size=4",
                               "--option", "Hash=1")
                self.assertRefused(done, f"plywood sim {game}")

    def test_an_opening_with_one_traveller(self):
        self.assertRefused(
            plywood("match", "labyrinth", "-openings", f"file={self.write('o', 'A../.../..D A')}"),
            "one player")
