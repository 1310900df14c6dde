#!/usr/bin/env python3
"""Computes the files of results in this folder: tables/remake.py [--mntb PROGRAM] NAME...

A run can be stopped and resumed: it keeps the rows that a file of longest mates already has, and
the tables in --dir. To compute a file afresh, delete those first.
"""

import argparse
import csv
import json
import subprocess
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

Board = tuple[int, int]

FOLDER = Path(__file__).resolve().parent
ENDINGS = "endings-8x8"
COLUMNS = ["files", "ranks", "moves", "fen"]
RULE_COLUMNS = ["material", "variant", "fairy"]  # kept for all but the orthodox rook


class Sequence(NamedTuple):
    title: str
    groups: list[list[Board]]  # each is solved together, and then saved
    options: tuple[str, ...] = ()  # of `mntb longest`

    @property
    def columns(self) -> list[str]:
        return COLUMNS + RULE_COLUMNS if self.options else COLUMNS


def squares(name: str, sides: range, material: str, fairy: str = "") -> Sequence:
    options = ("--material", material, *(("--fairy", fairy) if fairy else ()))
    return Sequence(f"{name} on square boards", [[(n, n)] for n in sides], options)


HELD_OUT = [
    *((m, n) for n in (65, 66) for m in range(40, n - 9) if (m, n) != (52, 65)),
    *((m, 77) for m in range(40, 52)),
    (66, 76), (88, 95), (90, 100),
    *((m, n) for n in range(65, 72) for m in range(n - 9, n)),
    (128, 135),
]

SETS = {
    "longest-up-to-64": Sequence(
        "boards with sides up to 64",
        [[(m, n) for m in range(1, n + 1)] for n in range(1, 65)],
    ),
    "longest-square": Sequence(
        "square boards past 64",
        [[(n, n)] for n in [*range(65, 129), 256]],
    ),
    "longest-narrow": Sequence(
        "widths 3 to 16, at lengths past 64",
        [[(m, n) for m in range(3, 17)] for n in range(65, 161)],
    ),
    "longest-oblong": Sequence(
        "the shortest boards with n >= 5m/4, at lengths past 64",
        [[(m, (5 * m + 3) // 4)] for m in range(52, 70)],
    ),
    "longest-held-out": Sequence(
        "the boards that were solved to test `mntb check exact`, after its constants were fixed",
        [[board] for board in HELD_OUT],
    ),
    "queen-up-to-32": Sequence(
        "the queen on boards with sides up to 32",
        [[(m, n) for m in range(1, n + 1)] for n in range(1, 33)],
        ("--material", "KQvK"),
    ),
    "queen-square": squares("the queen", range(3, 49), "KQvK"),
    "amazon-square": squares("the amazon", range(3, 49), "KAvK", "A=QN"),
    "empress-square": squares("the empress", range(3, 49), "KEvK", "E=RN"),
    "princess-square": squares("the princess", range(3, 49), "KAvK", "A=BN"),
    "commoner-square": squares("the commoner", range(3, 17), "KCvK", "C=K"),
    "bishop-knight-square": squares("bishop and knight", range(3, 28), "KBNvK"),
    "two-bishops-square": squares("two bishops", range(3, 27), "KBBvK"),
    "three-knights-square": squares("three knights", range(4, 14), "KNNNvK"),
    "queen-rook-square": squares("queen against rook", range(3, 17), "KQvKR"),
}


# The wins of up to four men that a move-count rule spoils. The options choose boards and rules.
SPOILED = {
    "spoiled-fifty": ["10x8", "10x10", "--rule", "fifty"],
    "spoiled-makruk": ["8x8", "--variant", "makruk"],
}


def board_of(row: str) -> Board:
    files, ranks = row.split("\t")[:2]
    return int(files), int(ranks)


def read_rows(path: Path) -> list[str]:
    lines = path.read_text().splitlines(keepends=True) if path.exists() else []
    return [line for line in lines if line[0].isdigit()]


def save(path: Path, sequence: Sequence, rows: list[str]) -> None:
    what = "The longest mate" if sequence.options else "U(m,n)"
    heading = (
        f"# {what} in moves, with a position that attains it, for {sequence.title} "
        "(files <= ranks).\n"
        f"# Made by: tables/remake.py {path.stem}\n"
    )
    if sequence.options:
        heading += f"# One row: mntb longest FILESxRANKS {' '.join(sequence.options)}\n"
    temporary = path.with_suffix(".tmp")
    heading += "\t".join(sequence.columns) + "\n"
    temporary.write_text(heading + "".join(sorted(rows, key=board_of)))
    temporary.replace(path)


def rows_of(mntb: Path, *arguments: str) -> list[dict[str, str]]:
    lines = subprocess.check_output([str(mntb), *arguments, "--format", "tsv"], text=True)
    return list(csv.DictReader(lines.splitlines(), delimiter="\t"))


def solve(mntb: Path, arguments: list[str], columns: list[str]) -> list[str]:
    return ["\t".join(row[column] for column in columns) + "\n"
            for row in rows_of(mntb, "longest", *arguments, "--solve")]


def remake(mntb: Path, name: str) -> None:
    sequence = SETS[name]
    path = FOLDER / f"{name}.tsv"
    rows = read_rows(path)
    done = set(map(board_of, rows))
    for group in sequence.groups:
        boards = [f"{m}x{n}" for m, n in group if (m, n) not in done]
        if boards:
            rows += solve(mntb, [*boards, *sequence.options], sequence.columns)
            save(path, sequence, rows)
            print(f"{path.name}: up to {boards[-1]}", flush=True)


def remake_endings(mntb: Path, folder: Path) -> None:
    """Every orthodox ending of three to five men on 8x8, with either side named first."""
    sides = ["K" + "".join(men) for count in range(4)
             for men in combinations_with_replacement("QRBNP", count)]
    materials = [f"{white}v{black}" for men in (3, 4, 5) for white in sides for black in sides
                 if len(white + black) == men]
    board = ["8x8", "--dir", str(folder)]
    subprocess.check_call([str(mntb), "generate", *board, "--men", "5", "--metric", "dtm"])
    columns = [*COLUMNS, "material"]
    rows = "\t".join(columns) + "\n"
    rows += "".join(solve(mntb, [*board, "--material", ",".join(materials)], columns))
    (FOLDER / f"{ENDINGS}.tsv").write_text(
        "# The longest win in moves of the side named first, which is to move, with a position.\n"
        f"# Made by: tables/remake.py {ENDINGS}\n{rows}")


def remake_spoiled(mntb: Path, name: str, folder: Path) -> None:
    common = [*SPOILED[name], "--metric", "dtz", "--dir", str(folder)]
    made = {row["material"] for row in rows_of(mntb, "generate", *common, "--men", "4")}
    either_way = made | {"v".join(material.split("v")[::-1]) for material in made}
    common += ["--material", ",".join(sorted(either_way, key=lambda text: (len(text), text)))]
    reports = json.loads(subprocess.check_output([str(mntb), "stats", *common, "--format", "json"]))
    counts = {(report["files"], report["ranks"], report["material"]):
              [report["white"]["win"], report["white"]["cursed_win"],
               report["black"]["loss"], report["black"]["blessed_loss"]] for report in reports}
    columns = "files ranks material variant rule plies fen cursed_plies cursed_fen".split()
    table = [[*columns, "win", "cursed_win", "loss", "blessed_loss"]]
    for row in rows_of(mntb, "longest", *common):
        found = counts[int(row["files"]), int(row["ranks"]), row["material"]]
        if any(found):
            table.append([*(row[column] for column in columns), *map(str, found)])
    (FOLDER / f"{name}.tsv").write_text(
        "# Each ending of up to four men that White can win, from a fresh clock: his longest\n"
        "# distances to zeroing, and the legal positions that he wins with White to move (win,\n"
        "# cursed_win) and with Black to move (loss, blessed_loss).\n"
        f"# Made by: tables/remake.py {name}\n" + "".join("\t".join(row) + "\n" for row in table))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=[*SETS, ENDINGS, *SPOILED], metavar="NAME")
    parser.add_argument("--mntb", type=Path, default=FOLDER.parent / "build/bin/mntb")
    parser.add_argument("--dir", type=Path, default=FOLDER, help="for the tables that are made")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name == ENDINGS:
            remake_endings(arguments.mntb, arguments.dir)
        elif name in SPOILED:
            remake_spoiled(arguments.mntb, name, arguments.dir)
        else:
            remake(arguments.mntb, name)


if __name__ == "__main__":
    main()
