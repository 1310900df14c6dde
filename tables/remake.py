#!/usr/bin/env python3
"""Computes the files of longest mates in this folder: tables/remake.py [--mntb PROGRAM] NAME...

Rows that a file already has are kept, so a run can be stopped and resumed. To compute a file
afresh, delete it first.
"""

import argparse
import subprocess
from pathlib import Path

Board = tuple[int, int]

FOLDER = Path(__file__).resolve().parent
COLUMNS = "files\tranks\tmoves\tfen\n"

# Each is a title, and the boards in groups that are solved together and then saved.
SETS: dict[str, tuple[str, list[list[Board]]]] = {
    "longest-up-to-64": (
        "boards with sides up to 64",
        [[(m, n) for m in range(1, n + 1)] for n in range(1, 65)],
    ),
    "longest-square": (
        "square boards past 64",
        [[(n, n)] for n in [*range(65, 129), 256]],
    ),
    "longest-narrow": (
        "widths 3 to 16, at lengths past 64",
        [[(m, n) for m in range(3, 17)] for n in range(65, 161)],
    ),
    "longest-oblong": (
        "the shortest boards with n >= 5m/4, at lengths past 64",
        [[(m, (5 * m + 3) // 4)] for m in range(52, 70)],
    ),
}


def board_of(row: str) -> Board:
    files, ranks = row.split("\t")[:2]
    return int(files), int(ranks)


def read_rows(path: Path) -> list[str]:
    lines = path.read_text().splitlines(keepends=True) if path.exists() else []
    return [line for line in lines if line[0].isdigit()]


def save(path: Path, title: str, rows: list[str]) -> None:
    heading = (
        f"# U(m,n) in moves, with a position that attains it, for {title} (files <= ranks).\n"
        f"# Made by: tables/remake.py {path.stem}\n"
    )
    draft = path.with_suffix(".tmp")
    draft.write_text(heading + COLUMNS + "".join(sorted(rows, key=board_of)))
    draft.replace(path)


def remake(mntb: Path, name: str) -> None:
    title, groups = SETS[name]
    path = FOLDER / f"{name}.tsv"
    rows = read_rows(path)
    done = set(map(board_of, rows))
    for group in groups:
        boards = [f"{m}x{n}" for m, n in group if (m, n) not in done]
        if boards:
            command = [str(mntb), "longest", *boards, "--format", "tsv"]
            rows += subprocess.check_output(command, text=True).splitlines(keepends=True)[1:]
            save(path, title, rows)
            print(f"{path.name}: up to {boards[-1]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=list(SETS), metavar="NAME")
    parser.add_argument("--mntb", type=Path, default=FOLDER.parent / "build/bin/mntb")
    arguments = parser.parse_args()
    for name in arguments.names:
        remake(arguments.mntb, name)


if __name__ == "__main__":
    main()
