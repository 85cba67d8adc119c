"""`plywood connect gobblet` against managers of several styles, and `plywood host gobblet`."""
import functools
import select

from harness import plywood, read_records, wait_until
from sockets import SocketCase, together, unreliable

QUICK = ("--depth", 2, "--grace", 50)


class GobbletCase(SocketCase):
    GAME, NEWLINE = "gobblet", "\r\n"

    def referee(self):
        """A function that answers a query about the position after some moves."""
        engine = self.start("ply-gobblet")

        def query(what, moves):
            engine.send("position startpos moves " + " ".join(moves), f"query {what}")
            return engine.until("response")[-1].split()[1:]

        return query


class Managers(GobbletCase):
    def manage(self, manager, side, relay="{}", prompt=None, echo=None, form="{}"):
        """Runs a game against the client, which has `side`. Returns the result."""
        query, moves = self.referee(), []
        while legal := query("moves", moves):
            if len(moves) % 2 != side:
                moves.append(legal[len(moves) * 7 % len(legal)])
                manager.send(relay.format(moves[-1]))
                continue
            if prompt:
                self.assertFalse(select.select([manager.connection], [], [], 0.01)[0], "too early")
                manager.send(prompt)
            answers = {form.format(move): move for move in legal}
            moves.append(answers[manager.line()])
            if echo:
                manager.send(echo.format(moves[-1]))
        self.assertEqual(query("result", moves), [f"p{side + 1}win"])

    def test_a_manager_that_only_gives_a_colour_and_relays(self):
        client, manager = self.serve(*QUICK)
        for side, colour in enumerate(("WHITE", "black")):
            manager.send(colour)
            self.manage(manager, side)
        manager.close()
        self.assertEnds(client, 0, "Game 1: won as White", "Game 2: won as Black")

    def test_a_manager_that_prompts(self):
        client, manager = self.serve("--depth", 2, "--grace", 60000, "--name", "Team 7")
        manager.send("Welcome to Gobblet 2008: four in a row wins", "Enter your name:")
        self.assertEqual(manager.raw_line(), b"Team 7\r\n")
        for side, colour in ((1, "Black, and White starts"), (0, "White")):
            manager.send(f"You are {colour}")
            self.manage(manager, side, "Opponent played {}", "Your move?")
            manager.send("GAME OVER", f"You win as {colour}")
        manager.send("Tournament over")
        self.assertEnds(client, 0, "2 won, 0 lost")
        self.assertEqual(manager.rest(), [])

    def test_a_player_ignores_a_line_meant_for_watchers(self):
        client, manager = self.serve(*QUICK)
        manager.send("PLYWOOD GOBBLET 1", "GAME a | b", "DONE")
        self.assertEnds(client, 0, "0 won, 0 lost")
        self.assertNotIn("Game 1", "".join(client.seen))

    def test_a_manager_that_echoes(self):
        client, manager = self.serve(*QUICK)
        for side, colour in enumerate(("WHITE", "BLACK")):
            manager.send(f"COLOR {colour}")
            self.manage(manager, side, "MOVE {}", echo="MOVE {}")
            manager.send(f"{colour} WINS")
        manager.close()
        self.assertEnds(client, 0, "2 won, 0 lost")
        self.assertNotIn("warning", "".join(client.seen))

    def test_a_manager_that_gives_no_colour(self):
        client, manager = self.serve("--depth", 2, "--grace", 60000)
        for side in (1, 0):
            self.manage(manager, side, prompt="GO")
            manager.send("END")
        manager.close()
        self.assertEnds(client, 0, "2 won, 0 lost")

    def test_a_manager_that_prompts_only_for_the_first_move(self):
        client, manager = self.serve(*QUICK, "--limit", 10 ** 6)
        manager.send("Your colour is white", "Start: White moves first", "GO")
        self.manage(manager, 0)
        manager.close()
        self.assertEnds(client, 0, "1 won")

    def test_an_unknown_wording_is_logged_and_then_set_in_a_file(self):
        log = self.folder / "log"
        client, manager = self.serve("--log", log)
        manager.send("SEAT 2")
        manager.close()
        self.assertEnds(client, 1, "(ignored): SEAT 2", "--log")
        self.assertRegex(log.read_text(), r"> SEAT 2\n.* ignored; if it matters, set a pattern")
        settings = self.write("manager.ini", "[connect]\nhello = LOGIN {name}\nhello = v1\n"
                              "ready = OK\nsend = PUT {move}\nnewline = lf\nprompts = yes\n"
                              "black = ^SEAT 2$\nmove = ^OPP ..-..\nprompt = ^NEXT$\n"
                              "over = ^FINISHED\ndone = ^CLOSING$\n")
        client, manager = self.serve("--config", "gobblet-connect", "--config", settings, *QUICK)
        self.assertEqual(manager.raw_line(), b"LOGIN Plywood\n")
        manager.send("SEAT 2")
        self.assertEqual(manager.lines(2), ["v1", "OK"])
        self.manage(manager, 1, "OPP {0[0]}{0[1]}-{0[2]}{0[3]}", "NEXT", form="PUT {}")
        manager.send("FINISHED", "CLOSING")
        self.assertEnds(client, 0, "1 won")

    def exchange(self, client, manager, ours, theirs):
        """A person at the client plays `ours`, so that the position is known."""
        for own, other in zip(ours, theirs):
            client.send(own)
            self.assertEqual(manager.line(), own)
            manager.send(other)

    def test_playing_on_after_a_repetition_on_either_turn(self):
        for ours, theirs in ((["5111"] + ["1112", "1211"] * 3, ["6144"] + ["4443", "4344"] * 3),
                             (["5113", "1311"] + ["1112", "1211"] * 3,
                              ["6144"] + ["4443", "4344"] * 3 + ["4443"])):
            client, manager = self.serve("--human", "--grace", 20)
            manager.send("WHITE")
            self.exchange(client, manager, ours, theirs)
            manager.send("DRAW", "BYE")
            self.assertEnds(client, 0, "plays on after a threefold repetition", "1 drawn")

    def test_a_relayed_move_that_our_rules_refuse_is_set_by_fen(self):
        client, manager = self.serve("--human", "--grace", 0)
        manager.send("WHITE")
        self.exchange(client, manager, ["5111", "5112", "5113"], ["6244", "6312", "6111"])
        client.until("playing on from D,Cd,-,-/-,-,-,-/-,-,-,-/-,-,-,d 244 433 w")
        client.until("relayed 6111")  # too small to land there, so only the turn passes
        self.exchange(client, manager, ["5114"], ["2233"])
        client.until("ignoring a move")
        manager.send("You lose", "DONE")
        self.assertEnds(client, 0, "1 lost")

    def test_a_refused_move_is_replaced(self):
        client, manager = self.serve("--depth", 1)
        manager.send("WHITE", "YOUR MOVE")
        tried = [manager.line()]
        for _ in range(3):
            manager.send(f"Illegal move {tried[-1]}", "YOUR MOVE")
            tried.append(manager.line())
        self.assertEqual(len(set(tried) & set(self.referee()("moves", []))), 4)
        manager.send("You have been disqualified")
        self.assertEnds(client, 1, "refused our move", "disqualified")

    def test_a_hung_engine_and_then_a_lost_connection(self):
        client, manager = self.serve("--engine", unreliable("gobblet", "hang"), "--limit", 300)
        manager.send("BLACK", "5111")
        self.assertIn(manager.line(), self.referee()("moves", ["5111"]))
        manager.close()
        self.assertEnds(client, 1, "playing the legal move", "connection was lost")

    def test_bad_settings(self):
        port = self.reserve_port().getsockname()[1]
        for flags, cause in ((["--prompt", "(go"], "the pattern '(go'"),
                             (["--send", "MOVE"], "{move}"), (["--human", "--watch"], "not both")):
            done = plywood("connect", "gobblet", "--port", port, "--wait", 0, *flags)
            self.assertRefused(done, cause)


def fill_a_row(peer, fault=None):
    """A client of our manager. Each side fills its own row, so White wins with the seventh move."""
    results = []
    while (words := peer.line().split())[0] != "DONE":
        if words[0] == "START":
            moves = ["5111", "5212", "5313", "5114"] if words[1] == "WHITE" else [
                "6141", "6242", "6343"]
            peer.send("READY")
        elif words[0] == "GO":
            peer.send(fault or moves.pop(0))
        elif words[0] == "OVER":
            results.append(" ".join(words[1:]))
    peer.close()
    return results


class Host(GobbletCase):
    def pair(self, *flags):
        host, port = self.host("--out", "games.jsonl", *flags)
        peers = []
        for name in ("One", "Two"):
            peers.append(self.join(port, f"NAME {name}"))
            self.assertEqual(peers[-1].raw_line(), b"PLYWOOD GOBBLET 1\r\n")
            self.assertEqual(peers[-1].line(), f"WELCOME {name}")
        return host, port, *peers

    def records(self):
        return read_records(self.folder / "games.jsonl")

    def test_the_dialect_and_a_watcher_who_comes_late(self):
        host, port, one, two = self.pair()
        self.assertEqual([one.line(), two.line()], ["START WHITE Two", "START BLACK One"])
        one.send("READY")
        two.send("READY")
        self.assertEqual(one.line(), "GO 25000")
        one.send("5111")
        self.assertEqual(two.lines(2), ["PLAYED 5111", "GO 25000"])
        watcher = self.join(port, "WATCH two")
        self.assertEqual(watcher.lines(4)[1:], ["WATCHING", "GAME One | Two", "PLAYED 5111"])
        self.assertEqual(self.join(port, "NAME Late").rest()[1:], ["ERROR every seat is taken"])
        self.assertEqual(self.join(port, "5111").rest()[1:], ["ERROR expected NAME or WATCH"])
        two.send("", "6144")
        self.assertEqual([watcher.line(), *one.lines(2)], ["PLAYED 6144"] * 2 + ["GO 25000"])
        one.send("resign")
        told = together(lambda: fill_a_row(one), lambda: fill_a_row(two, "6111"))
        self.assertEqual(told, [["BLACK resign", "BLACK illegal"]] * 2)
        self.assertEqual(watcher.lines(4),
                         ["OVER BLACK resign", "GAME Two | One", "OVER BLACK illegal", "DONE"])
        watcher.close()
        self.assertEnds(host, 0)

    def test_a_late_move_is_not_taken_for_the_next_games(self):
        host, _, one, two = self.pair("--limit", 2000)

        def be_late():
            one.send("READY")
            self.assertEqual(one.lines(3)[2], "OVER BLACK time")
            one.send("5111")
            return fill_a_row(one)

        self.assertEqual(together(be_late, lambda: fill_a_row(two))[0], ["WHITE rules"])
        self.assertEnds(host, 0)

    def test_silent_and_vanishing_clients_cost_only_themselves(self):
        host, port, one, two = self.pair("--players", 4, "--limit", 2000)
        silent, vanishing = self.join(port, "NAME Silent"), self.join(port, "NAME Gone")
        together(lambda: (vanishing.lines(3), vanishing.close()),
                 lambda: fill_a_row(one), lambda: fill_a_row(two))
        self.assertEnds(host, 0, "Silent is out", "Gone is out")
        self.assertIn("ERROR disqualified", silent.rest()[-1])
        winners = [record[record["result"][:2]] for record in self.records()
                   if record["result"] != "bothlose"]
        self.assertEqual((winners.count("One"), winners.count("Two")), (5, 5))

    def test_a_game_that_ends_before_ready_does_not_spoil_the_next(self):
        host, port, one, two = self.pair("--players", 3, "--concurrency", 1)
        three = self.join(port, "NAME Three")
        self.assertEqual(two.line(), "START BLACK One")
        two.close()
        self.assertEqual(one.lines(2), ["START WHITE Two", "OVER WHITE crash"])
        one.send("READY")
        three.lines(2)
        told = together(lambda: fill_a_row(one), lambda: fill_a_row(three))
        self.assertEqual(told, [["WHITE rules"] * 2] * 2)
        self.assertEnds(host, 0)

    def test_a_round_robin_of_32_clients(self):
        host, port = self.host("--players", 32, "--out", "games.jsonl")
        peers = [self.join(port, f"NAME Team {i}") for i in range(32)]
        told = together(*(functools.partial(fill_a_row, peer) for peer in peers))
        self.assertEnds(host, 0)
        self.assertEqual(told, [["WHITE rules"] * 62] * 32)
        self.assertEqual({record["ranking"] for record in self.records()}, {"wins"})

    def test_our_clients_a_local_engine_and_our_watcher(self):
        host, port = self.host("--players", 3, "--out", "games.jsonl", "--maxmoves", 40,
                               "--engine", "name=Local", "option.Agent=first")
        log = self.folder / "log"
        watcher = self.connect(port, "--follow", "Local", "--log", log)
        watcher.until("Connected")
        wait_until(lambda: "WATCHING" in log.read_text())
        clients = [self.connect(port, "--name", name, "--depth", 2)
                   for name in ("Black wins 5111", "You are white")]
        for client in clients:
            self.assertEnds(client, 0, "won as White against Local", "won as Black against Local",
                            "Game 4")
        self.assertEnds(watcher, 0, "Local vs You are white: Black won", "White played 5", "Game 4")
        self.assertEnds(host, 0)
        self.assertLessEqual({record["reason"] for record in self.records()}, {"rules", "maxmoves"})
        self.assertNotIn("warning", "".join(watcher.seen + clients[0].seen + clients[1].seen))

    def test_a_person_plays_at_our_host(self):
        host, port = self.host()
        person = self.connect(port, "--human")
        person.send("5111", "9999", "5212", "5313", "5114", "resign")
        host.until("Human has joined")
        fill_a_row(self.join(port, "NAME Other"))
        self.assertEnds(person, 0, "Black played 6141", "Game 1: won as White against Other",
                        "Game 2: lost as Black")
