"""Runs like `python3 -m unittest`, but fails on a skip that the variable PLYWOOD_MAY_SKIP does not
name. If that is not set, any test may be skipped. A script reports a skip with `--step NAME`."""
import os
import sys
import unittest


def may_skip(name):
    allowed = os.environ.get("PLYWOOD_MAY_SKIP", name)
    if name == allowed or name in allowed.split():
        return True
    print(f"FAIL {name} was skipped, and PLYWOOD_MAY_SKIP does not name it", flush=True)
    return False


def main():
    if sys.argv[1:2] == ["--step"]:
        print("skip", sys.argv[2])
        return may_skip(sys.argv[2])
    sys.path.insert(0, os.getcwd())
    result = unittest.main(module=None, exit=False).result
    allowed = [may_skip(test.id()) for test, _ in result.skipped]
    return result.wasSuccessful() and result.testsRun > 0 and all(allowed)


if __name__ == "__main__":
    sys.exit(not main())
