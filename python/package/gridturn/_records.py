"""The plain values that the functions take and return. All can be compared and pickled."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray


class WrongAnswer(ValueError):
    """An answer does not solve its instance."""

    __module__ = "gridturn"


@dataclass(frozen=True, slots=True)
class Instance:
    """A puzzle to solve. It can stand in for a start and a target wherever those are taken.

    Attributes:
        start: The rows of the start board.
        target: The rows of the target, with None in a free cell. None if played for combos.
        rules: The keywords of `solve` that belong to it, such as ``{"puzzle": "rotation"}``.
        id: The id that its JSON record has.
    """

    start: list[list[int]]
    target: list[list[Any]] | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    id: Any = None


@dataclass(frozen=True, slots=True, eq=False)
class Answer:
    """A solution, or the proof that there is none. The fields are those of a JSON Lines answer,
    and are None where that has none.

    Attributes:
        puzzle: Which puzzle was solved.
        status: Whether there is a solution.
        moves: The length of the solution.
        lower_bound: A length that no solution can beat.
        optimal: Whether the solution is proven to be a best one.
        path: The cells that the held bead visits, as an array of ``moves + 1`` rows.
        turns: Each turn's top left cell and direction, such as ``(1, 1, "cw")``.
        end: The board after the drag, where the target does not fix it.
        combos: The combos that the drag makes, if it is played for them.
        combo_bound: A count of combos that no drag can beat.
        reason: Why there is no solution.
    """

    puzzle: Literal["beads", "rotation", "sliding"]
    status: Literal["solved", "unsolvable"]
    moves: int | None = None
    lower_bound: int | None = None
    optimal: bool = False
    path: NDArray[np.int32] | None = None
    turns: list[tuple[int, int, Literal["cw", "ccw"]]] | None = None
    end: list[list[int]] | None = None
    combos: int | None = None
    combo_bound: int | None = None
    reason: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The fields that are not None, as values that `json.dumps` takes."""
        record = {member.name: getattr(self, member.name) for member in fields(self)}
        if self.path is not None:
            record["path"] = self.path.tolist()
        return {name: value for name, value in record.items() if value is not None}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self.to_dict() == other.to_dict()
