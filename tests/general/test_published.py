"""Computed longest mates against published ones. `--slow` adds five men, in half an hour."""

import sys
import unittest

from harness import ROOT, SANITIZED, CommandTest, read_tsv

HERE = ROOT / "tests/general"
SEQUENCES = read_tsv((HERE / "published.tsv").read_text(encoding="utf-8"))
PROPHET = {row["material"]: row["plies"]
           for row in read_tsv((HERE / "prophet-8x8.tsv").read_text())}
SLOW = "--slow" in sys.argv

# The largest side that is solved afresh. The kept files go further.
SIDES = {"KQvK": 24, "KAvK": 20, "KEvK": 20, "KCvK": 12, "KBNvK": 12, "KBBvK": 12, "KNNNvK": 6}


def published(sequence):
    return {side: moves for side, moves in
            enumerate(map(int, sequence["moves"].split()), int(sequence["from"]))}


def by_side(rows):
    return {int(row["files"]): int(row["moves"] or 0) for row in rows}


def kept(name):
    return read_tsv((ROOT / f"tables/{name}.tsv").read_text())


def plies_by_material(rows):
    return {row["material"]: row["moves"] and str(2 * int(row["moves"]) - 1) for row in rows}


class Published(CommandTest):
    def test_square_boards(self):
        for sequence in SEQUENCES:
            with self.subTest(sequence=sequence["kept"]):
                first, last = int(sequence["from"]), SIDES[sequence["material"]]
                sides = f"{first}..{max(first, last // 2) if SANITIZED else last}"
                fairy = ("--fairy", sequence["fairy"]) if sequence["fairy"] else ()
                rows = self.tsv("longest", sides, "--material", sequence["material"], *fairy)
                found = by_side(rows)
                self.assertTrue(found)
                self.assertEqual(found, {side: published(sequence)[side] for side in found})

    def test_the_kept_values(self):
        for sequence in SEQUENCES:
            with self.subTest(sequence=sequence["kept"]):
                ours, theirs = by_side(kept(sequence["kept"])), published(sequence)
                both = ours.keys() & theirs.keys()
                self.assertGreater(len(both), 6)
                self.assertEqual({side: ours[side] for side in both},
                                 {side: theirs[side] for side in both})

    def test_the_kept_values_on_8x8(self):
        self.assertEqual(plies_by_material(kept("endings-8x8")), PROPHET)

    def test_the_queens_conjecture_on_the_kept_values(self):
        files = [f"--values={ROOT}/tables/queen-{name}.tsv" for name in ("up-to-32", "square")]
        self.assertEqual(self.json("check", "queen", *files)["boards"]["tested"], 316)

    def compare_with_prophet(self, men):
        self.mntb("generate", "8x8", "--men", men, timeout=None)
        self.mntb("verify", "8x8", "--men", min(men, 4))
        materials = [material for material in PROPHET if len(material) - 1 <= men]
        rows = self.tsv("longest", "8x8", "--material", ",".join(materials), "--dir", "tables")
        self.assertEqual(plies_by_material(rows), {name: PROPHET[name] for name in materials})

    def test_every_ending_on_8x8(self):
        self.compare_with_prophet(5 if SLOW else 3 if SANITIZED else 4)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
