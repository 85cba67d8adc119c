"""A path agent for the Hex course. Its argument names a style or a bug."""
import functools
import sys

import planner

STYLES = planner.STYLES
BUGS = planner.BUGS + ["k-stays-one", "k-is-off-by-one", "pays-for-each-neighbour", "one-edge-only",
                       "square-neighbours", "ignores-its-own-tiles"]


class Board:
    """A state is the set of new tiles, with a bit for each."""

    def __init__(self, size, red, blue, variant):
        self.variant, self.width = variant, size + 1
        self.all, self.red, self.blue, self.bottom, self.top = (
            sum(1 << self.width * number + letter for letter, number in tiles)
            for tiles in ([divmod(i, size) for i in range(size * size)], red, blue,
                          *([(letter, row) for letter in range(size)] for row in (0, size - 1))))
        self.estimate = functools.cache(self.estimate)

    def around(self, tiles, diagonally=True):
        steps = (1, self.width, self.width + 1)[:2 + diagonally]
        return self.all & functools.reduce(int.__or__, (tiles << s | tiles >> s for s in steps))

    def estimate(self, new):
        """The fewest tiles that would connect."""
        own = new | self.red * (self.variant != "ignores-its-own-tiles")
        reached, count = 0, 0
        while True:
            border = (self.bottom | self.around(reached)) & ~self.blue & ~reached
            if reached & self.top or not border:
                return count if reached & self.top else 99
            count += not border & own
            reached |= border & own or border

    def is_goal(self, new):
        return self.estimate(new) == 0

    def successors(self, new):
        variant = self.variant
        k = bin(new).count("1") + 1
        k = {"k-stays-one": 1, "k-is-off-by-one": k + 1}.get(variant, k)
        edges = self.bottom | self.top * (variant != "one-edge-only")
        free = (edges | self.around(new | self.red)) & ~(new | self.red | self.blue)
        if variant == "ignores-its-own-tiles":
            free |= self.around(new) & self.red
        for cell in range(free.bit_length()):
            if free >> cell & 1:
                near = self.around(1 << cell, variant != "square-neighbours")
                rivals = bin(near & self.blue).count("1")
                rivals = rivals if variant == "pays-for-each-neighbour" else min(rivals, 1)
                yield divmod(cell, self.width)[::-1], 1 + rivals / k, new | 1 << cell


class Agent:
    todo = None

    def step(self, size, red, blue, k):
        if self.todo is None:
            steps = planner.plan(Board(size, red, blue, sys.argv[1]), 0, sys.argv[1])
            self.todo = [tile for tile in steps if tile not in red]
        return self.todo.pop(0)
