"""The Clobber moderator's notation, written independently of the product's."""
import math

START = "RWRWRWRWRWRWRWRWRWRWRWRWRWRWRW[HOME 0 GAME_ON]"


def legal_moves(state, symbols="WR", cols=None):
    cells, status = state.split("[")
    cols = cols or math.isqrt(len(cells))
    rows = len(cells) // cols
    board = {(rows - 1 - i // cols, i % cols): cell for i, cell in enumerate(cells)}
    own, other = symbols if status.startswith("HOME") else symbols[::-1]
    return [f"{r} {c} {r + dr} {c + dc}" for (r, c), cell in sorted(board.items()) if cell == own
            for dr, dc in ((1, 0), (0, 1), (-1, 0), (0, -1))
            if board.get((r + dr, c + dc)) == other]


def first_move(state):
    return legal_moves(state)[0]


def play(peer, choose=first_move, greeting="hi", acknowledges=True):
    """Is a client until DONE, as the course's own is. Returns the winners that it was told."""
    winners = []
    while (command := peer.line()) != "DONE":
        if command == "START":
            peer.lines(2)
            peer.send(greeting)
            peer.line()
        elif command == "MOVE":
            peer.send(choose(peer.lines(2)[1]))
            assert peer.line() == "TIME", peer.heard[-5:]
            float(peer.line())
        else:
            assert command == "OVER", peer.heard[-5:]
            winners.append(peer.line())
            if acknowledges:
                peer.send("OVER")
    peer.close()
    return winners
