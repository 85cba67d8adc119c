"""Runs the end-to-end tests, or those named: run.py [test_match[.Class[.test_name]]...]"""
import os
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The tests mostly wait for child processes, so threads are enough to overlap them.
AT_ONCE = 3


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def run_one(test):
    result = unittest.TestResult()
    test.run(result)
    for failed, trace in result.errors + result.failures:
        print(f"FAIL {failed}\n{trace}", flush=True)
    for skipped, why in result.skipped:
        print(f"skip {skipped}: {why}", flush=True)
    return "failed" if not result.wasSuccessful() else "skipped" if result.skipped else "passed"


def main():
    loader = unittest.defaultTestLoader
    names = sys.argv[1:]
    suite = loader.loadTestsFromNames(names) if names else loader.discover(Path(__file__).parent)
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(AT_ONCE) as pool:
        os.environ["XDG_CACHE_HOME"] = cache  # the user's tables are neither used nor changed
        outcomes = list(pool.map(run_one, flatten(suite)))
    print(", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("passed", "failed", "skipped")))
    return int("failed" in outcomes or "passed" not in outcomes)


if __name__ == "__main__":
    sys.exit(main())
