#!/usr/bin/env python3
"""Reproduces the figures in docs/performance.md, as Markdown. Needs Linux and Python 3.11.

The baselines are the published solutions of the two problems, compiled with `g++ -O2`. They read
standard input. Runs alternate, medians are reported, and gridturn's answers are verified.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import lengths, parts, scale, speed
from benchmarks.harness import PROJECT, Bench

SECTIONS: dict[str, Callable[[Bench], None]] = {
    section.__name__: section
    for section in [
        speed.baselines,
        speed.ordinary,
        speed.slow_starts,
        speed.directories,
        speed.python,
        scale.threads,
        scale.size,
        scale.memory,
        parts.searches,
        lengths.short,
        lengths.rotation,
        lengths.twiddle,
        lengths.sliding,
        lengths.combos,
        parts.parts,
    ]
}


def existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("beads_baseline", type=existing_path)
    parser.add_argument("rotation_baseline", type=existing_path)
    parser.add_argument("--older", type=existing_path, help="another gridturn, to compare with")
    parser.add_argument("--cases", type=existing_path, help="holds sliding/ and combos/")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--runs", type=int, default=5, help="rounds of alternating runs")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    build = "cargo build --quiet --release --bin gridturn --example floor --target-dir target"
    subprocess.run(build.split(), cwd=PROJECT, check=True)
    with tempfile.TemporaryDirectory() as programs:
        # Copies, so that a build in the meantime cannot change what is measured.
        bench = Bench(
            gridturn=Path(shutil.copy(PROJECT / "target/release/gridturn", programs)),
            floor=Path(shutil.copy(PROJECT / "target/release/examples/floor", programs)),
            beads_baseline=options.beads_baseline,
            rotation_baseline=options.rotation_baseline,
            older=options.older,
            cases=options.cases,
            runs=options.runs,
        )
        for name in options.only:
            with tempfile.TemporaryDirectory() as directory:
                os.chdir(directory)
                os.environ["XDG_CACHE_HOME"] = f"{directory}/cache"
                print(f"\n## {name}")
                SECTIONS[name](bench)
                os.chdir(PROJECT)


if __name__ == "__main__":
    main()
