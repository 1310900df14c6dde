"""stats and bench, and the options that commands share."""

import re
import shlex
import unittest

from harness import ROOT, CommandTest, read_tsv

# M. Ballicora's Gaviota tables: 8x8 positions with White to move, by mate in 1 to 16.
GAVIOTA = [1512, 4676, 3852, 1900, 4848, 8708, 11320, 17172, 20088, 19016, 20476, 21480, 17824,
           16136, 5244, 916]
# M. Bain and A. van Hoff's King-Rook vs. King data set: Black to move, up to symmetry, by 0 to 16.
BAIN = [27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553, 2166, 390]


class Refusals(CommandTest):
    def test_bad_input_is_named_and_leaves_no_file(self):
        cases = [
            (["0x8"], "at least 1"),
            (["8x"], "not a board"),
            (["8x-3"], "not a board"),
            (["9..3x4"], "smaller number to the larger"),
            (["99999999999999999999999x3"], "limit for a side is 30000"),
            (["100000x100000"], "limit for a side is 30000"),
            (["2000x2000"], "limit is 1048576"),
            (["1..1000x1..1000"], "limit is 100000"),
            (["8x8", "--threads", "-1"], "from 1 to 1024"),
            (["8x8", "--memory", "lots"], "not a size"),
            (["8x8", "--colour"], "unknown option --colour"),
            (["8x8", "--rule", "0"], "a rule is"),
            (["8x8", "--metric", "wdl"], "dtm or dtz"),
            ([], "missing"),
        ]
        for arguments, cause in cases:
            with self.subTest(arguments):
                result = self.mntb("generate", *arguments, code=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_help_has_an_example(self):
        for command in "generate longest stats list positions export probe review bench".split():
            self.assertRegex(self.mntb(command, "--help").stdout, rf"Example:\n .*mntb {command}")


class Stats(CommandTest):
    def test_known_counts(self):
        for known in read_tsv((ROOT / "tests/commands/counts.tsv").read_text()):
            stats = self.json("stats", f"{known['files']}x{known['ranks']}")
            histogram = stats["histogram"]
            weighted = [count * ((plies + 1) // 2) for plies, count in enumerate(histogram)]
            found = [stats["files"], stats["ranks"], stats["longest_moves"] or "",
                     stats["white"]["legal"], stats["white"]["drawn"], stats["black"]["legal"],
                     stats["black"]["drawn"], sum(histogram[:1]), sum(weighted[1::2]),
                     sum(weighted[::2])]
            self.assertEqual(list(map(str, found)), list(known.values()))
            self.assertEqual(stats["white"]["won"], sum(histogram[1::2]))
            self.assertEqual(stats["black"]["lost"], sum(histogram[::2]))

    def test_published_histograms(self):
        stats = self.json("stats", "8x8")
        self.assertEqual(stats["histogram"][1::2], GAVIOTA)
        self.assertEqual(stats["classes"][::2], BAIN)
        self.assertEqual([int(row["classes"]) for row in self.tsv("stats", "8x8")][::2], BAIN)
        self.assertIn("16 moves (31 plies)", self.mntb("stats", "8x8").stdout)

    def test_ranges_and_several_materials(self):
        reports = self.json("stats", "3x3..4", "--material", "KRvK,KQvK")
        self.assertEqual([(report["ranks"], report["material"]) for report in reports],
                         [(3, "KRvK"), (3, "KQvK"), (4, "KRvK"), (4, "KQvK")])
        self.assertEqual(reports[2], self.json("stats", "3x4"))
        self.assertEqual(len(self.json("stats", "3..3")), 1)
        self.assertEqual({row["files"] for row in self.tsv("stats", "3", "90", "4", code=3)},
                         {"3", "4"})

    def test_white_is_the_side_named_first(self):
        queen, rook = (self.json("stats", "5x4", "--material", m) for m in ("KQvKR", "KRvKQ"))
        self.assertEqual((queen["white"], queen["black"]), (rook["black"], rook["white"]))
        self.assertEqual(queen["histogram"], rook["black_wins"]["histogram"])
        self.assertEqual(sum(rook["histogram"][1::2]), rook["white"]["won"])
        for wins in queen, rook, queen["black_wins"], rook["black_wins"]:
            self.assertEqual(self.json("probe", wins["longest_fen"])["plies"],
                             2 * wins["longest_moves"] - 1)
        self.assertIn("Black mates", self.mntb("stats", "5x4", "--material", "KQvKR").stdout)

    def test_a_large_missing_table_names_the_command(self):
        self.assertIn("mntb generate 50x60", self.mntb("stats", "60x50", code=3).stderr)
        refusal = self.mntb("stats", "20", "--fairy", "G=WD", "--material", "KGGvK", code=3).stderr
        self.assertIn("--fairy G=WD", refusal)

    def test_the_command_makes_the_table_where_the_query_looks(self):
        position, path = "Ka1 Qb1 Rc1 kh8 rg7", "Bob's tables:others"
        table = "8", "--material", "KQRvKR"
        queries = [("stats", *table), ("positions", *table),
                   ("probe", position), ("line", position)]
        messages = [self.mntb(*query, "--dir", path, code=3).stderr for query in queries]
        search = f"position {position}\ngo\n"
        messages += [
            self.mntb("uci", "--dir", path, stdin=search).stdout,
            self.mntb("uci", stdin=f"setoption name TablePath value {path}\n{search}").stdout]
        for message in messages:
            words = shlex.split(re.search("run '(.*)'", message)[1])
            self.assertEqual(words[:5], ["mntb", "generate", "8x8", *table[1:]])
            self.assertEqual(words[words.index("--dir") + 1], "Bob's tables")

    def test_a_row_names_its_variant_and_fairy_pieces(self):
        for options, named in (([], ("", "")), (["--fairy", "R=RF"], ("", "R=RF")),
                               (["--variant=losalamos"], ("losalamos", ""))):
            for query in (["stats", "6"], ["positions", "6", "--limit=1"],
                          ["probe", "6x6 Ka1 Rb1 kf6"], ["line", "6x6 Ka1 Rb1 kf6"]):
                row = self.tsv(*query, *options)[0]
                self.assertEqual((row["variant"], row["fairy"]), named, query)

    def test_a_damaged_table_is_not_replaced(self):
        self.mntb("generate", "5x5")
        table = self.folder / "tables/KRvK-5x5.mntb"
        damaged = table.read_bytes()[:-1] + bytes([table.read_bytes()[-1] ^ 1])
        table.write_bytes(damaged)
        self.assertIn("block 0", self.mntb("stats", "5x5", code=1).stderr)
        self.assertEqual(table.read_bytes(), damaged)


class Bench(CommandTest):
    def test_every_measure_is_reported(self):
        report = self.json("bench", "5x6", "--plain", "4x4", "--runs", "1", "--threads", "1")
        results = {row["measure"]: row for row in report["results"]}
        self.assertEqual(set(results), {
            "plain solver", "longest against plain", "longest", "generate", "file size",
            "file size a position", "warm probe", "probe throughput", "verify"})
        self.mntb("generate", "5x6")
        self.assertEqual(results["file size"]["median"], self.json("list")[0]["bytes"])
        self.assertIn(report["kernel"], {row["kernel"] for row in report["results"]})
        self.mntb("bench", "2x8", code=2)


if __name__ == "__main__":
    unittest.main()
