"""Boards for the tests, and a replay of their own that shares nothing with the package."""

import itertools
from typing import Any

import numpy as np

import gridturn

SORTED = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def shuffles(count: int, side: int = 3, seed: int = 0) -> Any:
    """An array of `count` square boards, each the tiles from 1 in a random order."""
    tiles = np.tile(np.arange(1, side * side + 1), (count, 1))
    return np.random.default_rng(seed).permuted(tiles, axis=1).reshape(count, side, side)


def replayed(start: Any, answer: gridturn.Answer, block: int = 2) -> Any:
    """The rows of the board that `answer` leaves."""
    board = np.array(start)
    cells = [] if answer.path is None else [tuple(cell - 1) for cell in answer.path]
    for here, there in itertools.pairwise(cells):
        assert np.abs(np.subtract(here, there)).max() == 1
        board[here], board[there] = board[there], board[here]
    for row, col, sense in answer.turns or []:
        area = np.s_[row - 1 : row - 1 + block, col - 1 : col - 1 + block]
        board[area] = np.rot90(board[area], -1 if sense == "cw" else 1).copy()
    return board.tolist()
