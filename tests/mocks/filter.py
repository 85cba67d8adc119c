"""Stands before an engine: filter.py CHANGE COMMAND...

A CHANGE that is a number ends its input after so many lines. Any other replaces each `go`.
"""
import itertools
import subprocess
import sys

change = sys.argv[1]
with subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, text=True, bufsize=1) as engine:
    for line in itertools.islice(sys.stdin, int(change) if change.isdigit() else None):
        engine.stdin.write(f"{change}\n" if line[:2] == "go" and not change.isdigit() else line)
