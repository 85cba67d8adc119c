"""From arriving to the result: the home screen, the form, and how a game feels."""
from selenium.webdriver import Keys

from browser import PHONE, BrowserCase, board


class Starting(BrowserCase):
    def test_one_click_starts_a_game_and_a_double_click_no_more(self):
        address = self.serve()
        page = self.browser()
        count_games = "return Object.keys(localStorage).filter(key => / game /.test(key)).length"
        page.open(address + "#home")
        page.click("[data-choice=hex]", times=2, between=lambda: page.see("Your move"))
        self.assertEqual((page.moves(), page.script(count_games)), ([], 1))
        page.fill_in(address, "labyrinth", "shared")
        self.assertEqual(page.texts("details[open]"), [])
        page.press("Start", times=2)
        page.see("Your move")
        self.assertEqual(page.script(count_games), 2)
        self.assertRegex(page.texts("#variant")[0], r"^Maze \d+$")

    def test_what_is_pasted_chooses_the_game(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "kalah", "shared", position="https://hexworld.org/board/#3c1,a1b1")
        page.see("Your move, Black")
        self.assertEqual(page.moves(), ["a1", "b1"])
        page.start(address, "kalah", "shared", position="5, 0, 7 / 9 / 2, 6, 1 / 11 s")
        self.assertEqual(page.fen(), "5,0,7/9/2,6,1/11 s")

    def test_what_cannot_be_played_is_explained(self):
        address = self.serve()
        page = self.browser()
        for game, mode, fields, cause in [
            ("labyrinth", "engine", {"position": "A../.D./... A"}, "has no traveller B"),
            ("labyrinth", "solo", {"position": "A../.D./..B A"}, "has a second traveller"),
            ("hex", "engine", {"position": "b./b. w"}, "That game is over"),
            ("clobber", "engine", {"Rows": 16, "Cols": 16}, "has 256 cells, and the most is 128"),
        ]:
            page.fill_in(address, game, mode, **fields)
            page.press("Start")
            page.see(cause, "#notice")
        self.assertOnlyRefusals(page)


class Feel(BrowserCase):
    def test_even_the_quickest_engine_is_seen_to_think(self):
        address = self.serve()
        page = self.browser()
        page.open(address + "#play?game=hex&Size=3&level=1")
        page.find(".spot")
        page.script("""window.seen = {};
            new MutationObserver(() => seen[document.querySelector('.headline').dataset.mood +
                document.querySelectorAll('.moves li').length] ??= performance.now())
                .observe(document.querySelector('#status'), {childList: true});""")
        page.play("b2")
        page.until(lambda: len(page.moves()) == 2)
        seen = page.script("return seen")
        self.assertGreater(seen["2"] - seen["thinking1"], 300)  # a busy machine only adds to it

    def test_pieces_are_dragged_and_moves_are_readable(self):
        address = self.serve()
        for size in PHONE, (1280, 800):
            page = self.browser(size=size)
            for game, start, spot, point, move, shown in [
                ("clobber", "Pp/pP w", "a2", [94, 194], "a2a1", "a2×a1"),
                ("gobblet", "", "51", [290, 290], "5123", "④ → 2,3"),
                ("labyrinth", "A../.D./..B A", "0,0", [170, 70], "me", "step right"),
            ]:
                page.open(board(address, game, start=start))
                page.drag(spot, point, finger=size == PHONE)
                page.until(page.moves)
                self.assertEqual((page.moves(), page.texts(".moves button")), ([move], [shown]))

    def test_a_phone_shows_the_result_and_what_to_do_next(self):
        address = self.serve()
        page = self.browser(size=PHONE)
        for game in "kalah", "clobber", "gobblet", "hex", "labyrinth":
            page.open(address + f"#play?game={game}")
            page.resign()
            page.see("you lost", "#status")
            self.assertEqual(page.script("return scrollY"), 0)
            for part in "#status", ".headline > button", ".board", ".controls":
                self.assertTrue(page.is_in_sight(part), f"{game} {part}")
            self.assertIn("Play again", page.texts(".controls button"))

    def test_the_keyboard_is_never_stranded(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "engine", position="b../b../.ww b")
        page.see("Your move")
        page.play("a3")
        page.see("you won")
        page.keys(Keys.TAB, Keys.ENTER)
        page.see("Your move")
        page.open(board(address, "hex", Size=3, moves="a1 b1"))
        page.click("[name=analyse]")
        page.keys(Keys.LEFT)
        page.until(lambda: page.shown_move() == "a1")
        page.press("Take back")
        page.until(lambda: page.focus() == "status")

    def test_a_search_neither_blocks_a_click_nor_outlasts_stop(self):
        address = self.serve()
        page = self.browser()
        moves = [f"{column}{row}" for column in "bdfh" for row in range(1, 11)]
        page.open(board(address, "hex", moves=" ".join(moves), analysis="on", review="on"))
        page.until(lambda: page.texts(".value"))
        page.play("k1")
        page.until(lambda: page.shown_move() == "k1")
        page.press("Stop")
        page.see("Not every move is reviewed", "#tally")
