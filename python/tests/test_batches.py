import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from boards import SORTED, shuffles

import gridturn

STARTS = shuffles(300, seed=1)
TARGETS = shuffles(300, seed=2)


def turns(starts: Any, targets: Any, **rules: Any) -> Any:
    return gridturn.count_moves(starts, targets, puzzle="rotation", **rules).tolist()


def test_all_3x3_boards_have_their_known_distances() -> None:
    boards = np.array(list(itertools.permutations(range(1, 10))), np.uint8).reshape(-1, 3, 3)
    histogram = np.bincount(turns(boards, "sorted")).tolist()
    assert histogram[:2] == [1, 8] and histogram[11:] == [20] and sum(histogram) == 362_880


@pytest.mark.parametrize("jobs", [None, 1, 2, 1000])
@pytest.mark.parametrize("rules", [{}, {"puzzle": "rotation"}, {"neighbours": 4, "hold": (1, 1)}])
def test_a_batch_equals_its_parts_in_order(jobs: int | None, rules: Any) -> None:
    expected = [gridturn.solve(*pair, **rules) for pair in zip(STARTS, TARGETS, strict=True)]
    assert gridturn.solve_many(STARTS, TARGETS, jobs, **rules) == expected
    counts = [-1 if answer.moves is None else answer.moves for answer in expected]
    assert gridturn.count_moves(STARTS, TARGETS, jobs, **rules).tolist() == counts
    assert gridturn.count_moves(STARTS.tolist(), iter(TARGETS), jobs, **rules).tolist() == counts
    assert (-1 in counts) == ("hold" in rules)


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", ">u2"])
def test_every_integer_type_is_taken(dtype: str) -> None:
    assert turns(STARTS.astype(dtype), TARGETS.astype(dtype)) == turns(STARTS, TARGETS)
    assert gridturn.solve(STARTS[0].astype(dtype), SORTED) == gridturn.solve(STARTS[0], SORTED)


def unaligned(boards: Any) -> Any:
    return np.frombuffer(b"\0" + boards.tobytes(), boards.dtype, offset=1).reshape(boards.shape)


def in_records(boards: Any) -> Any:
    records = np.zeros(boards.shape, [("tile", "i4"), ("mark", "i1")])
    records["tile"] = boards
    return records["tile"]


@pytest.mark.parametrize(
    "layout",
    [
        np.asfortranarray,
        lambda boards: boards[::-2],
        lambda boards: boards.transpose(0, 2, 1)[:, ::-1],
        lambda boards: np.broadcast_to(boards[0], boards.shape),
        lambda boards: boards.astype(object),
        lambda boards: boards[:0],
        unaligned,
        in_records,
    ],
)
def test_every_layout_is_taken(layout: Callable[[Any], Any]) -> None:
    starts = layout(STARTS)
    targets = TARGETS[: len(starts)]
    assert turns(starts, targets) == turns(starts.tolist(), targets.tolist())
    assert turns(targets, starts) == turns(targets.tolist(), starts.tolist())


def test_one_target_can_serve_all() -> None:
    expected = turns(STARTS, [SORTED] * len(STARTS))
    for target in (SORTED, np.array(SORTED), "sorted"):
        assert turns(STARTS, target) == turns(STARTS.tolist(), target) == expected


def test_large_tiles_are_not_mistaken_for_small_ones() -> None:
    assert turns(STARTS + 256, TARGETS) == [-1] * len(STARTS)
    assert turns(STARTS + 2**31, TARGETS + 2**31) == turns(STARTS, TARGETS)


def test_instances_of_all_kinds_share_a_batch() -> None:
    instances = [*gridturn.generate(neighbours=4), *gridturn.generate("rotation", direction="cw")]
    assert gridturn.solve_many(instances) == [gridturn.solve(instance) for instance in instances]
    assert gridturn.solve_many([]) == []
