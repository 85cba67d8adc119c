"""`plywood host kgp`, with scripted clients, our own client and a person."""
from harness import plywood, read_records
from sockets import SocketCase


class KgpHost(SocketCase):
    GAME, NEWLINE = "kgp", "\r\n"

    def hosting(self, *flags):
        self.out = self.folder / "games.jsonl"
        return self.host("--out", self.out, "--limit", 600000, "--rules", "Holes=3", "Stones=2",
                         "--engine", "name=first", "option.Agent=first", *flags)

    def until(self, client, command):
        """The id and the last word of the next such command."""
        while command not in (line := client.line()).split()[:2]:
            pass
        return line.split()[0], line.split()[-1]

    def test_a_client_is_south_and_its_last_legal_move_counts(self):
        host, port = self.hosting()
        client = self.join(port, r'1 set "info:name" "Ann \"A\" Lee"', '3 mode "freeplay"',
                           "5 ping")
        self.assertEqual(client.line(), "2 kgp 1 0 1")
        state, board = self.until(client, "state")
        self.assertEqual(board, "<3,0,0,2,2,2,0,3,3>")
        self.assertIn('set game:opponent "first"', client.heard)
        self.assertIn("set time:clock 600", client.heard)
        self.assertIn("@5 pong", client.heard)
        client.send(*[f"@{state} move 3"] * 100, f"@{state} move 1", f"7@{state} move 9",
                    "@2 move 2", f"@{state} yield")
        self.assertEqual(self.until(client, "error")[0], "@7")
        self.assertRegex(self.until(client, "stop")[0], f"@{state}$")
        self.until(client, "state")
        client.send("goodbye")
        self.assertEnds(host, 0, "Ann _A_ Lee is out of the tournament: it said goodbye")
        self.assertEqual(read_records(self.out)[0]["moves"][:2], ["1", "1"])

    def test_a_clients_token_stays_out_of_the_log(self):
        _, port = self.hosting("--log", self.folder / "log")
        self.until(self.join(port, '1 set "auth:token" "secret"', "3 ping"), "pong")
        self.assertIn('set "auth:token (hidden)\n', (self.folder / "log").read_text())

    def test_a_silent_client_is_given_random_moves(self):
        host, port = self.host("--out", self.folder / "out", "--limit", 1, "--rules", "Holes=2")
        clients = [self.join(port, "mode freeplay") for _ in range(2)]
        for client in clients:
            self.until(client, "goodbye")
        self.assertEnds(host, 0)
        for record in read_records(self.folder / "out"):
            self.assertEqual(record["reason"], "rules")
            self.assertIn("was given random ones", record["detail"])

    def test_another_mode_is_sent_away(self):
        _, port = self.hosting()
        self.assertEqual(self.join(port, "mode eval").rest()[1:],
                         ['error "Unsupported activity"', "goodbye"])
        self.assertRefused(plywood("host", "kgp", "--port", 0, "--rules", "Pie=true"), "no swap")

    def test_our_client_and_a_person_each_finish(self):
        host, port = self.hosting("--players", 3)
        engine = self.connect(port, "--name", "Bot", "--depth", 2)
        person = self.connect(port, "--name", "Ada", "--human")
        person.send(*["1", "2", "3"] * 200)
        self.assertEnds(person, 0, "you are South against Bot", "Game 4: ")
        self.assertEnds(engine, 0)
        self.assertEnds(host, 0)
        self.assertEqual([(record["reason"], record.get("detail", ""))
                          for record in read_records(self.out)], [("rules", "")] * 6)
