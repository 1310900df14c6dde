#!/usr/bin/env python3
"""Remakes the heat map and the marked parts of docs/results.md from the results kept in tables/.

Example: tools/scripts/update-results.py --mntb build/bin/mntb
"""

import argparse
import csv
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FIRST_EXACT_WIDTH = 40
HELD_OUT = "longest-held-out.tsv"
LAST_PUBLISHED_SQUARE = 54
NARROW_WIDTHS = range(3, 17)

Case = dict[str, Any]


@dataclass
class Checker:
    mntb: Path
    values: list[Path]

    def output(self, claim: str, form: str) -> str:
        command = [str(self.mntb), "check", claim, "--format", form]
        command += [f"--values={path}" for path in self.values]
        result = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
        if result.returncode > 1 or not result.stdout:
            sys.exit(f"mntb check {claim} failed")
        return result.stdout

    def cases(self, claim: str) -> list[Case]:
        """Each has a `standing`: the name of the list that it came from."""
        report = json.loads(self.output(claim, "json"))
        standings = "equal", "not_attained", "counterexamples", "exceptions"
        return [{**case, "standing": name} for name in standings for case in report[name]]


def board_of(case: Case) -> tuple[int, int]:
    return case["files"], case["ranks"]


def table(rows: list[list[object]]) -> str:
    rows = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "".join("| " + " | ".join(map(str, row)) + " |\n" for row in rows)


def verdict(title: str, cases: list[Case]) -> list[object]:
    against = [case for case in cases if case["standing"] == "counterexamples"]
    above = sum(case["direction"] == "above" for case in against)
    if len(against) > 10:
        words = f"{above:,} above and {len(against) - above:,} below"
    else:
        words = ", ".join("{files}×{ranks} ({actual}, not {claimed})".format(**c) for c in against)
    tested = {board_of(case) for case in cases if case["standing"] != "exceptions"}
    return [title, f"{len(tested):,}", (words or "none") if tested else "not tested"]


def verdicts(checker: Checker, held_out: set[tuple[int, int]]) -> str:
    exact, width = checker.cases("exact"), FIRST_EXACT_WIDTH
    return table([
        ["Claim", "Boards", "Counterexamples"],
        verdict("`conjecture` (m+n)", checker.cases("conjecture")),
        verdict("`bounds`", checker.cases("bounds")),
        verdict("`exact`, fitted", [c for c in exact if board_of(c) not in held_out]),
        verdict("`exact`, held out", [c for c in exact if board_of(c) in held_out]),
        verdict(f"`period`, m < {width}",
                [c for c in checker.cases("period") if c["files"] < width]),
    ])


def extent(longest: dict[tuple[int, int], int]) -> str:
    side = 3
    while all((m, side + 1) in longest for m in range(3, side + 2)):
        side += 1
    text = f"The kept values cover every board from 3×3 to {side}×{side}"
    others = sum(n > side for _, n in longest)
    text += f", and {others:,} beyond that.\n" if others else ".\n"
    new = [f"U({n},{n}) = {moves}" for (m, n), moves in sorted(longest.items())
           if m == n > LAST_PUBLISHED_SQUARE]
    if new:
        text += f"Past the published n = {LAST_PUBLISHED_SQUARE}, the squares are "
        text += ", ".join(new if len(new) <= 12 else [*new[:3], "…", *new[-3:]]) + ".\n"
    return text


def offsets(longest: dict[tuple[int, int], int]) -> str:
    columns: list[list[object]] = [["m", "U − n", "from n =", "tested to n ="]]
    for width in NARROW_WIDTHS:
        lengths = sorted(n for m, n in longest if m == width)
        offset = longest[width, lengths[-1]] - lengths[-1]
        unsettled = [n for n in lengths if longest[width, n] - n != offset]
        columns.append([width, offset, max(unsettled, default=width - 1) + 1, lengths[-1]])
    return table([list(row) for row in zip(*columns)])


def rows_in(path: Path) -> list[dict[str, str]]:
    lines = (line for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    return list(csv.DictReader(lines, delimiter="\t"))


def boards_in(path: Path) -> set[tuple[int, int]]:
    return {(int(row["files"]), int(row["ranks"])) for row in rows_in(path)}


def cursed(row: dict[str, str]) -> int:
    return int(row["cursed_win"]) + int(row["blessed_loss"])


def share_cursed(rows: list[dict[str, str]]) -> str:
    spoiled = sum(map(cursed, rows))
    share = spoiled / (spoiled + sum(int(row["win"]) + int(row["loss"]) for row in rows))
    return "under 0.01%" if share < 1e-4 else f"{share:.2%}"


def spoiled(name: str, rows: list[dict[str, str]]) -> str:
    """A sentence on the endings of one board, and a table of those that the rule spoils."""
    found = sorted(filter(cursed, rows), key=cursed, reverse=True)
    text = f"**{name} spoils {len(found) or 'none'} of the {len(rows)} endings that have wins"
    if not found:
        return text + ".**\n"
    lines: list[list[object]] = [["Ending", "Cursed positions", "Share"]]
    for row in found:
        lines.append([row["material"], f"{cursed(row):,}", share_cursed([row])])
    return f"{text},** and {share_cursed(rows)} of all their wins.\n\n{table(lines)}"


def all_spoiled(data: Path) -> str:
    fifty = rows_in(data / "spoiled-fifty.tsv")
    parts = [spoiled(f"On {files}×{ranks} the fifty-move rule",
                     [row for row in fifty if (row["files"], row["ranks"]) == (files, ranks)])
             for files, ranks in (("10", "8"), ("10", "10"))]
    return "\n".join([*parts, spoiled("Makruk's count", rows_in(data / "spoiled-makruk.tsv"))])


def verified(checker: Checker, proved: set[tuple[int, int]]) -> str:
    rows: list[list[object]] = [["Kept values", "Boards", "Verified", "Which"]]
    for path in checker.values:
        boards = boards_in(path)
        done = sorted(boards & proved, key=lambda board: board[0] * board[1])
        which = "all" if len(done) == len(boards) else ", ".join(f"{m}×{n}" for m, n in done)
        rows.append([f"`{path.name}`", f"{len(boards):,}", f"{len(done):,}",
                     (which or "none") if len(which) < 60 else "see `verified.tsv`"])
    cases = checker.cases("conjecture")
    against = {board_of(case) for case in cases if case["standing"] == "counterexamples"}
    rows.append(["counterexamples to m+n among them", f"{len(against):,}",
                 f"{len(against & proved):,}", ""])
    return table(rows)


def replace_part(page: str, name: str, text: str) -> str:
    before, mark, rest = page.partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        sys.exit(f"results.md has no part marked '{name}'")
    return f"{before}{mark}\n{text}\n{end}{after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mntb", type=Path, default=ROOT / "build/bin/mntb", help="the program")
    parser.add_argument("--data", type=Path, default=ROOT / "tables", help="has the kept values")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="has results.md")
    options = parser.parse_args()

    grid = Checker(options.mntb, [options.data / "longest-up-to-64.tsv"])
    heat_map = grid.output("conjecture", "svg")
    checker = Checker(options.mntb, sorted(options.data.glob("longest-*.tsv")))
    longest = {board_of(case): case["actual"] for case in checker.cases("bounds")}
    page = (options.docs / "results.md").read_text(encoding="utf-8")
    held_out = boards_in(options.data / HELD_OUT)
    page = replace_part(page, "verdicts", extent(longest) + "\n" + verdicts(checker, held_out))
    page = replace_part(page, "spoiled", all_spoiled(options.data))
    page = replace_part(page, "offsets", offsets(longest))
    proved = boards_in(options.data / "verified.tsv")
    page = replace_part(page, "verified", verified(checker, proved))
    (options.docs / "results.md").write_text(page, encoding="utf-8")
    (options.docs / "heat-map.svg").write_text(heat_map, encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
