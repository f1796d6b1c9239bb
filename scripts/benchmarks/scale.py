"""How time and memory follow the threads, the board's size and the number of instances."""

import subprocess
import sys
import time
from pathlib import Path

from .harness import Bench, Row, duration, faster_by, mean_text_moves, table


def threads(bench: Bench) -> None:
    large = bench.beads("30x30", "distinct", 5000)
    bench.output("generate beads --size 30x30 --colours distinct --files 5000 --out directory")
    bench.output("generate beads --count 50 --files 10000 --out small")
    works = {
        "a directory of 5,000 boards, 30×30": "directory",
        "one file of 5,000 boards, 30×30": large,
        "that file and 10,000 files of 50 boards, 5×6": f"{large} small",
        "one file of 1,500,000 boards, 5×6": bench.beads("5x6", "6", 1_500_000),
        "one file of 80,000,000 rotation queries": bench.queries(80 * 10**6),
    }

    def row(name: str, paths: str) -> Row:
        one, two = bench.alternate(bench.solve(paths, jobs=1), bench.solve(paths, jobs=2))
        return name, duration(one.wall), duration(two.wall), faster_by(one.wall, two.wall)

    table("Work | One thread | Two threads | Faster by", (row(*work) for work in works.items()))


def size(bench: Bench) -> None:
    def boards(colours: str, side: int, count: int) -> str:
        if colours != "sorted halves":
            return bench.beads(f"{side}x{side}", colours, count)
        rows = [" ".join([str(1 + 2 * row // side)] * side) + "\n" for row in range(side)]
        name = f"halves-{side}.in"
        Path(name).write_text("".join([f"{side} {side}\n", *rows, *reversed(rows)]) * count)
        return name

    def time_per_move(colours: str, side: int, count: int) -> str:
        instances = boards(colours, side, count)
        bench.checked(instances)
        (timing,) = bench.alternate(bench.solve(instances))
        return duration(timing.cpu / (mean_text_moves("answers") * count))

    large_boards = {"distinct": 1, "2": 10, "sorted halves": 1}
    table(
        "Colours | Per move, 30×30 | Per move, 300×300",
        (
            [colours, time_per_move(colours, 30, 500), time_per_move(colours, 300, count)]
            for colours, count in large_boards.items()
        ),
    )


def memory(bench: Bench) -> None:
    works = {
        "10,000,000 rotation queries": bench.queries(10**7),
        "10,000 boards, 30×30, distinct": bench.beads("30x30", "distinct", 10_000),
        "one board, 300×300, distinct": bench.beads("300x300", "distinct", 1),
    }
    table(
        "Piped in | Peak | Peak with a stalled reader",
        (
            [name, peak_memory(bench, file, "cat"), peak_memory(bench, file, "(sleep 2; cat)")]
            for name, file in works.items()
        ),
    )


def peak_memory(bench: Bench, instances: str, reader: str) -> str:
    source = subprocess.Popen(["cat", instances], stdout=subprocess.PIPE)
    sink = subprocess.Popen(f"{reader} > /dev/null", shell=True, stdin=subprocess.PIPE)
    words = bench.solve("-", jobs=2).words
    solver = subprocess.Popen(words, stdin=source.stdout, stdout=sink.stdin)
    kibibytes = 0
    while solver.poll() is None:
        # The child's own high-water mark: the one in its rusage would include this script's.
        for line in Path(f"/proc/{solver.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM"):
                kibibytes = max(kibibytes, int(line.split()[1]))
        time.sleep(0.002)
    sink.communicate()
    if solver.returncode or source.wait():
        sys.exit(f"failed to solve {instances}")
    return f"{kibibytes / 1024:.0f} MiB"
