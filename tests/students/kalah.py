"""An ai.py for the Kalah course. Its argument names a style or a bug."""
import sys

import adversarial

STYLES = adversarial.STYLES + ["free-extra-turns", "stops-at-a-majority", "counts-its-own-row"]
BUGS = adversarial.BUGS + [
    "captures-nothing", "wrong-opposite", "no-capture", "capture-leaves-stone", "no-extra-turn",
    "no-sweep", "sweeps-to-the-mover", "sows-in-both-stores"]


class Kalah:
    """A state is the side to move, the first side's holes and store, and the second's."""

    def __init__(self, variant):
        self.variant = variant

    def side(self, state):
        return state[0]

    def moves(self, state):
        return [hole for hole in range(6) if state[1 + 7 * state[0] + hole]]

    def play(self, state, hole):
        side, variant = state[0], self.variant
        pits = list(state[8:] + state[1:8] if side else state[1:])
        stones, pits[hole] = pits[hole], 0
        for _ in range(stones):
            hole = (hole + 1) % (14 if variant == "sows-in-both-stores" else 13)
            pits[hole] += 1
        if hole < 6 and pits[hole] == 1 and variant != "no-capture":
            opposite = 7 + hole if variant == "wrong-opposite" else 12 - hole
            if pits[opposite] or variant == "captures-nothing":
                taken = variant != "capture-leaves-stone"
                pits[6] += pits[opposite] + taken
                pits[hole], pits[opposite] = 1 - taken, 0
        own, other = sum(pits[:6]), sum(pits[7:13])
        if not own or not other:
            own, other = {"no-sweep": (0, 0),
                          "sweeps-to-the-mover": (own + other, 0)}.get(variant, (own, other))
            pits = [0] * 6 + [pits[6] + own] + [0] * 6 + [pits[13] + other]
        again = hole == 6 and variant != "no-extra-turn"
        return (side if again else 1 - side, *(pits[7:] + pits[:7] if side else pits))

    def winner(self, state):
        lead = state[7] - state[14]
        if any(state[1:7]) and (self.variant != "stops-at-a-majority" or max(state[7::7]) <= 36):
            return None
        return (lead > 0) - (lead < 0)

    def evaluate(self, state):
        return state[7] - state[14] + 3 * sum(state[1:7]) * (self.variant == "counts-its-own-row")


class ai:
    def move(self, a, b, a_fin, b_fin, t):
        variant = sys.argv[1]
        return adversarial.Search(Kalah(variant), variant, 4).choose((0, *a, a_fin, *b, b_fin))
