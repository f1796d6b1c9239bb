import signal
import threading
import time
from collections.abc import Callable

import pytest
from boards import shuffles

import gridturn

HARD = shuffles(1, side=9)[0]
# Far below the minutes that each search would take, and far above what a busy machine adds.
PATIENCE_SECONDS = 10


def interrupt(work: Callable[[], object]) -> None:
    """The signal comes from a Python thread, and so only if `work` lets go of the GIL."""
    # A process that a shell starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    began = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
    assert time.monotonic() - began < PATIENCE_SECONDS


@pytest.mark.parametrize(
    "work",
    [
        lambda: gridturn.solve(HARD, "sorted", effort="optimal"),
        lambda: gridturn.solve(HARD, "sorted", puzzle="rotation", effort="short", beam=100_000),
        lambda: gridturn.solve(
            shuffles(1, side=4)[0], "sorted", puzzle="rotation", effort="optimal"
        ),
        lambda: gridturn.solve_many([HARD] * 50, "sorted", effort="optimal"),
        lambda: gridturn.count_moves(shuffles(50, side=9), "sorted", effort="optimal"),
        lambda: gridturn.generate(size=(6, 6), colours="distinct", distance=40, count=1000),
    ],
)
def test_ctrl_c_stops_a_search(work: Callable[[], object]) -> None:
    interrupt(work)
    assert gridturn.solve([[2, 1]], "sorted", effort="optimal").optimal


def test_a_game_goes_on_after_ctrl_c() -> None:
    game = gridturn.Game(HARD, "sorted", effort="optimal")
    game.play((1, 1))
    interrupt(game.hint)
    interrupt(game.hint)
    assert game.history == [(1, 1)]
