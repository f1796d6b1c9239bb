"""The lengths that the searches reach, and the time that they take."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from .harness import Bench, Row, Solved, duration, read_records, table

TWIDDLE = "/usr/games/sgt-twiddle"
TEN_COMBO_BOARD = "RHLBDGDRHDRJDJRHHJGRDRHLGLDHBB"
LENGTHS_HEADING = "Boards | Effort | Moves | Bound | Proven | Time per board | In baseline runs"


def short(bench: Bench) -> None:
    def rows(size: str, colours: str, count: int, widths: list[int]) -> Iterator[Row]:
        instances = bench.beads(size, colours, count)
        fast = bench.solved(instances).mean("moves")
        usual = bench.solved(instances, "--effort short")
        yield [f"{count} of {size}, {colours}", f"{fast:,.0f}", "default", *figures(usual)]
        for width in widths:
            narrow = bench.solved(instances, f"--effort short --beam {width}")
            yield ["", "", width, *figures(narrow)]

    def figures(solved: Solved) -> list[str]:
        moves = solved.mean("moves")
        over_bound = moves / solved.mean("lower_bound")
        return [f"{moves:,.1f}", f"{over_bound:.2f}", duration(solved.seconds)]

    table(
        "Boards, colours | `fast` moves | Beam | `short` moves | Over the bound | Time per board",
        [
            *rows("5x6", "6", 500, [10, 100]),
            *rows("10x10", "distinct", 50, [20, 200]),
            *rows("30x30", "6", 16, [10, 50]),
            *rows("30x30", "distinct", 10, [10, 40]),
        ],
    )


def lengths_row(bench: Bench, name: str, instances: str, effort: str) -> Row:
    solved = bench.solved(instances, f"--effort {effort}")
    return [
        f"{len(solved.records)} of {name}",
        effort,
        f"{solved.mean('moves'):,.1f}",
        f"{solved.mean('lower_bound'):,.1f}",
        solved.total("optimal"),
        duration(solved.seconds),
        in_baseline_runs(bench, solved.seconds),
    ]


def in_baseline_runs(bench: Bench, seconds: float) -> str:
    runs = seconds / bench.baseline_run()
    return f"{runs:.2f}" if runs >= 0.01 else "under 0.01"


def rotation(bench: Bench) -> None:
    # The first proof builds the pattern databases.
    bench.checked(bench.generate("rotation --size 4x4", 3), "--effort optimal")
    cases = [
        ("4x4", "optimal", 100),
        ("6x6", "short", 30),
        ("10x10", "short", 8),
        ("10x10", "fast", 100),
        ("40x40", "fast", 10),
    ]
    table(
        LENGTHS_HEADING,
        (
            lengths_row(bench, size, bench.generate(f"rotation --size {size}", count), effort)
            for size, effort, count in cases
        ),
    )


def twiddle(bench: Bench) -> None:
    """The presets with larger blocks or orientable tiles, on the game's own boards."""

    def games(preset: str, count: int) -> str:
        command = [TWIDDLE, "--generate", str(count), f"{preset}#{count}"]
        Path("games.txt").write_bytes(subprocess.check_output(command))
        return "games.txt"

    def rows() -> Iterator[Row]:
        counts = {"3x3n2o": 100, "4x4n3": 100, "4x4n2o": 10, "5x5n3": 10, "6x6n4": 4}
        for preset, count in counts.items():
            # The first board builds the tables.
            bench.checked(games(preset, 1), "--effort short")
            yield lengths_row(bench, preset, games(preset, 100), "fast")
            yield lengths_row(bench, preset, games(preset, count), "short")

    table(LENGTHS_HEADING, rows())


def sliding(bench: Bench) -> None:
    if not bench.cases:
        print("\nThis needs --cases.")
        return
    fifteen = str(bench.cases / "sliding/korf-15.jsonl")
    twenty_four = str(bench.cases / "sliding/korf-felner-24.jsonl")

    def row(name: str, instances: str, flags: str) -> Row:
        solved = bench.solved(instances, f"--effort optimal {flags}")
        fewest = sum(record["expected_moves"] for record in read_records(instances))
        seconds = solved.seconds * len(solved.records)
        lengths = [f"{solved.total('moves'):,}", f"{fewest:,}", solved.total("optimal")]
        return [name, *lengths, duration(seconds), in_baseline_runs(bench, seconds)]

    table(
        "Puzzles | Moves | Published optima | Proven | Time in all | In baseline runs",
        [
            row("Korf's 100, with the building of the tables", fifteen, ""),
            row("the same, tables ready", fifteen, ""),
            row("25 of Korf and Felner's, `--time-limit 2`", twenty_four, "--time-limit 2"),
        ],
    )


def combos(bench: Bench) -> None:
    if not bench.cases:
        print("\nThis needs --cases.")
        return
    folder = bench.cases / "combos"

    def row(size: str, flags: str) -> Row:
        boards = read_records(folder / f"{size}.jsonl")
        count = len(boards)
        starts = (json.dumps({"start": board["start"]}) + "\n" for board in boards)
        Path("boards.jsonl").write_text("".join(starts))
        solved = bench.solved("boards.jsonl", flags, "--goal combos")
        pairs = zip(solved.records, boards, strict=True)
        ours = sum(record["combos"] == board["most"] for record, board in pairs)
        theirs = sum(board["peer_combos"] == board["most"] for board in boards)
        their_moves = sum(board["peer_moves"] for board in boards) / count
        return [
            f"{count} of {size}",
            f"`{flags}`",
            f"{ours} ({theirs})",
            f"{solved.mean('moves'):.1f} ({their_moves:.1f})",
            duration(solved.seconds),
            in_baseline_runs(bench, solved.seconds),
        ]

    table(
        "Boards | Flags | At the bound (peer) | Moves (peer's) | Time per board | In baseline runs",
        [
            row("5x6", "--effort fast"),
            row("5x6", "--effort short"),
            row("5x6", "--effort optimal --time-limit 2"),
            row("6x7", "--effort short"),
        ],
    )
    Path("board.txt").write_text(TEN_COMBO_BOARD)
    (best,) = bench.solved("board.txt", "--effort optimal --time-limit 20", "--goal combos").records
    print(f"\nIn 20 s, `{TEN_COMBO_BOARD}` gets {best['combos']} combos in {best['moves']} moves.")
