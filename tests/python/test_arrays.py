"""Slices and vectorised probes, against single probes and the statistics."""

import unittest

import numpy as np
from built import CORNERS, PackageTest, mntb


class Arrays(PackageTest):
    def one_by_one(self, men, numbers, board, black):
        placed = {divmod(int(number), board[0]): man for man, number in zip(men, numbers)}
        rows = ("".join(placed.get((rank, file), "1") for file in range(board[0]))
                for rank in reversed(range(board[1])))
        fen = "/".join(rows) + (" b" if black else " w")
        for length in range(board[0], 1, -1):
            fen = fen.replace("1" * length, str(length))
        try:
            value = self.tables.probe(fen) if len(placed) == len(men) else None
        except mntb.IllegalPositionError:
            value = None
        return mntb.ILLEGAL if not value else mntb.DRAW if value.plies is None else value.plies

    def test_random_placements_equal_single_probes(self):
        random = np.random.default_rng(1)
        for men, board in (("KRk", (7, 5)), ("rKk", (3, 9)), ("kPK", (4, 6)), ("KQkr", (5, 4))):
            squares = random.integers(board[0] * board[1], size=(300, len(men)))
            sides = random.random(300) < 0.5
            plies = self.tables.probe_many(men, squares, board, black_to_move=sides)
            self.assertEqual(plies.tolist(), [self.one_by_one(men, numbers, board, black)
                                              for numbers, black in zip(squares, sides)])

    def test_a_whole_table_has_its_histogram(self):
        squares = np.moveaxis(np.indices((64, 64, 64), np.uint8), 0, -1)
        plies = np.stack([self.tables.probe_many("KRk", squares, black_to_move=black)
                          for black in (False, True)])
        self.assertEqual(plies.shape, (2, 64, 64, 64))
        self.assertEqual(tuple(np.bincount(plies[plies >= 0])),
                         self.tables.statistics(8).white.histogram)

    def test_slices_equal_placements(self):
        position = mntb.Position("Kb1 Rc2 ke4", "7x5")
        for man, square in enumerate(("b1", (2, 1), "e4")):
            squares = np.tile([1, 9, 25], (5, 7, 1))
            squares[..., man] = np.arange(35).reshape(5, 7)
            np.testing.assert_array_equal(self.tables.slice(position, square),
                                          self.tables.probe_many("KRk", squares, "7x5"))

    def test_the_dtz_equals_single_probes(self):
        position = mntb.Position("k3/4/4/1P2/K3 b", rule=3)
        found = self.tables.slice(position, "a5", metric="dtz")
        for rank, file in np.ndindex(found.shape):
            try:
                dtz = self.tables.probe_dtz(mntb.Position(
                    f"Ka1 Pb2 k{mntb.Square(file, rank)} b", "4x5", rule=3))
            except mntb.IllegalPositionError:
                dtz = mntb.ILLEGAL_DTZ
            self.assertEqual(found[rank, file], dtz)
        self.assertTrue(0 in found and ((found < 0) & (found != mntb.ILLEGAL_DTZ)).any())
        many = self.tables.probe_many("KPk", [[0, 5, square] for square in range(20)], "4x5",
                                      black_to_move=True, metric="dtz", rule=3)
        np.testing.assert_array_equal(many, found.ravel())
        mates = self.tables.probe_many("KRk", [[46, 56, 63], [46, 0, 63]], black_to_move=[1, 0],
                                       metric="dtz")
        self.assertEqual(mates.tolist(), [-1, 1])

    def test_no_number_wraps_onto_the_board(self):
        rooks = [0, -1, 64, -64, 2**16, 2**19, 2**32, -2**63]
        plies = self.tables.probe_many("KRk", [[7, rook, 63] for rook in rooks])
        self.assertEqual(plies.tolist(), [17] + [mntb.ILLEGAL] * 7)
        self.assertEqual(self.tables.probe_many("KRk", np.empty((0, 3), int)).shape, (0,))

    def test_bad_arguments(self):
        for men, squares in (("KRvK", [0, 1, 2, 3]), ("KRk", [[0, 1]]), ("KRk", [0.5, 1, 9]),
                             ("KRK", [0, 1, 9]), ("K", [0])):
            with self.subTest(men):
                self.assertRaises(ValueError, self.tables.probe_many, men, squares)
        self.assertRaisesRegex(ValueError, "e4", self.tables.slice, CORNERS, "e4")


if __name__ == "__main__":
    unittest.main()
