"""Playing on the page, as people do. Every test also fails on any error in the console."""
import json
import random

from selenium.webdriver import Keys

from browser import PHONE, BrowserCase, after, ask, board, plywood, with_unknown_game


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

    def test_hint_take_back_resignation_and_download(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "engine", movetime=100, position="b../b../.ww b")
        page.press("Hint")
        page.see("Hint: a3. Proved win for Black")
        page.play("a3")
        page.see("Black wins: you won")
        page.see("Black’s chain joins", "#why")
        self.assertEqual(len(page.texts(".winning")), 1)
        page.press("Take back")
        page.see("Your move")
        page.resign()
        page.see("White wins: you lost")
        page.see("Black resigned", "#why")
        files = [page.download(self.folder / name) for name in "ab"]
        self.assertRegex(files[0].name, r"^hex-Player-Plywood_level_3-\w{8}-0\.jsonl$")
        report = json.loads(plywood("report", *files, "--format", "json").stdout)
        self.assertEqual([(each["name"], each["wins"]) for each in report["players"]],
                         [("Plywood level 3", 1), ("Player", 0)])

    def test_two_engines_play_with_no_room_and_no_analysis_on_the_server(self):
        address = self.serve("--max-analyses", 0)
        page = self.browser()
        page.start(address, "hex", "engines", Size=2, movetime=100)
        page.see("wins", "#status")
        self.assertEqual(page.script("""return performance.getEntriesByType('resource')
            .filter(each => each.name.includes('api/games')).length"""), 0)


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
        page.play("s1")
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
        page.press("Swap: take over")
        page.until(lambda: page.fen() == ".../.../w.. b" and page.texts(".spot"))
        self.assertEqual(page.texts(".swapped"), ["S"])
        page.find("[name=move]").send_keys("a3\n")
        page.see("not legal", "#notice")
        page.find("[name=move]").send_keys(Keys.BACKSPACE, "2\n")
        page.until(lambda: page.fen() == ".../b../w.. w")
        page.reload("a2")
        page.until(lambda: page.moves() == ["c1", "swap", "a2"])

    def test_every_game_fits_a_phone_and_answers_a_finger(self):
        address = self.serve()
        page = self.browser(size=PHONE, animated=True)
        for game, spots, move in [("kalah", ["s1"], "1"), ("clobber", ["a2", "a1"], "a2a1"),
                                  ("gobblet", ["52", "23"], "5223"), ("hex", ["k2"], "k2"),
                                  ("labyrinth", ["0,0", "1,0"], "we")]:
            start = "A../.D./..B A" if game == "labyrinth" else ""
            page.open(board(address, game, start=start))
            for spot in spots:
                page.tap(f"[data-spot='{spot}']")
            page.until(lambda: page.moves() == [move])
            self.assertEqual(page.script("return document.documentElement.scrollWidth"), PHONE[0])

    def test_a_result_gives_its_reason(self):
        address = self.serve()
        page = self.browser()
        for game, start, moves, why, marks in [
            ("kalah", "0,1/3/1,0/1 s", "2", "South has banked 4 stones, and North 2", 0),
            ("clobber", "Pp w", "a1b1", "Black has no move", 0),
            ("labyrinth", "AD./###/..B A", "me", "A has reached the star", 1),
            ("labyrinth", "A.D#/.###/####/###B A", "ms", "B is trapped", 1),
            ("gobblet", "D,D,D,-/d,d,d,-/-,-,-,-/-,-,-,- 333 333 w", "5114", "four in a line", 1),
        ]:
            page.open(board(address, game, start=start, moves=moves))
            page.see(why, "#why")
            self.assertEqual(len(page.texts(".winning")), marks)
        page.open(board(address, "hex", moves="a1", result="p1win", reason="illegal"))
        page.see("White made an illegal move", "#why")

    def test_the_rules_are_whole_and_a_hint_is_in_words(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "kalah", Pie="true", moves="1 2 3 4"))
        page.press("Rules")
        page.see("When either row is empty the game ends", "dialog")
        page.see("Swap: North may", "dialog")
        page.open(board(address, "hex", Swap="true"))
        page.press("Rules")
        page.see("White may take it over", "dialog")
        page.open(board(address, "labyrinth", start="D#A/###/B.. A"))
        page.press("Hint")
        page.see("Hint: jump left")
        page.open(board(address, "gobblet", start="D,D,D,-/d,d,d,-/-,-,-,-/-,-,-,- 333 333 w"))
        page.press("Hint")
        page.see(" → 1,4", "#hint")

    def test_every_board_is_set_up_by_clicking(self):
        address = self.serve()
        page = self.browser()
        for game, rules, clicks, fen in [
            ("hex", {"Size": 2}, {"b": ["a1", "b1", "b1"], "w": ["b2"]}, "b./.w w"),
            ("clobber", {"Rows": 1, "Cols": 4}, {"P": ["a1"], "p": ["b1"]}, "Pp2 b"),
            ("kalah", {"Holes": 2}, {"+5": ["s1", "n3"], "+1": ["n2"], "-1": ["s1"]},
             "4,0/0/0,1/5 n"),
            ("gobblet", {}, {"C": ["12"], "D": ["11"], "d": ["12"]},
             "D,Cd,-,-/-,-,-,-/-,-,-,-/-,-,-,- 442 443 b"),
        ]:
            page.start(address, game, "edit", **rules)
            page.press("Clear")
            page.click("[aria-label='Side to move'] [data-choice='1']")
            for brush, spots in clicks.items():
                page.click(f"[data-choice='{brush}']")
                page.play(*spots)
            page.press("Analyse")
            page.find(".steps")
            self.assertEqual(page.fen(), fen)
        page.press("Edit the board")
        page.click("[data-choice=A]")
        page.play("44")
        page.see("White needs another 2 on the board", ".problem")
        self.assertNotIn("Analyse", page.buttons())
        self.assertOnlyRefusals(page)
