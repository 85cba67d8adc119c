"""An engine whose answers are its arguments, one for each `go`: MOVE:CP. After them it exits."""
import sys

answers = sys.argv[1:]
for line in sys.stdin:
    command = (line.split() or [""])[0]
    if command in ("ugi", "isready"):
        print("ugiok" if command == "ugi" else "readyok", flush=True)
    elif command == "go" and answers:
        move, score = answers.pop(0).split(":")
        print(f"info score cp {score} pv {move}\nbestmove {move}", flush=True)
    elif command in ("go", "quit"):
        break
