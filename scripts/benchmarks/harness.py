"""Runs and times programs, makes their inputs, and prints Markdown tables."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]

Record = dict[str, Any]
Row = Sequence[object]


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    stdin: str = os.devnull
    # A shell command that is run, untimed, before each run.
    reset: str = ""


@dataclass(frozen=True)
class Timing:
    cpu: float
    wall: float


@dataclass(frozen=True)
class Solved:
    """The verified answers to a file, and the CPU seconds that each took on average."""

    records: list[Record]
    seconds: float

    def mean(self, field: str) -> float:
        return statistics.fmean(record[field] for record in self.records)

    def total(self, field: str) -> int:
        return sum(record[field] for record in self.records)


def run_once(command: Command, output: str = os.devnull) -> Timing:
    if command.reset:
        subprocess.run(command.reset, shell=True, check=True)
    with open(command.stdin, "rb") as stdin, open(output, "wb") as stdout:
        began = time.perf_counter()
        process = subprocess.Popen(
            command.words, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
    if status != 0:
        sys.exit(f"failed: {command}")
    return Timing(usage.ru_utime + usage.ru_stime, wall)


def duration(seconds: float) -> str:
    units = {"s": 1.0, "ms": 1e-3, "µs": 1e-6}
    name = next((name for name, unit in units.items() if seconds >= unit), "ns")
    rounded = float(f"{seconds / units.get(name, 1e-9):.3g}")
    return f"{rounded:g} {name}"


def faster_by(theirs: float, ours: float) -> str:
    ratio = theirs / ours
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×" if ratio >= 2 else f"{ratio:.2f}×"


def table(heading: str, rows: Iterable[Row]) -> None:
    print(f"\n| {heading} |\n|{'---|' * (heading.count('|') + 1)}")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def read_records(path: str | Path) -> list[Record]:
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def mean_text_moves(path: str) -> float:
    with open(path) as answers:
        return statistics.fmean(int(line) for line in answers if " " not in line)


@dataclass(frozen=True)
class Bench:
    gridturn: Path
    floor: Path
    beads_baseline: Path
    rotation_baseline: Path
    older: Path | None
    cases: Path | None
    runs: int

    def output(self, words: str) -> str:
        command: list[str | Path] = [self.gridturn, *words.split()]
        finished = subprocess.run(command, check=False, capture_output=True, text=True)
        if finished.returncode != 0:
            sys.exit(f"gridturn {words}: {finished.stderr}")
        return finished.stdout

    def solve(self, words: str, jobs: int = 1) -> Command:
        return Command([self.gridturn, "solve", "--jobs", str(jobs), *words.split()])

    def generate(self, words: str, count: int) -> str:
        """The name of a file of instances. `words` is the puzzle and its flags."""
        name = "-".join([*words.replace("--", "").split(), f"{count}.in"])
        if not Path(name).exists():
            flags = f"generate {words} --count {count} --seed 1"
            run_once(Command([self.gridturn, *flags.split()]), name)
        return name

    def beads(self, size: str, colours: str, count: int) -> str:
        return self.generate(f"beads --size {size} --colours {colours}", count)

    def queries(self, count: int) -> str:
        """A `bnuoj` file. Above a million queries, the same million repeats."""
        name = f"queries-{count}.in"
        if Path(name).exists():
            return name
        grids = Path(self.generate("rotation", min(count, 10**6))).read_text().splitlines()
        rows = [line for line in grids if line.count(" ") == 2 and not line.startswith("#")]
        boards = "".join(" ".join(rows[top : top + 3]) + "\n" for top in range(0, len(rows), 3))
        with open(name, "w") as file:
            file.writelines([f"{count}\n", *[boards] * max(1, count // 10**6)])
        return name

    def baseline_run(self) -> float:
        """The CPU seconds of the rotation baseline on one query: a unit that follows the machine."""
        return run_once(Command([self.rotation_baseline], self.queries(1))).cpu

    def alternate(self, *commands: Command, repeats: int = 1) -> list[Timing]:
        """Median timings. In each round the first command runs once, and the others `repeats` times."""
        samples: list[list[Timing]] = [[] for _ in commands]
        for _ in range(self.runs):
            samples[0].append(run_once(commands[0]))
            for _ in range(repeats):
                for timings, command in zip(samples[1:], commands[1:], strict=True):
                    timings.append(run_once(command))
        return [
            Timing(
                statistics.median(timing.cpu for timing in timings),
                statistics.median(timing.wall for timing in timings),
            )
            for timings in samples
        ]

    def checked(self, instances: str, flags: str = "", rules: str = "") -> Timing:
        """Solves into the file `answers`, and replays that."""
        timing = run_once(self.solve(f"{instances} {flags} {rules}"), "answers")
        self.output(f"verify {instances} answers {rules}")
        return timing

    def solved(self, instances: str, flags: str = "", rules: str = "") -> Solved:
        timing = self.checked(instances, f"--format jsonl {flags}", rules)
        records = read_records("answers")
        return Solved(records, timing.cpu / len(records))
