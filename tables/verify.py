#!/usr/bin/env python3
"""Proves kept values of U(m,n) from the rules, and lists them in verified.tsv.

Each board's table is made, verified in full, and asked for its longest mate, which must be the kept
one. Boards that are listed already are skipped, so a run can be stopped and resumed.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

Board = tuple[int, int]
Row = dict[str, str]

FOLDER = Path(__file__).resolve().parent
COLUMNS = ["files", "ranks", "moves", "positions", "checksum"]
HEADING = """\
# The kept values of U(m,n) whose tables have been verified in full: the legal positions covered,
# and the checksum that `mntb list` gives for the table.
# Made by: tables/verify.py
"""
GROUP_WORK = 2e8  # boards go together until the squares of their areas sum to this


def by_board(text: str) -> dict[Board, Row]:
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return {(int(row["files"]), int(row["ranks"])): row
            for row in csv.DictReader(lines, delimiter="\t")}


def read(path: Path) -> dict[Board, Row]:
    return by_board(path.read_text()) if path.exists() else {}


def add_rows(path: Path, new: dict[Board, Row]) -> None:
    rows = [[row[column] for column in COLUMNS] for _, row in sorted((read(path) | new).items())]
    temporary = path.with_suffix(".tmp")
    temporary.write_text(HEADING + "".join("\t".join(row) + "\n" for row in [COLUMNS, *rows]))
    temporary.replace(path)


def prove(mntb: Path, folder: str, kept: dict[Board, Row]) -> dict[Board, Row]:
    def run(command: str, *boards: str) -> dict[Board, Row]:
        words = [str(mntb), command, *boards, "--dir", folder, "--format", "tsv"]
        return by_board(subprocess.check_output(words, text=True))

    names = [f"{m}x{n}" for m, n in kept]
    run("generate", *names)
    verdicts, longest, listed = run("verify", *names), run("longest", *names), run("list")
    for (m, n), row in kept.items():
        if verdicts[m, n]["verdict"] != "right" or not row.items() <= longest[m, n].items():
            sys.exit(f"{m}x{n}: the table does not prove the kept row")
    return {board: listed[board] | verdicts[board] | longest[board] for board in kept}


def groups_of(boards: list[Board]) -> list[list[Board]]:
    groups: list[list[Board]] = []
    for board in sorted(boards, key=lambda b: b[0] * b[1]):
        if not groups or sum((m * n) ** 2 for m, n in groups[-1]) >= GROUP_WORK:
            groups.append([])
        groups[-1].append(board)
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", metavar="NAME",
                        help="a file of kept values, such as longest-narrow, or a board in one")
    parser.add_argument("--mntb", type=Path, default=FOLDER.parent / "build/bin/mntb")
    parser.add_argument("--data", type=Path, default=FOLDER, help="has longest-*.tsv")
    parser.add_argument("--dir", help="keep the tables here (default: keep none)")
    options = parser.parse_args()

    named = {path.stem: read(path) for path in options.data.glob("longest-*.tsv")}
    named |= {f"{m}x{n}": {(m, n): row} for rows in named.values() for (m, n), row in rows.items()}
    for name in options.names:
        if name not in named:
            parser.error(f"no kept values go by the name '{name}'")
    wanted = {board: row for name in options.names for board, row in named[name].items()}
    record = options.data / "verified.tsv"
    for group in groups_of(list(wanted.keys() - read(record).keys())):
        with tempfile.TemporaryDirectory() as scratch:
            kept = {board: wanted[board] for board in group}
            add_rows(record, prove(options.mntb, options.dir or scratch, kept))
        print("verified: up to {}x{}".format(*group[-1]), flush=True)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
