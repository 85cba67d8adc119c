"""Azalea as an engine for 11x11, at the 800 simulations of its model: azalea_seat.py MODEL.pth

It needs jseppanen/azalea on PYTHONPATH, with its PyTorch and Numba.
"""
import sys

import numpy as np
import torch
from azalea.azalea_agent import AzaleaAgent
from azalea.game.hex import HexGame

import plywood

SIZE = 11


def catch_up(agent: AzaleaAgent, cells: list[int]) -> None:
    """Plays the stones that the agent lacks, so that it keeps its tree within a game. A cell is 0
    if it is empty, 1 for Black and 2 for White."""
    board = np.array(cells)
    if ((known := agent.game.state.board.ravel()) * (known != board)).any():
        agent.reset()
    while (missing := agent.game.state.board.ravel() != board).any():
        agent.execute_action(1 + int(np.argmax(missing & (board == 1 + agent.game.state.color))))


def choose(agent: AzaleaAgent, position: plywood.Position) -> str:
    catch_up(agent, [".bw".index(cell) for cell in position.fen.split()[0].replace("/", "")])
    row, col = divmod(int(agent.choose_action()) - 1, SIZE)
    return f"{chr(ord('a') + col)}{row + 1}"


if __name__ == "__main__":
    torch.set_num_threads(1)
    player = AzaleaAgent(HexGame, path=sys.argv[1], device="cpu")
    player.reset()
    plywood.serve(lambda position: choose(player, position), "hex", name="Azalea")
