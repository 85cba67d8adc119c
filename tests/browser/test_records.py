"""The Records page."""
import json

from browser import MARKUP, PHONE, BrowserCase, plywood, record

GROUPS = [f"submission_group_{number:02}" for number in (1, 2, 3)]


def tournament():
    """120 games, of which the third group loses one by a crash and one by an illegal move."""
    lines = [record(index, p1=GROUPS[0], p2=GROUPS[1]) for index in range(120)]
    lines[7] = record(7, p2=GROUPS[2], moves=["a1"], reason="crash",
                      detail=f"{GROUPS[2]} exited with status 1")
    lines[8] = record(8, p1=GROUPS[2], moves=[], result="p2win", reason="illegal")
    lines[9] = record(9, p2=GROUPS[2])
    lines[10] = record(10, p1=GROUPS[2])
    return "".join(lines)


class Records(BrowserCase):
    def match(self, path):
        self.assertSucceeds(plywood(
            "match", "kalah", "-engine", f"name={MARKUP}", "depth=6", "-engine", "name=first",
            "option.Agent=first", "-rules", "Holes=3", "Stones=2", "-out", path))

    def numbers(self, page):
        return [int(each) for each in page.texts(".games small:first-child")]

    def test_a_match_is_followed_from_before_its_first_game_and_goes_out_unchanged(self):
        path = self.folder / "games.jsonl"
        address = self.serve(path)
        page = self.browser()
        page.open(address)
        page.see("Waiting for the first game")
        self.match(path)
        page.until(lambda: len(page.texts(".games li")) == 2)
        page.see(MARKUP, ".standings")
        page.click(".games li:last-child button")
        line = path.read_text().splitlines(keepends=True)[0]
        moves = json.loads(line)["moves"]
        page.until(lambda: "game=0" in page.driver.current_url and page.moves() == moves)
        self.assertTrue(page.texts(".graph :is(polyline, circle)"))
        self.assertEqual(page.download(self.folder / "listed").read_text(), line)
        page.step("First position")
        page.press("Explore")
        page.find(".spot")
        page.reload()
        self.assertEqual((page.moves(), page.fen()), (moves, json.loads(line)["start"]))
        self.assertEqual(page.download(self.folder / "explored").read_text(), line)

    def test_which_games_did_this_entrant_lose_and_why(self):
        address = self.serve(self.write("games.jsonl", tournament()))
        page = self.browser(size=PHONE)
        page.open(address)
        page.click(".standings button", GROUPS[2])
        page.see("4 of 120 games")
        page.click(".chosen td:nth-child(6) button")
        page.until(lambda: self.numbers(page) == [10, 9, 8])
        self.assertEqual(page.texts(".games .why"), [
            "Played out in 3 moves", f"{GROUPS[2]} made an illegal move",
            f"Crash: {GROUPS[2]} exited with status 1"])
        self.assertEqual(page.script("""return [...document.querySelectorAll('.games bdi')]
            .filter(each => each.scrollWidth > each.clientWidth).length"""), 0)
        page.click(".games li:last-child button")
        page.see("White crashed", "#why")
        page.until(lambda: page.is_in_sight(".board"))
        self.assertEqual(page.script("return document.documentElement.scrollWidth"), PHONE[0])
        page.reload("game=7")
        self.assertEqual(self.numbers(page), [10, 9, 8])

    def test_paging_and_opening_a_game_keep_the_list_in_place(self):
        address = self.serve(self.write("games.jsonl", tournament()))
        page = self.browser()
        page.open(address)
        for caption, newest in ("Earlier", 70), ("Earlier", 20), ("Later", 70), ("Later", 120):
            page.press(caption)
            page.until(lambda: self.numbers(page)[0] == newest)
        page.click(".games li:last-child button")
        page.until(lambda: "game=70" in page.driver.current_url)
        self.assertTrue(page.is_in_sight(".games li:last-child"))

    def test_a_new_game_moves_nothing_and_a_replaced_file_starts_afresh(self):
        path = self.write("games.jsonl", record(0) + record(1))
        address = self.serve(path)
        page = self.browser()
        page.open(address)
        page.unfold("download")
        page.script("(window.entry = document.querySelector('.games button')).focus()")
        with path.open("a") as out:
            out.write(record(2, p1="third"))
        page.see("third", ".player")
        self.assertTrue(page.script("return document.activeElement === entry"))
        page.see("Download", "details[open]")
        # It is the same file to the system, and no shorter.
        with path.open("r+") as out:
            out.write(record(0, match="another", p1="newcomer", detail="x" * 600))
        page.see("newcomer", ".player")
        self.assertEqual(self.numbers(page), [1])

    def test_an_opened_file_outlasts_the_server_and_the_tab(self):
        text = record(0) + record(1, moves=["a2", "a1", "b1"])
        path = self.write("games.jsonl", (text.replace("\n", "\r\n") + text[:30]).encode("utf-16"))
        address = self.serve()
        page = self.browser()
        page.open_file(address, path)
        page.see("line 3: the last record is cut off")
        self.restart(address)
        page.move_to_new_tab()
        page.until(lambda: page.moves() == ["a2", "a1", "b1"])
        self.assertEqual(page.texts(".standings td:nth-child(3)"), ["2", "0"])
        self.assertEqual(page.download(self.folder / "out", "Save the whole").read_bytes(),
                         path.read_bytes())

    def test_each_game_has_a_table(self):
        address = self.serve(self.write("games.jsonl", record(0) + record(
            1, game="kalah", start="1/0/1/0 s", moves=[], result="p2win", reason="resign")))
        page = self.browser()
        page.open(address)
        page.see("kalah", ".standings")
        self.assertEqual(page.texts(".standings .title, .standings td:nth-child(2) button"),
                         ["hex", "one", "two", "kalah", "two", "one"])
