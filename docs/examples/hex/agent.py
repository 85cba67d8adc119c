"""An agent for the Hex assignment to start from. It takes a legal step, and does not search.

    plywood sim hex --engine agent.py --agent engine,astar
"""
Tile = tuple[int, int]  # (letter, number) from 0, so A1 is (0, 0) and B3 is (1, 2)


def neighbours(tile: Tile) -> set[Tile]:
    x, y = tile
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1), (x - 1, y - 1), (x + 1, y + 1)}


class Agent:
    """Each instance gets a new Agent, so it may keep a plan in `self`."""

    def step(self, size: int, red: set[Tile], blue: set[Tile], k: int) -> Tile:
        """Returns the k-th new tile. Red must join the tiles (x, 0) to the tiles (x, size - 1)."""
        print("info nodes 1")  # the expansions of this step
        return next((x, y) for x in range(size) for y in range(size)
                    if (x, y) not in red | blue
                    and (y in (0, size - 1) or neighbours((x, y)) & red))
