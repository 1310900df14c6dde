#!/usr/bin/env python3
"""Writes the tables of a certificate for all boards as Coq source, for Unpack.v to read.

Nothing here is trusted. If a table comes out wrong, Coq's check of it fails.
"""

import argparse
import io
import subprocess
from pathlib import Path
from typing import Iterator, NamedTuple

SEED = 8  # bytes that must agree before a run is copied
PAGE = 2000  # tokens in one array, to spare Coq's stack
LONGEST_AXIS = 26


def clamp(distance: int, limit: int) -> int:
    return max(-limit, min(distance, limit))


class Shape(NamedTuple):
    ends: int
    kings: int
    reach: int
    edge: int

    def code_count(self) -> int:
        return (2 * self.kings + 1) * (self.ends + 1) ** 2 * (4 * self.reach + 2 * self.edge + 1)

    def code(self, lines: int, king: int, rook: int, black: int) -> int:
        ends, kings, reach, edge = self
        code = kings + clamp(black - king, kings)
        code = code * (ends + 1) + min(king, black, ends)
        code = code * (ends + 1) + min(lines - 1 - max(king, black), ends)
        return (code * (4 * reach + 2 * edge + 1) + 2 * reach + edge + clamp(rook - king, reach)
                + clamp(rook - black, reach) + min(rook, edge) - min(lines - 1 - rook, edge))

    def codes_in_use(self, widest: int = LONGEST_AXIS) -> list[int]:
        return sorted({self.code(lines, king, rook, black)
                       for lines in range(3, widest + 1) for king in range(lines)
                       for rook in range(lines) for black in range(lines)})


class Certificate:
    def __init__(self, path: Path) -> None:
        header, frame = path.read_bytes()[:-8].split(b"\n\n", 1)
        first, _, *lines = header.decode().split("\n")
        if first != "mntb proof 3":
            raise SystemExit(f"{path} is not a certificate of version 3")
        self.fields = {key: [int(word) for word in words] for key, *words in map(str.split, lines)}
        self.cells = io.BytesIO(subprocess.run(["zstd", "-dc"], input=frame, check=True,
                                               stdout=subprocess.PIPE).stdout)

    def next_table(self, files: Shape, ranks: Shape, rows: list[int], columns: list[int]) -> bytes:
        width = ranks.code_count()
        cells = self.cells.read(files.code_count() * width)
        return bytes(cells[row * width + column] for row in rows for column in columns)


def tokens(cells: bytes) -> Iterator[int]:
    last_seen: dict[bytes, int] = {}
    at = 0
    while at < len(cells):
        source, count = last_seen.get(cells[at:at + SEED], at), 0
        while source < at and at + count + 1 < len(cells):
            if cells[source + count] != cells[at + count]:
                break
            count += 1
        yield (at - source) << 30 | count << 8 | cells[at + count]
        for place in range(at, at + min(count + 1, 2 * SEED)):
            last_seen[cells[place:place + SEED]] = place
        at += count + 1


class Source:
    """A Coq file. Its arrays come first, since the notation for lists hides theirs."""

    def __init__(self) -> None:
        self.arrays: list[str] = []
        self.definitions: list[str] = []

    def array(self, numbers: list[int]) -> str:
        name = f"array_{len(self.arrays)}"
        self.arrays.append(f"Definition {name} := [|{'; '.join(map(str, numbers))} | 0|]%uint63.")
        return name

    def define(self, name: str, value: object) -> None:
        self.definitions.append(f"Definition {name} := {value}.")

    def define_cells(self, name: str, cells: bytes) -> None:
        packed = list(tokens(cells))
        pages = [self.array(packed[at:at + PAGE]) for at in range(0, len(packed), PAGE)]
        self.define(name, f"unpack {len(cells)} [{'; '.join(pages)}]")

    def define_scale(self, name: str, shape: Shape, codes: list[int]) -> None:
        places = {code: place for place, code in enumerate(codes)}
        numbers = self.array([places.get(code, 0) for code in range(shape.code_count())])
        self.define(name, f"scale_of (Shape {' '.join(map(str, shape))}) {numbers}")

    def write(self, path: Path) -> None:
        path.write_text("\n".join(["From Coq Require Import Uint63 PArray.", *self.arrays,
                                   "From KRK Require Export Unpack.", *self.definitions, ""]))


def attack(certificate: Certificate, widest: int) -> Source:
    files, ranks = Shape(*certificate.fields["files"]), Shape(*certificate.fields["ranks"])
    rows, columns = files.codes_in_use(widest), ranks.codes_in_use()
    source = Source()
    source.define_scale("file_scale", files, rows)
    source.define_scale("rank_scale", ranks, columns)
    for name in ("chase", "turn"):
        source.define_cells(f"{name}_cells", certificate.next_table(files, ranks, rows, columns))
        source.define(f"{name}_table", f"table_at {name}_cells 0 {len(columns)}")
    source.define("white",
                  "Attack file_scale rank_scale chase_table (with_chases chase_table turn_table)")
    for name in ("narrow", "upper"):
        source.define(name, certificate.fields[name][0])
    return source


def defence(certificate: Certificate) -> Source:
    """Follows `attack`, whose tables come first in the file."""
    kings, reach = certificate.fields["plane"]
    start, period, excess = certificate.fields["drift"]
    (half,) = certificate.fields["box"]
    plane = Shape(0, kings, reach, 0)
    codes = plane.codes_in_use()
    source = Source()
    source.define_scale("plane_scale", plane, codes)
    for name, rows, columns in (("box", half + 1, half + 1), ("strip", half + 1, 3),
                                ("hold", start + period, excess + 1), ("wait", 3, 3)):
        tables = (certificate.next_table(plane, plane, codes, codes) for _ in range(rows * columns))
        source.define_cells(f"{name}_cells", b"".join(tables))
        source.define(f"{name}_tables", f"game_table {name}_cells {len(codes)} {columns}")
    source.define("lone_king", f"Defence plane_scale {half} {start} {period} {excess} box_tables "
                               "strip_tables hold_tables (fun i j => wait_tables (i + 1) (j + 1))")
    source.define("lower", certificate.fields["lower"][0])
    return source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("certificate", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true",
                        help="write only White's tables for boards of three files")
    options = parser.parse_args()
    certificate = Certificate(options.certificate)
    attack(certificate, 3).write(options.folder / "NarrowTables.v")
    if not options.quick:
        certificate.cells.seek(0)
        attack(certificate, LONGEST_AXIS).write(options.folder / "WhiteTables.v")
        defence(certificate).write(options.folder / "BlackTables.v")


if __name__ == "__main__":
    main()
