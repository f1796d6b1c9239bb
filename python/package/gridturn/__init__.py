"""A solver for two grid puzzles: dragging one bead, and turning blocks.

>>> import gridturn
>>> gridturn.solve([[1, 3], [2, 3]], [[1, 3], [3, 2]], effort="optimal").path.tolist()
[[2, 1], [2, 2]]

A board is a list of rows, or a NumPy array of integers. A cell is ``(row, col)``, counted from 1
at the top left. `solve` lists the keywords that all functions share.
"""

from ._native import Game, __version__, count_moves, generate, read, solve, solve_many, verify
from ._records import Answer, Instance, WrongAnswer

__all__ = [
    "Answer",
    "Game",
    "Instance",
    "WrongAnswer",
    "__version__",
    "count_moves",
    "generate",
    "read",
    "solve",
    "solve_many",
    "verify",
]
