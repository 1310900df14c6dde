"""What takes too long for CI: `ctest -C slow -R prove_commands_slow` runs it."""

import unittest

from certificate import NO_ENTRY, AllBoards
from harness import ROOT, CommandTest
from test_all_boards import FIXTURE, KEPT, VERSION_2, Altering


class KeptCertificates(CommandTest):
    def test_widths_5_to_8(self):
        for files, offset, first in ((5, 4, 19), (6, 6, 4), (7, 6, 22), (8, 8, 15)):
            with self.subTest(files):
                result = self.json("prove", "--check", ROOT / f"tables/KRvK-{files}xn.proof")
                self.assertEqual([result[key] for key in ("files", "offset", "from", "sharp")],
                                 [files, offset, first, True])


class AllBoardsSearch(CommandTest):
    def test_the_search_finds_the_kept_theorem(self):
        found = self.json("prove", "--all-boards", "--out", "p")
        self.assertEqual(found, self.json("prove", "--check", "p"))
        (row,) = self.tsv("prove", "--check", KEPT)
        del found["cases"]
        self.assertEqual({key: float(value) for key, value in row.items()}, found)
        self.assertIn("n + 4m/3 - 41/3 <= U(m,n) <= n + 4m/3 + 5 moves",
                      self.mntb("prove", "--check", KEPT).stdout)


class Version2(Altering):
    def test_it_still_checks(self):
        self.assertIn("n + 4m/3 - 73/3 <= U(m,n) <= n + 4m/3 + 11 moves",
                      self.mntb("prove", "--check", VERSION_2).stdout)

    def test_faults_are_still_caught(self):
        self.proof = AllBoards(VERSION_2)
        self.rejected("Loss fails.*-73/3", lower=-72)
        self.proof.change("hold", (20, 20), "j10 k2 l10", 1)
        self.rejected(r"Hold fails at the drift \(0, 0\)")


class LateFaults(Altering):
    def test_a_smaller_offset(self):
        self.rejected("Narrow", upper=13)
        self.rejected("Walk", upper=14)
        self.rejected("Cover", narrow=-19)

    def test_a_game_that_ends_in_no_other(self):
        for table, name in (("wait", "Start"), ("box", "Strip"), ("strip", "Hold"),
                            ("hold", "Start|Wait")):
            with self.subTest(table):
                self.proof = AllBoards(FIXTURE)
                self.proof.fill(table, NO_ENTRY)
                self.rejected(f"({name}) fails")

    def test_a_false_chase(self):
        self.proof.change("chase", (30, 30), "j10 a1 l12", -1)
        self.rejected("Chase")

    def test_a_false_turn(self):
        self.proof.change("turn", (30, 30), "j10 a1 h10", -1)
        self.rejected("Turn")

    def test_no_turn(self):
        self.proof.fill("turn", NO_ENTRY)
        self.rejected("Walk")


if __name__ == "__main__":
    unittest.main()
