from typing import Any

import numpy as np
import pytest
from boards import shuffles

import gridturn

BOARD = [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("board", "error", "cause"),
    [
        ([[1, 2], [3]], ValueError, "row 2 differs in length"),
        ([[1, 2], [3, 4.0]], TypeError, "row 2, column 2: expected an integer, found float"),
        (np.ones((2, 2)), TypeError, "found float"),
        (np.ones((2, 2), bool), TypeError, "found bool"),
        ([[1, 2], [-3, 4]], ValueError, "row 2, column 1: .* negative number -3"),
        ([[1, 2], [3, 2**32]], ValueError, "0 to 4294967295"),
        ([[1, 2], [3, 10**30]], ValueError, "0 to 4294967295"),
        ([1, 2, 3, 4], TypeError, "row 1: expected a list of numbers, found int"),
        (["12", "34"], TypeError, "found str"),
        ([{1, 2}, {3, 4}], TypeError, "found set"),
        (np.array(1), TypeError, None),
        ([[1, 2, 3]], ValueError, "1x3"),
        ([], ValueError, "0x0"),
        ([range(10**12)], ValueError, "past the limit"),
        (np.broadcast_to(1, (10**6, 10**6)), ValueError, "past the limit"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board: Any, error: Any, cause: str | None) -> None:
    for start, target in ((board, BOARD), (BOARD, board)):
        with pytest.raises(error, match=cause):
            gridturn.solve(start, target)
        with pytest.raises(error, match="at index 1"):
            gridturn.solve_many([BOARD, start], [BOARD, target])


@pytest.mark.parametrize(
    ("rules", "error", "cause"),
    [
        ({"neighbour": 4}, TypeError, "'neighbour'; did you mean 'neighbours'"),
        ({"zzz": 4}, TypeError, "the keywords are puzzle, neighbours"),
        ({"neighbours": 6}, ValueError, 'neighbours: expected "8" or "4"'),
        ({"effort": "best"}, ValueError, "effort: expected"),
        ({"effort": 1.5}, TypeError, "found float"),
        ({"hold": (3, 1)}, ValueError, "off the 2x2 board"),
        ({"hold": (1,)}, ValueError, "hold: expected"),
        ({"beam": 0}, ValueError, "beam: expected a number from 1"),
        ({"jobs": -1}, ValueError, "jobs: "),
        ({"time_limit": float("nan")}, ValueError, "time_limit: "),
        ({"puzzle": "rotation", "block": 3}, ValueError, "does not fit"),
        ({"puzzle": "rotation", "orientation": [[4, 0], [0, 0]]}, ValueError, "0 to 3"),
        ({"puzzle": "sliding"}, ValueError, "one blank"),
        ({"goal": "combos"}, ValueError, "no target"),
    ],
)
def test_a_bad_keyword_is_refused_with_its_cause(rules: Any, error: Any, cause: str) -> None:
    for function in (gridturn.solve, gridturn.Game):
        with pytest.raises(error, match=cause):
            function(BOARD, BOARD, **rules)
    with pytest.raises(error, match=cause):
        gridturn.count_moves(np.array([BOARD]), np.array([BOARD]), **rules)


@pytest.mark.parametrize(("dtype", "value"), [("i1", -1), ("i8", -(2**32) + 1), ("u8", 2**32 + 1)])
def test_a_bad_value_deep_in_an_array_is_located(dtype: str, value: int) -> None:
    good = shuffles(5000).astype(dtype)
    bad = good.copy()
    bad[4321, 1, 2] = value
    with pytest.raises(ValueError, match=f"at index 4321: start: row 2, column 3: .*{value}"):
        gridturn.count_moves(bad, good, puzzle="rotation")
    with pytest.raises(ValueError, match="at index 4321: target: row 2, column 3"):
        gridturn.count_moves(good, np.asfortranarray(bad), puzzle="rotation")


def test_arrays_must_fit_each_other() -> None:
    with pytest.raises(ValueError, match="3 starts, but 2 targets"):
        gridturn.count_moves(shuffles(3), shuffles(2))
    with pytest.raises(ValueError, match="start is 3x3 but target is 2x2"):
        gridturn.count_moves(shuffles(3), shuffles(3, side=2))
    with pytest.raises(ValueError, match="no cells"):
        gridturn.count_moves(shuffles(3)[:, :0], "sorted")
    with pytest.raises(ValueError, match="past the limit"):
        gridturn.count_moves(np.broadcast_to(1, (1, 10**6, 10**6)), "sorted")
    with pytest.raises(TypeError, match="float"):
        gridturn.count_moves(shuffles(3) / 1, "sorted")
    with pytest.raises(ValueError, match='no target: pass a board, "sorted"'):
        gridturn.count_moves(shuffles(3))


def test_a_rule_of_another_puzzle_is_warned_of() -> None:
    with pytest.warns(UserWarning, match='direction had no effect.*puzzle="rotation"'):
        gridturn.solve(BOARD, BOARD, direction="cw")
    with pytest.warns(UserWarning, match="block had no effect"):
        gridturn.count_moves(shuffles(3), "sorted", block=3)
    with pytest.warns(UserWarning, match="orientation had no effect"):
        gridturn.solve(BOARD, BOARD, orientation=[[0, 0], [0, 1]])
