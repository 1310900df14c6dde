"""mntb list."""

import shutil
import unittest

from harness import CommandTest, read_tsv


class List(CommandTest):
    def test_the_whole_search_path_in_order_past_a_damaged_table(self):
        self.assertEqual(self.tsv("list"), [])
        self.mntb("generate", "10x3", "2x2", "--dir", "=one")
        self.mntb("generate", "3x9", "--dir", "t\two")
        (self.folder / "=one/KRvK-4x4.mntb").write_text("not a table")
        result = self.mntb("list", "--format", "tsv", env={"MNTB_PATH": "=one::gone:t\two"}, code=1)
        self.assertIn("KRvK-4x4.mntb", result.stderr)
        self.assertEqual(
            [(row["longest_moves"], row["path"]) for row in read_tsv(result.stdout)],
            [("", "./=one/KRvK-2x2.mntb"), ("11", "t?wo/KRvK-3x9.mntb"),
             ("12", "./=one/KRvK-3x10.mntb")])
        (listed,) = self.json("list", "--dir", "t\two")
        self.assertEqual(listed["bytes"], (self.folder / listed["path"]).stat().st_size)

    def test_materials_checksums_and_the_total(self):
        self.mntb("generate", "4x4", "--material", "KQvKR")
        shutil.copytree(self.folder / "tables", self.folder / "copy")
        rows = self.tsv("list")
        self.assertEqual([row["material"] for row in rows], ["KQvK", "KRvK", "KQvKR"])
        self.assertEqual(len({row["checksum"] for row in rows}), 3)
        self.assertEqual([row["checksum"] for row in self.json("list", "--dir", "copy")],
                         [row["checksum"] for row in rows])
        self.assertIn("Total: 3 tables", self.mntb("list").stdout)
        shutil.copy(self.folder / "copy/KQvK-4x4.mntb", self.folder / "copy/KBvK-4x4.mntb")
        self.assertIn("KBvK-4x4", self.mntb("list", "--dir", "copy", code=1).stderr)

    def test_a_name_is_read_as_a_query_reads_it(self):
        self.mntb("generate", "4x4")
        tables = self.folder / "tables"
        shutil.copy(tables / "KRvK-4x4.mntb", tables / "KRK-4x4.mntb")
        self.assertEqual(len(self.tsv("list")), 1)
        shutil.copy(tables / "KRvK-4x4.mntb", tables / "KRvK-100000x4.mntb")
        self.assertIn("not for 100000x4", self.mntb("list", code=1).stderr)

    def test_each_tables_metric_and_rule(self):
        for rule in "fifty", 3, "makruk":
            self.mntb("generate", "3x4", "--material", "KRvKN", "--rule", rule)
        rows = [row for row in self.tsv("list") if row["material"] == "KRvKN"]
        self.assertCountEqual(
            [(row["metric"], row["rule"], bool(row["longest_moves"])) for row in rows],
            [("dtm", "none", True), ("dtz", "fifty", False), ("dtz", "3", False),
             ("dtz", "makruk", False)])
        self.assertRegex(self.mntb("list").stdout, r"KRvKN +dtz +makruk ")
        for options, rules in ((["--metric", "dtm"], ["none"]), (["--rule", 3], ["none", "3"]),
                               (["--metric", "dtz", "--rule", "makruk"], ["makruk"])):
            rows = [row for row in self.tsv("list", *options) if row["material"] == "KRvKN"]
            self.assertCountEqual([row["rule"] for row in rows], rules)


if __name__ == "__main__":
    unittest.main()
