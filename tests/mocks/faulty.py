"""A Kalah engine that misbehaves: faulty.py FAULT [MARKER].

With a marker file, it does so only until that file exists, and creates it when it does. The
processes that it leaves behind are listed in MARKER.pids, each as PID@TIME.
"""
import os
import signal
import subprocess
import sys
import time

FAULT = sys.argv[1]
MARKER = sys.argv[2] if len(sys.argv) > 2 else None
KALAH = os.path.join(os.environ["KALAH_BIN"], "ply-kalah")
SLEEP = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]


def strikes(fault):
    if fault != FAULT or (MARKER and os.path.exists(MARKER)):
        return False
    if MARKER:
        open(MARKER, "w").close()
    return True


def note_pid(pid):
    with open(MARKER + ".pids", "a") as pids:
        print(f"{pid}@{time.time()}", file=pids)


def leave_children():
    note_pid(os.getpid())
    for detached in (False, True):
        note_pid(subprocess.Popen(SLEEP, start_new_session=detached).pid)


def misbehave():
    if strikes("hang"):
        time.sleep(600)
    if strikes("crash"):
        os.kill(os.getpid(), signal.SIGTERM)
    if strikes("late"):
        time.sleep(2.5)
    for fault, stream, text in (("flood", sys.stdout, "info string " + "x" * 4000 + "\n"),
                                ("flood-stderr", sys.stderr, "x" * 4000 + "\n"),
                                ("endless-line", sys.stdout, "x" * 4000)):
        if strikes(fault):
            while True:
                stream.write(text)
    if FAULT == "chatty":
        sys.stderr.write("thinking\n" * 20000)


def answer(move):
    text = "bestmove " + ("9" if strikes("illegal") else "resign" if strikes("resign") else move)
    return f"{text}\n{text}" if strikes("twice") else text


def main():
    if FAULT == "silent":
        time.sleep(600)
    if FAULT in ("forks", "ignores-quit"):
        leave_children()
    rules = subprocess.Popen([KALAH], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    for line in sys.stdin:
        command = (line.split() or [""])[0]
        if command == "ugi":
            print("id name faulty\noption name Hash type spin default 1 min 1 max 9999\nugiok",
                  flush=True)
        elif command == "setoption" and FAULT == "slow-hash":
            time.sleep(2)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "position":
            print(line, "query moves", file=rules.stdin, flush=True)
            legal = rules.stdout.readline().split()[1:]
        elif command == "go":
            misbehave()
            os.write(1, (answer(legal[0] if legal else "none") + "\n").encode())
        elif command == "quit" and FAULT != "ignores-quit":
            return
    if FAULT == "ignores-quit":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)


main()
