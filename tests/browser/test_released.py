"""Bookmarks that were made with an earlier release open whole."""
from pathlib import Path

from browser import BrowserCase

RELEASED = Path(__file__).resolve().parents[1] / "data" / "released" / "2013cd4"
BOARD, EDITOR = (RELEASED / "addresses.txt").read_text().split()


class Addresses(BrowserCase):
    def test_a_board_with_a_variation_and_the_editor(self):
        address = self.serve()
        page = self.browser()
        page.open(address + BOARD)
        page.until(lambda: page.fen() == "b...w/...b./..w../...../..... b")
        self.assertEqual((page.moves(), page.variations()), (["a1", "c3", "b2"], ["d2", "e1"]))
        page.press("Back to the main line")
        page.step("Next move")
        page.see("resigned")
        page.open(address + EDITOR)
        page.until(lambda: page.fen() == "b../.w./... b")
