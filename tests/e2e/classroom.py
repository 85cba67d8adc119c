"""Submissions of our own, and the tournament that takes them."""
import functools
import io
import shutil
import subprocess
import zipfile

from harness import BIN, Case, plywood, read_records
from system import CLASS_KEYS, WINDOWS

SHIPPED = BIN.parent / "share" / "plywood"
AMPLE = ("movetime=60000", "starttime=100000")


def student(body="pass", top=""):
    """An ai.py that runs `body`, and then sows its last hole."""
    return (f"{top}\nclass ai:\n    def move(self, a, b, a_fin, b_fin, t):\n        {body}\n"
            "        return max(i for i in range(6) if a[i])\n")


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@functools.cache
def has_sandbox():
    return bool(shutil.which("bwrap")) and subprocess.run(
        "bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true".split(),
        capture_output=True).returncode == 0


class ClassCase(Case):
    def needs_sandbox(self):
        """On Windows, the test is either left out or does without."""
        if not has_sandbox() and not WINDOWS:
            self.skipTest("bubblewrap is not installed, or may not make namespaces here")

    def needs(self, program):
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")

    def hand_in(self, files, folder="class"):
        for name, content in files.items():
            (self.folder / folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(f"{folder}/{name}", content)
        return self.folder / folder

    def match(self, game, *arguments, **options):
        """Returns the finished command, with its records in `self.records`."""
        out = self.folder / "games.jsonl"
        out.unlink(missing_ok=True)
        keys = AMPLE + CLASS_KEYS * ("-entrants" in arguments)
        done = self.assertSucceeds(plywood("match", game, "-each", *keys, *arguments, "-out", out,
                                           "-concurrency", 2, **options))
        self.records = read_records(out)
        return done

    def names(self):
        return {record[side] for record in self.records for side in ("p1", "p2")}

    def finishers(self):
        """Those who played a game to its end."""
        return {record[side] for record in self.records for side in ("p1", "p2")
                if record["reason"] in ("rules", "maxmoves")}
