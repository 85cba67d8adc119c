"""`plywood host`: starting with whoever came, and going on after a crash."""
import subprocess
from collections import Counter

from harness import PATIENCE, command_of, plywood, read_records, wait_until
from sockets import SocketCase
from terminal import Terminal


class Resume(SocketCase):
    GAME = "clobber"

    def hosting(self, *flags):
        self.out = self.folder / "games.jsonl"
        return self.host("--set", "COLS=3", "CONSECWINS=0", "--rounds", 2, "--out", self.out,
                         *flags)

    def seat(self, host, port, name):
        client = self.connect(port, "--name", name, "--dialect", 2014, "--depth", 1)
        host.until(f"{name} has joined")
        return client

    def crash(self):
        """Ann and Bo play; the host is killed while it waits for Cy, who never answers."""
        host, port = self.hosting("--players", 3, "--concurrency", 1, "--patience", 1000000)
        self.seat(host, port, "Ann")
        self.seat(host, port, "Bo")
        self.join(port, "Cy", "STOCHASTIC")
        wait_until(lambda: self.out.read_text().count("\n") == 2)
        host.kill()
        return self.out.read_text()

    def pairings(self):
        return Counter((record["p1"], record["p2"]) for record in read_records(self.out))

    def test_players_come_back_in_any_order_and_play_what_is_due(self):
        before = self.crash()
        host, port = self.hosting("--players", 3, "--resume")
        self.seat(host, port, "Cy")
        self.assertEqual(self.join(port, "Dee").rest(), ["DONE"])  # the other seats are kept
        self.seat(host, port, "Bo")
        self.seat(host, port, "Ann")
        self.assertEnds(host, 0)
        self.assertTrue(self.out.read_text().startswith(before))
        self.assertEqual(list(self.pairings().values()), [2] * 6)

    def test_one_who_stays_away_forfeits_only_the_games_that_are_left(self):
        self.crash()
        host, port = self.hosting("--players", 3, "--resume", "--wait", 0.01)
        self.seat(host, port, "Cy")
        self.seat(host, port, "Ann")
        self.assertEnds(host, 0, "Bo has not come back")
        self.assertEqual(Counter(record["reason"] for record in read_records(self.out)),
                         {"rules": 6, "crash": 6})

    def test_other_settings_are_refused_and_lose_nothing(self):
        before = self.crash()
        for flags, cause in [(["clobber", "--out", self.out], "other rules"),
                             (["gobblet", "--out", self.out], "a game of clobber"),
                             (["clobber"], "--out FILE")]:
            done = plywood("host", *flags, "--port", 0, "--resume", cwd=self.folder)
            self.assertRefused(done, cause)
        self.assertEqual(self.out.read_text(), before)

    def test_starts_with_whoever_came(self):
        host, port = self.hosting("--players", 30, "--wait", 0.01,
                                  "--engine", "name=ours", "depth=1")
        host.until("as soon as there are two")
        self.seat(host, port, "Ann")
        self.assertEnds(host, 0)
        self.assertEqual(self.pairings(), {("ours", "Ann"): 2, ("Ann", "ours"): 2})

    def test_enter_at_the_terminal_ends_the_wait(self):
        terminal = Terminal(self)
        command = command_of("plywood", "host", "gobblet", "--port", 0, "--players", 9,
                             "--maxmoves", 2, "--engine", "depth=1", "--engine", "depth=1")
        host = self.enterContext(subprocess.Popen(
            command, stdin=terminal.theirs, stdout=subprocess.PIPE, text=True,
            start_new_session=True, preexec_fn=terminal.adopt))
        self.addCleanup(host.kill)
        self.assertIn("Enter starts", host.stdout.readline() + host.stdout.readline())
        terminal.type("\r")
        self.assertIn("Finished game 2", host.communicate(timeout=PATIENCE)[0])
