"""A player of pile.py's game that always takes one stick: taker.py [HABIT=VALUE...].

score=TEXT  reports this score     burn=MS   uses so much CPU time on each move
guess=MOVE  names this reply       sleep=MS  sleeps so long on each move
gate=FILE   makes FILE.asked, and moves only once FILE exists
note=FILE   adds a line to FILE at its start: its folder, its CPUs and its arguments
variants=A,B  has the option UCI_Variant
"""
import json
import os
import sys
import time

HABITS = dict(word.split("=", 1) for word in sys.argv[1:] if "=" in word)


def think():
    until = time.process_time() + float(HABITS.get("burn", 0)) / 1000
    while time.process_time() < until:
        pass
    time.sleep(float(HABITS.get("sleep", 0)) / 1000)
    if "gate" in HABITS:
        open(HABITS["gate"] + ".asked", "w").close()
        while not os.path.exists(HABITS["gate"]):
            time.sleep(0.01)


def move():
    for score in filter(None, HABITS.get("score", "").split(",")):
        print("info depth 1 score", score)
    print("bestmove take1", *(["ponder", HABITS["guess"]] if "guess" in HABITS else []))


if "note" in HABITS:
    sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "e2e"))
    from system import own_cpus
    with open(HABITS["note"], "a") as notes:
        print(json.dumps([os.getcwd(), own_cpus(), sys.argv[1:]]), file=notes)
for line in sys.stdin:
    words = line.split()
    if words[0] in ("ugi", "uci"):
        if "variants" in HABITS:
            print("option name UCI_Variant type combo default chess var",
                  HABITS["variants"].replace(",", " var "))
        print(f"option name Ponder type check default false\n{words[0]}ok")
    elif words[0] == "isready":
        print("readyok")
    elif words[0] == "stop":
        print("bestmove take9")
    elif words[0] == "ponderhit" or (words[0] == "go" and "ponder" not in words):
        think()
        move()
    elif words[0] == "quit":
        break
    sys.stdout.flush()
