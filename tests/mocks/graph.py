"""The engine of a game on a graph, in which the third visit to a node is a draw.

The argument is a JSON file. `nodes` gives each node's side and either its successors or its result.
`go solve` knows only finished games and the verdicts in `known`. On a node in `slow` it waits for
`stop`. On a node in `frozen` no search is ever answered.
"""
import json
import sys

game = json.load(open(sys.argv[1]))
line_of_play = ["0"]


def node():
    return game["nodes"][int(line_of_play[-1])]


def result():
    return "draw" if line_of_play.count(line_of_play[-1]) == 3 else node().get("result", "none")


def legal():
    return [f"to{successor}" for successor in node()["to"]] if result() == "none" else []


def verdict():
    if result() in ("none", "draw"):
        return "draw" if result() == "draw" else game.get("known", {}).get(line_of_play[-1])
    return "win" if result() == f"p{node()['side'] + 1}win" else "loss"


for line in sys.stdin:
    command, *words = line.split()
    if command == "ugi":
        print("ugiok")
    elif command == "isready":
        print("readyok")
    elif command in ("position", "moves"):
        if command == "position":
            line_of_play = [words[1] if words[0] == "fen" else "0"]
        line_of_play += [word[2:] for word in words if word.startswith("to")]
    elif command == "go" and line_of_play[-1] in game.get("frozen", []):
        continue
    elif command == "go" and "target" in words:
        print("info string error: there are no margins\nbestmove none")
    elif command == "go" and "solve" in words and line_of_play[-1] in game.get("slow", []):
        sys.stdin.readline()
        print("info string unsolved\nbestmove", legal()[0])
    elif command == "go":
        print("info nodes 1 score cp 0")
        if "solve" in words:
            print("info string", f"solved {verdict()}" if verdict() else "unsolved")
        print("bestmove", (legal() or ["none"])[0])
    elif command == "query":
        print("response", {
            "fen": line_of_play[-1], "key": line_of_play[-1], "moves": " ".join(legal()),
            "p1turn": ["true", "false"][node()["side"]], "result": result(), "score": 0,
            "gameover": str(result() != "none").lower()}.get(words[0], "none"))
    elif command == "quit":
        break
    sys.stdout.flush()
