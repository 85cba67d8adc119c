"""The engine of a game that Plywood does not know: take 1 to 3 sticks, and win with the last."""
import sys

size, sticks, side = 7, 7, 0


def legal():
    return [f"take{count}" for count in (1, 2, 3) if count <= sticks]


def play(moves):
    global sticks, side
    for move in moves:
        sticks, side = sticks - int(move[-1]), 1 - side


for line in sys.stdin:
    command, *words = line.split()
    if command == "ugi":
        print(f"option name Sticks type spin default {size} min 1 max 30\nugiok")
    elif command == "isready":
        print("readyok")
    elif command == "setoption":
        size = int(words[-1])
    elif command == "position":
        sticks, side = (size, 0) if words[0] == "startpos" else map(int, words[1:3])
        play(words[words.index("moves") + 1:] if "moves" in words else [])
    elif command == "moves":
        play(words)
    elif command == "d":
        print("<b>", "|" * sticks)
    elif command == "go":
        print(f"bestmove take{sticks % 4 or 1}")
    elif command == "query":
        print("response", {
            "game": "pile", "rules": "Sticks", "sides": "Left Right", "fen": f"{sticks} {side}",
            "p1turn": ["true", "false"][side], "moves": " ".join(legal()), "score": 0,
            "result": "none" if sticks else f"p{2 - side}win"}.get(words[0], "none"))
    elif command == "quit":
        break
    sys.stdout.flush()
