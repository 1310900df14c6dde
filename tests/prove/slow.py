"""What takes too long for CI: `ctest -C slow -R prove_slow` runs it."""

import unittest

from harness import ROOT, CommandTest


class KeptCertificates(CommandTest):
    def test_widths_5_to_8(self):
        for files, offset, first in ((5, 4, 19), (6, 6, 4), (7, 6, 22), (8, 8, 15)):
            with self.subTest(files):
                result = self.json("prove", "--check", ROOT / f"tables/KRvK-{files}xn.proof")
                self.assertEqual([result[key] for key in ("files", "offset", "from", "sharp")],
                                 [files, offset, first, True])


if __name__ == "__main__":
    unittest.main()
