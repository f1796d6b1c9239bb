import dataclasses
import json
import pickle
from typing import Any

import numpy as np
import pytest
from boards import SORTED, replayed, shuffles

import gridturn


@pytest.mark.parametrize("effort", ["fast", "short", "optimal"])
@pytest.mark.parametrize("puzzle", ["beads", "rotation", "sliding"])
def test_answers_reach_the_target(puzzle: Any, effort: Any) -> None:
    for instance in gridturn.generate(puzzle, size=(3, 3), count=3):
        answer = gridturn.solve(instance.start, instance.target, puzzle=puzzle, effort=effort)
        assert (answer.puzzle, answer.status) == (puzzle, "solved")
        assert replayed(instance.start, answer) == instance.target
        assert answer.optimal or effort != "optimal"
        assert gridturn.verify(instance, answer)


def test_the_fields_are_those_of_json_lines() -> None:
    answer = gridturn.solve([[3, 1], [4, 2]], "sorted", puzzle="rotation")
    assert answer.turns == [(1, 1, "ccw")]
    assert json.loads(json.dumps(answer.to_dict())) == {
        "puzzle": "rotation",
        "status": "solved",
        "moves": 1,
        "lower_bound": 1,
        "optimal": True,
        "turns": [[1, 1, "ccw"]],
    }
    answer = gridturn.solve([[1, 2]], [[1, 1]])
    assert (answer.status, answer.moves, answer.path) == ("unsolvable", None, None)
    assert answer.reason == "colour 1: 1 in start, 2 in target"


def test_each_rule_has_its_effect() -> None:
    def moves(start: Any, **rules: Any) -> int | None:
        return gridturn.solve(start, "sorted", effort="optimal", **rules).moves

    assert moves([[4, 2], [3, 1]]) == 1
    assert moves([[4, 2], [3, 1]], neighbours=4) is None
    assert moves([[2, 1, 3]]) == 1
    assert moves([[2, 1, 3]], hold=(1, 3)) is None
    assert moves([[3, 1], [4, 2]], puzzle="rotation", direction="cw") == 3
    turned = np.rot90(SORTED)
    assert moves(turned, puzzle="rotation", block=3) == 1
    assert moves(turned, puzzle="rotation", block=3, orientation=np.full((3, 3), 3)) == 1
    assert moves(turned, puzzle="rotation", block=3, orientation=np.full((3, 3), 1)) is None


def test_a_pattern_has_none_or_a_mask_in_its_free_cells() -> None:
    start = [[1, 2], [3, 1]]
    answer = gridturn.solve(start, [[1, 1], [None, None]], effort="optimal")
    assert answer.moves == 1 and answer.end == replayed(start, answer) == [[1, 1], [3, 2]]
    masked = np.ma.MaskedArray([[1, 1], [9, 9]], mask=[[False, False], [True, True]])
    assert gridturn.solve(start, masked, effort="optimal") == answer
    assert gridturn.count_moves(np.array([start]), masked[None], effort="optimal")[0] == 1


def test_combos_keep_to_their_moves() -> None:
    (instance,) = gridturn.generate(goal="combos")
    free = gridturn.solve(instance)
    limited = gridturn.solve(instance, max_moves=4)
    assert limited.moves is not None and limited.moves <= 4
    assert limited.combos is not None and free.combos is not None and limited.combos < free.combos
    assert free.end == replayed(instance.start, free)
    assert gridturn.verify(instance, free)
    with pytest.raises(gridturn.WrongAnswer, match="combos=99"):
        gridturn.verify(instance, dataclasses.replace(free, combos=99))


def test_a_long_path_is_an_array() -> None:
    start = shuffles(1, side=60)[0]
    answer = gridturn.solve(start, "sorted")
    assert answer.moves is not None and answer.moves > 70_000
    assert isinstance(answer.path, np.ndarray) and answer.path.shape == (answer.moves + 1, 2)
    assert gridturn.verify(start, "sorted", answer.path)


def test_records_survive_pickling() -> None:
    (instance,) = gridturn.generate()
    answer = gridturn.solve(instance)
    assert pickle.loads(pickle.dumps((instance, answer))) == (instance, answer)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ([(1, 1), (1, 3)], "move 1, from 1 1 to 1 3, jumps"),
        (np.array([[1, 1], [1, 3]]), "jumps"),
        ([(1, 1)], "cell 1 1 holds 2"),
        ([], "no cell"),
        ([(1, 1, "cw")], "other puzzle"),
        (gridturn.Answer("beads", "unsolvable"), "a solution exists"),
        (gridturn.Answer("beads", "solved", 5, path=np.array([[1, 1], [1, 2]])), "moves=5"),
        (gridturn.Answer("rotation", "solved", turns=[]), "has no path"),
    ],
)
def test_verify_says_what_is_wrong(answer: Any, cause: str) -> None:
    assert gridturn.verify([[2, 1, 3]], "sorted", [(1, 1), (1, 2)])
    with pytest.raises(gridturn.WrongAnswer, match=cause):
        gridturn.verify([[2, 1, 3]], "sorted", answer)
