"""The game room: its buttons, rematches, and games between friends."""
from selenium.webdriver import Keys

from browser import MARKUP, PHONE, BrowserCase, after, ask, mock


class Room(BrowserCase):
    def test_pause_and_go_on_follow_the_board_and_not_the_server(self):
        address = self.serve()
        page = self.browser(animated=True)
        page.start(address, "hex", "engines", Size=13, level0=1, level1=1, movetime=100)
        page.script("""const id = new URLSearchParams(location.hash.split('?')[1]).get('id');
            const look = async () => (await (await fetch('api/games/' + id)).json()).result
                === 'none' ? setTimeout(look, 20) : window.serverHasFinished = true;
            look();""")
        page.press("Pause")
        page.see("Paused")
        page.press("Go on")
        page.until(lambda: page.script("return window.serverHasFinished"))
        page.step("First position")
        page.press("Go on")
        page.press("Pause")
        page.see("Paused")
        self.assertIn("Go on", page.buttons())
        shown = page.shown_move()
        page.press("Go on")
        page.until(lambda: page.shown_move() != shown)
        page.step("Last position")
        page.until(lambda: "Play again" in page.buttons())

    def test_a_double_click_acts_once(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "shared", Size=5)
        page.play("a1", "b1", "c1")
        page.see("Your move, White")
        page.press("Take back", times=2, between=lambda: page.see("Your move, Black"))
        page.press("Resign", times=2, between=lambda: page.see("White wins"))
        page.reload()
        page.see("White wins")
        self.assertEqual(page.moves(), ["a1", "b1"])
        page.press("Play again", times=2, between=lambda: page.see("Your move"))
        page.play("e5")
        page.see("Your move, White")

    def test_play_again_keeps_a_given_position(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "engine", Size=5, position="a1 b2")
        page.see("Your move")
        self.assertNotIn("Take back", page.buttons())
        page.press("Resign")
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
            page.press("Resign")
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
        page.press("Back to the game")
        page.see("White is thinking", "#status")


class Friends(BrowserCase):
    def invite(self, **look):
        address = self.serve()
        host, guest = self.browser(0, **look), self.browser(1, **look)
        host.start(address, "hex", "friend", Size=2, name=MARKUP[:20])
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
        guest.press("Resign")
        host.press("Play again")
        guest.see("asks to play again")
        self.assertTrue(guest.is_in_sight(".request"))
        guest.press("Decline")
        host.see("declined", "#notice")
        host.press("Play again")
        guest.see("asks to play again")
        guest.script("""[...document.querySelectorAll('button')]
            .find(each => each.textContent === 'Play again').click()""")
        guest.see("Your move, Black")
        self.assertEqual(host.texts(".request"), [])
