"""prove --paper. Its proof is replayed on real boards, under rules written here."""

import itertools
import unittest

from harness import CommandTest

# Section 3.1 of arXiv 1403.4966: the least a, and what is added to a + b for even and for odd a.
PUBLISHED = {
    (1, 1, 1): (2, 1, 1), (1, 1, 2): (2, 1, 0), (1, 1, 3): (2, 1, 1), (1, 2, 2): (2, 0, 0),
    (1, 2, 3): (2, 2, 1), (1, 3, 2): (0, 0, 1), (1, 3, 3): (0, 2, 1), (2, 1, 1): (2, 2, 2),
    (2, 1, 3): (2, 2, 1), (2, 2, 1): (2, 1, 1), (2, 2, 2): (2, 1, 0),
}


def touch(p, q):
    return max(abs(p[0] - q[0]), abs(p[1] - q[1])) <= 1


def attacks(rook, square, king):
    if rook == square or (rook[0] != square[0] and rook[1] != square[1]):
        return False
    return not all(min(r, s) <= k <= max(r, s) for r, s, k in zip(rook, square, king))


def black_steps(ranks, king, rook, black):
    near = itertools.product(range(1, 4), range(max(black[1] - 1, 0), min(black[1] + 2, ranks)))
    return {to for to in near if to != black and touch(to, black) and not touch(to, king)
            and not attacks(rook, to, king)}


def value(formula, a, b):
    return formula["slope"] * (a + b) + formula["offset"]


class Paper(CommandTest):
    def case_of(self, ranks, king, rook, black):
        """The one case that covers a position, and its promise."""
        files = (black[0], king[0], rook[0])
        depth, a, b = king[1] - rook[1], black[1] - king[1], ranks - 1 - black[1]
        self.assertGreaterEqual(depth, 2)
        family = self.families["g" if depth == 2 else "f", min(files, tuple(4 - f for f in files))]
        (case,) = [c for c in family["cases"]
                   if (a == c["a"] or c["larger_a"] and a > c["a"] and (a - c["a"]) % 2 == 0)
                   and (b == c["b"] or c["larger_b"] and b > c["b"])]
        return case, value(case["bound"], a, b)

    def replay(self, ranks, king, rook, black):
        case, promise = self.case_of(ranks, king, rook, black)
        self.assertGreaterEqual(promise, 1)
        move = case["move"]
        if move["piece"] == "king":
            to = (move["file"], king[1] + move["rank"])
            self.assertTrue(to != king and touch(to, king) and not touch(to, black) and to != rook)
            king = to
        else:
            to = (move["file"], rook[1]) if "file" in move else (rook[0], king[1] + move["rank"])
            self.assertTrue(attacks(rook, to, king) and to != black)
            rook = to
        self.assertTrue(1 <= to[0] <= 3 and 0 <= to[1] < ranks)
        replies = black_steps(ranks, king, rook, black)
        self.assertEqual(replies, {(r["file"], black[1] + r["rise"]) for r in case["replies"]})
        self.assertTrue(replies or attacks(rook, black, king))
        for reply in replies:
            self.assertLess(self.case_of(ranks, king, rook, reply)[1], promise)

    def test_every_case_replays(self):
        proof = self.json("prove", "--paper")
        self.assertTrue(proof["proved"])
        self.families = {(f["name"], (f["x"], f["y"], f["z"])): f for f in proof["families"]}
        for (name, (x, y, z)), family in self.families.items():
            for case in family["cases"]:
                for a, b, depth, below in itertools.product(
                        range(case["a"], 24 if case["larger_a"] else case["a"] + 1, 2),
                        range(case["b"], 8 if case["larger_b"] else case["b"] + 1),
                        (3, 4, 9) if name == "f" else (2,), (0, 1, 5)):
                    rank = below + depth
                    self.replay(rank + a + b + 1, (y, rank), (z, below), (x, rank + a))
        for files, (least_a, even, odd) in PUBLISHED.items():
            x, y, z = files
            for a, b in itertools.product(range(least_a, 12), range(4)):
                promise = self.case_of(a + b + 4, (y, 3), (z, 0), (x, 3 + a))[1]
                self.assertLessEqual(promise, a + b + (odd if a % 2 else even) if a else 1)

    def test_the_fitted_formulas_are_the_published_ones(self):
        expected = set()
        for files, (least_a, even, odd) in PUBLISHED.items():
            expected |= {(*files, least_a, "even", 1, even), (*files, least_a, "odd", 1, odd)}
            expected |= {(*files, 0, "zero", 0, 1)} if least_a == 0 else set()
        columns = ("x", "y", "z", "least_a", "a", "slope", "offset")
        self.assertEqual({tuple(row[c] for c in columns) for row in self.tsv("prove", "--paper")},
                         {tuple(map(str, row)) for row in expected})

    def test_the_text_gives_domain_cases_and_inequalities(self):
        text = self.mntb("prove", "--paper").stdout
        self.assertEqual(text.count("as in the paper"), 11)
        for words in ("at least 3 ranks lower", "further families", "Base case a = 0, b >= 1",
                      "Black steps up: 1 + f[1,1,2](a+1,b-1) <= a+b+1.", "\nProved:"):
            self.assertIn(words, text)


if __name__ == "__main__":
    unittest.main()
