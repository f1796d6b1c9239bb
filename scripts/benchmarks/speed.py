"""Speed at the fast effort: against the baselines, against an older gridturn, and against `cp`."""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .harness import (
    PROJECT,
    Bench,
    Command,
    Row,
    duration,
    faster_by,
    mean_text_moves,
    run_once,
    table,
)

# Files in memory, so that the disk does not set the pace.
TMPFS = "/dev/shm"


def baselines(bench: Bench) -> None:
    heading = "Work | Baseline | gridturn | Faster by | Floor | Mean moves (baseline's)"
    table(heading, baseline_rows(bench))


def baseline_rows(bench: Bench) -> Iterator[Row]:
    beads = bench.beads_baseline
    rotation = bench.rotation_baseline
    distinct = bench.beads("30x30", "distinct", 200)
    searches = ["--search bfs", "--search astar"]
    yield from race(bench, "200 boards, 30×30, distinct", Command([beads], distinct), searches)
    for name, rival in {
        "200 boards, 30×30, 6 colours": Command([beads], bench.beads("30x30", "6", 200)),
        "50,000 boards, 5×6, 6 colours": Command([beads], bench.beads("5x6", "6", 50_000)),
        "1,000,000 rotation queries": Command([rotation], bench.queries(10**6)),
        "one rotation query": Command([rotation], bench.queries(1)),
    }.items():
        yield from race(bench, name, rival, [])

    build = Command([bench.gridturn, "table", "build", "--table", "table.bin"])
    theirs, ours = bench.alternate(Command([rotation], bench.queries(1)), build, repeats=5)
    bench.output("table check --table table.bin")
    times = [duration(theirs.cpu), duration(ours.cpu), faster_by(theirs.cpu, ours.cpu)]
    yield ["`table build`, against one query", *times, "", ""]


def race(bench: Bench, name: str, rival: Command, variants: list[str]) -> Iterator[Row]:
    """A row for gridturn on the rival's input, and one for each set of flags in `variants`."""
    instances = rival.stdin
    run_once(rival, "rival")
    all_flags = ["", *variants]
    lengths: list[str] = []
    for flags in reversed(all_flags):
        bench.checked(instances, flags)
        lengths.insert(0, compare_answers(is_beads=rival.words[0] == bench.beads_baseline))
    floor = Command([bench.floor, instances, str(os.path.getsize("answers"))])
    commands = [bench.solve(f"{instances} {flags}") for flags in all_flags]
    theirs, least, *timings = bench.alternate(rival, floor, *commands, repeats=5)
    for flags, ours, length in zip(all_flags, timings, lengths, strict=True):
        label = f"the same, `{flags}`" if flags else name
        times = [duration(theirs.cpu), duration(ours.cpu), faster_by(theirs.cpu, ours.cpu)]
        yield [label, *times, "" if flags else duration(least.cpu), length]


def compare_answers(is_beads: bool) -> str:
    if is_beads:
        return f"{mean_text_moves('answers'):,.0f} ({mean_text_moves('rival'):,.0f})"
    if Path("answers").read_bytes() != Path("rival").read_bytes():
        sys.exit("the rotation answers differ from the baseline's")
    return "same output"


def ordinary(bench: Bench) -> None:
    """Work just beside the contests' own."""
    small = bench.beads("5x6", "6", 500_000)
    large = bench.beads("30x30", "distinct", 1000)
    fewer = bench.beads("30x30", "distinct", 200)
    queries = bench.queries(10**6)
    small_json = bench.generate("beads --format jsonl", 500_000)
    bench.output(f"solve {bench.generate('rotation --size 2x5', 2000)}")
    # The older program's answers are the longer ones, and both programs must judge the same.
    run_once(Command([bench.older or bench.gridturn, "solve", large]), "large.out")
    works = {
        "500,000 boards, 5×6": f"solve {small}",
        "the same, `--neighbours 4`": f"solve {small} --neighbours 4",
        "the same, `--hold 3,3`": f"solve {small} --hold 3,3",
        "the same, as JSON Lines": f"solve {small_json}",
        "300,000 boards, 6×7": f"solve {bench.beads('6x7', '6', 300_000)}",
        "1,000 boards, 30×30, 6 colours": f"solve {bench.beads('30x30', '6', 1000)}",
        "1,000 boards, 30×30, distinct": f"solve {large}",
        "200 of them, `--search bfs`": f"solve {fewer} --search bfs",
        "200 of them, `--search astar`": f"solve {fewer} --search astar",
        "`verify` on all 1,000": f"verify {large} large.out",
        "1,000,000 rotation queries": f"solve {queries}",
        "the same, with irregular spaces": f"solve {with_irregular_spaces(queries)}",
        "the same, with tiles 2 to 10": f"solve {with_higher_tiles(queries)}",
        "the queries as grids": f"solve {bench.generate('rotation', 10**6)}",
        "the queries as JSON Lines": f"solve {bench.generate('rotation --format jsonl', 10**6)}",
        "2,000 rotation boards, 2×5": f"solve {bench.generate('rotation --size 2x5', 2000)}",
    }
    rows = (
        [name, *beside_older(bench, Command([*words.split(), "--jobs", "1"]))]
        for name, words in works.items()
    )
    table(beside_older_heading(bench), rows)


def slow_starts(bench: Bench) -> None:
    """Work that takes too long to be repeated."""
    once = replace(bench, runs=1)
    huge = bench.beads("300x300", "distinct", 1)
    hard = bench.generate("rotation --size 4x4", 1)
    short = Command(f"solve {huge} --effort short --jobs 1".split())
    first = Command(f"solve {hard} --effort optimal --jobs 1".split(), reset="rm -rf cache")
    works = {
        "one board, 300×300, distinct, `--effort short`": short,
        "the first 4×4 proof, with the building of its pattern databases": first,
    }
    table(
        beside_older_heading(bench),
        ([name, *beside_older(once, command)] for name, command in works.items()),
    )


def beside_older_heading(bench: Bench) -> str:
    return "Work | gridturn | Older | Faster by" if bench.older else "Work | gridturn"


def beside_older(bench: Bench, arguments: Command) -> list[str]:
    programs = [bench.gridturn, bench.older] if bench.older else [bench.gridturn]
    commands = [replace(arguments, words=[program, *arguments.words]) for program in programs]
    ours, *older = bench.alternate(*commands)
    cells = [duration(ours.cpu)]
    for theirs in older:
        cells += [duration(theirs.cpu), faster_by(theirs.cpu, ours.cpu)]
    return cells


def with_irregular_spaces(queries: str) -> str:
    """A copy in which one line in five has a space too many: at its start, its end or within."""
    dice = random.Random(1)

    def disturb(line: str) -> str:
        if dice.random() >= 0.2:
            return line
        return dice.choice([f"{line} ", f" {line}", line.replace(" ", "  ", 1)])

    lines = Path(queries).read_text().splitlines()
    Path("irregular.in").write_text("".join(f"{disturb(line)}\n" for line in lines))
    return "irregular.in"


def with_higher_tiles(queries: str) -> str:
    count, boards = Path(queries).read_text().split("\n", 1)
    higher = re.sub(r"\d", lambda tile: str(int(tile[0]) + 1), boards)
    Path("higher.in").write_text(f"{count}\n{higher}")
    return "higher.in"


def directories(bench: Bench) -> None:
    """`solve --out` against `cp -r` of its answers."""
    home = Path.cwd()
    queries = Path(bench.queries(50)).read_text()
    with tempfile.TemporaryDirectory(dir=TMPFS) as directory:
        os.chdir(directory)
        bench.output("generate beads --files 20000 --out small")
        bench.output("generate beads --size 30x30 --colours distinct --files 1000 --out large")
        Path("queries").mkdir()
        for number in range(10_000):
            Path(f"queries/{number}.in").write_text(queries)
        works = {
            "20,000 files of one 5×6 board": "small",
            "10,000 files of 50 queries": "queries",
            "1,000 files of one 30×30 board, distinct": "large",
        }
        table(
            f"{beside_older_heading(bench)} | `cp -r` | Time over `cp`'s",
            ([name, *beside_copying(bench, inputs)] for name, inputs in works.items()),
        )
        os.chdir(home)


def beside_copying(bench: Bench, inputs: str) -> list[str]:
    shutil.rmtree("kept", ignore_errors=True)
    bench.output(f"solve {inputs} --out kept")
    bench.output(f"verify {inputs} kept")
    arguments = Command(f"solve {inputs} --out out --jobs 1".split(), reset="rm -rf out")
    # The kernel's share of the work varies much from run to run.
    copying, solving = replace(bench, runs=3 * bench.runs).alternate(
        replace(arguments, words=["cp", "-r", "kept", "out"]),
        replace(arguments, words=[bench.gridturn, *arguments.words]),
    )
    ratio = f"{solving.cpu / copying.cpu:.2f}"
    return [*beside_older(bench, arguments), duration(copying.cpu), ratio]


def python(bench: Bench) -> None:
    """The Python package's `count_moves` on arrays, against the baseline on the same queries."""
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    subprocess.run(["venv/bin/pip", "install", "--quiet", PROJECT / "python"], check=True)
    queries = bench.queries(10**6)

    def row(array_type: str) -> Row:
        script = Path(__file__).with_name("python_counts.py")
        ours = float(subprocess.check_output(["venv/bin/python", script, queries, array_type]))
        (theirs,) = bench.alternate(Command([bench.rotation_baseline], queries))
        times = [duration(theirs.cpu), duration(ours), faster_by(theirs.cpu, ours)]
        return [f"`{array_type}`", *times]

    table("Arrays of | Baseline | `count_moves` | Faster by", map(row, ["uint8", "int64"]))
