"""An engine that fails: unreliable.py ENGINE FAULT [MARKER].

It plays the last legal move. With a marker file it fails only once, and creates the file then.
"""
import os
import subprocess
import sys
import time

ENGINE, FAULT = sys.argv[1:3]
MARKER = sys.argv[3] if len(sys.argv) > 3 else None


def strikes():
    if MARKER and os.path.exists(MARKER):
        return False
    if MARKER:
        open(MARKER, "w").close()
    return True


def search(move):
    fault = FAULT if strikes() else None
    if fault == "crash":
        os._exit(3)
    if fault == "hang":
        time.sleep(600)
    if fault == "waits-for-stop":
        sys.stdin.readline()
    print("bestmove", "z9z9" if fault == "illegal" else move, flush=True)


rules = subprocess.Popen([ENGINE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for line in iter(sys.stdin.readline, ""):
    command = (line.split() or [""])[0]
    if command in ("ugi", "isready"):
        print("ugiok" if command == "ugi" else "readyok", flush=True)
    elif command == "position":
        print(line, "query moves", file=rules.stdin, flush=True)
        legal = rules.stdout.readline().split()[1:]
    elif command == "go":
        search(legal[-1])
    elif command == "quit":
        break
