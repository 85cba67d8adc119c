"""HexHex's net as an engine for 11x11, with no search: hexhex.py 11_2w4_2000.onnx

It needs NumPy and onnxruntime.
"""
import sys

import numpy as np
import onnxruntime

import plywood

SIZE = 11


def choose(session: onnxruntime.InferenceSession, position: plywood.Position) -> str:
    """The net sees the mover as joining top and bottom, with each side's edges as a border of its
    stones. Its scores for the board and for half a turn of it are added."""
    rows, side = position.fen.split()
    board = np.array([list(row) for row in rows.split("/")])
    board = board if side == "b" else board.T
    planes = np.zeros((1, 2, SIZE + 2, SIZE + 2), np.float32)
    planes[0, :, 1:-1, 1:-1] = [board == side, (board != side) & (board != ".")]
    planes[0, 0, [0, -1], 1:-1] = planes[0, 1, 1:-1, [0, -1]] = 1
    plain, turned = (session.run(None, {session.get_inputs()[0].name: image})[0].reshape(SIZE, SIZE)
                     for image in (planes, planes[..., ::-1, ::-1].copy()))
    scores = np.where(board == ".", plain + turned[::-1, ::-1], -np.inf)
    row, col = divmod(int((scores if side == "b" else scores.T).argmax()), SIZE)
    return f"{chr(ord('a') + col)}{row + 1}"


if __name__ == "__main__":
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    net = onnxruntime.InferenceSession(sys.argv[1], settings)
    plywood.serve(lambda position: choose(net, position), "hex", name="HexHex")
