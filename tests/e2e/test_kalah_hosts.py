"""`plywood connect kgp` and `plywood mankalah`, against hosts of our own writing."""
import re

from harness import Case, after, ask, plywood
from sockets import SocketCase, unreliable

AMPLE = ("--clock", 100000)


def position(start, moves, *options):
    """The referee's rows and stores, the side to move, and the result."""
    fen, result = after("response", ask("kalah", *options, f"position fen {start} moves " +
                                        " ".join(moves), "query fen", "query result"))
    return fen.split()[0].split("/"), fen.split()[1], result


class Kgp(SocketCase):
    GAME, NEWLINE = "kgp", "\r\n"

    def greeted(self, *flags):
        client, server = self.serve(*flags)
        server.send("2 kgp 1 0 1")
        while server.line() != "mode freeplay":
            pass
        return client, server

    def final_move(self, server, reference):
        while server.line() != f"{reference}yield":
            self.assertIsNotNone(server.heard[-1])
        return after(f"{reference}move", server.heard)[-1]

    def test_greets_with_quoted_strings_and_crlf(self):
        client, server = self.serve("--name", 'a "b"\\\nc', "--token", "secret",
                                    "--log", self.folder / "log")
        server.send("kgp 1 2 0")
        self.assertEqual([server.raw_line() for _ in range(3)],
                         [b'set info:name "a \\"b\\"\\\\ c"\r\n', b'set auth:token "secret"\r\n',
                          b"mode freeplay\r\n"])
        server.send("4 ok", "set what:ever 3", "", "goodbye")
        self.assertEqual(server.rest(), [])
        self.assertEnds(client, 0)
        self.assertIn("set auth:token (hidden)\n", (self.folder / "log").read_text())

    def test_wins_a_game_as_north(self):
        client, server = self.greeted(*AMPLE, "--depth", 6)
        start, moves = "4,4,4,4/0/4,4,4,4/0 s", []
        while (now := position(start, moves))[2] == "none":
            (south, south_store, north, north_store), side, _ = now
            if side == "s":
                moves.append(str([count != "0" for count in south.split(",")].index(True) + 1))
                continue
            number = 10 + 2 * len(moves)
            server.send(f"{number} state <4,{north_store},{south_store},{north},{south}>")
            moves.append(self.final_move(server, f"@{number} "))
            server.send(f"{number + 1}@{number} stop")
        self.assertEqual(now[2], "p2win")

    def test_open_states_pings_and_stops_during_a_long_search(self):
        client, server = self.greeted("--clock", 10000000)
        big = "<12,0,0," + ",".join(["12"] * 24) + ">"
        server.send(f"4 state {big}")
        self.assertRegex(server.line(), r"^@4 move \d+$")
        server.send("6 ping")
        self.assertEqual(server.line(), "@6 pong")
        server.send("8 state <2,0,0,0,1,1,1>")
        self.assertEqual(server.line(), "@8 move 2")
        server.send("10@4 stop")
        self.assertEqual(self.final_move(server, "@8 "), "2")
        self.assertNotIn("@4 yield", server.heard)

    def test_bad_lines_get_an_error_and_the_game_goes_on(self):
        client, server = self.greeted(*AMPLE, "--depth", 2)
        for line in ["state <3,0,0,1>", "state <2,0,0,1,x,1,1>", "state", "dance",
                     "state <1,0,0,0,1>", "state <1,0,0,1,1", "state <99999999999999999999>"]:
            server.send(f"4 {line}")
            while not server.line().startswith("@4 error "):
                self.assertEqual(server.heard[-1], "@4 yield")
        server.send("state <2,0,0,1,0,0,0>", "6 state <2,0,0,0,1,1,1>")
        self.assertEqual((self.final_move(server, ""), self.final_move(server, "@6 ")), ("1", "2"))
        server.close()
        self.assertEnds(client, 1, "the server sent '4 dance'", "connection was lost")

    def test_the_servers_clock_bounds_the_search(self):
        log = self.folder / "log"
        client, server = self.greeted("--clock", 9000000, "--depth", 1, "--log", log)
        for number, (settings, seconds) in enumerate([
                (["time:clock 2000"], 2000), (["time:clock 20000"], 9000),
                (["time:mode relative"], 20000), (['time:mode "absolute"'], 1000),
                (["time:mode none", "time:clock 1"], 9000)]):
            server.send(*(f"set {setting}" for setting in settings),
                        f"{number} state <3,0,0,3,3,3,3,3,3>")
            self.final_move(server, f"@{number} ")
            movetime = int(re.findall(r"movetime (\d+)", log.read_text())[-1])
            self.assertTrue(600 * seconds < movetime <= 800 * seconds, (settings, movetime))
        server.send("9 set time:clock soon")
        self.assertRegex(server.line(), "@9 error .*time:clock")

    def test_a_crashing_engine_still_moves(self):
        client, server = self.greeted(*AMPLE, "--engine", unreliable("kalah", "crash"))
        server.send("4 state <3,0,0,0,2,0,1,1,1>")
        self.assertEqual(self.final_move(server, "@4 "), "2")

    def test_another_major_version_is_refused(self):
        client, server = self.serve()
        server.send("kgp 2 0 0")
        self.assertEqual(server.rest(), ["goodbye"])
        self.assertEnds(client, 1, "version '2'")


class ManKalah(Case):
    START = "7,7,7,7,7,7,7/0/7,7,7,7,7,7,7/0 s pie"

    def referee(self, ours, opening):
        """Plays against the first legal move, after the opponent's `opening`. In the engine's
        terms a swap turns the board round; in the referee's it does not."""
        agent = self.start("plywood", "mankalah", "--depth", 6)
        agent.send(f"START;{'South' if ours == 's' else 'North'}")
        moves, side, result = [], "s", "none"
        rows = {"s": "7", "n": "7"}
        while result == "none":
            if side == ours:
                move = agent.until("")[0].replace("MOVE;", "").lower()
            else:
                move = opening.pop() if opening else str(
                    [count != "0" for count in rows[side].split(",")].index(True) + 1)
            moves.append(move)
            mover = side
            board, side, result = position(self.START, moves, "setoption name Pie value true")
            rows = {"s": board[0], "n": board[2]}
            state = ",".join(board if "swap" in moves else board[2:] + board[:2])
            turn = "END" if result != "none" else "YOU" if side == ours else "OPP"
            if (move, mover) != ("swap", ours):
                agent.send(f"CHANGE;{move.upper()};{state};{turn}")
        agent.send("END")
        self.assertEqual(agent.finish(), 0)
        self.assertEqual(result, "p1win" if ours == "s" else "p2win")
        return moves

    def test_wins_as_south_after_being_swapped(self):
        self.assertEqual(self.referee("s", ["swap"])[1], "swap")

    def test_wins_as_north(self):
        self.referee("n", ["1"])

    def test_swaps_a_gift_and_then_plays_south(self):
        done = plywood("mankalah", "--depth", 2, stdin=(
            "START;North\r\nCHANGE;1;1,1,1,1,1,1,1,0,1,1,1,1,1,1,1,40;YOU\r\n"
            "CHANGE;1;1,0,0,0,0,0,0,0,0,0,3,0,0,0,0,40;YOU\r\n"))
        self.assertEqual((done.stdout, done.stderr), ("SWAP\nMOVE;3\n", ""))

    def test_end_stops_a_search(self):
        agent = self.start("plywood", "mankalah", "--movetime", 1000000)
        agent.send("what", "START;South")
        agent.until("what")
        agent.send("END")
        self.assertEqual(agent.process.wait(60), 0)

    def test_bad_lines_are_shown_and_change_nothing(self):
        bad = ["CHANGE;1;1,1,1,1;YOU", "START;East", "CHANGE;1;1,2,3;YOU", "CHANGE;9;1,1,1,1;OPP",
               "CHANGE;1;1,1,1,1;ME", "MOVE;1"]
        done = self.assertSucceeds(plywood(
            "mankalah", "--engine", unreliable("kalah", "illegal"),
            stdin="\n".join(bad + ["x" * 100000, "START;South"])))
        self.assertEqual(done.stdout, "MOVE;1\n")
        self.assertEqual(done.stderr.count("the referee sent"), len(bad) + 1)
        for line in bad:
            self.assertIn(line, done.stderr)
