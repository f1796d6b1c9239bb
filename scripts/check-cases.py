#!/usr/bin/env python3
"""Solves a directory of reference cases, and checks every answer.

`X.out` beside `X.in` is a reference answer. In a JSON Lines file, `expected_moves` is the length
of a shortest solution, or -1, and `most` is a number of combos that no drag can beat.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Record = dict[str, Any]

# Proofs are asked for on boards of up to this many cells.
MOST_CELLS_TO_PROVE = 16
# Rotation boards of up to this many cells get a shortest answer at every effort.
MOST_CELLS_IN_A_TABLE = 10


def solve_and_verify(gridturn: Path, case: Path, effort: str, rules: list[str]) -> bytes:
    print(f"{case.name}, {effort}: ", end="", file=sys.stderr, flush=True)
    answers = subprocess.check_output([gridturn, "solve", case, "--effort", effort, *rules])
    reference = [path for path in [case.with_suffix(".out")] if path.exists()]
    subprocess.run([gridturn, "verify", case, "-", *reference, *rules], input=answers, check=True)
    return answers


def cells(instance: Record) -> int:
    return sum(map(len, instance["start"]))


def holds(instance: Record, answer: Record, effort: str) -> bool:
    if "most" in instance:
        return bool(answer["combos"] <= answer["combo_bound"] <= instance["most"])
    fewest = instance["expected_moves"]
    has_table = instance["puzzle"] == "rotation" and cells(instance) <= MOST_CELLS_IN_A_TABLE
    if answer.get("lower_bound", -1) > fewest:
        return False
    if effort == "optimal" or has_table:
        return bool(answer.get("moves", -1) == fewest and answer.get("optimal", True))
    return True


def check_records(gridturn: Path, case: Path) -> None:
    instances = [json.loads(line) for line in case.read_text().splitlines()]
    rules = []
    efforts = ["fast", "short"]
    if "most" in instances[0]:
        rules = ["--goal", "combos"]
    elif max(map(cells, instances)) <= MOST_CELLS_TO_PROVE:
        efforts.append("optimal")
    for effort in efforts:
        answers = map(json.loads, solve_and_verify(gridturn, case, effort, rules).splitlines())
        for instance, answer in zip(instances, answers, strict=True):
            if not holds(instance, answer, effort):
                sys.exit(f"{case}: {instance} got {answer}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gridturn", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument(
        "--skip", nargs="+", default=[], help="folders that need flags of their own"
    )
    options = parser.parse_args()
    cases = [
        path
        for path in sorted(options.cases.rglob("*"))
        if path.suffix in (".in", ".txt", ".jsonl") and path.parent.name not in options.skip
    ]
    if not cases:
        sys.exit(f"{options.cases} holds no cases")
    gridturn = options.gridturn.resolve()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for case in cases:
            if case.suffix == ".jsonl":
                check_records(gridturn, case)
            else:
                for effort in ["fast", "short"]:
                    solve_and_verify(gridturn, case, effort, [])


if __name__ == "__main__":
    main()
