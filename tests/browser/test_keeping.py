"""What belongs to the user outlasts a reload, a tab and a server."""
import json

from browser import BrowserCase, board, record

FULL = """Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
    throw new DOMException('', 'QuotaExceededError'); };"""
REFUSED = """for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, {
    get() { throw new DOMException('', 'SecurityError'); } });"""


class Games(BrowserCase):
    def test_a_game_goes_on_as_it_was_and_the_home_screen_lists_it(self):
        address = self.serve()
        page = self.browser()
        page.open(address + "#play?game=hex&Size=5&level=1&side=1")
        page.see("Your move, White")
        moves = page.moves()
        self.restart(address)
        page.move_to_new_tab()
        page.see("Your move, White")
        page.click(".brand")
        page.click("#going a", "Hex: Your move")
        page.see("Your move, White")
        self.assertEqual(page.moves(), moves)
        page.click(".spot")
        page.until(lambda: len(page.moves()) == 3)
        page.click(".brand")
        page.press("Remove")
        page.press("Yes, remove")
        page.open(address + "#home")
        page.see("Play the engine")
        self.assertEqual(page.texts("#going"), [])

    def test_a_game_with_another_engine_comes_back_after_a_resignation(self):
        other = "--engine", "ply-hex", "name=other"
        address = self.serve(*other)
        page = self.browser()
        page.start(address, "hex", "engine", Size=5, engine1=5, level1=1, side=1, movetime=100)
        page.see("Your move, White")
        moves = page.moves()
        page.resign()
        page.see("White resigned")
        self.restart(address, *other)
        page.reload()
        page.see("White resigned")
        page.press("Take back")
        page.see("Your move, White")
        self.assertEqual(page.moves(), moves)
        page.see("other level 1", ".player")

    def test_two_tabs_show_one_game(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "shared", Size=3)
        first, link = page.driver.current_window_handle, page.driver.current_url
        page.driver.switch_to.new_window("tab")
        page.driver.get(link)
        page.play("a1")
        page.see("Your move, White")
        page.driver.close()
        page.driver.switch_to.window(first)
        page.see("Your move, White")
        page.play("b1")
        page.until(lambda: page.moves() == ["a1", "b1"])

    def test_a_move_waits_for_a_server_that_is_away(self):
        address = self.serve()
        page = self.browser()
        page.open(address + "#play?game=hex&Size=5&level=1")
        page.find(".spot")
        self.server.process.terminate()
        self.server.process.wait()
        page.play("c3")
        page.see("Trying again", "#notice")
        self.restart(address)
        page.until(lambda: len(page.moves()) == 2)
        self.assertEqual(page.moves()[0], "c3")

    def test_without_storage_the_page_says_so_and_still_plays(self):
        address = self.serve()
        page = self.browser()
        path = self.write("games.jsonl", record(0) + record(1))
        command = page.driver.execute_cdp_cmd
        for source in FULL, REFUSED:
            script = command("Page.addScriptToEvaluateOnNewDocument", {"source": source})
            try:
                page.open(address + "#play?game=hex&Size=3&level=1")
                page.play("b2")
                page.until(lambda: len(page.moves()) == 2)
                page.see("storage is full or refused")
                page.click(".brand")
                page.see("Hex: Your move", "#going")
                page.open_file(address, path)
                page.see("2 games")
            finally:
                command("Page.removeScriptToEvaluateOnNewDocument", script)


class Boards(BrowserCase):
    def test_a_record_goes_out_of_a_new_tab_as_it_came(self):
        path = self.write("game.jsonl", record(scores=[5, -7, 9], times=[1, 2, 3])
                          .replace(",", ", ").replace("\n", "\r\n"))
        address = self.serve()
        page = self.browser()
        page.open_file(address, path)
        page.move_to_new_tab()
        page.find(".graph polyline")
        self.assertEqual(page.download(self.folder / "out").read_bytes(), path.read_bytes())
        page.click(".brand")
        page.unfold("Opened files")
        page.click(".kept a", "game.jsonl")
        page.see("Black wins")

    def test_an_illegal_board_in_the_editor_and_a_turned_one_outlast_a_reload(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "gobblet", "edit")
        page.click("[data-choice=C]")
        page.play("11")
        page.reload()
        page.see("White needs another 4 on the board", ".problem")
        self.assertTrue(page.fen().startswith("C,-"))
        self.assertOnlyRefusals(page)
        page.open(board(address, "clobber"))
        usual = page.locate("[data-spot=a2]")
        page.unfold("download")
        page.press("Turn the board")
        page.reload("turned")
        self.assertGreater(page.locate("[data-spot=a2]")["x"], usual["x"])

    def test_a_pasted_board_sets_the_size(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "shared", position="b../.w./... b")
        saved = json.loads(page.download(self.folder / "out").read_text())
        self.assertEqual(saved["rules"]["Size"], "3")
