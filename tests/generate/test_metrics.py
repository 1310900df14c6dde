"""generate and longest with the distance to zeroing. tests/general has the tables' values."""

import unittest

from batches import BatchTest

KQVKR = ("5x4", "--material", "KQvKR")
MATES = {"KQvK-4x5.mntb", "KRvK-4x5.mntb", "KQvKR-4x5.mntb"}


def results(rows):
    return {row["file"]: row["result"] for row in rows}


class Generating(BatchTest):
    def planned(self, *arguments):
        return set(results(self.tsv("generate", *arguments, "--dry-run")))

    def test_the_default_is_all_that_the_rule_needs(self):
        self.assertEqual(self.planned(*KQVKR), MATES)
        self.assertEqual(self.planned(*KQVKR, "--rule", 7), MATES | {"KQvKR-4x5-dtz7.mntb"})
        self.assertEqual(self.planned(*KQVKR, "--rule", 7, "--metric", "dtm"), MATES)
        usual = self.planned("8", "9", "--material", "KQvKR")
        self.assertEqual({name for name in usual if "dtz" in name}, {"KQvKR-8x8-dtz50.mntb"})
        self.assertEqual(len(self.planned("8", "--material", "KQvKR", "--rule", "none")), 3)

    def test_where_the_mates_say_it_all_there_is_no_second_table(self):
        self.assertEqual(self.planned("8"), {"KRvK-8x8.mntb"})
        self.assertEqual(self.planned("8", "--metric", "dtz"), {"KRvK-8x8.mntb"})
        self.assertEqual(self.planned(*KQVKR, "--metric", "dtz"), MATES)

    def test_dtz_alone_makes_only_the_mates_that_it_reads(self):
        rows = self.tsv("generate", *KQVKR, "--metric", "dtz", "--rule", "fifty")
        self.assertEqual({(row["material"], row["metric"], row["rule"]) for row in rows},
                         {("KQvK", "dtm", "none"), ("KRvK", "dtm", "none"),
                          ("KQvKR", "dtz", "fifty")})
        self.assertEqual(set(results(rows)), set(self.files()))

    def test_a_folder_gains_what_it_lacks_and_keeps_the_other_rules(self):
        self.mntb("generate", *KQVKR)
        for rule in 7, 3:
            before = self.files()
            found = results(self.tsv("generate", *KQVKR, "--rule", rule))
            self.assertEqual(found, {**dict.fromkeys(MATES, "kept"),
                                     f"KQvKR-4x5-dtz{rule}.mntb": "made"})
            self.assertLess(before.items(), self.files().items())

    def test_the_table_of_one_rule_is_not_kept_for_another(self):
        self.mntb("generate", *KQVKR, "--rule", 7)
        tables = self.folder / "tables"
        (tables / "KQvKR-4x5-dtz7.mntb").rename(tables / "KQvKR-4x5-dtz3.mntb")
        run = self.mntb("generate", *KQVKR, "--rule", 3, code=3)
        self.assertIn("which is KQvKR-4x5-dtz7.mntb", run.stderr)

    def test_shards_and_threads_give_the_same_bytes(self):
        batch = ("3x5", "--material", "KRvKP,KPvKP", "--rule", 2)
        for shard in 3, 1, 2:
            self.mntb("generate", *batch, "--shard", f"{shard}/3", "--threads", shard)
        self.assertIn("KPvKP-3x5-dtz2.mntb", self.files())
        self.assertEqual(self.files(), self.undisturbed(*batch))

    def test_a_killed_table_goes_on_from_its_checkpoint(self):
        batch = ("6", "--material", "KRvKN", "--metric", "dtz", "--rule", 5, "--threads", 1)
        self.mntb("generate", "6", "--material", "KRvK,KNvK")
        self.kill_at_a_checkpoint(*batch)
        self.assertIn("going on from", self.mntb("generate", *batch).stderr)
        self.assertEqual(self.files(), self.undisturbed(*batch))


class Longest(BatchTest):
    def longest(self, *arguments):
        return self.json("longest", *arguments, "--metric", "dtz")

    def test_wins_and_cursed_wins_are_apart_and_their_positions_attain_them(self):
        rows = self.longest("6x5", "--material", "KRvKN,KNvKR,KPvK,KRvK", "--rule", 4)
        self.assertEqual([row["material"] for row in rows if row["cursed_plies"]],
                         ["KRvKN", "KPvK", "KRvK"])
        for row in rows:
            self.assertEqual(row["rule"], "4")
            for result, prefix in ("win", ""), ("cursed-win", "cursed_"):
                if row[prefix + "plies"]:
                    found = self.json("probe", row[prefix + "fen"], "--rule", 4)
                    self.assertEqual((found["result"], found["dtz"]),
                                     (result, row[prefix + "plies"]))
        self.assertEqual((rows[3]["plies"], rows[3]["cursed_plies"]), (7, 21))  # U(6,5) = 11

    def test_with_no_rule_it_is_the_longest_mate(self):
        (row,) = self.longest(*KQVKR)
        (mate,) = self.json("longest", *KQVKR)
        self.assertEqual((row["plies"], row["cursed_plies"], row["rule"]),
                         (2 * mate["moves"] - 1, None, "none"))

    def test_a_table_in_the_folder_gives_the_same_rows_and_words(self):
        batch = (*KQVKR, "--rule", 3)
        solved = self.longest(*batch)
        self.mntb("generate", *batch, "--metric", "dtz")
        self.assertEqual(self.longest(*batch, "--dir", "tables", "--memory", 1), solved)
        text = self.mntb("longest", *batch, "--metric", "dtz").stdout
        self.assertIn("win, DTZ {cursed_plies} plies: {cursed_fen}".format(**solved[0]), text)

    def test_a_count_that_is_not_modelled_is_refused(self):
        run = self.mntb("longest", "--variant", "cambodian", "--metric", "dtz", code=2)
        self.assertIn("not modelled", run.stderr)


if __name__ == "__main__":
    unittest.main()
