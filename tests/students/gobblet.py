"""A client of our Gobblet manager. Its argument names a style or a bug."""
import functools
import socket
import sys

import adversarial

STYLES = adversarial.STYLES
BUGS = [bug for bug in adversarial.BUGS if bug != "two-plies-short"] + [
    "no-rising-diagonal", "no-columns", "reserve-never-gobbles", "never-gobbles-its-own",
    "forgets-what-is-covered", "only-plays-reserves"]
ROWS = [0xF << 4 * row for row in range(4)]
COLUMNS = [0x1111 << column for column in range(4)]
LINES = ROWS + COLUMNS + [0x8421, 0x1248]
START = (0, (0,) * 8, (4,) * 6, (0, 0))


@functools.cache
def cells(mask):
    return [cell for cell in range(16) if mask >> cell & 1]


@functools.cache
def threes(mask):
    return sum(1 << cell for cell in cells(mask)
               if any(line >> cell & 1 and len(cells(line & mask)) >= 3 for line in LINES))


def visible(pieces):
    white = black = 0
    for size in range(4):
        white, black = (white & ~pieces[4 + size] | pieces[size],
                        black & ~pieces[size] | pieces[4 + size])
    return white, black


class Gobblet:
    """A state is the side to move, the cells of each side's sizes, the reserves, and what shows.

    A move is a size, a cell or 16 and a stack, and a cell.
    """

    def __init__(self, variant):
        self.variant = variant
        lines = {"no-rising-diagonal": LINES[:-1],
                 "no-columns": ROWS + LINES[8:]}.get(variant, LINES)
        self.has_four = functools.cache(lambda mask: any(mask & line == line for line in lines))
        self.worth = functools.cache(
            lambda mask: sum(len(cells(mask & line)) ** 2 for line in lines))

    def side(self, state):
        return state[0]

    def moves(self, state):
        side, pieces, reserves, shown = state
        variant, moves, larger = self.variant, [], 0
        gobbled = threes(shown[1 - side]) * (variant != "reserve-never-gobbles")
        allowed = ~(shown[0] | shown[1]) | gobbled
        for size in 3, 2, 1, 0:
            sources = pieces[4 * side + size] & ~larger
            larger |= pieces[size] | pieces[4 + size]
            targets = 0xFFFF & ~larger & ~(shown[side] * (variant == "never-gobbles-its-own"))
            if size + 1 in reserves[3 * side:3 * side + 3]:
                stack = 16 + reserves.index(size + 1, 3 * side)
                moves += [(size, stack, cell) for cell in cells(targets & allowed)]
            if variant != "only-plays-reserves" or not any(reserves[3 * side:3 * side + 3]):
                moves += [(size, source, cell)
                          for source in cells(sources) for cell in cells(targets)]
        return moves

    def play(self, state, move):
        (side, pieces, reserves, _), (size, source, target) = state, move
        pieces = list(pieces)
        if self.variant == "forgets-what-is-covered":
            pieces = [mask & ~(1 << target | 1 << source) for mask in pieces]
        pieces[4 * side + size] = pieces[4 * side + size] & ~(1 << source) | 1 << target
        if source >= 16:
            reserves = reserves[:source - 16] + (size,) + reserves[source - 15:]
        return 1 - side, tuple(pieces), reserves, visible(pieces)

    def winner(self, state):
        side, shown = state[0], state[3]
        if self.has_four(shown[side]):
            return -1 if side else 1
        return (1 if side else -1) if self.has_four(shown[1 - side]) else None

    def evaluate(self, state):
        return self.worth(state[3][0]) - self.worth(state[3][1])


def read_move(state, digits):
    row, column, to_row, to_column = (int(digit) - 1 for digit in digits)
    source = 4 * row + column if row < 4 else 16 + 3 * (row - 4) + column
    size = (state[2][source - 16] - 1 if row >= 4 else
            max(size for size in range(4) if state[1][4 * state[0] + size] >> source & 1))
    return size, source, 4 * to_row + to_column


def move_text(move):
    _, source, target = move
    row, column = divmod(source, 4) if source < 16 else divmod(source - 4, 3)
    return f"{row + 1}{column + 1}{target // 4 + 1}{target % 4 + 1}"


def main(variant):
    rules, game, state = Gobblet(""), Gobblet(variant), START
    depth = 2 if variant in STYLES else 3  # a mistake in pruning needs a tree to show in
    with socket.create_connection(("127.0.0.1", 9999)) as manager:
        manager.sendall(b"NAME student\r\n")
        for line in manager.makefile():
            command, *words = line.split()
            if command == "START":
                state = START
                manager.sendall(b"READY\r\n")
            elif command == "PLAYED":
                state = rules.play(state, read_move(state, words[0]))
            elif command == "GO":
                move = adversarial.Search(game, variant, depth).choose(state)
                state = rules.play(state, move)
                manager.sendall(f"{move_text(move)}\r\n".encode())


if __name__ == "__main__":
    main(sys.argv[1])
