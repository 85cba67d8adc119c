"""Runs the end-to-end tests, or those named."""
import argparse
import os
import shutil
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from system import WINDOWS
from under_wine import for_windows

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

from skips import may_skip  # noqa: E402


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def load(names):
    loader = unittest.defaultTestLoader
    tests = list(flatten(loader.loadTestsFromNames(names) if names else loader.discover(HERE)))
    if not WINDOWS:
        return tests
    return for_windows(tests if names else tests + load(["windows_users"]))


def run_one(test):
    """The outcome, the seconds taken, and what to tell the user."""
    result, started = unittest.TestResult(), time.monotonic()
    test.run(result)
    report = [f"FAIL {failed}\n{trace}\n" for failed, trace in result.errors + result.failures]
    report += [f"skip {skipped}: {why}\n" for skipped, why in result.skipped]
    is_good = result.wasSuccessful() and all([may_skip(case.id()) for case, _ in result.skipped])
    outcome = "failed" if not is_good else "skipped" if result.skipped else "passed"
    return outcome, time.monotonic() - started, "".join(report)


def run_all(tests, at_once):
    """The tests mostly wait for child processes, so threads are enough to overlap them."""
    with ThreadPoolExecutor(at_once) as pool:
        yield from zip(tests, pool.map(run_one, tests))


def expect_passes(options):
    outcomes, times = [], []
    for test, (outcome, seconds, report) in run_all(load(options.names), options.jobs):
        print(report, end="", flush=True)
        outcomes.append(outcome)
        times.append((seconds, test.id()))
    for seconds, name in sorted(times, reverse=True)[:options.slowest]:
        print(f"{seconds:5.1f} s  {name}")
    print(", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("passed", "failed", "skipped")))
    return int("failed" in outcomes or "passed" not in outcomes)


def expect_failures(options, scratch):
    """Replaces each program by `false`. A test that still passes does not test the programs."""
    real = Path(os.environ.get("PLYWOOD_BIN", HERE.parents[1] / "build" / "bin"))
    shutil.copytree(real.parent / "share", scratch / "share")
    (scratch / "bin").mkdir()
    for program in real.iterdir():
        shutil.copy(shutil.which("false"), scratch / "bin" / program.name)
    os.environ.update(PLYWOOD_BIN=str(scratch / "bin"), PLYWOOD_PATIENCE="3")
    tests = load(options.names)
    passed = [test for test, (outcome, _, _) in run_all(tests, 16) if outcome == "passed"]
    for test in passed:
        print(f"FAIL {test.id()} passes without the programs")
    print(f"{len(passed)} of {len(tests)} tests pass without the programs")
    return int(bool(passed))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="test_FILE[.Class[.test_name]]")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() + 1, help="tests at once")
    parser.add_argument("--slowest", type=int, default=0, metavar="N", help="list the N slowest")
    parser.add_argument("--broken", action="store_true",
                        help="check that every test fails when the programs are /bin/false")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch  # the user's tables are neither used nor changed
        return expect_failures(options, Path(scratch)) if options.broken else expect_passes(options)


if __name__ == "__main__":
    sys.exit(main())
