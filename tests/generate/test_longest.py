"""mntb longest."""

import os
import re
import unittest
from fractions import Fraction
from math import ceil, floor

from harness import ROOT, CommandTest, read_tsv

KQVKR = ("5x4", "--material", "KQvKR")
# V. Kotěšovec, OEIS A225552: U(n,n) for n = 3 to 24.
DIAGONAL = [3, 7, 10, 12, 14, 16, 18, 21, 23, 25, 28, 30, 33, 35, 38, 39, 42, 44, 47, 49, 52, 54]


def kept_rows(pattern):
    return [row for path in ROOT.glob(f"tables/{pattern}") for row in read_tsv(path.read_text())]


def boards_of(rows):
    return [f"{row['files']}x{row['ranks']}" for row in rows]


def figures_of(certificate):
    """The first number of each line of its head."""
    head = certificate.read_bytes().partition(b"\n\n")[0].decode()
    return {name: int(number) for name, number in re.findall(r"^(\w+) (-?\d+)", head, re.M)}


class Solved(CommandTest):
    def test_the_published_diagonal(self):
        self.assertEqual([int(row["moves"]) for row in self.tsv("longest", "3..24")], DIAGONAL)

    def test_rows_keep_the_order_and_sides_asked_for_and_attain_the_value(self):
        rows = self.tsv("longest", "10x8", "2X5", "8×10", "19x5", "10x8")
        self.assertEqual(list(zip(boards_of(rows), (row["moves"] for row in rows))),
                         [("10x8", "19"), ("2x5", ""), ("8x10", "19"), ("19x5", "23"),
                          ("10x8", "19")])
        self.assertEqual(rows.pop(1)["fen"], "")
        for row in rows:
            self.assertEqual((row["material"], row["source"]), ("KRvK", "solved"))
            self.assertEqual((row["at_least"], row["at_most"]), 2 * (row["moves"],))
            self.assertEqual(row["fen"].count("/") + 1, int(row["ranks"]))
            self.assertEqual(self.json("probe", row["fen"])["plies"], 2 * int(row["moves"]) - 1)
        self.assertEqual(os.listdir(self.folder), [])

    def test_the_kept_results_are_what_the_solver_gives(self):
        kept = [row for row in kept_rows("longest-up-to-64.tsv")
                if int(row["files"]) * int(row["ranks"]) <= 150]
        self.assertGreater(len(kept), 200)
        fresh = self.tsv("longest", *boards_of(kept))
        self.assertEqual([{column: row[column] for column in kept[0]} for row in fresh], kept)

    def test_it_is_the_win_of_the_side_named_first_on_the_board_as_asked(self):
        materials = ["KQvKR", "KRvKQ", "KPvK", "KvKP"]
        rows = self.tsv("longest", "5x4", "--material", ",".join(materials))
        self.assertEqual([row["material"] for row in rows], materials)
        self.assertEqual((rows[3]["moves"], rows[3]["fen"]), ("", ""))
        for row in rows[:3]:
            placement, side = row["fen"].split()[:2]
            white, black = row["material"].split("v")
            men = sorted(filter(str.isalpha, placement))
            self.assertEqual((men, side), (sorted(white + black.lower()), "w"))
            self.assertEqual(placement.count("/"), 3)

    def test_tables_are_read_only_from_the_folder_that_is_named(self):
        solved = [self.tsv("longest", *batch) for batch in (KQVKR, ["9x7"])]
        self.mntb("generate", *KQVKR)
        self.mntb("generate", "9x7")
        read = [
            self.tsv("longest", *batch, "--dir", "tables", "--memory", 1)  # too little to solve in
            for batch in (KQVKR, ["9x7"])
        ]
        self.assertEqual(read, solved)
        (self.folder / "tables/KQvKR-4x5.mntb").unlink()
        self.assertEqual(self.tsv("longest", *KQVKR, "--dir", "tables"), solved[0])
        (self.folder / "tables/KQvK-4x5.mntb").write_text("junk")
        self.assertEqual(self.tsv("longest", *KQVKR), solved[0])
        run = self.mntb("longest", *KQVKR, "--dir", "tables", code=1)
        self.assertIn("KQvK-4x5.mntb", run.stderr)

    def test_a_row_says_under_which_rules_it_was_made(self):
        (row,) = self.tsv("longest", "5", "--fairy", "R=R2", "--fairy", "A=BN")
        self.assertEqual((row["variant"], row["fairy"]), ("", "A=BN R=R2"))
        (row,) = self.json("longest", "--variant", "losalamos")
        self.assertEqual((row["variant"], row["fairy"]), ("losalamos", None))
        self.assertIn("KRvK on 5x5", self.mntb("longest", "5", "--fairy", "R=R2").stdout)

    def test_the_longest_board_of_one_file_is_solved_at_once(self):
        (row,) = self.tsv("longest", "1x30000", timeout=60)
        self.assertEqual((row["moves"], row["source"]), ("", "solved"))

    def test_a_kernel_can_be_forced(self):
        self.assertEqual(self.tsv("longest", "9x11", env={"MNTB_KERNEL": "portable"}),
                         self.tsv("longest", "9x11"))
        refused = self.mntb("longest", "8x8", env={"MNTB_KERNEL": "abacus"}, code=2)
        self.assertIn("no kernel 'abacus'", refused.stderr)


class Forms(CommandTest):
    def bfile(self, *arguments, code=0):
        return self.mntb("longest", *arguments, "--format", "bfile", code=code).stdout

    def test_grids(self):
        def grid(form):
            return self.mntb("longest", "2..3x3..4", "--format", form).stdout.splitlines()

        self.assertEqual(grid("text")[-1].split(), ["3", "|", "3", "5"])
        self.assertEqual(grid("markdown")[2:], ["| 2 | - | - |", "| 3 | 3 | 5 |"])
        self.assertIn(r"3 & ${3}$ & ${5}$ \\", grid("latex"))
        self.assertEqual([row["moves"] for row in self.json("longest", "2..3x3")], [None, 3])

    def test_a_b_file_has_an_index_and_a_value_on_each_line(self):
        self.assertEqual(self.bfile("2..6"), "2 0\n3 3\n4 7\n5 10\n6 12\n")
        self.assertEqual(self.bfile("3x4..5"), "4 5\n5 7\n")
        self.assertEqual(self.bfile("4..5x3"), "4 5\n5 7\n")
        for arguments in (["3..4x3..4"], ["3", "5"], ["4", "3"], ["3", "3"], ["3", "--men", 3]):
            self.assertEqual(self.bfile(*arguments, code=2), "")

    def test_a_theorem_s_value_is_marked_and_its_bounds_end_a_b_file(self):
        self.assertRegex(self.mntb("longest", "8x1000000").stdout,
                         r"^U\(8,1000000\) = 1000008 moves, by the theorem U\(8,n\) = n \+ 8\n")
        grid = self.mntb("longest", "8x99999..100000", "50x99999..100000").stdout
        self.assertRegex(grid, r"(?s)100008\*.* \d+\.\.\d+\*.*from a theorem")
        self.assertEqual(self.bfile("8x99999..100000"), "99999 100007\n100000 100008\n")
        self.assertEqual(self.bfile("50x99999..100000", code=4), "")


class Theorems(CommandTest):
    def proved(self, *boards):
        """With no memory to solve in."""
        rows = self.json("longest", *boards, "--memory", 1)
        self.assertEqual({(row["source"], row["fen"]) for row in rows}, {("theorem", None)})
        return rows

    def test_only_what_is_refused_or_takes_over_an_hour_is_left_to_them(self):
        rows = self.tsv("longest", "8x20", "8x30000", "1000000x8", "2x1000000", "--memory", "1P")
        self.assertEqual([(row["moves"], row["source"]) for row in rows],
                         [("28", "solved"), ("30008", "theorem"), ("1000008", "theorem"),
                          ("", "theorem")])

    def test_each_width_has_the_figures_of_its_certificate(self):
        certificates = list(ROOT.glob("tables/KRvK-[0-9]*xn.proof"))
        self.assertGreaterEqual(len(certificates), 6)
        for proof in map(figures_of, certificates):
            width, first = proof["files"], max(proof["from"], proof["files"])
            before, *after = self.proved(f"{width}x{first - 1}..{first}", f"{width}x1000000")
            self.assertEqual([row["moves"] - row["ranks"] for row in after], 2 * [proof["offset"]])
            self.assertNotIn(f"U({width},n)", before["theorem"])

    def test_the_bounds_have_the_figures_of_the_certificate_for_all_boards(self):
        proof = figures_of(ROOT / "tables/KRvK-mxn.proof")
        for row in self.proved("11..70x5000", "1000000"):
            m, n = row["files"], row["ranks"]
            upper = min(proof["slope"] * m + proof["upper"], 8 * m + proof["narrow"])
            lower = proof["slope"] * m + proof["lower"]
            self.assertEqual((row["at_least"], row["at_most"], row["moves"]),
                             (n + ceil(Fraction(lower, 3)), n + floor(Fraction(upper, 3)), None))

    def test_every_solved_value_lies_within_them(self):
        kept = kept_rows("longest-*.tsv")
        self.assertGreater(len(kept), 3500)
        for known, row in zip(kept, self.proved(*boards_of(kept)), strict=True):
            moves = int(known["moves"] or 0)
            self.assertTrue((row["at_least"] or 0) <= moves <= (row["at_most"] or 0), row)

    def test_solve_forbids_them_and_a_refused_board_loses_no_other(self):
        run = self.mntb("longest", "500", "4", "--solve", "--memory", "1G", "--format=tsv", code=3)
        self.assertIn("500x500", run.stderr)
        self.assertEqual([row["moves"] for row in read_tsv(run.stdout)], ["7"])
        self.assertIn("30000", self.mntb("longest", "8x30001", "--solve", code=2).stderr)

    def test_they_say_nothing_of_other_pieces_or_of_longer_sides(self):
        for options in ["--material", "KQvK"], ["--fairy", "R=RF"], ["--metric", "dtz"]:
            self.assertEqual(self.mntb("longest", "8x100000", *options, code=2).stdout, "")
        self.assertIn("1000000", self.mntb("longest", "8x1000001", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
