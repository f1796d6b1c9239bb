"""The figures that gridturn measures itself: `gridturn compare` and `cargo bench`."""

import json
import os
import subprocess
from pathlib import Path

from .harness import PROJECT, Bench, Record, Row, duration, table

# The suite's other sizes lie between these, and the plot shows them.
SHOWN_WIDTHS = {6, 30, 100, 150, 180, 300}


def searches(bench: Bench) -> None:
    plot = PROJECT / "target/compare.svg"
    records = json.loads(bench.output(f"compare --format json --plot {plot}"))

    def row(bfs: Record, astar: Record, auto: Record) -> Row:
        return (
            f"{bfs['rows']}×{bfs['cols']}, {bfs['case']}",
            duration(bfs["median_us"] / 1e6),
            f"{astar['speed_vs_bfs']:.1f}×",
            f"{auto['speed_vs_bfs']:.1f}×",
            f"{bfs['expanded'] / astar['expanded']:.1f}",
        )

    cases = (records[first : first + 3] for first in range(0, len(records), 3))
    table(
        "Board | BFS | A* is faster by | `auto` is faster by | BFS's expansions over A*'s",
        (row(*case) for case in cases if case[0]["cols"] in SHOWN_WIDTHS),
    )


def parts(_: Bench) -> None:
    results = Path("criterion").resolve()
    command = "cargo bench --quiet -- --warm-up-time 0.2 --measurement-time 0.6 --nresamples 1000"
    environment = {**os.environ, "CRITERION_HOME": str(results)}
    printed = subprocess.check_output(command.split(), cwd=PROJECT, env=environment, text=True)
    print("", *(line for line in printed.splitlines() if line.startswith("serial share")), sep="\n")
    groups: dict[str, list[str]] = {}
    for directory in sorted(results.glob("**/new")):
        full_name = json.loads((directory / "benchmark.json").read_text())["full_id"]
        group, _slash, name = full_name.rpartition("/")
        median = json.loads((directory / "estimates.json").read_text())["median"]
        groups.setdefault(group, []).append(f"{name}: {duration(median['point_estimate'] / 1e9)}")
    table("Bench | Median", ((group, "; ".join(figures)) for group, figures in groups.items()))
