"""An engine with no options, which always plays the move that its argument names."""
import sys

ANSWERS = {"ugi": "ugiok", "isready": "readyok", "go": f"bestmove {sys.argv[1]}"}

for line in sys.stdin:
    if answer := ANSWERS.get((line.split() or [""])[0]):
        print(answer, flush=True)
