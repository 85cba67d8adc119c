"""What `plywood connect clobber` adds to a move: the time from the moderator's request to the
answer, less the time that the same engine takes over a bare pipe."""
import socket
import statistics
import subprocess
from typing import IO

from common import plywood, timed
from plywood import Engine

MOVES = 3000
STATE = "RW" * 15 + "[HOME 0 GAME_ON]"
POSITION = "position fen pPpPp/PpPpP/pPpPp/PpPpP/pPpPp/PpPpP w"


def added_seconds(reader: IO[str], writer: IO[str], engine: Engine) -> list[float]:
    def send(*lines: str) -> None:
        writer.write("".join(line + "\n" for line in lines))
        writer.flush()

    def ask(*lines: str, prefix: str = "") -> str:
        send(*lines)
        return next(line for line in reader if line.startswith(prefix))

    ask("START", "HOME", "bench", "hello", prefix="STOCHASTIC")
    added = []
    for _ in range(MOVES):
        taken = timed(lambda: ask("MOVE", "--", STATE))[1]
        added.append(taken - timed(lambda: engine.ask(POSITION, "go depth 1", last="bestmove"))[1])
        send("TIME", "0.0")
    ask("OVER", "HOME")
    send("DONE")
    return added


def connect() -> None:
    with socket.create_server(("127.0.0.1", 0)) as server, subprocess.Popen(
            plywood("connect", "clobber", "--port", server.getsockname()[1], "--depth", 1,
                    "--option", "Agent=first"), stdout=subprocess.DEVNULL):
        with server.accept()[0] as connection, Engine("clobber", {"Agent": "first"}) as engine:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            added = added_seconds(connection.makefile("r"), connection.makefile("w"), engine)
    print(f"connect adds a median of {1000 * statistics.median(added):.2f} ms to a move")


USUAL = [connect]
