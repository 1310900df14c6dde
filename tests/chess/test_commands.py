"""Variants and fairy pieces from end to end: the options, the tables and the problem solver."""

import re
import unittest

from harness import ROOT, CommandTest

RECORDED = ROOT / "tests/chess/recorded.ini"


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
        (named,) = self.tsv("longest", *options)
        (plain,) = self.tsv("longest", 6, "--fairy", "W=WD", "--material", "KWvK")
        self.assertEqual((named["moves"], named["fen"]), (plain["moves"], plain["fen"]))

    def test_the_manual_lists_the_variants_that_are_built_in(self):
        page = (ROOT / "docs/variants.md").read_text()
        rows = re.findall(r"(?m)^\| (`.*?`) \| (\d+)×(\d+) \|", page)
        source = (ROOT / "src/chess/builtin.c").read_text()
        self.assertEqual(set(re.findall("`(.*?)`", "".join(names for names, _, _ in rows))),
                         set(re.findall(r'(?:VARIANT\(|name = )"(.*?)"', source)))
        for names, files, ranks in rows:
            for name in re.findall("`(.*?)`", names):
                answer = self.json("explain", "--piece", "Ka1", "--variant", name)
                self.assertEqual((answer["files"], answer["ranks"]), (int(files), int(ranks)))

    def test_the_default_ending_has_the_piece_called_r(self):
        (plain,) = self.tsv("longest", 5, "--fairy", "R=BN")
        (named,) = self.tsv("longest", 5, "--fairy", "A=BN", "--material", "KAvK")
        self.assertEqual(plain["moves"], named["moves"])

    def test_a_rule_that_cannot_bear_is_no_obstacle(self):
        for name, fen, plies in (("shortrook", "8/8/8/3k4/8/8/8/KS6 w", "31"),
                                 ("cambodian", "8/8/8/3k4/8/8/8/KSM5 b", "70")):
            (row,) = self.tsv("probe", fen, "--variants", RECORDED, "--variant", name)
            self.assertEqual(row["plies"], plies)

    def test_an_unmodelled_right_is_named_with_a_count_or_without(self):
        for fields in "DE - 0 1", "DE 88 7 60", "D 88 7 60 ; a remark":
            refusal = self.mntb("probe", f"8/8/8/3k4/8/8/8/2SKM3 b {fields}", "--variant",
                                "cambodian", code=2).stderr
            self.assertIn("unless the FEN's castling field is -", refusal)

    def test_no_command_answers_where_an_unmodelled_rule_bears(self):
        for command in (("longest", "--material", "KGvK"), ("generate", "--material", "KPvK"),
                        ("stats", "--material", "KRvKG"), ("probe", "Kg6 a7 kh8 w"),
                        ("solve", "Kg6 a7 kh8 w", "--mate", 1), ("explain", "--piece", "Ga1")):
            with self.subTest(command):
                refusal = self.mntb(*command, "--variant", "grasshopper", code=2).stderr
                self.assertIn("does not model", refusal)
        made = self.tsv("generate", "--variant", "hoppelpoppel", "--men", 3)
        self.assertEqual({row["material"] for row in made}, {"KQvK", "KRvK"})

    def test_a_variant_has_one_board(self):
        self.assertIn("10x8", self.mntb("longest", 8, "--variant", "gothic", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
