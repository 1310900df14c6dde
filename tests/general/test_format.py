"""Files of codec 2 still open, and docs/format-general.md is enough to read them."""

import random
import re
import unittest

from harness import ROOT, CommandTest, read_tsv
from second_reader import Table

FIXTURES = ROOT / "tests/general/fixtures/format-1"
KHON = ("--fairy", "S=FfW")


def fen(table, squares, side):
    letters = table.letters[:table.black_king] + table.letters[table.black_king:].lower()
    pieces = dict(zip(squares, letters))
    ranks = ["".join(pieces.get(rank * table.files + file, ".") for file in range(table.files))
             for rank in reversed(range(table.ranks))]
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks)) + " " + "wb"[side]


class Format(CommandTest):
    def compare_readers(self, path, *rules):
        table, chance = Table(path.read_bytes()), random.Random(1)
        positions = [(chance.sample(range(table.area), len(table.letters)), chance.randrange(2))
                     for _ in range(1000)]
        if len(table.blocks) > 50:  # decoding is slow here, so stay in the longest win's row
            king, piece, _ = table.longest[0][1]
            positions = [([king, piece, square], 0) for square in range(table.area)
                         if square not in (king, piece)]
        fens = "\n".join(fen(table, *position) for position in positions)
        answers = read_tsv(self.mntb("probe", "--file", "-", "--format", "tsv", "--dir",
                                     path.parent, *rules, stdin=fens, code=2).stdout)
        legal = [pair for pair in zip(positions, answers) if pair[1]["outcome"] != "error"]
        self.assertGreater(len(legal), 50)
        for position, row in legal:
            plies = table.plies(*position)
            self.assertEqual("" if plies is None else str(plies), row["plies"], row["fen"])
        for winner, (moves, squares) in enumerate(table.longest):
            if moves:
                self.assertEqual(table.plies(squares, winner), 2 * moves - 1)
        decided = sum(map(sum, table.histograms))
        self.assertEqual(sum(table.legal), sum(table.drawn) + decided)
        return table

    def test_the_fixtures_are_whole_and_right(self):
        fixtures = sorted(FIXTURES.glob("*.mntb"))
        self.assertGreater(len(fixtures), 10)
        self.mntb("verify", *fixtures)

    def test_the_second_reader_agrees_on_the_fixtures(self):
        for path in set(FIXTURES.glob("*.mntb")) - set(FIXTURES.glob("KRvK-*")):
            with self.subTest(table=path.name):
                rules = ("--variant", "gardner") if path.name.startswith("KPvK-5x5") else KHON
                self.compare_readers(path, *rules)

    def test_the_second_reader_agrees_on_new_tables(self):
        for material, board in ("KPPvK", "3x5"), ("KPvKP", "2x6"), ("KRRvK", "3x3"):
            with self.subTest(material=material):
                self.mntb("generate", board, "--material", material)
                self.compare_readers(self.folder / f"tables/{material}-{board}.mntb")


if __name__ == "__main__":
    unittest.main()
