#!/usr/bin/env python3
"""Times whole runs of mntb, and prints each figure beside its target as a Markdown table.

Run it on a quiet machine. Commands that are compared take turns, and each gives its least time,
since other load only ever adds to it. `huge` and `five_men` take many minutes each.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    mebibytes: float


class Bench:
    def __init__(self, mntb: Path, folder: Path, *options: str) -> None:
        self.mntb, self.folder, self.options = mntb, folder, options

    def run(self, command: str) -> Run:
        """`generate` starts from an empty folder, but with --force keeps the smaller tables."""
        arguments = [str(self.mntb), *command.split(), *self.options]
        if not command.startswith("longest"):
            arguments += ["--dir", str(self.folder)]
        if command.startswith("generate") and "--force" not in command:
            for table in self.folder.glob("*.mntb"):
                table.unlink()
        os.sync()
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        start = time.perf_counter()
        child = os.posix_spawn(self.mntb, arguments, os.environ, file_actions=quiet)
        _, status, usage = os.wait4(child, 0)
        seconds = time.perf_counter() - start
        if status:
            raise SystemExit(f"mntb {command} failed")
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def race(self, rounds: int, *commands: str) -> list[Run]:
        """Each command's least times and greatest memory."""
        turns = [[self.run(command) for command in commands] for _ in range(rounds)]
        return [Run(min(run.seconds for run in runs), min(run.processor_seconds for run in runs),
                    max(run.mebibytes for run in runs)) for runs in zip(*turns)]

    def table_bytes(self, board: str) -> int:
        self.run(f"generate {board}")
        return (self.folder / f"KRvK-{board}.mntb").stat().st_size


def row(measure: str, figure: str, target: str = "") -> None:
    print(f"| {measure} | {figure} | {target} |", flush=True)


def ratio(above: float, below: float, unit: str) -> str:
    return f"{above / below:.2f}× ({above:.3g} and {below:.3g} {unit})"


def plain(bench: Bench) -> None:
    """The whole process is timed, but of the plain solver, which takes minutes, only the work."""
    command = "bench 3x3 --plain 24x24 --runs 1 --format json".split()
    results = json.loads(subprocess.check_output([bench.mntb, *command]))["results"]
    seconds = results[0]["median"] / 1e3
    (run,) = bench.race(15, "longest 24x24 --threads 1")
    row("`longest 24x24`, whole process, against the plain solver",
        f"{seconds / run.seconds:.0f}× ({seconds:.1f} and {run.seconds:.3f} s)", "1000×")


def on_one_and_two(command: str) -> list[str]:
    return [f"{command} --threads {threads}" for threads in (1, 2)]


def generate(bench: Bench) -> None:
    longest, longest_on_two, one, two = bench.race(
        5, *on_one_and_two("longest 64x64"), *on_one_and_two("generate 64x64"))
    row("`longest 64x64`, one thread against two",
        ratio(longest.seconds, longest_on_two.seconds, "s"))
    row("`generate 64x64`, one thread against two", ratio(one.seconds, two.seconds, "s"), "1.8×")
    row("`generate 64x64` against `longest 64x64`", ratio(one.seconds, longest.seconds, "s"),
        "at most 2×")
    row("Peak memory, `generate 64x64`",
        f"{one.mebibytes:.0f} MiB; {two.mebibytes:.0f} on two threads", "128 MiB")


def small(bench: Bench) -> None:
    (run,) = bench.race(200, "generate 8x8")
    row("`generate 8x8`, whole process",
        f"{1e3 * run.seconds:.1f} ms; {1e3 * run.processor_seconds:.1f} of processor time",
        "under 5 ms")


def size(bench: Bench) -> None:
    for board, target in ("8x8", 4600), ("32x32", 400000), ("64x64", 3000000):
        row(f"File size, {board}", f"{bench.table_bytes(board):,} B", f"under {target:,} B")


def batch(bench: Bench) -> None:
    one, two = bench.race(5, *on_one_and_two("generate 3..18x3..18"))
    row("`generate 3..18x3..18`, one thread against two", ratio(one.seconds, two.seconds, "s"),
        "1.8×")


def compare_pairs(bench: Bench, *boards: tuple[int, int]) -> None:
    """Both boards get one try a round, so that the short run has no more luck than the long."""
    runs = bench.race(2, *(f"longest {m}x{n} --threads 1" for m, n in boards))
    large, little = (1e6 * run.seconds * (8 if m == n else 4) / (m * n) ** 2
                     for run, (m, n) in zip(runs, boards))
    row("Time a king pair, " + " against ".join(f"{m}×{n}" for m, n in boards),
        ratio(large, little, "µs"), "at most 2×")


def square(bench: Bench) -> None:
    compare_pairs(bench, (128, 128), (32, 32))


def long(bench: Bench) -> None:
    compare_pairs(bench, (3, 2000), (3, 200))


def verify(bench: Bench) -> None:
    for board in "64x64", "3x2000":
        made = bench.run(f"generate {board} --threads 1")
        proved = bench.run(f"verify {board} --threads 1")
        row(f"`verify {board}` against its `generate`",
            ratio(proved.processor_seconds, made.processor_seconds, "s"), "at most 5×")


def threads(bench: Bench) -> None:
    (run,) = bench.race(3, "generate 64x64 --threads 16")
    row("Peak memory, `generate 64x64` on 16 threads", f"{run.mebibytes:.0f} MiB", "128 MiB")


def huge(bench: Bench) -> None:
    for command, target in (("generate 3x10000", "16 GiB"), ("longest 256x256", "16 GiB"),
                            ("generate 256x256", "2,400 s, 6 GiB")):
        run = bench.run(command)
        row(f"`{command}`", f"{run.processor_seconds:.0f} s, {run.mebibytes:.0f} MiB", target)


def alone(material: str) -> str:
    return f"generate 8x8 --material {material} --force"


def two_threads(bench: Bench) -> None:
    for command in "generate 8x8 --men 4", alone("KRBvKR"), alone("KRPvKR"):
        bench.run(command)
        one, two = bench.race(3, *on_one_and_two(command))
        row(f"`{command}`, one thread against two", ratio(one.seconds, two.seconds, "s"), "1.9×")


def spill(bench: Bench) -> None:
    command = alone("KRBvKR") + " --threads 1"
    bench.run(command)
    free, capped = bench.race(3, command, command + " --memory 256M")
    row("KRBvKR under `--memory 256M`, against no cap", ratio(capped.seconds, free.seconds, "s") +
        f"; {capped.mebibytes:.0f} and {free.mebibytes:.0f} MiB", "at most 2×")


MEASURES: list[Callable[[Bench], None]] = [
    plain, generate, small, size, batch, square, long, verify, threads, huge, two_threads, spill]

# Each race is some commands, with their rounds and their target.
RACES = {
    "krk": [("longest 24x24", 30, "1×"), ("generate 8x8", 100, "1×"), ("generate 64x64", 3, "1×")],
    "four_men": [("generate 8x8 --men 4", 5, "2.5×"),
                 ("generate --variant capablanca --men 4", 1, "2.5×"),
                 ("longest 8x8 --material KNNNvK", 5, "3×"),
                 ("longest 20x20 --material KBNvK", 1, "2×")],
    "five_men": [("generate 8x8 --men 5", 1, "2.5×")],
}


def race_builds(name: str, bench: Bench, other: Bench) -> None:
    for command, rounds, target in RACES[name]:
        turns = [[one.run(f"{command} --threads 1").processor_seconds for one in (other, bench)]
                 for _ in range(rounds)]
        theirs, ours = (min(turn[side] for turn in turns) for side in (0, 1))
        row(f"`{command}`, the other build against this", ratio(theirs, ours, "s"), target)


def main() -> None:
    by_name = {measure.__name__: measure for measure in MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=[*by_name, *RACES])
    parser.add_argument("--mntb", type=Path, default=Path("build/bin/mntb"))
    parser.add_argument("--metric", choices=["dtm", "dtz"], default="dtm")
    parser.add_argument("--against", type=Path, metavar="PROGRAM",
                        help=f"release 1.1.0's mntb, for {', '.join(RACES)}")
    arguments = parser.parse_args()
    if not arguments.against and RACES.keys() & set(arguments.measures):
        parser.error("a race needs --against")
    print("| Measure | Figure | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.mntb, Path(folder), "--metric", arguments.metric)
        for name in arguments.measures:
            if name in RACES:
                race_builds(name, bench, Bench(arguments.against, Path(folder)))
            else:
                by_name[name](bench)


if __name__ == "__main__":
    main()
