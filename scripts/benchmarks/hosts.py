#!/usr/bin/env python3
"""What `plywood connect` adds to a move: the time from a server's request to the answer, less the
time that the same engine takes over a bare pipe. Usage: hosts.py [BIN_FOLDER]"""
import random
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

BIN = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[2] / "build" / "bin")
MOVES = 3000
CLOBBER_STATE = "RW" * 15 + "[HOME 0 GAME_ON]"
CLOBBER_FEN = "pPpPp/PpPpP/pPpPp/PpPpP/pPpPp/PpPpP w"


class Link:
    def __init__(self, reader: IO[str], writer: IO[str]) -> None:
        self.reader, self.writer = reader, writer

    def send(self, *lines: str) -> None:
        self.writer.write("".join(line + "\n" for line in lines))
        self.writer.flush()

    def ask(self, *lines: str, prefix: str = "") -> tuple[list[str], float]:
        """The words of the first reply with that prefix, and the milliseconds until it came."""
        began = time.perf_counter()
        self.send(*lines)
        reply = next(line for line in self.reader if line.startswith(prefix))
        return reply.split(), 1000 * (time.perf_counter() - began)


Times = Iterator[tuple[float, float]]  # through the adapter, and over the pipe


@contextmanager
def engine(game: str) -> Iterator[Link]:
    with subprocess.Popen([BIN / f"ply-{game}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as process:
        assert process.stdin and process.stdout
        link = Link(process.stdout, process.stdin)
        link.send("setoption name Agent value first")
        yield link


@contextmanager
def adapter(game: str) -> Iterator[Link]:
    with socket.create_server(("127.0.0.1", 0)) as server, subprocess.Popen(
            [BIN / "plywood", "connect", game, "--port", str(server.getsockname()[1]),
             "--depth", "1", "--option", "Agent=first"], stdout=subprocess.DEVNULL):
        with server.accept()[0] as connection, connection.makefile("r") as reader, \
                connection.makefile("w") as writer:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link = Link(reader, writer)
            yield link
            link.send("DONE")


def bare_ms(rules: Link, position: str) -> float:
    return rules.ask(f"position {position}", "go depth 1", prefix="bestmove")[1]


def clobber(client: Link, rules: Link) -> Times:
    client.ask("START", "HOME", "bench", "hello", prefix="STOCHASTIC")
    for _ in range(MOVES):
        taken = client.ask("MOVE", "--", CLOBBER_STATE)[1]
        yield taken, bare_ms(rules, f"fen {CLOBBER_FEN}")
        client.send("TIME", "0.0")
    client.ask("OVER", "HOME")


def gobblet_game(client: Link, rules: Link, chance: random.Random) -> Times:
    moves: list[str] = []
    client.send("BLACK")
    while True:
        position = "startpos moves " + " ".join(moves)
        legal = rules.ask(f"position {position}", "query moves", prefix="response")[0][1:]
        if not legal:
            break
        if len(moves) % 2 == 0:
            moves.append(chance.choice(legal))
            continue
        reply, taken = client.ask(moves[-1], "YOUR MOVE")
        yield taken, bare_ms(rules, position)
        moves.append(reply[0])
    client.send("GAME OVER")


def gobblet(client: Link, rules: Link) -> Times:
    chance = random.Random(1)
    for _ in range(MOVES // 10):
        yield from gobblet_game(client, rules, chance)


def measure(game: str, play: Callable[[Link, Link], Times]) -> None:
    with engine(game) as rules, adapter(game) as client:
        added = [taken - bare for taken, bare in play(client, rules)]
    print(f"{game}: {len(added)} moves; added ms: median {statistics.median(added):.2f}, "
          f"mean {statistics.mean(added):.2f}, "
          f"99th percentile {statistics.quantiles(added, n=100)[-1]:.2f}")


if __name__ == "__main__":
    measure("clobber", clobber)
    measure("gobblet", gobblet)
