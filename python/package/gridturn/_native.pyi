from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, Unpack

from ._records import Answer, Instance

__all__ = [
    "Game",
    "__version__",
    "count_moves",
    "generate",
    "read",
    "solve",
    "solve_many",
    "verify",
]
__version__: str

_Array: TypeAlias = NDArray[np.integer[Any]]
_Board: TypeAlias = Sequence[Sequence[SupportsIndex] | _Array] | _Array
_Order: TypeAlias = Literal["sorted", "blank-first"]
_Target: TypeAlias = Sequence[Sequence[SupportsIndex | None] | _Array] | _Array | _Order
_Puzzle: TypeAlias = Literal["beads", "rotation", "sliding"]
_Pair: TypeAlias = Sequence[SupportsIndex] | _Array
_Move: TypeAlias = tuple[int, int] | tuple[int, int, Literal["cw", "ccw"]]
_Moves: TypeAlias = Iterable[Sequence[SupportsIndex | str] | _Array]

class _Rules(TypedDict, total=False):
    neighbours: Literal[4, 8] | None
    neighbors: Literal[4, 8] | None
    hold: _Pair | None
    goal: Literal["target", "combos"] | None
    max_moves: int | None
    direction: Literal["both", "cw", "ccw"] | None
    block: int | None

class _ReadKeywords(_Rules, total=False):
    puzzle: _Puzzle | None
    target: _Order | None
    size: _Pair | str | None
    input_format: str | None

class _GenerateKeywords(_Rules, total=False):
    count: int | None
    seed: int | None
    size: _Pair | str | None
    colours: int | Literal["distinct"] | None
    colors: int | Literal["distinct"] | None
    target: _Order | None
    scramble: int | None
    distance: int | None
    solvable: bool | None
    orientable: bool | None
    memory: int | None
    jobs: int | None

class _BatchKeywords(_Rules, total=False):
    puzzle: _Puzzle | None
    orientation: _Board | Iterable[_Board] | None
    effort: Literal["fast", "short", "optimal"] | None
    search: Literal["auto", "bfs", "astar"] | None
    beam: int | None
    time_limit: float | None
    memory: int | None

class _Keywords(_BatchKeywords, total=False):
    jobs: int | None

def solve(
    start: _Board | Instance, target: _Target | None = None, **rules: Unpack[_Keywords]
) -> Answer: ...
def solve_many(
    starts: Iterable[_Board | Instance],
    targets: Iterable[_Target] | _Target | None = None,
    jobs: int | None = None,
    **rules: Unpack[_BatchKeywords],
) -> list[Answer]: ...
def count_moves(
    starts: Iterable[_Board | Instance],
    targets: Iterable[_Target] | _Target | None = None,
    jobs: int | None = None,
    **rules: Unpack[_BatchKeywords],
) -> NDArray[np.int32]: ...
def verify(
    start: _Board | Instance,
    target: _Target | Answer | _Moves | None = None,
    answer: Answer | _Moves | None = None,
    **rules: Unpack[_Keywords],
) -> Literal[True]: ...
def read(path: str | PathLike[str], **rules: Unpack[_ReadKeywords]) -> list[Instance]: ...
def generate(
    puzzle: _Puzzle | None = None, **recipe: Unpack[_GenerateKeywords]
) -> list[Instance]: ...

@final
class Game:
    def __new__(
        cls, start: _Board | Instance, target: _Target | None = None, **rules: Unpack[_Keywords]
    ) -> Self: ...
    def play(self, move: Sequence[SupportsIndex | str] | _Array | None) -> None: ...
    def undo(self) -> _Move | None: ...
    def hint(self) -> _Move | Literal["undo"] | None: ...
    def is_solved(self) -> bool: ...
    @property
    def board(self) -> list[list[int]]: ...
    @property
    def orientation(self) -> list[list[int]] | None: ...
    @property
    def held(self) -> tuple[int, int] | None: ...
    @property
    def moves(self) -> int: ...
    @property
    def history(self) -> list[_Move]: ...
    @property
    def par(self) -> int | None: ...
