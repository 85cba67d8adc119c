"""The one-player problems."""
import re

from browser import BrowserCase, board, plywood

HEX = "......./..w..w./...w.../...w.../..w.w../.w...../....... b"
TILES = "size 7\nB C6 F6 D5 D4 C3 E3 B2\n"
MAZE = "; a comment\nA . # # D\n. . # # .\n# . . . .\n"


class Problems(BrowserCase):
    def figures_on(self, page):
        """For each agent, the figures by heading."""
        page.see("The optimum is")
        rows = page.script("""return [...document.querySelectorAll('.agents tr')].map(row =>
            [...row.children].map(cell =>
                cell.querySelector('button')?.value ?? cell.textContent))""")
        headings, *columns = zip(*rows)
        return {agent: dict(zip(headings[1:], cells)) for agent, *cells in columns}

    def test_the_agents_figures_are_those_of_the_simulator(self):
        address = self.serve()
        page = self.browser()
        for game, text in ("hex", TILES), ("labyrinth", MAZE):
            page.start(address, game, "solo", position=text)
            shown = self.figures_on(page)
            self.assertGreater(len(shown), 1)
            output = plywood("sim", game, self.write("board", text), "--agent", ",".join(shown),
                             "--show", "summary").stdout.strip().splitlines()
            page.see(output.pop())
            headings, *rows = [re.split(r" {2,}", line) for line in output]
            expected = {agent: dict(zip(headings[1:], cells)) for agent, *cells in rows}
            for figures in *shown.values(), *expected.values():
                del figures["ms"]
            self.assertEqual(shown, expected)

    def test_a_run_is_whole_and_can_be_played_out(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "solo", position=HEX)
        steps = self.figures_on(page)["first"]["Steps"]
        page.click(".agents [value=first]")
        page.reload("agent=first")
        page.see("The optimum is")
        self.assertEqual(page.texts(".board .stop")[-1], steps)
        page.press("Play out")
        page.find(".moves")
        page.step("Last position")
        page.see("Arrived")

    def test_a_diamond_is_read_and_a_mistyped_one_is_explained(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "solo", position="0\nR B\n0 0 B\n0 B\nR")
        page.see("The optimum is 2.5000")
        page.paste("0\nR B\n0 B\n0 B\nR")
        page.see("Row 3, column 3", "#notice")
        self.assertOnlyRefusals(page)

    def test_a_path_problem_is_set_up_by_clicking(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "hex", "edit", Size=3)
        page.play("b1", "b2")
        page.click("[data-choice=w]")
        page.play("a3")
        path = page.download(self.folder / "out", "Download for plywood sim")
        page.press("As a one-player problem")
        page.see("The optimum is 2.0000")
        self.assertIn("The optimum is 2.0000", plywood("sim", "hex", path).stdout)

    def test_an_agent_that_runs_out_of_memory_has_no_figures(self):
        address = self.serve("--hash", 1)
        page = self.browser()
        maze = "/".join(["A" + "." * 63, *["." * 64] * 62, "D" + "." * 63])
        page.open(board(address, "labyrinth", start=f"{maze} A"))
        figures = self.figures_on(page)["dfs"]
        self.assertIn("ran out of memory", figures.pop("Outcome"))
        self.assertEqual(set(figures.values()), {""})

    def test_a_maze_is_set_up_by_clicking_and_may_have_no_route(self):
        address = self.serve()
        page = self.browser()
        page.start(address, "labyrinth", "edit", position="A...D/..##B/#.### A")
        page.play("2,0", "3,0")
        page.click("[data-choice='.']")
        page.play("4,1")
        page.click("[data-choice='#']")
        page.play("4,1")
        page.press("Run the agents")
        page.see("The goal is unreachable")
        self.assertEqual((page.fen(), page.texts(".stop")), ("A.##D/..###/#.### A", []))
