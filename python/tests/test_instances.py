import itertools
from pathlib import Path
from typing import Any

import pytest
from boards import SORTED

import gridturn


def test_read_keeps_ids_rules_and_settings(tmp_path: Path) -> None:
    file = tmp_path / "x.jsonl"
    file.write_text(
        '{"id":[7],"start":[[1,2]],"target":[[2,null]],"neighbours":4,"hold":[1,1],"beam":9}\n'
        '{"puzzle":"rotation","start":[[3,1],[4,2]],"target":"sorted","direction":"cw"}\n'
    )
    first, second = gridturn.read(file)
    rules = {"puzzle": "beads", "neighbours": 4, "hold": (1, 1), "beam": 9}
    assert first == gridturn.Instance([[1, 2]], [[2, None]], rules, [7])
    assert gridturn.solve(second).moves == 3
    assert gridturn.solve(second, direction="both").moves == 1


def test_read_takes_lone_starts_and_says_where_a_file_is_bad(tmp_path: Path) -> None:
    file = tmp_path / "x.txt"
    with pytest.raises(FileNotFoundError):
        gridturn.read(file)
    file.write_text("1 2 3\n4 5 6\n7 0 8\n")
    (instance,) = gridturn.read(str(file), puzzle="sliding", target="sorted")
    assert gridturn.solve(instance).moves == 1
    file.write_text("1 2\n1 2\n2 oops\n")
    with pytest.raises(ValueError, match=r"x\.txt:3:3: .*oops"):
        gridturn.read(file)
    file.write_text('{"start":[[1]],"target":[[1]],"Neighbours":4}\n' * 3)
    with pytest.warns(UserWarning, match="Neighbours") as warnings:
        gridturn.read(file)
    assert len(warnings) == 1


def test_a_seed_gives_the_instances_of_the_command() -> None:
    (instance,) = gridturn.generate("beads", size="2x3", seed=5)
    assert (instance.start, instance.target) == ([[5, 2, 1], [5, 6, 6]], [[5, 2, 1], [6, 5, 6]])
    assert gridturn.generate(count=40, jobs=1) == gridturn.generate(count=40, jobs=2)


def test_levels_are_at_their_distance() -> None:
    levels = gridturn.generate("rotation", count=20, distance=11, target="sorted")
    assert all(level.target == SORTED for level in levels)
    assert gridturn.count_moves(levels).tolist() == [11] * 20
    assert gridturn.count_moves(gridturn.generate("sliding", solvable=False)).tolist() == [-1]


@pytest.mark.parametrize(
    "recipe", [{"distance": 12}, {"size": (0, 3)}, {"size": "big"}, {"colours": 0}, {"count": -1}]
)
def test_a_hopeless_recipe_is_refused(recipe: Any) -> None:
    with pytest.raises(ValueError):
        gridturn.generate("rotation", **recipe)


@pytest.mark.parametrize(
    "recipe",
    [
        {"neighbours": 4},
        {"goal": "combos", "max_moves": 6},
        {"puzzle": "sliding", "size": (3, 3)},
        {"puzzle": "rotation", "direction": "ccw"},
        {"puzzle": "rotation", "block": 3, "orientable": True},
    ],
)
def test_following_hints_solves_a_game(recipe: Any) -> None:
    (instance,) = gridturn.generate(**recipe)
    game = gridturn.Game(instance)
    game.play((1, 1, "ccw") if recipe.get("puzzle") == "rotation" else game.hint())
    for hint in itertools.islice(iter(game.hint, None), 5000):
        game.play(hint)
    assert game.is_solved() and game.hint() is None
    assert gridturn.verify(instance, game.history)


def test_an_illegal_move_changes_nothing_and_undo_takes_one_back() -> None:
    game = gridturn.Game([[1, 2, 3]], [[2, 1, 3]])
    game.play((1, 3))
    assert game.hint() == "undo"
    with pytest.raises(ValueError, match="jumps"):
        game.play((1, 1))
    game.play([1, 2])
    assert (game.board, game.held, game.moves) == ([[1, 3, 2]], (1, 2), 1)
    assert [game.undo(), game.undo(), game.undo()] == [(1, 2), (1, 3), None]
    assert (game.board, game.history) == ([[1, 2, 3]], [])
    with pytest.raises(ValueError, match="unsolvable: colour"):
        gridturn.Game([[1]], [[2]]).hint()
