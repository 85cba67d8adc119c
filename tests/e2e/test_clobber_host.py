"""`plywood host clobber`, with scripted clients and with our own."""
import collections
import functools
import re
import time

from clobber_wire import START, first_move, legal_moves, play
from harness import ROOT, plywood, read_records
from sockets import SocketCase, together

DUMP = ROOT / "tests" / "data" / "clobber-moderator" / "dump-example.txt"


class Host(SocketCase):
    GAME = "clobber"

    def pair(self, *flags, names=("One", "Two"), kind=("STOCHASTIC",)):
        """A host with two clients, of which the first is HOME in the first game."""
        host, port = self.host("--rounds", 1, *flags)
        peers = []
        for name in names:
            peers.append(self.join(port, name, *kind))
            host.until("has joined")
        return host, *peers

    def records(self):
        [path] = self.folder.glob("Dumps/*.jsonl")
        return read_records(path)

    def reasons(self):
        return [record["reason"] for record in self.records()]

    def dumps(self):
        return sorted(f"{path.parent.name}/{path.name}" for path in self.folder.glob("Dumps/*/*/*"))

    def first_turn(self, home, away):
        """Greets for HOME, and reads up to its first state."""
        home.send("hi")
        self.assertEqual(home.lines(7), ["START", "HOME", away, "hi", "MOVE", "--", START])

    def test_a_recorded_game_gives_the_moderators_own_dump(self):
        script = re.findall(r"played (.*)", DUMP.read_text())

        def choose(state):
            plies = int(state.split()[1])
            known = plies < len(script) and script[plies] in legal_moves(state)
            return script[plies] if known else first_move(state)

        host, *peers = self.pair(names=("Random+", "Systematic+"))
        together(*(functools.partial(play, peer, choose) for peer in peers))
        self.assertEnds(host, 0)
        self.assertEqual(self.dumps(), ["Random+/Random+(R) vs Systematic+(W) #0 WIN.txt",
                                        "Random+/Random+(W) vs Systematic+(R) #0 LOSS.txt",
                                        "Systematic+/Systematic+(R) vs Random+(W) #0 WIN.txt",
                                        "Systematic+/Systematic+(W) vs Random+(R) #0 LOSS.txt"])
        [ours] = self.folder.glob("Dumps/*/Random+/*LOSS.txt")
        texts = [re.sub(r"\b3\d\d\.\d{6}", "T", path.read_text()) for path in (ours, DUMP)]
        self.assertEqual(*texts)
        self.assertIn("Systematic+", plywood("report", *self.folder.glob("Dumps/*.jsonl")).stdout)

    def test_course_files_stripes_and_consecutive_wins(self):
        self.write("tournament.txt", "NUMCLIENTS=2\r\nNUMGAMES=5\r\nCONSECWINS=3\r\nGAME=Clobber")
        self.write("clobber.txt", "ROWS=7\nCOLS=6\nTIES=FALSE\n")
        host, port = self.host("--config", "tournament.txt", "--course", "clobber.txt")
        one, two = self.join(port, "One"), self.join(port, "Two\r", "STOCHASTIC\r")
        together(lambda: play(one, greeting="DONE"), lambda: play(two, greeting=""))
        self.assertEnds(host, 0)
        self.assertIn("WR" * 21 + "[HOME 0 GAME_ON]", one.heard)
        self.assertEqual([one.heard[3], two.heard[3]], ["", "DONE"])
        self.assertEqual(self.reasons(), ["rules"] * 6 + ["credited"] * 4)
        self.assertEqual(len({record["result"] for record in self.records()}), 1)
        self.assertEqual(len(self.dumps()), 12)

    def test_a_mixed_series_is_played_out(self):
        host, one, two = self.pair("--rounds", 4, "--set", "CONSECWINS=2")
        blunders = iter([True, False, True, True])  # as HOME; else Two gives the game away

        def choose(state):
            return "0 0 0 0" if " 0 " not in state or next(blunders) else first_move(state)

        together(lambda: play(one, choose), lambda: play(two, lambda state: "0 0 0 0"))
        self.assertEnds(host, 0)
        self.assertEqual(self.reasons()[0::2], ["illegal"] * 4)
        self.assertEqual(self.reasons()[1::2], ["illegal"] * 2 + ["credited"] * 2)

    def test_two_deterministic_clients_play_once_per_colour(self):
        host, one, two = self.pair("--rounds", 3, kind=("DETERMINISTIC",))
        self.assertEqual(len(together(lambda: play(one), lambda: play(two))[0]), 2)
        self.assertEnds(host, 0)
        self.assertEqual(self.reasons(), ["rules"] * 2 + ["credited"] * 4)

    def test_an_illegal_move_loses_only_the_game_and_over_need_not_be_answered(self):
        host, one, two = self.pair("--patience", 300)
        told = together(lambda: play(one, lambda state: "0 0 5 -4", acknowledges=False),
                        lambda: play(two))
        self.assertEqual(told, [["AWAY", "HOME"]] * 2)
        self.assertEnds(host, 0)
        self.assertEqual(self.reasons(), ["illegal"] * 2)

    def test_a_late_greeting_or_answer_to_over_is_not_taken_for_a_move(self):
        host, one, two = self.pair("--patience", 1)

        def blunder_late(peer):
            owed = []
            while (line := peer.line()) != "DONE":
                owed += {"START": ["hi"], "OVER": ["OVER"]}.get(line, [])
                if line == "MOVE":
                    peer.send(*owed, "0 0 0 0")
                    owed.clear()
            peer.close()

        together(lambda: blunder_late(one), lambda: play(two))
        self.assertEnds(host, 0)
        self.assertEqual([record["detail"].partition(":")[0] for record in self.records()],
                         ["One played the illegal move 'a1a1'"] * 2)

    def test_slow_moves_lose_the_game_after_the_warnings(self):
        host, one, two = self.pair("--set", "MOVETIME=0.05", "NUMWARNINGS=1",
                                   names=("Slow", "a human"))

        def slowly(state):
            time.sleep(0.1)
            return first_move(state)

        together(lambda: play(one, slowly), lambda: play(two, slowly))
        self.assertEnds(host, 0, "Slow passed MOVETIME")
        self.assertEqual([len(record["moves"]) for record in self.records()], [2, 3])

    def assertDisqualified(self, host, reason):
        self.assertEnds(host, 0, "One is out of the tournament")
        self.assertEqual(self.reasons(), [reason] * 2)
        self.assertEqual([re.split(r"[/ .]", name)[-2] for name in self.dumps()],
                         ["DQloss"] * 2 + ["DQwin"] * 2)

    def test_a_timeout_disqualifies(self):
        host, one, two = self.pair("--set", "GAMETIME=0.2")
        together(lambda: self.first_turn(one, "Two"), lambda: play(two))
        self.assertEqual(one.rest(), ["TIME", "10.200", "DONE", "OVER", "AWAY", "DONE"])
        self.assertDisqualified(host, "time")

    def test_an_unparsable_move_disqualifies(self):
        host, one, two = self.pair("--set", "MAXMOVETIME=300")
        together(lambda: (self.first_turn(one, "Two"), one.send("a1b1")), lambda: play(two))
        self.assertEqual(one.lines(8)[2:], ["TIME", "310.000", "DONE", "OVER", "AWAY", "DONE"])
        one.close()
        self.assertDisqualified(host, "illegal")

    def misbehave(self, action, cause):
        host, one, two = self.pair()

        def offend():
            self.first_turn(one, "Two")
            action(one)

        self.assertEqual(together(offend, lambda: play(two))[1], ["AWAY"])
        self.assertDisqualified(host, "crash")
        self.assertIn(cause, self.records()[1]["detail"])

    def test_a_client_that_vanishes(self):
        self.misbehave(lambda peer: peer.close(), "closed its connection")

    def test_a_client_that_floods(self):
        self.misbehave(lambda peer: peer.write("0 0 1 0\n" * 500), "flooded")

    def test_a_line_without_end(self):
        self.misbehave(lambda peer: peer.write("x" * 5000), "too long")

    def test_idle_and_departed_connections_take_no_seat(self):
        host, port = self.host("--rounds", 1)
        idle = [self.join(port) for _ in range(260)]
        self.assertIsNone(idle[0].line())
        self.join(port, "Early").close()
        host.until("seat is free again")
        one, two = self.join(port, "One"), self.join(port, "Two")
        host.until("2 of 2")
        self.assertEqual(self.join(port, "Late").rest(), ["DONE"])
        for peer in idle:
            peer.close()
        together(lambda: play(one), lambda: play(two))
        self.assertEnds(host, 0)
        self.assertEqual(self.reasons(), ["rules"] * 2)

    def test_nicknames_stay_in_the_dumps_and_off_the_terminal(self):
        names = ("../../up", "..", "\x1b[2J\a", "X", "x", "n" * 900)
        host, *peers = self.pair("--players", len(names), "--set", "COLS=2", names=names)
        together(*(functools.partial(play, peer) for peer in peers))
        self.assertEnds(host, 0)
        self.assertEqual({name.split("/")[0] for name in self.dumps()},
                         {"_._.._up", "__", "_[2J_", "X", "x-2", "n" * 40})
        self.assertEqual(len(list(self.folder.rglob("*.txt"))), len(self.dumps()))
        self.assertEqual(len(self.dumps()), 60)
        self.assertNotRegex("".join(host.seen), "[\x1b\a]")

    def test_a_round_robin_of_32_clients(self):
        host, port = self.host("--players", 32, "--rounds", 1, "--set", "COLS=2")
        peers = [self.join(port, f"Team {i}", "STOCHASTIC") for i in range(32)]
        told = together(*(functools.partial(play, peer) for peer in peers))
        self.assertEnds(host, 0)
        self.assertEqual({len(winners) for winners in told}, {62})
        self.assertEqual(collections.Counter(self.reasons()), {"rules": 992})
        self.assertEqual(len({(record["p1"], record["p2"]) for record in self.records()}), 992)

    def test_our_client_against_a_local_engine(self):
        host, port = self.host("--rounds", 1, "--patience", 200, "--engine", "name=Stock",
                               "option.Agent=first")
        client = self.connect(port, "--config", "clobber-course")
        self.assertEnds(host, 0)
        wins = sum(record[record["result"][:2]] == "Plywood" for record in self.records())
        self.assertEnds(client, 0, "as HOME against Stock", f"{wins} won, {2 - wins} lost")
        self.assertEqual(self.reasons(), ["rules"] * 2)

    def test_a_busy_port_or_an_existing_record_file_loses_nothing(self):
        server = self.reserve_port()
        server.listen()
        kept = self.write("games.jsonl", "kept")
        for flags, cause in (([], "cannot listen"), (["--out", kept], "does not exist")):
            self.assertRefused(plywood("host", "clobber", "--port", server.getsockname()[1], *flags,
                                       cwd=self.folder), cause)
        self.assertEqual((kept.read_text(), list(self.folder.glob("Dumps/*"))), ("kept", []))
