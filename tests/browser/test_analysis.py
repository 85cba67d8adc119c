"""The analysis board: variations, values, the review, and games that come in and go out."""
import json
import re

from browser import PHONE, BrowserCase, board, plywood, record

LONG_GAME = "d4 d5 a1 b6 b1 f4 c1 g3 d1 a6 e1 c6 f1 e4".split()

# On 3x3 the centre wins and the corner a1 loses. Then b1 gives the win back.
BLUNDERS = {"Size": 3, "moves": "a1 b1 b2"}
SGF = "(;FF[4]GM[11]SZ[3]PB[Zo\xeb]PW[two]CA[ISO-8859-1];B[b2]C[a comment];W[a1](;B[b1])(;B[c1]))"


class Variations(BrowserCase):
    def test_another_move_never_loses_the_main_line_and_the_address_keeps_both(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "hex", Size=7, moves=" ".join(LONG_GAME)))
        page.click(".moves button", "d5")
        page.play("f5", "e5")
        page.see("Black to move")
        page.step("Previous move")
        page.play("g7")
        page.reload("g7&line=")
        self.assertEqual((page.moves(), page.variations(), page.shown_move()),
                         (LONG_GAME, ["f5", "e5", "g7"], "g7"))
        page.press("Promote")
        self.assertEqual(page.moves(), ["d4", "d5", "f5", "g7"])
        self.assertEqual(page.variations(), [*LONG_GAME[2:], "e5"])
        page.driver.back()
        page.until(lambda: page.moves() == LONG_GAME)
        page.press("Delete")
        self.assertEqual(page.variations(), ["f5", "e5"])
        page.press("Back to the main line")
        page.press("Take back")
        self.assertEqual((page.moves(), page.shown_move()), (LONG_GAME, "d4"))

    def test_a_move_after_a_resignation_is_a_variation(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "hex", Size=3, moves="a1", result="p2win", reason="resign"))
        page.play("b2")
        page.reload("var=")
        self.assertEqual((page.moves(), page.variations()), (["a1"], ["b2"]))
        page.press("Back to the main line")
        page.see("Black resigned")

    def test_a_resignation_outlasts_the_promotion_of_a_variation(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "hex"))
        page.paste("https://hexworld.org/board/#3c1,a1b1c1:rw")
        page.see("White resigned")
        for fork, move in ("a1", "b2"), ("c1", "c3"):
            page.click(".moves button", fork)
            page.play(move)
            page.until(lambda: page.variations()[-1:] == [move] and page.texts(".spot"))
            page.press("Promote")
            page.reload("end=")
            self.assertEqual(page.moves()[-1], move)
            page.click(".moves button", "c1")
            page.press("Promote")
            page.see("White resigned")
            self.assertEqual(page.moves(), ["a1", "b1", "c1"])


class Values(BrowserCase):
    def test_proofs_and_pasted_positions(self):
        address = self.serve("--max-seconds", 1)
        page = self.browser()
        page.start(address, "clobber", "board", position="position fen PpP w")
        page.see("Proved win for White")
        self.assertEqual(page.texts(".value"), ["win", "win"])
        page.paste("position fen PpZ w")
        page.see("'Z'", "#notice")
        self.assertOnlyRefusals(page)
        page.paste("position fen Ppp w")
        page.see("Proved loss for White")
        page.open(board(address, "clobber", Rows=10, Cols=10, analysis="on"))
        page.press("Prove it")
        page.see("Not proved in time")
        self.assertNotIn("depth 0", page.texts(".findings")[0])

    def test_chances_are_in_order_and_neither_a_hint_nor_a_step_disturbs_the_panels(self):
        address = self.serve("--max-seconds", 1)
        page = self.browser()
        page.open(board(address, "hex", moves="a1 f6", analysis="on"))
        page.find(".spot")
        places = [page.box(each)["top"] for each in (".steps", ".moves")]
        values = page.until(lambda: (found := page.texts(".lines b"))[2:] and found)
        self.assertEqual([page.box(each)["top"] for each in (".steps", ".moves")], places)
        chances = [int(re.fullmatch(r"(\d+)%", each)[1]) for each in values]
        self.assertEqual(chances, sorted(chances, reverse=True))
        page.press("Hint")
        page.see("Hint: ")
        self.assertGreater(len(page.texts(".value")), 2)
        self.assertEqual(page.box(".steps")["top"], places[0])
        page.open(board(address, "kalah", analysis="on"))
        self.assertRegex(page.until(lambda: page.texts(".value"))[0], r"^([+−]\d+\.?\d?|0)$")
        page.open(board(address, "clobber", start="Pp w", moves="a1b1"))
        page.see("White wins")
        self.assertNotIn("Hint", page.buttons())


class Review(BrowserCase):
    def marks(self, page):
        return page.script("""return [...document.querySelectorAll('.moves > li')].map(each =>
            [each.firstChild.dataset.number, each.className])""")

    def test_it_marks_mistakes_lets_one_try_again_and_survives_a_reload(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "hex", **BLUNDERS, analysis="on"))
        page.press("Review")
        # Not by its place, which moves as the marks come in.
        page.script("document.querySelector('.moves [data-move=a1]').click()")
        page.see("White: 1 blunder", "#tally")
        page.until(lambda: "review=" not in (url := page.driver.current_url) and "_" in url)
        page.reload()
        self.assertTrue(page.find("[name=analyse]").is_selected())
        self.assertEqual(self.marks(page), [["1", "blunder"], ["2", "blunder"], ["3", ""]])
        self.assertEqual(len(page.texts(".graph .blunder")), 2)
        page.see("1. a1 is a blunder: Black goes from a win to a loss. Better was", "#comment")
        self.assertEqual(len(page.texts(".suggested")), 1)
        page.press("Try again")
        page.see("Find a better move than a1")
        self.assertEqual(page.texts(".value, .suggested"), [])
        page.play("c3")
        page.see("1. c3 is a blunder", "#comment")
        page.press("Try again")
        page.play("b2")
        page.until(lambda: re.search("b2 is (a good|the engine)", page.texts("#comment")[0]))
        page.press("Next mistake")
        page.see("2. b1 is a blunder", "#comment")
        page.press("Play best")
        page.see("is the engine’s choice", "#comment")
        self.assertEqual(page.moves(), ["a1", "b1", "b2"])

    def test_its_marks_are_those_of_the_analyse_command(self):
        address = self.serve()
        page = self.browser()
        moves = "a1 b1 a2 c3 b2".split()
        game = self.write("game", record(start=".../.../... b", moves=moves, result="none"))
        lines = plywood("analyse", "hex", game, "--solve", "--format", "json").stdout.splitlines()
        expected = [json.loads(line)["mark"] or "" for line in lines]
        self.assertEqual(set(expected), {"", "blunder"})
        page.open(board(address, "hex", Size=3, moves=" ".join(moves), review="on"))
        page.see("White: ", "#tally")
        self.assertEqual([mark for _, mark in self.marks(page)], expected)

    def test_the_thresholds_and_an_extra_turn(self):
        address = self.serve()
        page = self.browser()
        # The four moves lose 9.7, 10.1, 20.0 and 30.1 points of winning chance.
        page.open(board(address, "hex", moves="a1 a2 a3 a4", evals="0_k1 68_k1 3_k1 144_k1 74_k1"))
        page.find(".moves")
        self.assertEqual([mark for _, mark in self.marks(page)],
                         ["", "inaccuracy", "mistake", "blunder"])
        # From 6%, Black loses 1.2, 2.1, 3.5 and 4.9 points.
        scores = [-480, 520, -480, 560, -480, 640, -480, 800]
        page.open(board(address, "hex", moves="a1 a2 a3 a4 a5 a6 a7",
                        evals=" ".join(f"{score}_k1" for score in scores)))
        page.find(".moves")
        self.assertEqual([mark for _, mark in self.marks(page)][::2],
                         ["", "inaccuracy", "mistake", "blunder"])
        page.open(board(address, "kalah", moves="1 2", evals="900_2 900_3 900_1"))
        page.find(".moves")
        self.assertEqual([mark for _, mark in self.marks(page)], ["", "blunder"])

    def test_the_side_that_is_behind_is_shown_its_worst_moves(self):
        address = self.serve()
        page = self.browser(size=PHONE)
        # White goes from 6% to 0.3%, and Black plays the engine's moves.
        page.open(board(address, "hex", moves="f6 a1 e7", you=1, review="on",
                        evals="480_f6 -480_e8 1000_e7 -1000_d9"))
        page.until(lambda: page.texts(".worst"))
        self.assertRegex(page.texts("#tally p")[0], "^White: 1 ")
        self.assertRegex(page.texts(".worst")[0], r"^2\. a1\?+ Better: \w+$")
        page.until(lambda: page.shown_move() == "a1")
        self.assertEqual(len(page.texts(".suggested")), 1)
        # From 0.01% there is no chance left to lose, but one move still cost most.
        page.open(board(address, "hex", moves="f6 a1", result="p1win", reason="resign",
                        evals="1600_f6 -1600_e8 2400_e7"))
        page.see("White: far behind from the start", "#tally")
        page.click(".worst", "2. a1 Better: e8")
        page.see("e8 holds out better", "#comment")
        page.press("Play from here")
        self.assertEqual(page.find("[name=side]").get_attribute("value"), "0")

    def test_an_imposed_opening_is_not_judged(self):
        address = self.serve(self.write("games.jsonl", record(
            start=".../.../... b", moves=["a1", "b1", "a2"], opening=2, reason="resign")))
        page = self.browser()
        page.open(address)
        page.until(lambda: len(page.moves()) == 3)
        page.press("Review")
        page.see("White: no mistakes", "#tally")
        page.reload("evals")
        self.assertEqual([mark for _, mark in self.marks(page)][:2], ["given", "given"])

    def test_the_graph_leaves_gaps_and_has_book_positions(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "hex", moves="a1 a2 a3 a4", evals="10 20 - 30 40"))
        page.find(".graph")
        self.assertEqual(len(page.texts(".graph polyline")), 2)
        page.open(board(address, "gobblet", moves="5111", review="on"))
        page.see("Black: ", "#tally")
        self.assertEqual(len(page.find(".graph polyline").get_attribute("points").split()), 2)


class InAndOut(BrowserCase):
    def test_every_form_of_a_game_can_be_pasted(self):
        address = self.serve()
        page = self.browser()
        page.open(board(address, "hex", Size=7))
        for text, moves, size in [
            ("b2 swap-pieces\r\nD4 c5", ["b2", "swap", "d4", "c5"], 7),
            ("https://hexworld.org/board/#5c1,b2:sd4", ["b2", "swap", "d4"], 5),
            (record(), ["b1", "a1", "b2"], 2),
            ("(;FF[4]GM[11]SZ[4]\n;B[b2];W[a1])", ["b2", "a1"], 4),
        ]:
            page.paste(text)
            page.until(lambda: page.moves() == moves)
            self.assertEqual(page.fen().count("/") + 1, size)

    def test_sgf_is_opened_and_goes_out_unchanged(self):
        path = self.write("game.sgf", SGF.encode("latin-1"))
        address = self.serve(path)
        page = self.browser()
        page.open(address)
        page.see("Zoë", ".games")
        page.until(lambda: page.variations() == ["c1"] and page.shown_move() == "b1")
        self.assertEqual(page.download(self.folder / "served", "Download SGF").read_bytes(),
                         path.read_bytes())
        page.open_file(address, path)
        page.see("Zoë", ".player")
        page.play("c3")
        page.press("Take back")
        page.until(lambda: "c3" not in page.driver.current_url)
        page.move_to_new_tab()
        page.click(".moves button", "b2")
        page.see("a comment", "#remark")
        self.assertEqual((page.moves(), page.variations()), (["b2", "a1", "b1"], ["c1"]))
        page.step("Last position")
        self.assertEqual(page.download(self.folder / "out", "Download SGF").read_bytes(),
                         path.read_bytes())
        page.play("c3")
        page.see("Black to move")
        self.assertIn("W[c3]", page.download(self.folder / "on", "Download SGF").read_text())
