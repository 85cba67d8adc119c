"""A strict Hex engine for GTP: gtp_engine.py TRANSCRIPT [QUIRK].

It plays the first empty cell, and writes down each command that it gets. Its swap leaves the
stone where it is, as MoHex's does.
"""
import sys
import time

TRANSCRIPT, QUIRK = sys.argv[1], (sys.argv[2:] or [""])[0]
CLOCKS = {"mohex": ["param_mohex", "param_game", "time_left"], "clockless": []}
COMMANDS = ["boardsize", "clear_board", "play", "genmove"] + CLOCKS.get(
    QUIRK, ["time_settings", "time_left"])
ARGUMENTS = {"mohex": {"time_left": 2}, "short-time": {"time_left": 2},
             "standard": {"boardsize": 1, "time_left": 3}}.get(QUIRK, {})
size, stones = 0, {}


def generate(colour):
    if QUIRK == "crashes":
        sys.exit(3)
    if QUIRK == "hangs":
        time.sleep(600)
    if QUIRK == "swaps" and len(stones) == 1 and colour == "white":
        return "swap-pieces"
    if QUIRK in ("resign", "z99", "pass"):
        return QUIRK
    cells = (f"{chr(97 + col)}{row + 1}" for row in range(size) for col in range(size))
    cell = next(cell for cell in cells if cell not in stones)
    stones[cell] = colour
    return cell.upper()


def reply(name, *arguments):
    global size
    if name == "list_commands" and QUIRK != "bare":
        return "= " + "\n".join(COMMANDS)
    if name not in COMMANDS or (name == "play" and arguments[1] in stones):
        return "? no"
    if len(arguments) != ARGUMENTS.get(name, len(arguments)):
        return "? syntax error"
    if name == "boardsize":
        size = int(arguments[0])
    elif name == "clear_board":
        stones.clear()
    elif name == "play":
        stones[arguments[1]] = arguments[0]
    return "= " + generate(*arguments) if name == "genmove" else "="


print("a banner that GTP does not allow")
for line in sys.stdin:
    with open(TRANSCRIPT, "a") as transcript:
        transcript.write(line)
    print(reply(*line.split()), end="\r\n\r\r\n", flush=True)
