"""What `plywood connect` adds to a move: the time from a server's request to the answer, less the
time that the same engine takes over a bare pipe."""
import random
import socket
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from common import timed
from plywood import Engine, find_program

MOVES = 3000
CLOBBER_STATE = "RW" * 15 + "[HOME 0 GAME_ON]"
CLOBBER_FEN = "pPpPp/PpPpP/pPpPp/PpPpP/pPpPp/PpPpP w"


class Link:
    """The server's end of the adapter's connection."""

    def __init__(self, reader: IO[str], writer: IO[str]) -> None:
        self.reader, self.writer = reader, writer

    def send(self, *lines: str) -> None:
        self.writer.write("".join(line + "\n" for line in lines))
        self.writer.flush()

    def ask(self, *lines: str, prefix: str = "") -> tuple[list[str], float]:
        """The words of the first reply with that prefix, and the milliseconds until it came."""
        def exchange() -> str:
            self.send(*lines)
            return next(line for line in self.reader if line.startswith(prefix))

        reply, seconds = timed(exchange)
        return reply.split(), 1000 * seconds


Times = Iterator[tuple[float, float]]  # through the adapter, and over the pipe


@contextmanager
def adapter(game: str) -> Iterator[Link]:
    with socket.create_server(("127.0.0.1", 0)) as server, subprocess.Popen(
            [find_program("plywood"), "connect", game, "--port", str(server.getsockname()[1]),
             "--depth", "1", "--option", "Agent=first"], stdout=subprocess.DEVNULL):
        with server.accept()[0] as connection, connection.makefile("r") as reader, \
                connection.makefile("w") as writer:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link = Link(reader, writer)
            yield link
            link.send("DONE")


def bare_ms(rules: Engine, position: str) -> float:
    return 1000 * timed(lambda: rules.ask(f"position {position}", "go depth 1", last="bestmove"))[1]


def clobber(client: Link, rules: Engine) -> Times:
    client.ask("START", "HOME", "bench", "hello", prefix="STOCHASTIC")
    for _ in range(MOVES):
        taken = client.ask("MOVE", "--", CLOBBER_STATE)[1]
        yield taken, bare_ms(rules, f"fen {CLOBBER_FEN}")
        client.send("TIME", "0.0")
    client.ask("OVER", "HOME")


def gobblet_game(client: Link, rules: Engine, chance: random.Random) -> Times:
    moves: list[str] = []
    client.send("BLACK")
    while True:
        rules.position(moves=moves)
        legal = rules.legal_moves()
        if not legal:
            break
        if len(moves) % 2 == 0:
            moves.append(chance.choice(legal))
            continue
        reply, taken = client.ask(moves[-1], "YOUR MOVE")
        yield taken, bare_ms(rules, "startpos moves " + " ".join(moves))
        moves.append(reply[0])
    client.send("GAME OVER")


def gobblet(client: Link, rules: Engine) -> Times:
    chance = random.Random(1)
    for _ in range(MOVES // 10):
        yield from gobblet_game(client, rules, chance)


def measure(game: str, play: Callable[[Link, Engine], Times]) -> None:
    with Engine(game, {"Agent": "first"}) as rules, adapter(game) as client:
        added = [taken - bare for taken, bare in play(client, rules)]
    print(f"{game}: {len(added)} moves; added ms: median {statistics.median(added):.2f}, "
          f"mean {statistics.mean(added):.2f}, "
          f"99th percentile {statistics.quantiles(added, n=100)[-1]:.2f}")


if __name__ == "__main__":
    measure("clobber", clobber)
    measure("gobblet", gobblet)
