"""Spreading a match or a proof over GNU parallel and Slurm."""
import os
import shutil
import subprocess
import unittest

from harness import BIN, PATIENCE, ROOT, Case, plywood, read_records

MATCH = ["kalah", "-each", "option.Agent=random", "option.Hash=1", "-rounds", "7",
         "-openings", "random=2"]


class ClusterCase(Case):
    def script(self, name, *arguments, **variables):
        environment = {**os.environ, "HOME": str(self.folder), "PLYWOOD": str(BIN / "plywood")}
        return subprocess.run([ROOT / "scripts" / name, *arguments], cwd=self.folder, text=True,
                              capture_output=True, timeout=PATIENCE,
                              env={**environment, **variables})

    def games(self, folder="run"):
        return [record for path in (self.folder / folder).glob("*.jsonl")
                for record in read_records(path)]

    def assertCoversTheMatch(self):
        def outcomes(records):
            return sorted((r["index"], r["match"], r["moves"]) for r in records)
        self.assertSucceeds(plywood("match", *MATCH, "-out", self.folder / "whole.jsonl"))
        self.assertEqual(outcomes(self.games()), outcomes(self.games(".")))


@unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
class Parallel(ClusterCase):
    def test_the_shards_make_up_the_match(self):
        self.assertRefused(self.script("match-parallel", "0", "run", *MATCH), "not '0'")
        done = self.assertSucceeds(self.script("match-parallel", "3", "run", *MATCH))
        self.assertRegex(done.stdout, r"Score of .*\] 14\n")
        self.assertCoversTheMatch()

    def test_names_and_folders_stay_text(self):
        names, folder = {"a{.}{#}{%}{}{=1=}%shard%", "O'Néill $HOME; \"x\" \\ :::"}, "r {#}'s"
        engines = [word for name in names for word in ("-engine", f"name={name}")]
        self.assertSucceeds(self.script("match-parallel", "2", folder, *MATCH, *engines))
        self.assertEqual({record["p1"] for record in self.games(folder)}, names)

    def test_workers_share_a_proof(self):
        solve = [BIN / "plywood", "solve", "clobber", "--rules", "Rows=3", "Cols=4", "--nodes=3",
                 "--option", "TableSize=0", "--dir", "proof"]
        done = subprocess.run(["parallel", "--quote", "-j3", "-N0", *solve, ":::", *"123"],
                              cwd=self.folder, env={**os.environ, "HOME": str(self.folder)},
                              text=True, capture_output=True, timeout=PATIENCE)
        self.assertEqual(self.assertSucceeds(done).stdout.count("\nsolved loss\n"), 3)


class Slurm(ClusterCase):
    def task(self, task, array, *flags):
        """Runs one task of the array, with the variables that Slurm would set."""
        variables = {"ID": task, "MIN": min(array), "MAX": max(array), "COUNT": len(array)}
        return self.script("match-slurm", *flags, "run", *MATCH, **{
            f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in variables.items()})

    def test_a_whole_array_makes_up_the_match(self):
        for task in (4, 5):
            self.assertSucceeds(self.task(task, [4, 5]))
        self.assertCoversTheMatch()

    def test_a_part_of_an_array_needs_the_number_of_shards(self):
        self.assertRefused(self.task(3, [3]), "give --shards")
        self.assertRefused(self.task(2, [0, 2, 4, 6]), "give --shards")
        self.assertRefused(self.task(2, [0, 2, 4, 6], "--shards", "8"), "do not fit")
        self.assertRefused(self.task(3, [3, 4], "--shards", "3"), "do not fit")
        self.assertRefused(self.task(3, [3], "--shards", "x"), "not 'x'")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertSucceeds(self.task(3, [3], "--shards", "4"))
        self.assertEqual({record["shard"] for record in self.games()}, {"3/4"})

    def test_tasks_that_are_run_again_keep_their_shards(self):
        self.assertSucceeds(self.task(0, [0, 1, 2]))
        self.assertRefused(self.task(1, [1, 2]), "give --shards 3")
        self.assertRefused(self.task(1, [1, 2], "--shards", "2"), "give --shards 3")
        for task in (1, 2):
            self.assertSucceeds(self.task(task, [1, 2], "--shards", "3"))
        self.assertCoversTheMatch()
