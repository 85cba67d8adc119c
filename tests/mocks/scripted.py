"""An engine with only a button that gives its arguments as moves, and then exits.

`MOVE:N` reports N nodes too, and `hang` never answers.
"""
import sys

moves = sys.argv[1:]
for line in sys.stdin:
    command = line.split()[:1]
    if command in (["ugi"], ["uci"]):
        print(f"option name Clear Hash type button\n{command[0]}ok", flush=True)
    elif command == ["isready"]:
        print("readyok", flush=True)
    elif command == ["quit"] or (command == ["go"] and not moves):
        break
    elif command == ["go"] and moves[0] != "hang":
        move, _, nodes = moves.pop(0).partition(":")
        if nodes:
            print("info nodes", nodes)
        print("bestmove", move, flush=True)
