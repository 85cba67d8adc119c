"""The game room: its buttons, rematches, and games between friends."""
import json

from selenium.webdriver import Keys

from browser import MARKUP, PHONE, BrowserCase, after, ask, mock


class Room(BrowserCase):
    def test_a_pause_holds_the_game_at_the_move_on_the_board(self):
        address = self.serve("--engine", "ply-hex", "name=other")
        page = self.browser()
        for engine in 3, 5:  # ours runs in the page, and the other in a room that races ahead
            page.start(address, "hex", "engines", Size=9, level0=1, level1=1, engine0=engine,
                       movetime=100)
            page.until(lambda: len(page.moves()) >= 2)
            page.press("Pause")
            page.see("Paused")
            moves = page.moves()
            page.reload()
            page.see("Paused")
            saved = json.loads(page.download(self.folder / str(engine)).read_text())
            self.assertEqual((page.moves(), saved["moves"], saved["result"]),
                             (moves, moves, "none"))
            page.press("Go on")
            page.until(lambda: len(page.moves()) > len(moves))

    def test_a_double_click_acts_once_and_a_resignation_can_be_taken_back(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "shared", Size=5)
        page.play("a1", "b1", "c1")
        page.see("Your move, White")
        page.press("Take back", times=2, between=lambda: page.see("Your move, Black"))
        page.press("Resign", times=2)
        page.see("Your move, Black")
        page.press("Yes, resign", times=2, between=lambda: page.see("White wins"))
        page.reload()
        page.see("White wins")
        self.assertEqual(page.moves(), ["a1", "b1"])
        page.press("Take back")
        page.see("Your move, Black")
        self.assertEqual((page.moves(), page.focus()), (["a1", "b1"], "board"))
        page.resign()
        page.press("Play again", times=2, between=lambda: page.see("Your move"))
        page.play("e5")
        page.see("Your move, White")

    def test_play_again_keeps_a_given_position(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "engine", Size=5, position="a1 b2")
        page.see("Your move")
        self.assertNotIn("Take back", page.buttons())
        page.resign()
        page.press("Play again")
        page.see("Your move, Black")
        self.assertEqual(page.moves(), ["a1", "b2"])

    def test_a_maze_can_be_won_and_a_rematch_changes_maze_and_side(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "labyrinth", "engine", movetime=100)
        mazes = []
        for side, verdict in ("A", "win"), ("B", "loss"):
            page.see(f"Your move, {side}")
            page.step("First position")
            mazes.append(page.fen())
            lines = ask("labyrinth", f"position fen {page.fen()}", "go solve")
            self.assertEqual(after("info string solved", lines), [verdict])
            page.resign()
            page.press("Play again")
        self.assertNotEqual(*mazes)

    def test_thinking_shows_and_the_arrow_keys_never_step_back_unseen(self):
        address = self.serve("--engine", mock("scripted.py", "hang"), "game=hex", "name=slow")
        page = self.browser()
        page.start(address, "hex", "engine", Size=3, engine1=5)
        page.see("Your move")
        self.assertEqual(page.script("return document.activeElement.classList[0]"), "board")
        page.keys(Keys.ENTER)
        page.see("White is thinking", "#status")
        page.see("White", ".player.thinking")
        page.keys(Keys.LEFT)
        self.assertEqual(page.shown_move(), "a1")
        page.step("Previous move")
        page.see("Looking back: move 0 of 1")
        page.press("To the game")
        page.see("White is thinking", "#status")


class Friends(BrowserCase):
    def invite(self, cells=2, **look):
        address = self.serve()
        host, guest = self.browser(0, **look), self.browser(1, **look)
        host.start(address, "hex", "friend", Size=cells, name=MARKUP[:20])
        self.link = host.find("[aria-label=Invitation]").get_attribute("value")
        return host, guest

    def test_two_browsers_play_by_a_link_and_survive_a_reload(self):
        host, guest = self.invite()
        host.driver.get(self.link)
        host.see("your own invitation", "#notice")
        host.see("Your move, Black")
        guest.driver.get(self.link)
        guest.see(MARKUP[:20], ".player")
        self.assertEqual(guest.texts(".spot"), [])
        self.assertNotIn("seat", guest.driver.current_url)
        guest.find("[name=name]").send_keys("Ada\n")
        host.see("Ada", ".player")
        host.unfold("Invitation")
        self.assertEqual(host.find("details [aria-label=Invitation]").get_attribute("value"),
                         self.link)
        host.play("b1")
        guest.play("a1")
        guest.press("Take back")
        host.press("Accept")
        guest.until(lambda: guest.moves() == ["b1"])
        for page in host, guest:
            page.reload()
        guest.play("b2")
        host.play("a2")
        for page, verdict in (host, "won"), (guest, "lost"):
            page.see(f"Black wins: you {verdict}", "#status")
            self.assertEqual(page.fen(), ".b/bw w")

    def test_requests_are_in_sight_on_a_phone_and_are_answered(self):
        host, guest = self.invite(size=PHONE)
        self.assertTrue(host.is_in_sight("[aria-label=Invitation]"))
        guest.driver.get(self.link)
        host.see("Your move")
        guest.resign()
        host.press("Play again")
        guest.see("asks to play again")
        self.assertTrue(guest.is_in_sight(".request"))
        guest.press("Decline")
        host.see("declined", ".request")
        host.press("Play again")
        guest.see("asks to play again")
        guest.script("""[...document.querySelectorAll('button')]
            .find(each => each.textContent === 'Play again').click()""")
        guest.see("Your move, Black")
        host.until(lambda: not host.texts(".request"))

    def test_a_take_back_request_stays_until_it_is_answered_or_the_game_ends(self):
        host, guest = self.invite(cells=4)
        guest.driver.get(self.link)
        host.play("a1")
        guest.play("b1")
        host.see("Your move")
        place = host.box(".controls")
        guest.press("Take back")
        host.see("asks to take back move 2.")
        host.play("c1")
        host.see("asks to take back moves 2 to 3.")
        decline = host.locate("button", "Decline")
        guest.press("Withdraw")
        host.see("The request is closed")
        self.assertEqual(host.script("""const {x, y} = arguments[0];
            return document.elementFromPoint(x, y).textContent""", decline), "Decline")
        self.assertEqual(host.box(".controls"), place)
        guest.press("Take back")
        host.see("asks to take back")
        guest.resign()
        host.see("White resigned")
        self.assertNotIn("Accept", host.buttons())

    def test_both_links_outlast_a_restart_of_the_server(self):
        host, guest = self.invite()
        guest.driver.get(self.link)
        host.play("b1")
        guest.see("Your move")
        host.see("White to move")
        self.restart(self.link.split("/?")[0])
        guest.reload()
        guest.until(lambda: guest.script("""return fetch('api/games/' + location.hash.split('=')[1])
            .then(answer => answer.ok)"""))
        guest.play("a1")
        host.play("b2")
        guest.see("Black wins: you lost")
