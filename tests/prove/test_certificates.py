"""prove --check on certificates that are wrong in one way each, nearly all with right checksums."""

import random
import unittest

from certificate import NO_ENTRY, Certificate, sealed
from harness import ROOT, CommandTest

FIXTURE = ROOT / "tests/prove/fixtures/version-1.proof"


class Checking(CommandTest):
    def setUp(self):
        super().setUp()
        self.proof = Certificate(FIXTURE)

    def write(self, data):
        (self.folder / "p").write_bytes(self.proof.encode() if data is None else data)

    def accepted(self):
        self.write(None)
        result = self.json("prove", "--check", "p")
        return result["files"], result["offset"], result["from"], result["sharp"]

    def rejected(self, reason, data=None):
        self.write(data)
        result = self.mntb("prove", "--check", "p", code=1)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, reason)

    def drop_defence(self):
        del self.proof.fields["lower"], self.proof.tables["defence"]

    def test_the_first_format_still_reads(self):
        self.assertIn("U(3,n) = n + 2 moves for all n >= 5",
                      self.mntb("prove", "--check", FIXTURE).stdout)
        self.assertEqual(self.accepted(), (3, 2, 5, True))

    def test_weaker_claims_are_accepted_as_such(self):
        self.proof.fields["from"] = 9999
        self.assertEqual(self.accepted(), (3, 2, 9999, True))
        self.drop_defence()
        self.proof.fields.update({"offset": 3, "from": 3})
        self.assertEqual(self.accepted(), (3, 3, 3, False))
        self.assertIn("not proved sharp", self.mntb("prove", "--check", "p").stdout)

    def test_a_smaller_offset(self):
        self.proof.fields["offset"] = 1
        self.rejected("do not promise mate within")
        self.proof.fields["from"] = 9999  # past every board that the checker looks at
        self.rejected("do not promise mate within")

    def test_a_smaller_offset_with_tables_to_match(self):
        self.drop_defence()
        self.proof.fields["offset"] = 1
        self.proof.shift("chase", -1)
        self.proof.shift("opening", -1)
        self.rejected("promise")

    def test_false_sharpness(self):
        self.proof.fields["from"] = 4
        self.rejected("no defence on 3x4 lasts 6 moves")
        self.proof.fields.update({"offset": 3, "from": 9999})
        self.rejected("no defence on 3x9999")
        self.proof.shift("defence", 1)
        self.rejected("breaks the defence")

    def test_boards_with_draws(self):
        self.drop_defence()
        self.proof.fields["from"] = 2
        self.rejected("on 3x2, .* do not promise")

    def test_empty_tables(self):
        self.proof.fill("defence", NO_ENTRY)
        self.rejected("called sharp")
        self.proof.fill("chase", NO_ENTRY)
        self.proof.fill("opening", NO_ENTRY)
        self.rejected("do not promise")

    def test_a_bound_that_passes_zero(self):
        self.proof.shift("chase", -40)
        self.rejected("promises mate in -")

    def test_stalemate_is_not_mate(self):
        self.proof.promise("chase", 8, "a6 c1 a8", 1)  # Rc8 does mate
        self.accepted()
        self.proof.promise("chase", 8, "a6 a1 a8", 1)  # Rb1 only stalemates
        self.rejected("Ka6 and Ra. against Ka8, no move keeps")

    def test_a_check_that_loses_the_rook_is_not_mate(self):
        self.proof.promise("chase", 8, "a6 b1 a8", 1)  # Rb8+ Kxb8
        self.rejected("Ka6 and Rb. against Ka8, no move keeps")

    def test_each_parity_of_a_long_gap(self):
        for ranks in (100, 101):
            with self.subTest(ranks):
                self.proof = Certificate(FIXTURE)
                cell = self.proof.cell("chase", ranks, f"a9 b1 a{ranks}")
                self.proof.tables["chase"][cell] = (self.proof.tables["chase"][cell] - 1) % 256
                self.rejected("no move keeps the chase")

    def test_a_defence_that_is_true_only_on_short_boards(self):
        """White mates in one, however many ranks are ahead. The entry claims one move on the
        longest sample of its class, which is true, and so 87 moves on 3x100."""
        self.proof.fill("defence", NO_ENTRY)
        ends = next(self.proof.shape("lower"))
        self.proof.promise("defence", ends + 9, "a6 b1 c6", 1)
        self.rejected("breaks the defence")

    def test_headers_outside_the_lemma_or_the_limits(self):
        for key, value, reason in (
                ("upper", "5 5 1", "reach"), ("upper", "4 5 2", "reach"),
                ("lower", "5 4 2", "reach"),
                ("upper", "9999 5 2", "at most 64"), ("upper", "64 64 31", "size"),
                ("files", 4, "size"), ("files", 2, "width"), ("files", 27, "width"),
                ("from", 0, "first length"), ("offset", -1, "header"),
                ("offset", 2 ** 32 + 2, "header"), ("material", "KQvK", "KRvK"),
                ("mntb", "proof 4", "version"), ("extra", 1, "header")):
            with self.subTest(key=key, value=value):
                self.proof = Certificate(FIXTURE)
                self.proof.fields[key] = value
                self.rejected(reason)

    def test_cut_altered_and_foreign_files(self):
        good = FIXTURE.read_bytes()
        self.rejected("not a proof certificate", b"")
        self.rejected("not a proof certificate", (ROOT / "LICENSE").read_bytes())
        self.rejected("checksum", good + b"\n")
        self.rejected("checksum", good.replace(b"offset 2", b"offset 1"))
        self.rejected("unpacked", sealed(good[:-9]))
        self.rejected("unpacked", sealed(good[:-8] + b"more"))
        seeded = random.Random(6)
        for place in [*range(0, 100, 7), *seeded.sample(range(len(good)), 10), len(good) - 1]:
            self.rejected("proves nothing", good[:place])
            flipped = bytes([good[place] ^ 4])
            self.rejected("proves nothing", good[:place] + flipped + good[place + 1:])


if __name__ == "__main__":
    unittest.main()
