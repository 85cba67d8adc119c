"""An illegal move is refused with the rule that it breaks."""
from harness import Case, after, ask, mock, plywood

REASONS = {
    ("kalah", "startpos moves 1"): {
        "1": "that hole is empty", "7": "not a move on this board", "swap": "without the rule Pie"},
    ("kalah", "fen 1,1/0/1,1/0 s pie"): {"swap": "only North may swap"},
    ("kalah", "fen 0,0/1/0,0/1 s"): {"1": "the game is over"},
    ("clobber", "fen Pp1/PP1 w"): {
        "b2a2": "the opponent's", "c1c2": "no stone on that cell", "a1b2": "one cell up, down",
        "a1b1": "onto an opposing stone", "b1c1": "onto an opposing stone",
        "a1a9": "not a move on this board"},
    ("gobblet", "fen A,D,c,-/BC,d,-,-/-,-,-,-/-,-,-,- 044 244 w"): {
        "6133": "Black's reserve", "5133": "stack is empty", "1333": "the opponent's",
        "4433": "no piece on that cell", "1111": "another cell", "1113": "only a smaller one",
        "5222": "only a smaller one", "5211": "its own colour", "5213": "one of three opposing"},
    ("hex", "startpos moves a1"): {"a1": "occupied", "swap": "without the rule Swap"},
    ("labyrinth", "fen AB../#.../...D A"): {
        "mn": "off the board", "me": "the other traveller", "ws": "holds a wall",
        "pass": "without the rule Wait"},
    ("labyrinth", "fen .A./..D A"): {"je": "off the board", "js": "off the board"},
}


class Engines(Case):
    def check(self, game, setup, reasons):
        lines = ask(game, *setup, *(f"moves {move}" for move in reasons), status=1)
        errors = after("info string error", lines)
        self.assertEqual(len(errors), len(reasons))
        for error, (move, reason) in zip(errors, reasons.items()):
            self.assertRegex(error, f"illegal move '{move}': .*{reason}")

    def test_each_rule_is_named(self):
        for (game, position), reasons in REASONS.items():
            self.check(game, [f"position {position}"], reasons)

    def test_the_optional_rules_of_hex_are_named(self):
        self.check("hex", ["setoption name Swap value true"], {"swap": "only White may swap"})
        self.check("hex", ["setoption name Mode value path"],
                   {"c3": "must touch", "swap": "one-player"})


class Commands(Case):
    def test_a_forfeit_names_the_rule(self):
        done = plywood("match", "gobblet", "-engine", "name=a", f"cmd={mock('one_move.py', 6133)}",
                       "-engine", "name=b", "-each", "nodes=1", "-rounds", 1, "-games", 1,
                       "-out", self.folder / "games.jsonl")
        self.assertIn("a played the illegal move '6133': that is Black's reserve",
                      done.stdout + done.stderr)

    def test_a_bad_position_names_the_rule(self):
        done = plywood("analyse", "hex", "--nodes", 1, stdin="a1 a1\n")
        self.assertRefused(done, "occupied")
        done = plywood("analyse", "kalah", "--nodes", 1, stdin="1 1\n")
        self.assertRefused(done, "illegal move '1': that hole is empty")
