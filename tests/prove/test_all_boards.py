"""The theorem for all boards: its certificate, altered ones with right checksums, and the data."""

import unittest

from certificate import AllBoards
from harness import ROOT, SANITIZED, CommandTest, read_tsv

KEPT = ROOT / "tables/KRvK-mxn.proof"
FIXTURE = ROOT / "tests/prove/fixtures/version-3.proof"
VERSION_2 = FIXTURE.with_name("version-2.proof")


class Theorem(CommandTest):
    @unittest.skipIf(SANITIZED, "slow, and the altered certificates run the same code")
    def test_the_kept_certificate_and_the_third_format(self):
        for path in {path.read_bytes(): path for path in (KEPT, FIXTURE)}.values():
            result = self.json("prove", "--check", path)
            fields = AllBoards(path).fields
            self.assertEqual(
                [result[key] for key in ("slope", "offset", "lower_offset", "narrow_offset")],
                [int(fields[key]) / 3 for key in ("slope", "upper", "lower", "narrow")])
            self.assertEqual((result["slope"], result["narrow_slope"]), (4 / 3, 8 / 3))

    def test_every_kept_value_lies_between_the_bounds(self):
        fields = AllBoards(KEPT).fields
        slope, upper, lower, narrow = (int(fields[key])
                                       for key in ("slope", "upper", "lower", "narrow"))
        rows = [row for path in ROOT.glob("tables/longest-*.tsv")
                for row in read_tsv(path.read_text()) if row.get("material", "KRvK") == "KRvK"]
        values = {(*sorted((int(row["files"]), int(row["ranks"]))), int(row["moves"]))
                  for row in rows if row["moves"]}
        self.assertGreater(len(values), 3000)
        for m, n, moves in values:
            self.assertLessEqual(3 * n + slope * m + lower, 3 * moves)
            self.assertLessEqual(3 * moves, 3 * n + slope * m + min(upper, slope * m + narrow))

    def test_running_out_of_time_proves_nothing(self):
        result = self.mntb("prove", "--all-boards", "--out", "p", "--time-limit", "0.01", code=4)
        self.assertEqual((result.stdout, list(self.folder.iterdir())), ("", []))
        self.assertIn("not proved", result.stderr)


class Altering(CommandTest):
    def setUp(self):
        super().setUp()
        self.proof = AllBoards(FIXTURE)

    def rejected(self, reason, **fields):
        kept = dict(self.proof.fields)
        self.proof.fields.update(fields)
        (self.folder / "p").write_bytes(self.proof.encode())
        self.proof.fields = kept
        result = self.mntb("prove", "--check", "p", code=1)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, reason)


class EarlyFaults(Altering):
    """Those that the checker takes long to reach are in slow.py."""

    def test_a_stronger_claim(self):
        self.rejected("Start", lower=-40)

    def test_a_false_entry_in_each_of_blacks_games(self):
        for table, name, squares, number in (
                ("wait", "Wait", "j3 k2 l10", 0), ("box", "Box", "j10 k2 l10", 0),
                ("strip", "Strip", "j10 k2 l10", 0), ("hold", "Hold", "j10 k2 l10", 0)):
            with self.subTest(table):
                self.proof = AllBoards(FIXTURE)
                self.proof.change(table, (20, 20), squares, 1, number)
                self.rejected(f"{name} fails at the drift")

    def test_a_run_of_version_2_that_never_yields(self):
        self.proof = AllBoards(VERSION_2)
        self.proof.fill("run", 0)
        self.rejected("Run")

    def test_headers_outside_the_lemmas_or_the_limits(self):
        for key, value, reason in (
                ("slope", 3, "slope"), ("box", 0, "suit"), ("box", 4, "suit"), ("box", 3, "size"),
                ("drift", "1 6 4", "suit"), ("slope", 5, "slope"),
                ("slope", -4, "header"), ("upper", "3.5", "header"),
                ("files", "1 5 2 0", "too small"), ("files", "3 3 2 0", "too small"),
                ("files", "3 5 0 0", "too small"), ("ranks", "3 6 3 1", "too small"),
                ("ranks", "4 6 1 2", "too small"), ("plane", "4 2", "too small"),
                ("plane", "5 0", "too small"), ("ranks", "9999 9999 3 1", "26 lines"),
                ("drift", "4 0 4", "period"), ("drift", "4 6 17", "at most 16"),
                ("files", "3 5 2 0", "size"), ("drift", "4 6 3", "size"),
                ("mntb", "proof 1", "header"), ("extra", 1, "header")):
            with self.subTest(key=key, value=value):
                self.rejected(reason, **{key: value})


if __name__ == "__main__":
    unittest.main()
