"""`plywood connect clobber`, against recorded and scripted moderators."""
import json
import re

from clobber_wire import START, legal_moves
from harness import ROOT, plywood, wait_until
from sockets import SocketCase, unreliable

RECORDINGS = ROOT / "tests" / "data" / "clobber-moderator"
FIELDS = {"START": ["side", "opponent", "greeting"], "MOVE": ["last", "state"],
          "TIME": ["seconds"], "OVER": ["winner"]}
DISQUALIFIED = {("v2014_disconnect", "0"), ("v2014_hard_timeout", "0"),
                ("v2014_unparsable_move", "0"), ("v2016_extra_kind_line", "0")}


def chunks_for(recording, client):
    rows = [row.split("\t") for row in recording.read_text().splitlines()[1:]]
    return [json.loads(row[3]) for row in rows if row[1:3] == [client, "s2c"]]


class Connect(SocketCase):
    GAME = "clobber"

    def seated(self, *flags):
        """Our client at the start of its first game, as HOME."""
        client, moderator = self.serve(*flags)
        moderator.lines(2)
        moderator.send("START", "HOME", "Other", "hello")
        return client, moderator

    def ask(self, moderator, state=START, last="--", seconds=0.04):
        moderator.send("MOVE", last, state)
        move = moderator.line()
        moderator.send("TIME", seconds)
        return move

    def dismiss(self, client, moderator, *texts):
        moderator.send("OVER", "HOME")
        self.assertEqual(moderator.line(), "OVER")
        moderator.send("DONE")
        self.assertEnds(client, 0, *texts)

    def replay(self, moderator, chunks):
        """Sends the chunks as they were cut, checks each answer, and returns the games ended."""
        fields, games, in_game = [], 0, False
        for lines in filter(None, map(str.splitlines, chunks)):
            moderator.send(*lines)
            if in_game and "DONE" in lines:
                break
            for line in lines:
                field = fields.pop(0) if fields else fields.extend(FIELDS.get(line, []))
                in_game = field == "side" or in_game and field != "winner"
                if field == "opponent" and games > 0:
                    self.assertEqual(moderator.line(), "Good luck")
                elif field == "state":
                    self.assertIn(moderator.line(), legal_moves(line))
                elif field == "winner":
                    self.assertEqual(moderator.line(), "OVER")
                    games += 1
        return games

    def test_both_seats_of_every_recorded_tournament(self):
        recordings = sorted(RECORDINGS.glob("*.tsv"))
        self.assertEqual(len(recordings), 16)
        for recording, seat in ((each, seat) for each in recordings for seat in "01"):
            with self.subTest(recording=recording.stem, seat=seat):
                client, moderator = self.serve("--depth", 1)
                self.assertEqual(moderator.lines(2), ["Plywood", "STOCHASTIC"])
                games = self.replay(moderator, chunks_for(recording, seat))
                if (recording.stem, seat) in DISQUALIFIED:
                    self.assertEnds(client, 1, "disqualified")
                else:
                    self.assertEnds(client, 0, "The tournament is over")
                self.assertEqual(sum(line.startswith("Game ") for line in client.seen), games)

    def test_each_dialects_own_handshake(self):
        for dialect, opening in (("2014", ["Plywood", "STOCHASTIC"]), ("2016", ["Plywood"])):
            client, moderator = self.serve("--dialect", dialect, "--greeting", "hi", "--depth", 1)
            moderator.send("START", "AWAY", "Other", "")
            self.assertEqual(moderator.lines(len(opening) + 1), opening + ["hi"])
            self.dismiss(client, moderator, "Game 1: lost as AWAY against Other")

    def test_single_bytes_crlf_and_keywords_as_names_and_greetings(self):
        client, moderator = self.serve("--depth", 1, "--dialect", "2016")
        moderator.line()
        for word in ("DONE", "MOVE", "OVER", "START", "TIME", "null", ""):
            for byte in f"START\r\nHOME\r\n{word}\r\n{word}\r\nMOVE\r\n--\r\n{START}\r\n":
                moderator.write(byte)
            self.assertIn(moderator.lines(2)[1], legal_moves(START))
            moderator.write("TIME\r\n1.0E-3\r\nOVER\r\nHOME\r\n")
            self.assertEqual(moderator.line(), "OVER")
        moderator.write("DONE")
        moderator.close()
        self.assertEnds(client, 0, "7 won, 0 lost")

    def test_sizes_and_symbols_come_from_the_state(self):
        client, moderator = self.seated("--depth", 1)
        for state, last, symbols in (("WR" * 55 + "[HOME 0 GAME_ON]", "--", "WR"),
                                     ("." * 108 + "WR[AWAY 9 GAME_ON]", "--", "WR"),
                                     ("BR" * 15 + "[HOME 0 GAME_ON]", "--", "RB"),
                                     ("XOXX-O[AWAY 1 GAME_ON]", "0 0 1 0", "XO")):
            self.assertIn(self.ask(moderator, state, last), legal_moves(state, symbols))
        moderator.send("MOVE", "--", "WR" * 8 + "[HOME 0 GAME_ON]")
        self.assertEnds(client, 1, "shape of a board of 16 cells")

    def test_course_files_give_the_port_the_shape_and_the_clocks(self):
        server = self.reserve_port()
        self.write("tournament.txt", f"#HOST=x\r\nPORT={server.getsockname()[1]}\r\n")
        self.write("Clobber.txt", "\ufeffROWS=4\nCOLS = 4\n\nEMPTYSYM=#\nGAMETIME=100 # s\n")
        log = self.folder / "log"
        client = self.start("plywood", "connect", "clobber", "--config", self.folder, "--log", log,
                            "--config", "clobber-course")
        client.until("Waiting for a server")
        server.listen()
        moderator = self.peer(server.accept()[0])
        moderator.lines(2)
        moderator.send("START", "HOME", "Other", "")
        state = "WR#W" + "WR" * 6 + "[HOME 0 GAME_ON]"
        for _ in range(2):
            self.assertIn(self.ask(moderator, state, seconds=60), legal_moves(state, cols=4))
        moderator.send("OVER", "HOME", "START", "HOME", "Other", "")
        moderator.lines(2)
        self.ask(moderator, state)
        self.dismiss(client, moderator)
        searches = re.findall(r"engine < go (.*)", log.read_text())
        clocks = [int(re.search(r"p1time (\d+)", line)[1]) // 10000 for line in searches]
        self.assertEqual(clocks, [9, 3, 9])
        self.assertTrue(all("depth 6" in line for line in searches))
        self.assertIn("name Agent value alphabeta", log.read_text())

    def test_nicknames_are_made_safe(self):
        for wanted, sent in (("X", "X_"), ("-a/b:c*\n", "_a_b_c__"), ("..", "__"),
                             ("SuperHUMAN", "SuperH_MAN"), ("Zoë", "Zo__"), ("Team 7", "Team 7")):
            self.assertEqual(self.serve(f"--name={wanted}")[1].line(), sent)

    def test_an_engine_that_fails_once_is_restarted_and_asked_again(self):
        for fault, cause in (("crash", "exited with status 3"), ("illegal", "illegal move 'z9z9'"),
                             ("hang", "hangs")):
            engine = unreliable("clobber", fault, self.folder / fault)
            client, moderator = self.seated("--engine", engine, "--movetime", 300)
            self.assertIn(self.ask(moderator), legal_moves(START))
            self.dismiss(client, moderator, cause, "restarting")
            self.assertNotIn("playing the legal move", "\n".join(client.seen))

    def test_an_engine_that_always_fails_still_gives_legal_moves(self):
        for fault in ("crash", "illegal", "hang"):
            client, moderator = self.seated("--engine", unreliable("clobber", fault),
                                            "--set", "MAXMOVETIME=0.4")
            for _ in range(2):
                self.assertIn(self.ask(moderator), legal_moves(START))
            self.dismiss(client, moderator, "playing the legal move")

    def test_an_abandoned_search_never_answers_a_later_position(self):
        engine = unreliable("clobber", "waits-for-stop", self.folder / "once")
        client, moderator = self.seated("--engine", engine)
        moderator.send("MOVE", "--", START)
        wait_until((self.folder / "once").exists)
        moderator.send("OVER", "AWAY", "START", "AWAY", "Other", "")
        self.assertEqual(moderator.lines(2), ["OVER", "Good luck"])
        self.assertEqual(self.ask(moderator, "....WR[AWAY 3 GAME_ON]"), "0 1 0 0")
        self.dismiss(client, moderator)
        self.assertNotIn("illegal", "\n".join(client.seen))

    def test_a_lost_connection_is_an_error(self):
        client, moderator = self.seated()
        moderator.close()
        self.assertEnds(client, 1, "connection was lost")

    def test_bad_settings_are_refused_before_a_seat_is_taken(self):
        port = self.reserve_port().getsockname()[1]
        bad = self.write("clobber.txt", "ROWS=6\nGAMETIME=soon\n")
        for flags, cause in ((["--engine", "no-such-engine"], "cannot start"),
                             (["--option", "Agnet=first"], "Agent"),
                             (["--config", bad], "clobber.txt:2: GAMETIME"),
                             (["--set", "HOMESYM=R"], "must differ"),
                             (["--config", "clobber-strong"], "cannot connect")):
            done = plywood("connect", "clobber", "--port", port, "--wait", 0, *flags)
            self.assertRefused(done, cause)

    def test_a_person_types_moves_and_may_resign(self):
        client, moderator = self.serve("--human", "--name", "Ada")
        self.assertEqual(moderator.lines(2)[0], "Ada (human)")
        moderator.send("START", "HOME", "\x1b[2JOther", "")
        client.send("a1a3", "a1 a2", "resign")
        self.assertEqual([self.ask(moderator), self.ask(moderator)], ["0 0 1 0", "0 0 0 0"])
        self.dismiss(client, moderator, "White>")
        self.assertNotIn("\x1b", "".join(client.seen))
