import itertools
import random
import unittest
from xml.etree import ElementTree

import validators
from harness import CommandTest


class PuzzleTest(CommandTest):
    def mntb(self, *arguments, **options):
        return super().mntb(*arguments, program="mntb-puzzles", **options)

    def diagram(self, *arguments):
        """What a text answer writes on each square."""
        *rows, files = self.mntb(*arguments).stdout.split("\n\n")[1].splitlines()
        return {file + rank: label for rank, *labels in map(str.split, rows)
                for file, label in zip(files.split(), labels, strict=True)}

    def marked(self, label, *arguments):
        return {name for name, found in self.diagram(*arguments).items() if found == label}


class Tours(PuzzleTest):
    def test_tours_are_valid(self):
        for arguments in ["37x52", "37x52 --closed --start ak52", "5 --start c3", "1", "9x4",
                          "3x10 --closed", "101x99 --start ca51"]:
            validators.check_tour(self.json("tour", *arguments.split()))

    def test_a_missing_tour_has_its_reason(self):
        for arguments, reason in {
            "2x50": "disconnected", "7x7 --closed": "colour-parity", "4x4": "search",
            "999x999 --start a2": "colour-parity", "4x100 --closed": "schwenk",
            "8x3 --closed": "schwenk", "100x4 --start a2": "inner-lines",
            "3x7 --start b4": "search",
        }.items():
            answer = self.json("tour", *arguments.split(), code=1)
            self.assertEqual((answer["tour"], answer["reason"]), (None, reason))
            text = self.mntb("tour", *arguments.split(), code=1).stdout
            self.assertIn(answer["explanation"], text)

    def test_the_diagram_and_the_drawing_show_the_same_tour(self):
        arguments = "tour", "28x5", "--closed", "--start", "c2"
        tour, numbers = self.json(*arguments)["tour"], self.diagram(*arguments)
        self.assertEqual(sorted(numbers, key=lambda name: int(numbers[name])), tour)
        drawing = ElementTree.fromstring(self.mntb(*arguments, "--format", "svg").stdout)
        self.assertEqual(drawing.find("{*}polygon").get("points").split(),
                         [f"{2 * x + 1},{9 - 2 * y}" for x, y in map(validators.square, tour)])


class Queens(PuzzleTest):
    def test_placements_are_valid(self):
        for board in [1, *range(4, 30), "2x3", "3x2", "4x3", "1x9", "30000x8", 9998]:
            validators.check_queens(self.json("queens", board))
        for board in 2, 3:
            self.assertIsNone(self.json("queens", board, code=1)["queens"])
        self.assertEqual(self.marked("Q", "queens", "9x6"),
                         set(self.json("queens", "9x6")["queens"]))

    def test_a_sample_of_a_million(self):
        names = self.mntb("queens", 1000000).stdout.split(":")[1].split()
        self.assertEqual(len(names), 1000000)
        queens = [validators.square(name) for name in names[::97]]
        for line in (lambda x, y: x, lambda x, y: y, lambda x, y: x + y, lambda x, y: x - y):
            self.assertEqual(len({line(*queen) for queen in queens}), len(queens))

    def counts(self, *arguments):
        answer = self.json("queens", *arguments, "--count")
        return answer["placements"], answer["distinct"]

    def test_counts_agree_with_a_listing(self):
        for files, ranks in [*itertools.product(range(1, 7), repeat=2), (7, 7), (5, 8), (8, 6)]:
            self.assertEqual(self.counts(f"{files}x{ranks}"), validators.count_queens(files, ranks))

    def test_published_counts(self):
        """OEIS A000170 and A002562. Quarter turns first matter again at 12 and 13."""
        for side, counts in {8: (92, 12), 11: (2680, 341), 12: (14200, 1787),
                             13: (73712, 9233)}.items():
            for threads in 1, 3:
                self.assertEqual(self.counts(side, "--threads", threads), counts)

    def test_an_unfinished_count_is_not_shown(self):
        for board in 27, "9x27", "14x27":
            result = self.mntb("queens", board, "--count", "--time-limit", 0.05, code=4)
            self.assertEqual(result.stdout, "")


class Knights(PuzzleTest):
    def test_the_better_colour_is_not_always_best(self):
        arguments = "knights", "4x4", "--blocked", "a1,a2", "--blocked", "a3; b3 a1"
        answer = self.json(*arguments)
        validators.check_knights(answer)
        colours = [sum(validators.square(name)) % 2 for name in answer["blocked"]]
        self.assertEqual((8 - colours.count(0), 8 - colours.count(1), answer["count"]), (6, 6, 7))
        self.assertEqual(self.marked("N", *arguments), set(answer["knights"]))
        self.assertEqual(self.marked("#", *arguments), {"a1", "a2", "a3", "b3"})

    def test_random_boards_are_proved(self):
        rng = random.Random(9)
        for files, ranks in [(rng.randint(1, 26), rng.randint(1, 26)) for _ in range(40)] + [
                (26, 300)]:
            density = rng.random() * 0.7
            blocked = [f"{chr(97 + x)}{y + 1}" for x in range(files) for y in range(ranks)
                       if rng.random() < density]
            answer = self.json("knights", f"{files}x{ranks}", "--blocked", ",".join(blocked))
            self.assertEqual(set(answer["blocked"]), set(blocked))
            validators.check_knights(answer)


class QueensKnights(PuzzleTest):
    def test_maxima_agree_with_a_listing(self):
        for files, ranks in [*itertools.product(range(1, 7), repeat=2), (4, 9), (7, 5)]:
            answer = self.json("queens-knights", f"{files}x{ranks}")
            validators.check_queens_knights(answer)
            self.assertTrue(answer["proved"])
            self.assertFalse(validators.queens_knights_fit(files, ranks, answer["count"] + 1))

    def test_the_chessboard_holds_five_of_each(self):
        answer = self.json("queens-knights", 8)
        validators.check_queens_knights(answer)
        self.assertEqual((answer["count"], answer["proved"]), (5, True))

    def test_large_boards_reach_the_counting_bound(self):
        for board in 10, 100, "3x30000", "500x40":
            answer = self.json("queens-knights", board, "--time-limit", 600)
            validators.check_queens_knights(answer)
            files, ranks = (answer[side] - answer["count"] - 1 for side in ("files", "ranks"))
            self.assertLessEqual(files * ranks, answer["count"])

    def test_running_out_of_time_proves_nothing(self):
        answer = self.json("queens-knights", 20, "--time-limit", 1e-9, code=4)
        validators.check_queens_knights(answer)
        self.assertFalse(answer["proved"])
        self.assertGreater(answer["upper_bound"], answer["count"])

    def test_the_diagram(self):
        answer = self.json("queens-knights", 8)
        self.assertEqual(self.marked("Q", "queens-knights", 8), set(answer["queens"]))
        self.assertEqual(self.marked("N", "queens-knights", 8), set(answer["knights"]))


class Usage(PuzzleTest):
    def test_refusals_name_the_cause(self):
        for arguments, cause in {
            "tour 2000x2000": "limit", "tour 8 --start i1": "a1 to h8", "tour 0x3": "at least 1",
            "queens 1000001": "1000000", "queens 28 --count": "limit", "tour 3..5": "range",
            "knights 8 --blocked a1,b": "'b'", "queens-knights": "missing", "rooks 8": "unknown",
        }.items():
            self.assertIn(cause, self.mntb(*arguments.split(), code=2).stderr)

    def test_the_examples_in_the_help_run(self):
        for puzzle in [], ["tour"], ["queens"], ["knights"], ["queens-knights"]:
            for line in self.mntb(*puzzle, "--help").stdout.split("Example:\n")[1].splitlines():
                self.assertTrue(self.mntb(*line.split(">")[0].split()[1:]).stdout)

    def test_the_validators_can_fail(self):
        board = {"files": 3, "ranks": 3}
        for check, answer in [
            (validators.check_tour, {"start": "a1", "closed": False,
                                     "tour": "a1 b3 c1 a2 c3 b1 a3 c2 b2".split()}),
            (validators.check_queens, {"queens": ["a1", "b3", "c2"]}),
            (validators.check_knights, {"knights": ["a1"], "count": 1, "blocked": [], "pairs": []}),
            (validators.check_queens_knights, {"count": 1, "queens": ["a1"], "knights": ["b3"]}),
        ]:
            self.assertRaises(AssertionError, check, {**board, **answer})


if __name__ == "__main__":
    unittest.main()
