"""What users stored with commit 2013cd4 opens whole, and what was half done goes on."""
import csv
import shutil

from harness import ROOT, Case, after, ask, plywood, read_records

RELEASED = ROOT / "tests" / "data" / "released" / "2013cd4"
PROOFS = {
    "kalah": (["--rules", "Holes=4", "Stones=3", "--option", "TableSize=0"], "solved win margin 6"),
    "clobber": (["--rules", "Rows=4", "Cols=4", "--option", "TableSize=0"], "solved win"),
    "hex": (["--rules", "Size=6", "--position", "startpos moves a1"], "solved win")}
TUNE = ("tune kalah --option Agent=alphabeta --option Heuristic=store --depth 2 --iterations 4 "
        "--param Weights.store=-50,-100,100 --rounds 2 --rate 0.5 --resume --out").split()
CLASS = ["match", "--config", "kalah-course", "-entrants", RELEASED / "class.zip", "-each",
         "movetime=60000", "starttime=100000", "sandbox=off", "-resume", "-out"]


class Stored(Case):
    def copy(self, name, share):
        """The first lines of a released file."""
        lines = (RELEASED / name).read_text().splitlines(keepends=True)
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.write(name, "".join(lines[:int(len(lines) * share)]))


class Proofs(Stored):
    def test_a_finished_proof_is_verified(self):
        for game, (_, verdict) in PROOFS.items():
            folder = self.copy(f"proofs/{game}/proof.jsonl", 1).parent
            done = self.assertSucceeds(plywood("solve", game, "--dir", folder, "--verify"))
            self.assertEqual(done.stdout.splitlines()[-1], verdict)

    def test_half_a_proof_goes_on(self):
        for game, (flags, verdict) in PROOFS.items():
            journal = self.copy(f"proofs/{game}/proof.jsonl", 0.5)
            half = journal.read_text()
            done = self.assertSucceeds(plywood("solve", game, *flags, "--dir", journal.parent))
            self.assertEqual(done.stdout.splitlines()[-1], verdict)
            self.assertTrue(journal.read_text().startswith(half))


class Tuning(Stored):
    def test_a_finished_or_half_done_tuning_ends_with_the_same_values(self):
        for share in (1, 0.5):
            path = self.copy("tune.jsonl", share)
            self.assertIn("Weights = store=20\n", self.assertSucceeds(plywood(*TUNE, path)).stdout)
            self.assertEqual(len(read_records(path)), 16)


class Class(Stored):
    def test_only_the_missing_games_are_played_and_the_grades_are_the_same(self):
        with open(RELEASED / "gradebook.csv", encoding="utf-8-sig") as file:
            grades = [(row["id"], row["points"]) for row in csv.DictReader(file)]
        for share in (1, 0.5):
            path = self.copy("class.jsonl", share)
            self.assertSucceeds(plywood(*CLASS, path))
            self.assertEqual(sorted(game["index"] for game in read_records(path)), list(range(6)))
            text = plywood("report", "--format", "gradebook", path).stdout.lstrip("\ufeff")
            self.assertEqual([(row["id"], row["points"])
                              for row in csv.DictReader(text.splitlines())], grades)


class Engines(Case):
    def test_each_net_gives_the_same_value(self):
        for game, value in (("kalah", 458), ("gobblet", -285), ("clobber", 58), ("hex", 419)):
            lines = ask(game, f"setoption name EvalFile value {RELEASED}/nets/{game}.net", "eval")
            self.assertEqual(int(after("Learned value", lines)[0].split(",")[0]), value)

    def test_the_tables_answer_without_a_search(self):
        shutil.copytree(RELEASED / "tables", self.folder, dirs_exist_ok=True)
        tables = f"setoption name TablePath value {self.folder}"
        lines = ask("kalah", tables, "position fen 2,0,1/0/1,1,1/0 s", "go depth 9")
        self.assertEqual(len(after("info depth", lines)), 1)
        lines = ask("clobber", tables, "setoption name TableSize value 1",
                    "position fen PpPpP/pPpP1 w", "go solve")
        self.assertIn(" nodes 0 ", lines[0])
