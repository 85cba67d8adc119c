"""The server behind `plywood web`. The page itself is tested in tests/browser."""
import http.client
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from harness import GAMES, PATIENCE, ROOT, Case, mock, plywood, wait_until
from system import replace_open_file, with_path, write_launcher

OWNER, FRIEND = {"role": "owner"}, {"role": "friend"}
ENGINE = {"role": "engine", "level": 1}


def with_unknown_game(folder):
    """An environment whose PATH has ply-pile."""
    write_launcher(folder / "ply-pile", mock("pile.py"))
    return with_path(folder)


class Web(Case):
    def serve(self, *arguments, **options):
        server = self.start("plywood", "web", "--port", 0, *arguments, **options)
        address = server.until("http://")[-1].split()[-1]
        self.assertRegex(address, r"^http://127\.0\.0\.1:\d+/$")
        self.port = int(address.split(":")[2].rstrip("/"))
        self.addCleanup(self.assertEndsCleanly, server)

    def assertEndsCleanly(self, server):
        server.interrupt()
        self.assertEqual(server.finish(), 128 + signal.SIGINT, server.seen)
        self.assertEqual(server.seen[-1], "Press Ctrl-C to stop.")

    def send(self, path, body=None, token="", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request(
            "GET" if body is None else "POST", path,
            body if body is None or isinstance(body, (str, bytes)) else json.dumps(body),
            {"Content-Type": "application/json", "Authorization": f"Bearer {token}", **headers})
        return connection

    def call(self, *request, status=200, **headers):
        response = self.send(*request, **headers).getresponse()
        text = response.read().decode()
        self.assertEqual(response.status, status, text)
        answer = json.loads(text.splitlines()[-1])
        return answer if status == 200 else answer["error"]

    def create(self, *players, game="hex", **more):
        made = self.call("/api/games", {"game": game, "players": players, "movetime": 20, **more})
        path = f"/api/games/{made['id']}"
        self.call(path)
        return path, made["token"]

    def state_when(self, path, condition):
        state = self.call(path)
        while not condition(state):
            state = self.call(f"{path}?after={state['version']}")
        return state

    def final_state(self, path):
        return self.state_when(path, lambda state: not state["running"])

    def wait_for_room(self, *request):
        """Asks until the server's limit lets it through."""
        wait_until(lambda: self.send(*request).getresponse().status != 429)


class Safety(Web):
    def test_only_the_pages_own_files_are_served_and_they_are_small(self):
        self.serve()
        files = list(ROOT.glob("adapters/*/page/*.*"))
        for file in files:
            path = f"/{file.relative_to(ROOT / 'adapters').as_posix()}"
            self.assertEqual(self.send(path).getresponse().read(), file.read_bytes())
        self.assertLess(sum(file.stat().st_size for file in files), 350_000)
        self.assertIn("default-src 'self'",
                      self.send("/").getresponse().headers["Content-Security-Policy"])
        own = quote("/" + self.write("own.txt", "text").as_posix().lstrip("/"), "/:")
        for path in ["/../Makefile", "/%2e%2e/Makefile", own, f"/api/records?file={own}"]:
            self.call(path, status=404)

    def test_other_sites_are_refused(self):
        self.serve("--allow-host", "lab.test")
        for host in "localhost:1", "[::1]:1", "LAB.test":
            self.call("/api/site", Host=host, Origin=f"http://{host}")
        for host in "other.test", "localhost.other.test", "127.0.0.1.other.test", "":
            self.assertIn("Host", self.call("/", Host=host, status=403))
        for origin in "http://other.test", "null", "http://127.0.0.1:1":
            self.assertIn("Origin", self.call("/api/trace", {}, Origin=origin, status=403))
        self.call("/api/trace", {"game": "hex"}, status=415, **{"Content-Type": "text/plain"})

    def test_a_request_cannot_reach_past_the_game(self):
        log = self.folder / "log"
        self.serve("--log", log)
        for bad, cause in [
            ({"game": "../ply-hex"}, "game"), ({"game": 1}, "game"),
            ({"start": "../.. b\nbench"}, "one line"), ({"moves": ["a1\nbench"]}, "one word"),
            ({"rules": {"Size": "3\rbench"}}, "one word"), ({"moves": ["a1"] * 5001}, "5000"),
        ]:
            for path in "trace", "analyse", "games":
                body = {"game": "hex", "players": [OWNER, ENGINE], **bad}
                self.assertIn(cause, self.call(f"/api/{path}", body, status=400))
        report = self.call("/api/analyse", {"game": "hex", "agent": "a\nbench"})
        self.assertIn("Agent", report["error"])
        self.call("/api/analyse", {"game": "hex", "movetime": 1, "rules": {"Threads": "64"}})
        self.assertNotRegex(log.read_text(), "< .*(bench|Threads)")
        for body in "", "[]", "{":
            self.assertIn("JSON object", self.call("/api/trace", body, status=400))
        self.assertIn("128 KB", self.call("/api/trace", " " * 140_000, status=413))

    def test_only_a_token_seats_a_player(self):
        self.serve()
        path, token = self.create(OWNER, FRIEND)
        invitation = self.call(path, None, token)["invitation"]
        self.assertEqual(len({path[-32:], token, invitation}), 3)
        self.assertNotIn(token, json.dumps(self.call(path, None, invitation)))
        self.assertNotIn(invitation, json.dumps(self.call(path)))
        move = {"action": "move", "move": "a1"}
        for guess in "", path[-32:], token[:-1], self.create(OWNER, FRIEND)[1]:
            self.call(path, move, guess, status=403)
        self.assertIn("not your turn", self.call(path, move, invitation, status=409))
        self.assertIn("legal", self.call(path, {**move, "move": "z9"}, token, status=409))
        self.assertIn("moved on", self.call(path, {**move, "ply": 2}, token, status=409))
        self.call(path, move, token)
        self.state_when(path, lambda state: state["moves"] == ["a1"])
        self.call(path, {"action": "back", "plies": 0}, token)
        self.call(path, {"action": "accept"}, token, status=409)
        self.call(path, {"action": "accept"}, invitation)
        self.state_when(path, lambda state: state["moves"] == [])
        self.call(path, {"action": "resign"}, invitation)
        self.assertEqual(self.final_state(path)["result"], "p1win")

    def test_limits(self):
        self.serve("--max-games", 1, "--max-analyses", 1, "--max-seconds", 60)
        game = {"game": "hex", "players": [OWNER, ENGINE]}
        for path in "/api/games", "/api/analyse":
            self.assertIn("60000", self.call(path, {**game, "movetime": 60001}, status=400))
        self.assertIn("engine", self.call(
            "/api/games", {**game, "players": [OWNER, {**ENGINE, "engine": 5}]}, status=400))
        path, token = self.create(OWNER, ENGINE)
        self.assertIn("limit", self.call("/api/games", game, status=429))
        self.call(path, {"action": "resign"}, token)
        self.create(OWNER, ENGINE)
        thinking = self.send("/api/analyse", game)
        stream = thinking.getresponse()
        stream.readline()
        self.assertIn("limit", self.call("/api/analyse", game, status=429))
        stream.close()
        thinking.close()
        # This one is still running when the server ends.
        self.wait_for_room("/api/analyse", game)

    def test_an_abandoned_game_is_removed(self):
        self.serve("--idle", 1, "--max-games", 1)
        path, _ = self.create(OWNER, ENGINE)
        game = {"game": "hex", "players": [OWNER, OWNER]}
        self.wait_for_room("/api/games", game)
        self.call(path, status=404)


class Games(Web):
    def test_twenty_games_at_once(self):
        self.serve("--hash", 1)

        def play(_):
            path, _ = self.create(ENGINE, ENGINE, game="kalah", rules={"Holes": "3", "Stones": "2"})
            state = self.final_state(path)
            self.assertEqual(len(state["scores"]), len(state["moves"]))
            self.assertEqual(self.call("/api/trace", state)["positions"][-1], state["position"])
            return state["reason"], state["result"] != "none"

        with ThreadPoolExecutor(20) as pool:
            self.assertEqual(set(pool.map(play, range(20))), {("rules", True)})

    def test_engines_pause_and_go_on_and_a_watcher_may_leave(self):
        self.serve()
        path, token = self.create({"role": "engine"}, {"role": "engine"}, rules={"Size": "19"})
        self.send(f"{path}?after=100000").close()
        self.call(path, {"action": "pause"}, token)
        paused = self.call(path)
        self.assertFalse(paused["running"])
        self.call(path, {"action": "back"}, token)
        later = self.state_when(path, lambda state: len(state["moves"]) > len(paused["moves"]))
        self.assertEqual(later["moves"][:len(paused["moves"])], paused["moves"])
        self.send(f"{path}?after=100000")

    def test_an_action_waits_while_the_game_is_starting(self):
        self.serve()
        path, token = self.create({"role": "engine"}, {"role": "engine"}, rules={"Size": "19"})
        for action in ("pause", "back", "pause", "back", "back", "pause"):
            self.call(path, {"action": action}, token)
        self.assertFalse(self.call(path)["running"])

    def test_a_lost_room_is_restored_with_its_secrets(self):
        self.serve()
        secrets = {"id": "a" * 32, "token": "b" * 32, "invitation": "c" * 32}
        game = {"game": "hex", "start": "../.. b", "moves": ["a1"],
                "players": [{"role": "owner"}, {"role": "friend"}]}
        self.assertIn("needs the game's id", self.call(
            "/api/games", {**game, "restore": {**secrets, "token": "short"}}, status=400))
        body = {**game, "restore": {**secrets, "opening": 0, "round": 3}}
        self.assertEqual(self.call("/api/games", body), {"id": "a" * 32, "token": "b" * 32})
        self.call("/api/games", body, status=409)
        state = self.call(f"/api/games/{'a' * 32}", Authorization=f"Bearer {'c' * 32}")
        self.assertEqual([state[key] for key in ("you", "moves", "opening", "round")],
                         ["friend", ["a1"], 0, 3])

    def test_someone_elses_engine_plays_and_forfeits(self):
        self.serve("--engine", "ply-kalah", "--engine", mock("one_move.py", "b2"), "game=hex",
                   "name=<b>")
        self.assertEqual(self.call("/api/site")["engines"][5:], [
            {"game": "kalah", "name": "ply-kalah", "levels": True, "other": True},
            {"game": "hex", "name": "<b>", "levels": False, "other": True}])
        path, _ = self.create({**ENGINE, "engine": 6}, {**ENGINE, "engine": 6})
        state = self.final_state(path)
        self.assertEqual((state["moves"], state["reason"]), (["b2"], "illegal"))

    def test_a_game_needs_only_its_engine_on_the_path(self):
        self.write("ply-broken", "")
        self.serve(env=with_unknown_game(self.folder))
        games = self.call("/api/site")["games"]
        self.assertEqual([game["name"] for game in games], [*GAMES, "pile"])
        self.assertEqual(games[-1], {
            "name": "pile", "sides": ["Left", "Right"], "scale": 400, "sgf": False,
            "rules": ["Sticks"],
            "options": {"Sticks": {"value": "7", "range": [1, 30], "choices": []}}})
        path, _ = self.create(ENGINE, ENGINE, game="pile", rules={"Sticks": "4"})
        state = self.final_state(path)
        self.assertEqual((state["moves"], state["result"]), (["take1", "take3"], "p2win"))
        positions = self.call("/api/trace", state)["positions"]
        self.assertEqual([each["drawing"].count("|") for each in positions], [4, 3, 0])

    def test_a_rematch_needs_consent_and_may_change_sides(self):
        self.serve()
        path, token = self.create(OWNER, FRIEND, start="../.. b", moves=["a1"])
        invitation = self.call(path, None, token)["invitation"]
        again = {"action": "again", "game": "hex", "start": ".../.../... b", "swap": True}
        self.assertIn("not over", self.call(path, again, token, status=409))
        self.call(path, {"action": "resign"}, token)
        self.assertEqual(self.final_state(path)["opening"], 1)
        self.assertIn("for hex", self.call(path, {**again, "game": "kalah"}, token, status=409))
        for _ in range(2):
            self.call(path, again, token)
        self.call(path, {"action": "decline"}, invitation)
        self.assertEqual(self.call(path)["declined"], "owner")
        for seat in token, invitation:
            self.call(path, again, seat)
        state = self.state_when(path, lambda state: state["round"] == 2)
        self.assertEqual((state["start"], state["moves"], state["players"][0]["role"]),
                         (again["start"], [], "friend"))

    def test_a_run_is_whole_and_a_bad_one_is_refused(self):
        self.serve()
        problem = {"game": "labyrinth", "start": "A#./..#/#.D A", "agent": "astar"}
        run = self.call("/api/run", problem)
        end = self.call("/api/trace", {**problem, "moves": run["moves"]})["positions"][-1]
        self.assertEqual((end["result"], dict(run["figures"])["Cost"]), ("p1win", "4"))
        for bad, cause in [({"agent": "a\nbench"}, "Agent"), ({"game": "kalah"}, "one-player"),
                           ({"moves": ["ms"]}, "no moves"), ({"start": "Z A"}, "'Z'")]:
            self.assertIn(cause, self.call("/api/run", {**problem, **bad}, status=400))

    def test_an_option_with_a_blank_is_not_taken_for_the_command(self):
        done = plywood("web", "--port", 0, "--engine", "ply-kalah", "option.Move Overhead=5")
        self.assertRefused(done, "unknown option 'Move Overhead' (nearest: 'MoveOverhead')")

    def test_the_referees_refusals_come_through(self):
        self.serve()
        for bad, cause in [({"moves": ["a1", "a1"]}, "move 2"), ({"rules": {"Size": "99"}}, "Size"),
                           ({"start": "x b"}, "'x'")]:
            self.assertIn(cause, self.call("/api/trace", {"game": "hex", **bad}, status=400))
        path, token = self.create(OWNER, ENGINE, start="x b")
        self.assertIn("'x'", self.call(path)["detail"])
        self.call(path, {"action": "move", "move": "a1"}, token, status=409)

    def test_analysis_values_every_move_and_proves(self):
        self.serve()
        line = {"game": "kalah", "rules": {"Holes": "4", "Stones": "1"}}
        report = self.call("/api/analyse", {**line, "lines": 400, "movetime": 1000})
        self.assertEqual(sorted(each["pv"][0] for each in report["lines"]), list("1234"))
        self.assertEqual(self.call("/api/analyse", {**line, "solve": True})["verdict"],
                         "win margin 2")

    def test_bad_command_lines(self):
        self.serve()
        for flags, cause in [(["--port", self.port], "cannot listen"),
                             ([self.folder], "plain file"),
                             ([self.write("junk", "junk")], "line 1"),
                             (["--option", "Colour=red"], "Colour"),
                             (["--engine", "no-such"], "no-such")]:
            self.assertRefused(plywood("web", "--port", 0, *flags), cause)


class Records(Web):
    def test_a_file_is_followed_as_it_grows_and_when_it_is_replaced(self):
        def record(index, result="p1win"):
            return json.dumps({"format": 1, "match": "m", "index": index, "game": "hex", "p1": "a",
                               "p2": "b", "moves": [], "result": result}) + "\r\n"

        def listing(count):
            wait_until(lambda: self.call("/api/records")["count"] == count)
            return self.call("/api/records")

        path = self.write("games.jsonl", "\ufeff" + record(0) + record(0) + record(1)[:20])
        self.serve(path)
        self.assertEqual(listing(1)["problem"], "")
        with path.open("a", newline="") as out:
            out.write(record(1, "draw")[20:] + "junk\n" + record(2, "none"))
            out.writelines(map(record, range(3, 60)))
        grown = listing(60)
        self.assertEqual([(row["name"], row["points"]) for row in grown["standings"]],
                         [("a", 58.5), ("b", 0.5)])
        self.assertIn("line 4", grown["problem"])
        self.assertEqual([game["number"] for game in self.call("/api/records?before=2")["games"]],
                         [1, 0])
        self.assertEqual(self.call("/api/records?game=1")["result"], "draw")
        self.call("/api/records?game=60", status=404)
        replace_open_file(path, self.write("new", record(7, "p2win").strip()))
        self.assertEqual(listing(1)["standings"][0]["name"], "b")

    def upload(self, data, query="", **expected):
        return self.call(f"/api/import?{query}", data, **expected,
                         **{"Content-Type": "application/octet-stream"})

    def test_an_upload_is_listed_by_player_and_outcome(self):
        self.serve()
        games = [("a", "b", "p1win", "rules"), ("b", "a", "p1win", "crash"),
                 ("b", "c", "p2win", "time"), ("c", "a", "draw", "rules")]
        text = "".join(json.dumps({"game": "hex", "p1": p1, "p2": p2, "moves": [], "result": result,
                                   "reason": reason}) + "\r" for p1, p2, result, reason in games)
        file = self.upload(text.encode("utf-16"), "name=mine")["file"]
        for query, numbers in [("player=b&outcome=lost", [2, 0]), ("player=a", [3, 1, 0]),
                               ("outcome=forfeited", [2, 1]), ("player=c&outcome=drawn", [3]),
                               ("player=a&outcome=won", [0]), ("player=nobody", [])]:
            listing = self.call(f"/api/records?file={file}&{query}")
            self.assertEqual([game["number"] for game in listing["games"]], numbers)
        self.assertIn("outcome", self.call(f"/api/records?file={file}&outcome=x", status=400))
        self.call(f"/api/records?file={file[:-1]}", status=404)
        self.call("/api/import", {}, status=415)

    def test_a_corrected_players_earlier_games_no_longer_count(self):
        def games(result, revision):
            return "".join(json.dumps({
                "format": 1, "match": "m", "index": index, "game": "hex", "p1": "a", "p2": "b",
                "moves": [], "result": result, "players": [{}, {"revision": revision}]}) + "\n"
                for index in range(9))

        path = self.write("games.jsonl", games("p1win", 0))
        self.serve(path)
        with path.open("a") as out:
            out.write(games("p2win", 1))
        wait_until(lambda: [row["wins"] for row in self.call("/api/records")["standings"]] == [9, 0]
                   and self.call("/api/records")["standings"][0]["name"] == "b")
        listing = self.call("/api/records")
        self.assertEqual(listing["count"], 9)
        self.assertRegex(" ".join(row["elo"] for row in listing["standings"]),
                         r"^above \+\d+ below -\d+$")

    def test_records_below_a_stray_line_are_read(self):
        text = "Results\n" + (ROOT / "tests/data/released/hex.jsonl").read_text()
        self.serve(self.write("games", text))
        for file in 0, self.upload(text)["file"]:
            listing = self.call(f"/api/records?file={file}")
            self.assertEqual((listing["count"], listing["problem"][:7]), (4, "line 1:"))

    def test_each_game_and_set_of_rules_has_a_table(self):
        self.serve()
        text = "".join(json.dumps({"game": game, "rules": rules, "p1": "a", "p2": "b", "moves": [],
                                   "result": "p1win"}) + "\n" for game, rules in [
            ("kalah", {}), ("hex", {"Size": "5"}), ("hex", {"Size": "7"}), ("kalah", {})])
        rows = self.call(f"/api/records?file={self.upload(text)['file']}")["standings"]
        self.assertEqual([(row["table"], row["points"]) for row in rows if row["rank"] == 1],
                         [("kalah", 2), ("hex Size=5", 1), ("hex Size=7", 1)])

    def test_sgf_comes_with_its_variations_and_comments(self):
        first = "(;FF[4]GM[11]SZ[3]C[start];C[centre]B[b2](;W[a1]C[main])(;W[c1];B[a2])(;W[b2]))"
        text = first + "\n(;FF[4]GM[11]SZ[2];B[a1])"
        self.serve(self.write("a.sgf", text))
        notes = self.upload(text)["notes"]
        self.assertEqual([line and (line["moves"], line["comments"]) for line in notes["lines"]], [
            (["b2", "a1"], {"0": "start", "1": "centre", "2": "main"}),
            (["b2", "c1", "a2"], {"0": "start", "1": "centre"}), None])
        self.assertEqual(notes["text"], first)
        self.assertEqual(self.call("/api/records?game=0&part=notes"), {"notes": notes})
        self.assertEqual(self.call("/api/records?game=1")["moves"], ["a1"])

    def test_a_pasted_board_may_have_blanks(self):
        self.serve()
        record = json.loads(self.upload("5, 0 / 9 / 2, 6 / 11 s moves 1", "game=kalah")["record"])
        self.assertEqual((record["start"], record["moves"]), ("5,0/9/2,6/11 s", ["1"]))

    def test_a_game_is_exported_as_sgf_and_read_back(self):
        self.serve()
        game = {"game": "hex", "start": "../.. b", "rules": {"Swap": "true"}, "p1": "Zoë]",
                "moves": ["b1", "swap", "a1"], "as": "sgf"}
        text = self.call("/api/export", game)["text"]
        back = json.loads(self.upload(text.encode())["record"])
        self.assertEqual((back["p1"], back["moves"]), (game["p1"], game["moves"]))
        for bad, cause in [({"moves": ["z99"]}, "not legal"), ({"game": "kalah"}, "format"),
                           ({"start": None}, "start")]:
            self.assertIn(cause, self.call("/api/export", {**game, **bad}, status=400))

    def test_a_pasted_position_may_take_many_lines(self):
        self.serve()
        for game, text, start, moves in [
            ("kalah", "1 2\n3\n", None, ["1", "2", "3"]),
            ("hex", "position fen ../.. b\r\nmoves b1", "../.. b", ["b1"]),
            ("hex", "# (mine)\nb1 ; best\nb2", None, ["b1", "b2"]),
            ("hex", "# a comment\nsize 2\nR A1", "../b. b", []),
            ("hex", "0\rB 0\rR\r", "../bw b", []),
            ("labyrinth", "# . A\nD . B", "#.A/D.B A", []),
            ("labyrinth", "#.A/D.B B moves mw", "#.A/D.B B", ["mw"]),
        ]:
            found = json.loads(self.upload(text, f"game={game}")["record"])
            self.assertEqual((found.get("start"), found["moves"]), (start, moves))
        for text, query, cause in [("", "", "no game"), ("a1 b2", "", "which game"),
                                   ("(;SZ[3];B[", "", "line 1"), (b"a\0", "game=hex", "NUL"),
                                   ("A  #\n#  D", "game=labyrinth", "blanks")]:
            self.assertIn(cause, self.upload(text, query, status=400))
