"""What users stored with an earlier release opens whole."""
import json
import re
import shutil

from harness import GAMES, ROOT, Case, after, ask, plywood, read_records
from system import link_file

RELEASED = ROOT / "tests" / "data" / "released"
RESUME = ("match kalah -engine name=one option.Agent=first -engine name=two option.Agent=random "
          "-each depth=1 -rounds 5 -openings random=2 -resume -out").split()


class Records(Case):
    def test_a_report_counts_every_game(self):
        for game in GAMES:
            done = self.assertSucceeds(
                plywood("report", "--format", "json", RELEASED / f"{game}.jsonl"))
            self.assertEqual([row["games"] for row in json.loads(done.stdout)["players"]], [4, 4])

    def test_a_saved_game_goes_on(self):
        done = self.assertSucceeds(plywood("play", "kalah", "--human", "--load",
                                           RELEASED / "saved.jsonl", stdin="save again\nquit\n",
                                           cwd=self.folder))
        self.assertEqual(read_records(self.folder / "again")[0]["moves"], ["3"], done.stdout)

    def test_half_a_match_resumes(self):
        path = shutil.copy(RELEASED / "half.jsonl", self.folder)
        self.assertSucceeds(plywood(*RESUME, path))
        records = read_records(path)
        self.assertEqual(records[:4], read_records(RELEASED / "half.jsonl"))
        self.assertEqual(sorted(record["index"] for record in records), list(range(10)))
        self.assertEqual(len({record["match"] for record in records}), 1)

    def test_a_match_that_was_saved_as_utf16_resumes_in_utf8(self):
        saved = ((RELEASED / "half.jsonl").read_text() + '{"fo').encode("utf-16")
        path = self.write("half", saved[:-1])
        self.assertSucceeds(plywood(*RESUME, link_file(self.folder / "link", path)))
        records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        self.assertEqual(records[:4], read_records(RELEASED / "half.jsonl"))
        self.assertEqual(sorted(record["index"] for record in records), list(range(10)))

    def test_a_match_in_broken_utf16_is_refused_and_kept(self):
        saved = (RELEASED / "half.jsonl").read_text().encode("utf-16")
        broken = saved[:-200] + b"\0\xDE" + saved[-200:]
        path = self.write("half", broken)
        self.assertIn("not valid UTF-16", plywood(*RESUME, path).stderr)
        self.assertEqual(path.read_bytes(), broken)


class Tables(Case):
    def ask(self, folder, *commands):
        return ask("kalah", f"setoption name TablePath value {self.folder / folder}",
                   "position fen 2,0,1/0/1,1,1/0 s", *commands)

    def contents(self, folder, version):
        paths = (self.folder / folder).glob(f"*{version}*")
        return {path.name: path.read_bytes() for path in paths}

    def test_they_are_used_as_they_are(self):
        shutil.copytree(RELEASED / "tables", self.folder / "old")
        [line] = after("info depth", self.ask("old", "go depth 9"))
        without = after("info depth", self.ask("none", "go depth 99"))
        self.assertGreater(len(without), 1)
        self.assertIn(re.search(r"score cp \S+ ", line)[0], without[-1])
        self.assertEqual(self.contents("old", "v2"), {})

    def test_build_packs_them_into_what_it_would_have_built(self):
        shutil.copytree(RELEASED / "tables", self.folder / "old")
        self.ask("old", "build")
        self.ask("new", "build")
        self.assertEqual(len(self.contents("old", "v1")), 5)
        self.assertEqual(len(self.contents("old", "v2")), 5)
        self.assertEqual(self.contents("old", "v2"), self.contents("new", "v2"))
