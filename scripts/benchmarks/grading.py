"""Whether `plywood grade` passes correct programs and catches planted bugs, and what it costs."""
import json
import runpy
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from classroom import MISDEEDS, write_download
from common import cpu_seconds, new_folder, plywood

STUDENTS = Path(__file__).resolve().parents[2] / "tests" / "students"


class Trial(NamedTuple):
    game: str
    test: str
    proto: str
    prefix: str = ""  # of the template's lists of styles and bugs


TRIALS = {"kalah": Trial("kalah", "alpha-beta", "uw"),
          "clobber": Trial("clobber", "alpha-beta", "moderator"),
          "gobblet": Trial("gobblet", "search", "manager"),
          "hex": Trial("hex", "A*", "path"),
          "labyrinth": Trial("labyrinth", "A*", "uib"),
          "duel": Trial("labyrinth", "alpha-beta", "uib", "DUEL_")}

# The course's rubric would look for a file named for minimax.
DUEL_RUBRIC = "[test alpha-beta]\nkind = search\npoints = 1\ndepth = 2\n"


def grade(*arguments: object) -> list[dict[str, Any]]:
    done = subprocess.run(plywood("grade", *arguments, "--format", "json"),
                          capture_output=True, text=True)
    if done.returncode > 1:
        raise RuntimeError(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def keys(trial: Trial, variant: str) -> list[str]:
    argument = f"variant={variant}" if trial.proto == "uib" else variant
    command = shlex.join(["python3", "-B", f"{STUDENTS / trial.game}.py", argument])
    return [f"proto={trial.proto}", f"cmd={command}"]


def grade_variants(trial: Trial, variants: list[str], seed: int) -> dict[str, dict[str, Any]]:
    rubric = new_folder() / "rubric.ini"
    rubric.write_text(DUEL_RUBRIC if trial.prefix else "")
    flags = ["--config", rubric, "--test", trial.test, "--seed", seed]
    for variant in variants:
        flags += ["--engine", f"name={variant}", *keys(trial, variant)]
    return {line["name"]: line["tests"][0] for line in grade(trial.game, *flags)}


def planted(courses: list[str] = list(TRIALS), seeds: int = 20, bug_seeds: int = 3,
            verbose: int = 0) -> None:
    """The programs of tests/students: every correct style on each seed, and each bug on a few."""
    sys.path.insert(0, str(STUDENTS))
    for name in courses:
        trial = TRIALS[name]
        template = runpy.run_path(f"{STUDENTS / trial.game}.py")
        styles, bugs = (template[trial.prefix + kind] for kind in ("STYLES", "BUGS"))
        accused, missed = [], []
        for seed in range(1, seeds + 1):
            tests = grade_variants(trial, styles + bugs * (seed <= bug_seeds), seed)
            for variant, test in tests.items():
                if verbose:
                    print(f"  {variant}: {test['message'][:70]} | {test.get('cause', '')[:70]}")
                if variant in styles and not test["passed"]:
                    accused.append(f"{variant} ({seed})")
                if variant in bugs and test["passed"] is not False:
                    missed.append(f"{variant} ({seed})")
        runs = len(bugs) * min(seeds, bug_seeds)
        print(f"{name}: {len(styles)} correct programs on {seeds} seeds, "
              f"{len(accused)} not passed {accused or ''}; {len(bugs)} bugs, "
              f"caught in {runs - len(missed)} of {runs} runs {missed or ''}")


def cost() -> None:
    """Plywood's own CPU time for a whole rubric: the program is our engine, which takes little."""
    for game, depth in (("kalah", 4), ("clobber", 6), ("gobblet", 2), ("hex", 0), ("labyrinth", 0)):
        player = [f"depth={depth}", "option.Agent=alphabeta"] if depth else ["option.Agent=best"]
        print(f"{game}: {cpu_seconds(lambda: grade(game, *player)):.1f} s")


def hundred() -> None:
    """A class, a fifth of it broken or hostile, killed when half is graded."""
    students = {f"bad {i}": misdeed for i, misdeed in enumerate(MISDEEDS)}
    students |= {f"good {i}": "pass" for i in range(100 - len(MISDEEDS))}
    download, journal = new_folder() / "all.zip", new_folder() / "grades.jsonl"
    flags = ["kalah", "-entrants", download, "--out", journal.parent, "--concurrency", 4,
             "--each", "memory=256"]
    write_download(download, students)
    journal.touch()
    with subprocess.Popen(plywood("grade", *flags), stdout=subprocess.DEVNULL) as first:
        while first.poll() is None and journal.read_text().count("\n") < 50:
            time.sleep(0.1)
        first.kill()
    before = journal.read_text().count("\n")
    plays = {line["name"]: line["tests"][0] for line in grade(*flags)}
    graded = journal.read_text().count("\n")
    failed = [name for name, test in plays.items() if not test["passed"]]
    print(f"{len(plays)} programs: {before} graded before the kill, and {graded - before} after\n"
          f"whole games failed by {sum(name.startswith('bad') for name in failed)} of "
          f"{len(MISDEEDS)} bad ones, and {sum(name.startswith('good') for name in failed)} good")


USUAL = [planted, cost, hundred]
