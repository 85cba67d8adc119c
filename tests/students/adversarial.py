"""A student's game search, in several correct styles and with one bug at a time.

A game gives side, moves, play, winner (None while it goes on; else 1, 0 or -1 for the first player)
and evaluate, which is from the first player's side too.
"""
import random

STYLES = ["negamax", "min-and-max", "minimax", "table", "deepening", "wild-evaluation",
          "evaluates-first", "one-deeper"]
BUGS = ["swapped-window", "root-takes-ties", "one-ply", "two-plies-short", "no-negation",
        "loser-wins", "cuts-off-too-soon", "table-ignores-bounds", "best-starts-at-zero"]
WIN, INFINITY = 10000, 10 ** 6


class Search:
    def __init__(self, game, variant, depth):
        self.game, self.variant, self.table, self.nodes = game, variant, {}, 0
        self.depth = {"one-ply": 1, "two-plies-short": depth - 2,
                      "one-deeper": depth + 1}.get(variant, depth)

    def leaf(self, state, depth):
        """Its value for the first player, or None if it is searched further."""
        self.nodes += 1
        if depth <= 0 and self.variant == "evaluates-first" and self.depth > 2:
            return self.game.evaluate(state)
        winner = self.game.winner(state)
        if winner is not None:
            return winner * {"loser-wins": -WIN, "deepening": WIN + depth}.get(self.variant, WIN)
        if depth > 0:
            return None
        if self.variant == "wild-evaluation":
            return hash(state) % 1999 - 999
        return self.game.evaluate(state)

    def ordered(self, state):
        moves = self.game.moves(state)
        if self.variant == "wild-evaluation":
            random.shuffle(moves)
        return moves[::-1] if self.variant == "min-and-max" else moves

    def child(self, state, move, depth, alpha, beta):
        """The value of a move for the side that makes it."""
        after = self.game.play(state, move)
        if self.variant == "min-and-max":
            return (self.min_and_max(after, depth - 1, alpha, beta) if self.game.side(state) == 0
                    else -self.min_and_max(after, depth - 1, -beta, -alpha))
        if self.game.side(after) == self.game.side(state):
            return self.negamax(after, depth - (self.variant != "free-extra-turns"), alpha, beta)
        window = (-alpha, -beta) if self.variant == "swapped-window" else (-beta, -alpha)
        value = self.negamax(after, depth - 1, *window)
        return value if self.variant == "no-negation" else -value

    def min_and_max(self, state, depth, alpha, beta):
        value = self.leaf(state, depth)
        if value is not None:
            return value
        maximising = self.game.side(state) == 0
        for move in self.ordered(state):
            value = self.min_and_max(self.game.play(state, move), depth - 1, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
            if alpha >= beta:
                break
        return alpha if maximising else beta

    def negamax(self, state, depth, alpha, beta):
        value = self.leaf(state, depth)
        if value is not None:
            return -value if self.game.side(state) else value
        if (state, depth) in self.table:
            return self.table[state, depth]
        best, floor = 0 if self.variant == "best-starts-at-zero" else -INFINITY, alpha
        for move in self.ordered(state):
            best = max(best, self.child(state, move, depth, alpha, beta))
            alpha = max(alpha, best)
            if self.variant != "minimax" and (
                    alpha <= beta if self.variant == "cuts-off-too-soon" else alpha >= beta):
                break
        is_exact = floor < best < beta
        if self.variant == "table-ignores-bounds" or self.variant == "table" and is_exact:
            self.table[state, depth] = best
        return best

    def choose(self, state):
        moves = self.ordered(state)
        for depth in range(1 if self.variant == "deepening" else self.depth, self.depth + 1):
            best, choice = -INFINITY, moves[0]
            for move in moves:
                value = self.child(state, move, depth, best, INFINITY)
                if value > best or value == best and self.variant == "root-takes-ties":
                    best, choice = value, move
            moves.sort(key=lambda move: move != choice)
        print("info depth", self.depth, "nodes", self.nodes, flush=True)
        return choice
