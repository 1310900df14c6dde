"""Files of each released format still open, and docs/format.md is enough to read them."""

import random
import re
import unittest

from harness import ROOT, CommandTest, read_tsv
from second_reader import Table

FIXTURES = ROOT / "tests/codec/fixtures/format-1"


def fen(sides, squares):
    pieces = dict(zip(squares, "KRk"))
    ranks = ["".join(pieces.get((file, rank), ".") for file in range(sides[0]))
             for rank in reversed(range(sides[1]))]
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks)) + " w"


def is_legal(king, rook, black):
    """With White to move: the kings do not touch, and the rook gives no check."""
    checks = any(rook[axis] == black[axis]
                 and not (king[axis] == rook[axis] and min(rook, black) < king < max(rook, black))
                 for axis in (0, 1))
    return max(abs(a - b) for a, b in zip(king, black)) > 1 and not checks


class Format(CommandTest):
    def test_the_fixtures_are_whole_and_right(self):
        fixtures = sorted(FIXTURES.glob("*.mntb"))
        self.assertEqual(len(fixtures), 4)
        self.mntb("verify", *fixtures)

    def compare_readers(self, path):
        table, chance = Table(path.read_bytes()), random.Random(1)
        board = [(file, rank) for file in range(table.sides[0]) for rank in range(table.sides[1])]
        positions = [chance.sample(board, 3) for _ in range(3000)]
        fens = "\n".join(fen(table.sides, squares) for squares in positions)
        answers = read_tsv(self.mntb("probe", "--file", "-", "--format", "tsv", "--dir",
                                     path.parent, "--rule", "none", stdin=fens, code=2).stdout)
        self.assertGreater(sum(is_legal(*squares) for squares in positions), 500)
        for squares, row in zip(positions, answers, strict=True):
            plies = table.plies(*squares) if is_legal(*squares) else None
            outcome = "win" if plies else "draw" if is_legal(*squares) else "error"
            self.assertEqual((row["outcome"], row["plies"]), (outcome, str(plies or "")), squares)

    def test_the_second_reader_agrees_on_a_sample(self):
        self.mntb("generate", "9x14")
        for path in [*FIXTURES.glob("*.mntb"), *(self.folder / "tables").glob("*.mntb")]:
            with self.subTest(table=path.name):
                self.compare_readers(path)


if __name__ == "__main__":
    unittest.main()
