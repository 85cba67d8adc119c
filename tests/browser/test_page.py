"""The page, used as people use it. Every test also fails on any error in the browser's console."""
import json
import random
from urllib.parse import urlencode

from selenium.webdriver import Keys

from browser import PHONE, BrowserCase, after, ask, plywood, with_unknown_game

MARKUP = "<img src=x onerror=a>"


def board(address, game, **query):
    return f"{address}#board?{urlencode({'game': game, **query})}"


class Playing(BrowserCase):
    def play_to_the_end(self, game, sides, level=1, **rules):
        address = self.serve()
        page = self.browser()
        page.start(address, game, "engine", level1=level, movetime=100, **rules)
        start, chance = page.fen(), random.Random(1)
        while (spots := page.until(lambda: page.script("""
                if (document.querySelector('#status.over')) return 'over';
                return [...document.querySelectorAll('.spot.open, .spot.dotted')]
                    .map(each => each.dataset.spot)"""))) != "over":
            page.play(chance.choice(spots))
        fen, result = after("response", ask(
            game, f"position fen {start} moves {' '.join(page.moves())}", "query fen",
            "query result"))
        self.assertEqual(page.fen(), fen)
        page.see("Drawn" if result == "draw" else f"{sides[result == 'p2win']} wins", "#status")

    def test_kalah(self):
        self.play_to_the_end("kalah", ["South", "North"], Holes=4, Stones=3)

    def test_clobber(self):
        self.play_to_the_end("clobber", ["White", "Black"], Rows=4, Cols=4)

    def test_gobblet(self):
        self.play_to_the_end("gobblet", ["White", "Black"], level=10)

    def test_hex(self):
        self.play_to_the_end("hex", ["Black", "White"], Size=4)

    def test_labyrinth(self):
        self.play_to_the_end("labyrinth", ["A", "B"], level=10, Size=7)

    def test_a_game_without_a_module_shows_its_engines_drawing_and_moves(self):
        address = self.serve(env=with_unknown_game(self.folder))
        page = self.browser()
        page.start(address, "pile", "engine", Sticks=5)
        page.see("<b> |||||", ".board")
        self.assertEqual(page.texts(".pad button"), ["take1", "take2", "take3"])
        page.press("take2")
        page.see("Right wins", "#status")

    def test_two_browsers_play_by_a_link_and_survive_a_reload(self):
        address = self.serve()
        host, guest = self.browser(0), self.browser(1)
        host.start(address, "hex", "friend", Size=2, name=MARKUP[:20])
        guest.driver.get(host.find("[aria-label=Invitation]").get_attribute("value"))
        guest.see(MARKUP[:20], ".player")
        self.assertEqual(guest.texts(".spot"), [])
        self.assertNotIn("seat", guest.driver.current_url)
        host.play("b1")
        guest.play("a1")
        guest.press("Take back")
        host.press("Accept")
        guest.until(lambda: guest.moves() == ["b1"])
        for page in host, guest:
            page.driver.refresh()
        guest.play("b2")
        host.play("a2")
        for page in host, guest:
            page.see("Black wins", "#status")
            self.assertEqual(page.fen(), ".b/bw w")

    def test_hint_take_back_resignation_and_download(self):
        address = self.serve()
        page = self.browser()
        page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                    {"behavior": "allow", "downloadPath": str(self.folder)})
        page.start(address, "hex", "engine", movetime=100, position="b../b../.ww b")
        page.press("Hint")
        page.see("Hint: a3. Proved win for Black")
        page.play("a3")
        page.see("Black wins")
        page.press("Take back")
        page.see("Your move")
        page.press("Resign")
        page.see("White wins by resignation")
        page.click("summary")
        page.press("Download")
        page.until((self.folder / "hex.jsonl").exists)
        report = json.loads(plywood("report", self.folder / "hex.jsonl", "--format", "json").stdout)
        self.assertEqual([(each["name"], each["wins"]) for each in report["players"]],
                         [("Plywood level 3", 1), ("Player", 0)])

    def test_two_engines_play_and_a_removed_game_keeps_its_moves(self):
        address = self.serve("--max-games", 1)
        page = self.browser()
        page.start(address, "hex", "engines", Size=2, movetime=100)
        page.see("wins", "#status")
        first, moves = page.driver.current_url, page.moves()
        page.start(address, "kalah", "shared")
        page.open(address + first[first.index("#"):])
        page.see("no longer has that game")
        page.until(lambda: page.moves() == moves)
        self.assertTrue(all("404" in error for error in page.errors()))


class Boards(BrowserCase):
    def test_stones_are_sown_one_by_one(self):
        address = self.serve()
        page = self.browser(animated=True)
        page.open(board(address, "kalah", start="3,1/0/1,1/0 s"))
        page.find(".spot")
        page.script("""window.seen = [];
            const board = document.querySelector('.board');
            new MutationObserver(() => seen.push(board.dataset.fen))
                .observe(board, {attributeFilter: ['data-fen']});""")
        page.play(1)
        page.see("North to move")
        page.until(lambda: page.fen() == "0,2/1/2,1/0 n")
        self.assertEqual(page.script("return [...new Set(seen)]")[:4],
                         ["0,1,0,1,1,0", "0,2,0,1,1,0", "0,2,1,1,1,0", "0,2,1,2,1,0"])

    def test_keyboard_typing_and_buttons(self):
        address = self.serve()
        page = self.browser(animated=True)
        page.open(board(address, "hex", Size=3, Swap="true"))
        page.find(".spot")
        page.script("document.querySelector('.board').focus()")
        page.keys(Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
        page.press("swap")
        page.until(lambda: page.fen() == ".../.../w.. b" and page.texts(".spot"))
        page.find("[name=move]").send_keys("a3\n")
        page.see("not legal", "#notice")
        page.find("[name=move]").send_keys(Keys.BACKSPACE, "2\n")
        page.until(lambda: page.fen() == ".../b../w.. w")
        page.driver.refresh()
        page.until(lambda: page.moves() == ["c1", "swap", "a2"])

    def test_every_game_fits_a_phone_and_answers_a_finger(self):
        address = self.serve()
        page = self.browser(size=PHONE, animated=True)
        for game, spots, move in [("kalah", ["1"], "1"), ("clobber", ["a2", "a1"], "a2a1"),
                                  ("gobblet", ["52", "23"], "5223"), ("hex", ["k2"], "k2"),
                                  ("labyrinth", ["0,0", "1,0"], "we")]:
            start = "A../.D./..B A" if game == "labyrinth" else ""
            page.open(board(address, game, start=start))
            for spot in spots:
                page.tap(f"[data-spot='{spot}']")
            page.until(lambda: page.moves() == [move])
            self.assertEqual(page.script("return document.documentElement.scrollWidth"), PHONE[0])


class Analysis(BrowserCase):
    def test_values_proofs_and_pasted_positions(self):
        address = self.serve("--max-seconds", 1)
        page = self.browser()
        page.start(address, "clobber", "board", position="position fen PpP w")
        page.see("Proved win for White")
        self.assertEqual(page.texts(".value"), ["win", "win"])
        page.find("[name=position]").send_keys("PpX w\n")
        page.see("'X'", "#notice")
        self.assertTrue(all("400" in error for error in page.errors()))
        page.find("[name=position]").send_keys(Keys.BACKSPACE * 3, "p w\n")
        page.see("Proved loss for White")

    def test_one_player_routes(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "labyrinth", "solo", position="A#./..#/#.D A")
        page.see("cost 4 (proved best)")
        self.assertGreater(len(page.texts(".stop")), 1)
        page.start(address, "hex", "solo", position=".../.../... b")
        page.see("cost 3.0000 (proved best)")
        self.assertEqual(page.texts(".stop"), ["1", "2", "3"])


class Records(BrowserCase):
    def match(self, path):
        self.assertSucceeds(plywood(
            "match", "kalah", "-engine", f"name={MARKUP}", "depth=6", "-engine", "name=first",
            "option.Agent=first", "-rules", "Holes=3", "Stones=2", "-out", path))

    def test_a_match_is_followed_from_before_its_first_game(self):
        path = self.folder / "games.jsonl"
        address = self.serve(path)
        page = self.browser()
        page.open(address)
        page.see("Waiting for the first game")
        self.match(path)
        page.until(lambda: len(page.texts(".games li")) == 2)
        page.see(MARKUP, ".standings")
        page.click(".games li:last-child button")
        record = json.loads(path.read_text().splitlines()[0])
        page.until(lambda: "game=0" in page.driver.current_url and page.moves() == record["moves"])
        self.assertGreater(len(page.find(".graph polyline").get_attribute("points").split()), 2)
        page.click("[aria-label='First position']")
        self.assertEqual(page.fen(), record["start"])

    def test_a_file_is_opened_from_the_page(self):
        path = self.folder / "games.jsonl"
        self.match(path)
        text = path.read_text()
        path.write_bytes((text.replace("\n", "\r\n") + text[:30]).encode("utf-16"))
        address = self.serve()
        page = self.browser()
        page.open(address + "#records")
        page.find("[type=file]").send_keys(str(path))
        page.see("not records: 1")
        page.driver.refresh()
        page.until(lambda: page.moves() == json.loads(text.splitlines()[1])["moves"])
