"""An agent for the Labyrinth course: A* alone, and alpha-beta in a duel.

Its argument variant=NAME names a style or a bug of either.
"""
import adversarial
import planner

STYLES = planner.STYLES + ["uniform-cost"]
BUGS = planner.BUGS + ["jump-costs-one", "jump-costs-three", "never-jumps", "never-jumps-walls",
                       "squared-distance", "ignores-last-row"]
DUEL_STYLES = adversarial.STYLES
DUEL_BUGS = [bug for bug in adversarial.BUGS if bug != "two-plies-short"] + [
    "never-jumps", "never-walls", "leaves-no-wall", "trapped-is-a-draw"]
WAYS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "O": (-1, 0)}


class Maze:
    """Alone, a state is the traveller's cell: a cheapest route never meets its own walls."""

    def __init__(self, percept, variant):
        self.variant, self.goal = variant, percept["DESTI"]
        self.walls = frozenset(percept["PARETS"])
        self.width, self.height = percept["MIDA"]
        self.height -= variant == "ignores-last-row"

    def targets(self, cell, length, blocked):
        for way, (dx, dy) in WAYS.items():
            x, y = cell[0] + length * dx, cell[1] + length * dy
            if 0 <= x < self.width and 0 <= y < self.height and (x, y) not in blocked:
                yield way, (x, y)

    def successors(self, cell):
        for way, target in self.targets(cell, 1, self.walls):
            yield ("MOURE", way), 1, target
        cost = {"jump-costs-one": 1, "jump-costs-three": 3}.get(self.variant, 2)
        jumps = self.targets(cell, 2, self.walls) if self.variant != "never-jumps" else ()
        for way, target in jumps:
            over = (cell[0] + target[0]) // 2, (cell[1] + target[1]) // 2
            if over not in self.walls or self.variant != "never-jumps-walls":
                yield ("BOTAR", way), cost, target

    def is_goal(self, cell):
        return cell == self.goal

    def estimate(self, cell):
        power = 2 if self.variant == "squared-distance" else 1
        return sum(abs(a - b) ** power for a, b in zip(cell, self.goal))


class Duel(Maze):
    """A state is the side to move, its cell, the other's, and the walls."""

    def side(self, state):
        return state[0]

    def moves(self, state):
        _, own, other, walls = state
        skipped = {"never-jumps": "BOTAR", "never-walls": "POSAR_PARET"}.get(self.variant)
        return [(action, *target)
                for action in ("MOURE", "BOTAR", "POSAR_PARET") if action != skipped
                for target in self.targets(own, 1 + (action == "BOTAR"), walls | {other})]

    def play(self, state, move):
        (side, own, other, walls), (action, _, target) = state, move
        if action == "POSAR_PARET":
            return 1 - side, other, own, walls | {target}
        return 1 - side, other, target, walls if self.variant == "leaves-no-wall" else walls | {own}

    def winner(self, state):
        if state[2] != self.goal and self.moves(state):
            return None
        is_draw = state[2] != self.goal and self.variant == "trapped-is-a-draw"
        return 0 if is_draw else 1 if state[0] else -1

    def evaluate(self, state):
        lead = self.estimate(state[2]) - self.estimate(state[1])
        return -lead if state[0] else lead


class Traveller:
    def __init__(self, nom, variant):
        self.nom, self.variant, self.todo = nom, variant, None

    def actua(self, percepcio):
        places = dict(percepcio["AGENTS"])
        own = places.pop(self.nom)
        if places:
            duel = Duel(percepcio, self.variant)
            state = (0, own, *places.values(), duel.walls)
            depth = 2 if self.variant in DUEL_STYLES[::2] else 4
            return (adversarial.Search(duel, self.variant, depth).choose(state) if duel.moves(state)
                    else Duel(percepcio, "").moves(state)[0])[:2]
        if self.todo is None:
            self.todo = planner.plan(Maze(percepcio, self.variant), own, self.variant)
        return self.todo.pop(0) if self.todo else ("ESPERAR", "")
