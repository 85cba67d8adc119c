"""Both ends of a line protocol on loopback, for the tests of `connect` and `host`."""
import select
import socket
from concurrent.futures import ThreadPoolExecutor

from harness import BIN, PATIENCE, Case, mock, wait_until


class Peer:
    """One end of a connection."""

    def __init__(self, connection, newline="\n"):
        connection.settimeout(PATIENCE)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self.newline = connection, newline
        self.stream = connection.makefile("rb")
        self.heard = []

    def write(self, text):
        self.connection.sendall(text.encode())

    def send(self, *lines):
        self.write("".join(f"{line}{self.newline}" for line in lines))

    def raw_line(self):
        try:
            return self.stream.readline()
        except ConnectionResetError:
            return b""

    def line(self):
        """None once the other end has closed."""
        raw = self.raw_line()
        self.heard.append(raw.decode().rstrip("\r\n") if raw else None)
        return self.heard[-1]

    def lines(self, count):
        return [self.line() for _ in range(count)]

    def rest(self):
        return list(iter(self.line, None))

    def close(self):
        self.stream.close()
        self.connection.close()


def unreliable(game, *arguments):
    return mock("unreliable.py", BIN / f"ply-{game}", *arguments)


def together(*jobs):
    """Runs the functions at once, and returns their results."""
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


class SocketCase(Case):
    GAME, NEWLINE = None, "\n"

    def peer(self, connection):
        peer = Peer(connection, self.NEWLINE)
        self.addCleanup(peer.close)
        return peer

    def reserve_port(self):
        """A socket that has a port, and refuses connections until it listens."""
        server = socket.socket()
        self.addCleanup(server.close)
        server.bind(("127.0.0.1", 0))
        server.settimeout(PATIENCE)
        return server

    def connect(self, port, *flags):
        return self.start("plywood", "connect", self.GAME, "--port", port, *flags)

    def accept(self, server, client):
        """The server's end of the client's connection. It fails at once if the client has ended."""
        def has_called():
            return select.select([server], [], [], 0.05)[0]
        wait_until(lambda: has_called() or client.process.poll() is not None)
        self.assertTrue(has_called(), f"the client ended: {client.seen}")
        return self.peer(server.accept()[0])

    def serve(self, *flags):
        """Starts our client, and returns it with the server's end of its connection."""
        server = self.reserve_port()
        server.listen()
        client = self.connect(server.getsockname()[1], *flags)
        return client, self.accept(server, client)

    def host(self, *flags):
        """Starts our host, and returns it with its port."""
        host = self.start("plywood", "host", self.GAME, "--port", 0, *flags, cwd=self.folder)
        address = host.until("Listening on")[-1].split()[-1]
        self.assertRegex(address, r"^127\.0\.0\.1:")
        return host, int(address.split(":")[1])

    def join(self, port, *lines):
        peer = self.peer(socket.create_connection(("127.0.0.1", port)))
        peer.send(*lines)
        return peer

    def assertEnds(self, running, status, *texts):
        running.process.wait(PATIENCE)
        self.assertEqual(running.finish(), status, running.seen[-20:])
        for text in texts:
            self.assertIn(text, "\n".join(running.seen))
