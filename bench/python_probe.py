#!/usr/bin/env python3
"""Times the Python package on random placements of king and rook against king on 8x8.

Usage: PYTHONPATH=build/python bench/python_probe.py
"""

import statistics
import time
from collections.abc import Callable

import mntb
import numpy as np

PLACEMENTS = 5_000_000
SINGLE_PROBES = 50_000


def rate(count: int, work: Callable[[], object]) -> float:
    """The median of five runs, after one that solves the table, per second of processor time."""
    seconds = []
    for _ in range(6):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return count / statistics.median(seconds[1:])


def main() -> None:
    squares = np.random.default_rng(1).integers(64, size=(PLACEMENTS, 3))
    position = mntb.Position("7k/8/8/8/8/8/8/R6K w")
    with mntb.Tablebase() as tables:
        many = rate(PLACEMENTS, lambda: tables.probe_many("KRk", squares))
        one = rate(SINGLE_PROBES, lambda: [tables.probe(position) for _ in range(SINGLE_PROBES)])
    print(f"probe_many: {many / 1e6:.1f} million a second\nprobe: {one / 1e6:.2f} million a second")


if __name__ == "__main__":
    main()
