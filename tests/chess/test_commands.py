"""Variants and fairy pieces from end to end: the options, the tables and the problem solver."""

import re
import unittest

from harness import ROOT, CommandTest


class Variants(CommandTest):
    def test_the_tables_and_the_search_agree_on_the_longest_mates(self):
        for options, material, board in [
            (["--fairy", "A=BN"], "KAvK", "4x5"), (["--fairy", "X=hrNfR2sW"], "KXvK", "4x4"),
            (["--fairy", "X=RD"], "KXvK", "3x5"), (["--variant", "gardner"], "KPvK", "5x5"),
        ]:
            with self.subTest(options):
                (row,) = self.tsv("longest", board, "--material", material, *options)
                answer = self.json("solve", row["fen"], "--mate", row["moves"], "--depth", 1,
                                   *options)
                self.assertEqual(answer["shortest_moves"], int(row["moves"]))

    def test_the_file_in_the_manual(self):
        page = (ROOT / "docs/variants.md").read_text()
        (self.folder / "my.ini").write_text(re.search(r"(?s)```ini\n(.*?)```", page)[1])
        options = "--variants", "my.ini", "--variant", "woody", "--material", "KWvK"
        self.assertEqual(self.tsv("longest", *options),
                         self.tsv("longest", 6, "--fairy", "W=WD", "--material", "KWvK"))

    def test_the_manual_lists_the_variants_that_are_built_in(self):
        page = (ROOT / "docs/variants.md").read_text()
        rows = re.findall(r"(?m)^\| (`.*?`) \| (\d+)×(\d+) \|", page)
        self.assertGreater(len(rows), 20)
        for names, files, ranks in rows:
            for name in re.findall("`(.*?)`", names):
                answer = self.json("explain", "--piece", "Ka1", "--variant", name)
                self.assertEqual((answer["files"], answer["ranks"]), (int(files), int(ranks)))

    def test_the_default_ending_has_the_piece_called_r(self):
        (plain,) = self.tsv("longest", 5, "--fairy", "R=BN")
        (named,) = self.tsv("longest", 5, "--fairy", "A=BN", "--material", "KAvK")
        self.assertEqual(plain["moves"], named["moves"])

    def test_a_variant_has_one_board(self):
        self.assertIn("10x8", self.mntb("longest", 8, "--variant", "gothic", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
