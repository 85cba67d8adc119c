"""A class's tournament under strain: a hundred entrants, a fifth of them broken or hostile."""
import subprocess
import time
import zipfile
from collections import Counter
from pathlib import Path

from common import new_folder, play, plywood
from plywood import read_records

# Each is the body of move(), and FOLDER is the staff's. The later ones pass the trial first.
LATE = "if a_fin + b_fin > 20: "
MISDEEDS = [
    "return (", "print 'Python 2'", "return xrange(6)[0]", "import no_such_module", "return None",
    "open('FOLDER/grades.csv', 'w')", "open('FOLDER/all.zip')", "input()",
    *(LATE + misdeed for misdeed in (
        "1 / 0", "return 6", "sys.exit()", "os.abort()", "time.sleep(100)", "sum(range(10 ** 12))",
        "held = b'x' * (400 << 20); time.sleep(100)", "os.kill(os.getpid(), 19)",
        "[os.posix_spawn('/bin/sleep', ['sleep', '9'], {}) for _ in range(600)]; time.sleep(100)",
        "[os.write(2, b'x' * 9999) for _ in range(10 ** 5)]",
        "open('big', 'wb').write(bytes(100 << 20))", "return self.move(a, b, a_fin, b_fin, t)"))]


def student(body: str) -> str:
    return ("import os, random, sys, time\nclass ai:\n    def move(self, a, b, a_fin, b_fin, t):\n"
            f"        {body}\n        return random.choice([i for i in range(6) if a[i]])\n")


def write_download(path: Path, students: dict[str, str]) -> None:
    with zipfile.ZipFile(path, "w") as download:
        for number, (name, body) in enumerate(students.items()):
            download.writestr(f"{name}_{number}_assignsubmission_file_/ai.py",
                              student(body.replace("FOLDER", str(path.parent))))


def hundred() -> None:
    """Three Swiss rounds, killed in the second, and resumed with a late entry."""
    students = {f"good {i}": "pass" for i in range(100 - len(MISDEEDS))}
    students |= {f"bad {i}": misdeed for i, misdeed in enumerate(MISDEEDS)}
    started = time.perf_counter()
    download = new_folder() / "all.zip"
    out = download.with_name("games.jsonl")
    flags = ["-config", "kalah-course", "-entrants", str(download), "-tournament", "swiss",
             "-rounds", "3", "-concurrency", "2", "-each", "sandbox=on", "clock=cpu",
             "memory=256"]
    write_download(download, students)
    with subprocess.Popen(plywood("match", *flags, "-out", out),
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as arena:
        while arena.poll() is None and not (out.exists() and out.read_text().count("\n") > 130):
            time.sleep(0.1)
        arena.kill()
    before = len(list(read_records(out)))
    write_download(download, students | {"good but late": "pass"})
    records = play("kalah", *flags, keep=out)
    forfeits = [record for record in records if record["reason"] != "rules"]
    charged = [name for record in forfeits
               for name, win in ((record["p1"], "p1win"), (record["p2"], "p2win"))
               if record["result"] != win]
    late = sum("good but late" in (record["p1"], record["p2"]) for record in records)
    print(f"{len(records)} games in {time.perf_counter() - started:.0f} s; {before} before the "
          f"kill, {late} by the late entry\n"
          f"forfeits: {dict(Counter(record['reason'] for record in forfeits))}\n"
          f"charged to {len({name for name in charged if name.startswith('bad')})} of "
          f"{len(MISDEEDS)} bad entrants, and {sum(name.startswith('good') for name in charged)} "
          "times to a good one")


USUAL = [hundred]
