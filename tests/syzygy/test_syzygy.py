"""DTZ tables on 8x8 against Syzygy's published figures, for up to four men.

`--slow` takes the endings of five men. It makes their tables, unless MNTB_TABLES names a folder
that has them all; that folder is only read.
"""

import math
import os
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from harness import ROOT, SANITIZED, CommandTest, read_tsv

SLOW = "--slow" in sys.argv
RESULTS = "win", "cursed_win", "draw", "blessed_loss", "loss"
SIDES = {"w": "white", "b": "black"}


def rows_of(name):
    men = {5} if SLOW else {3} if SANITIZED else {3, 4}
    return [row for row in read_tsv((ROOT / f"tests/syzygy/{name}.tsv").read_text())
            if len(row["material"]) - 1 in men]


def like_orders(material):
    return math.prod(math.factorial(count) for side in material.split("v")
                     for count in Counter(side).values())


def longest_wins(statistics):
    """The greatest DTZ by winner and by whether it is cursed, with either side to move."""
    longest = Counter()
    for mover, other in ("white", "black"), ("black", "white"):
        for entry in statistics[mover]["histogram"]:
            plies = abs(entry["dtz"])
            key = mover if entry["dtz"] > 0 else other, "yes" if plies > 100 else "no"
            longest[key] = max(longest[key], plies)
    return dict(longest)


class Syzygy(CommandTest):
    statistics = {}

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.given = SLOW and os.environ.get("MNTB_TABLES")
        cls.tables = Path(cls.given or scratch.name).resolve()

    def setUp(self):
        super().setUp()
        if self.statistics:
            return
        materials = dict.fromkeys(row["material"] for row in rows_of("counts"))
        asked = "8x8", "--metric", "dtz", "--dir", self.tables, "--material", ",".join(materials)
        if not self.given:
            self.mntb("generate", *asked, timeout=None)
        self.statistics.update(zip(materials, self.json("stats", *asked), strict=True))

    def probe(self, rows):
        self.assertTrue(rows)
        fens = "".join(row["fen"] + "\n" for row in rows)
        found = self.tsv("probe", "--file", "-", "--dir", self.tables, stdin=fens)
        return zip(rows, found, strict=True)

    def test_counts_by_result(self):
        """Syzygy counts like men in each order, and one of two mirror images. Without pawns it
        counts one of eight, but some more than once, so those counts are only near ours."""
        for row in rows_of("counts"):
            material = row["material"]
            ours = self.statistics[material][SIDES[row["side"]]]
            counts = [ours[result] * like_orders(material) for result in RESULTS]
            theirs = [int(row[result]) for result in RESULTS]
            with self.subTest(material=material, side=row["side"]):
                if "P" in material:
                    self.assertEqual(counts, [2 * count for count in theirs])
                    continue
                self.assertEqual([count > 0 for count in counts], [count > 0 for count in theirs])
                for count, other in zip(counts, theirs):
                    self.assertAlmostEqual(count, 8 * other, delta=sum(counts) / 100)

    def test_longest_wins(self):
        published = {material: {} for material in self.statistics}
        for row in rows_of("longest"):
            published[row["material"]][row["winner"], row["cursed"]] = int(row["plies"])
        for material, statistics in self.statistics.items():
            with self.subTest(material=material):
                self.assertEqual(longest_wins(statistics), published[material])

    def test_the_positions_of_the_longest_wins(self):
        for row, found in self.probe(rows_of("longest")):
            sign = 1 if SIDES[row["fen"].split()[1]] == row["winner"] else -1
            with self.subTest(fen=row["fen"]):
                self.assertEqual(int(found["dtz"]), sign * int(row["plies"]))
                self.assertEqual(found["result"] in ("win", "loss"), row["cursed"] == "no")

    @unittest.skipIf(SLOW, "the samples have up to four men")
    def test_sampled_positions(self):
        """Syzygy's files may give a distance a ply too short."""
        for row, found in self.probe(rows_of("samples")):
            dtz = int(row["dtz"])
            with self.subTest(fen=row["fen"]):
                self.assertEqual(found["result"], row["result"])
                self.assertIn(int(found["dtz"]), (dtz, dtz + (dtz > 0) - (dtz < 0)))


if __name__ == "__main__":
    unittest.main(argv=[word for word in sys.argv if word != "--slow"])
