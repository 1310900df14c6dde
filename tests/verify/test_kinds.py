"""mntb verify on DTZ tables, on twin pieces, and on the unproven tables of release 1.1.0."""

import shutil
import unittest

from harness import ROOT, CommandTest

RELEASE = ROOT / "tests/verify/fixtures/1.1.0"


class Metrics(CommandTest):
    ENDING = "3x4", "--material", "KRvKN"

    def verified(self, *arguments, code=0):
        return [(row["rule"], row["verdict"]) for row in self.tsv("verify", *arguments, code=code)
                if row["material"] == "KRvKN"]

    def test_all_that_are_there_unless_a_metric_or_a_rule_is_named(self):
        for rule in 2, "makruk":
            self.mntb("generate", *self.ENDING, "--rule", rule)
        for tables in self.ENDING, ["tables"]:
            for options, rules in (([], ["none", "2", "makruk"]), (["--rule", 2], ["none", "2"]),
                                   (["--metric", "dtm"], ["none"]),
                                   (["--metric", "dtz", "--rule", "makruk"], ["makruk"])):
                self.assertCountEqual(self.verified(*tables, *options),
                                      [(rule, "right") for rule in rules])
        self.assertEqual(self.verified(*self.ENDING, "--metric", "dtz", "--rule", 3, code=3),
                         [("3", "error")])
        (self.folder / "tables/KRvKN-3x4.mntb").unlink()
        self.assertEqual(self.verified(*self.ENDING), [("2", "right"), ("makruk", "right")])

    def test_a_dtz_table_rests_on_tables_of_its_own_rule(self):
        asked = "3x4", "--material", "KRvKP", "--rule", 2, "--metric", "dtz"
        self.mntb("generate", *asked)
        rows = self.tsv("verify", *asked)
        self.assertCountEqual([(row["material"], row["metric"]) for row in rows],
                              [(row["material"], row["metric"]) for row in self.tsv("list")])
        self.assertEqual({row["verdict"] for row in rows}, {"right"})
        self.assertIn("KRvKP 3x4 DTZ (2): right", self.mntb("verify", *asked).stdout)
        (self.folder / "tables/KPvK-3x4-dtz2.mntb").unlink()
        self.assertIn("rests on KPvK-3x4-dtz2", self.mntb("verify", *asked, code=3).stderr)

    def test_the_files_of_a_counting_variant_carry_their_rule(self):
        for variant in "makruk", "asean":
            self.mntb("generate", "--variant", variant, "--material", "KPvK", "--dir", variant)
            self.assertIn((variant, "right"),
                          [(row["rule"], row["verdict"]) for row in self.tsv("verify", variant)])

    def test_a_table_of_another_rule_is_misnamed_and_not_wrong(self):
        self.mntb("generate", *self.ENDING, "--rule", 2)
        tables = self.folder / "tables"
        shutil.copy(tables / "KRvKN-3x4-dtz2.mntb", tables / "KRvKN-3x4-dtz3.mntb")
        self.assertEqual(self.verified(*self.ENDING, "--rule", 3, code=1),
                         [("none", "right"), ("3", "misnamed")])

    def test_a_damaged_dtz_table_is_found_without_its_rule(self):
        self.mntb("generate", *self.ENDING, "--rule", 2)
        table = self.folder / "tables/KRvKN-3x4-dtz2.mntb"
        sound = table.read_bytes()
        for damaged in sound[:-1] + bytes([sound[-1] ^ 1]), sound[:20]:
            table.write_bytes(damaged)
            self.assertEqual(self.tsv("verify", *self.ENDING, code=1)[-1]["verdict"], "wrong")


class Twins(CommandTest):
    def test_a_piece_that_moves_as_a_rook_is_counted_as_one(self):
        self.mntb("generate", "3x5", "--material", "KXRvK", "--fairy", "X=R", "--verify")
        twins = self.tsv("verify", "3x5", "--material", "KXRvK", "--fairy", "X=R")
        rooks = self.tsv("verify", "3x5", "--material", "KRRvK")
        self.assertEqual(twins[-1]["positions"], rooks[-1]["positions"])

    def test_rules_whose_short_names_collide(self):
        for piece in "fWbWfrFflFfDfNbA", "fWbWlWfrFflFbrFfDrDfNbNfAbA":
            self.mntb("generate", "5x5", "--material", "KXvK", "--fairy", f"X={piece}")
        self.assertEqual([row["verdict"] for row in self.tsv("verify", "tables")], ["right"] * 2)


class UnprovenTables(CommandTest):
    RULES = "--variants", RELEASE / "variants.ini", "--variant", "limit"
    ENDING = *RULES, "--material", "KRPvK", "--metric", "dtm"

    def setUp(self):
        super().setUp()
        self.tables = self.folder / "tables"
        shutil.copytree(RELEASE / "right", self.tables)
        [self.old] = self.tables.glob("KRPvK-*")

    def unproven(self):
        return [row["unproven"] for row in self.tsv("list") if row["material"] == "KRPvK"]

    def test_a_proof_brings_a_right_one_up_to_date(self):
        for operands in self.ENDING, ["tables"], [self.old]:
            shutil.rmtree(self.tables)
            shutil.copytree(RELEASE / "right", self.tables)
            self.assertIn("mntb verify", self.mntb("list").stderr)
            self.assertIn("brought up to date", self.mntb("verify", *operands).stderr)
            self.assertEqual(self.unproven(), ["no"])
        self.mntb("generate", *self.ENDING, "--dir", "fresh")
        self.assertEqual(self.tsv("stats", *self.ENDING),
                         self.tsv("stats", *self.ENDING, "--dir", "fresh"))
        self.assertEqual(self.mntb("verify", *self.ENDING).stderr, "")

    def test_less_than_a_proof_changes_nothing(self):
        for option in "--quick", "--alone", "--checksums", "--dry-run":
            self.mntb("verify", "tables", option)
            self.assertEqual(self.unproven(), ["yes"])

    def test_a_wrong_one_stays_refused_until_it_is_made_again(self):
        shutil.copy(RELEASE / "wrong" / self.old.name, self.old)
        for operands in self.ENDING, ["tables"]:
            self.assertEqual(self.tsv("verify", *operands, code=1)[-1]["verdict"], "wrong")
        self.assertEqual(self.unproven(), ["yes"])
        self.mntb("generate", *self.ENDING)
        self.mntb("verify", *self.ENDING)

    def test_no_other_file_is_replaced_or_removed(self):
        download = self.old.rename(self.tables / "download")
        self.mntb("verify", download)
        [new] = self.tables.glob("KRPvK-*")
        new.write_text("somebody's notes")
        self.mntb("verify", download.rename(self.old))
        self.assertTrue(self.old.exists())
        self.assertEqual(new.read_text(), "somebody's notes")


if __name__ == "__main__":
    unittest.main()
