#!/usr/bin/env python3
"""Times whole runs of mntb, and prints each figure beside its target as a Markdown table.

Run it on a quiet machine. All the measures but `huge` take about five minutes.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    mebibytes: float


class Bench:
    def __init__(self, mntb: Path, folder: Path) -> None:
        self.mntb, self.folder = mntb, folder

    def run(self, command: str, repeats: int = 1) -> Run:
        """The median time and the greatest memory."""
        arguments = [str(self.mntb), *command.split()]
        if command.startswith("generate"):
            arguments += ["--force", "--dir", str(self.folder)]
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        runs = []
        for _ in range(repeats):
            start = time.perf_counter()
            child = os.posix_spawn(self.mntb, arguments, os.environ, file_actions=quiet)
            _, status, usage = os.wait4(child, 0)
            if status:
                raise SystemExit(f"mntb {command} failed")
            runs.append(Run(time.perf_counter() - start, usage.ru_maxrss / 1024))
        return Run(statistics.median(r.seconds for r in runs), max(r.mebibytes for r in runs))

    def pair_microseconds(self, files: int, ranks: int, repeats: int) -> float:
        pairs = (files * ranks) ** 2 / (8 if files == ranks else 4)
        return 1e6 * self.run(f"longest {files}x{ranks} --threads 1", repeats).seconds / pairs

    def table_bytes(self, board: str) -> int:
        return (self.folder / f"KRvK-{board}.mntb").stat().st_size


def row(measure: str, figure: str, target: str = "") -> None:
    print(f"| {measure} | {figure} | {target} |", flush=True)


def ratio(above: float, below: float, unit: str) -> str:
    return f"{above / below:.2f}× ({above:.3g} and {below:.3g} {unit})"


def plain(bench: Bench) -> None:
    command = "bench 3x3 --plain 24x24 --runs 15 --format json".split()
    results = json.loads(subprocess.check_output([bench.mntb, *command]))["results"]
    for result in results:
        if result["measure"] == "longest against plain":
            seconds = results[0]["median"] / 1e3
            row(f"`longest 24x24` ({result['kernel']}) against the plain solver",
                f"{result['median']:.0f}× ({seconds:.1f} and {seconds / result['median']:.3f} s)",
                "1000×" if result["kernel"] != "portable" else "")


def generate(bench: Bench) -> None:
    longest = [bench.run(f"longest 64x64 --threads {threads}") for threads in (1, 2)]
    one, two = (bench.run(f"generate 64x64 --threads {threads}") for threads in (1, 2))
    row("`longest 64x64`, one thread against two", ratio(longest[0][0], longest[1][0], "s"))
    row("`generate 64x64`, one thread against two", ratio(one.seconds, two.seconds, "s"), "1.8×")
    row("`generate 64x64` against `longest 64x64`", ratio(one.seconds, longest[0].seconds, "s"),
        "at most 2×")
    row("Peak memory, `generate 64x64`",
        f"{one.mebibytes:.0f} MiB; {two.mebibytes:.0f} on two threads", "128 MiB")
    row("`generate 8x8`, whole process", f"{1e3 * bench.run('generate 8x8', 51).seconds:.1f} ms",
        "under 5 ms")
    bench.run("generate 32x32")
    for board, target in ("8x8", 4600), ("32x32", 400000), ("64x64", 3000000):
        row(f"File size, {board}", f"{bench.table_bytes(board):,} B", f"under {target:,} B")


def batch(bench: Bench) -> None:
    one, two = (bench.run(f"generate 3..18x3..18 --threads {threads}", 3) for threads in (1, 2))
    row("`generate 3..18x3..18`, one thread against two", ratio(one[0], two[0], "s"), "1.8×")


def square(bench: Bench) -> None:
    large, small = bench.pair_microseconds(128, 128, 1), bench.pair_microseconds(32, 32, 9)
    row("Time a king pair, 128×128 against 32×32", ratio(large, small, "µs"), "at most 2×")


def long(bench: Bench) -> None:
    large, small = bench.pair_microseconds(3, 2000, 1), bench.pair_microseconds(3, 200, 9)
    row("Time a king pair, 3×2000 against 3×200", ratio(large, small, "µs"), "at most 2×")


def huge(bench: Bench) -> None:
    for command, target in ("generate 3x10000", ""), ("longest 256x256", "16 GiB"):
        run = bench.run(command)
        row(f"`{command}`", f"{run.seconds:.0f} s, {run.mebibytes:.0f} MiB", target)


MEASURES: list[Callable[[Bench], None]] = [plain, generate, batch, square, long, huge]


def main() -> None:
    by_name = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=list(by_name))
    parser.add_argument("--mntb", type=Path, default=Path("build/bin/mntb"))
    arguments = parser.parse_args()
    print("| Measure | Figure | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.measures:
            by_name[name](Bench(arguments.mntb, Path(folder)))


if __name__ == "__main__":
    main()
