import doctest
import re
from pathlib import Path

import pytest

import gridturn

PROJECT = Path(__file__).parents[2]


def test_the_examples_print_what_the_manual_says(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(PROJECT)
    page = (PROJECT / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.failed == 0 and results.attempted > 20


def test_the_package_is_documented_and_typed() -> None:
    results = doctest.testmod(gridturn)
    assert results.failed == 0 and results.attempted > 0
    assert all(getattr(gridturn, name).__doc__ for name in gridturn.__all__)
    assert (Path(gridturn.__file__).parent / "py.typed").exists()
