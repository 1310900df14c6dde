"""Move-count rules and lists of positions, against the commands and against single probes."""

import dataclasses
import threading
import unittest
import warnings
from unittest import mock

from built import CORNERS, PackageTest, mntb

PAWN = "7k/8/8/8/4K3/8/P7/8 w - - 99 120"
SHORT = {"board": "4x5", "material": "KPvK", "metric": "dtz", "rule": 2}
SHORT_OPTIONS = "4x5", "--material", "KPvK", "--metric", "dtz", "--rule", 2


class Rules(PackageTest):
    def test_the_best_move_and_the_line_beat_the_clock(self):
        value = self.tables.probe(PAWN)
        self.assertEqual((value.result, value.dtz), (mntb.Result.WIN, 1))
        self.assertEqual(self.tables.moves(PAWN)[0].move.uci, "a2a4")
        self.assertEqual(self.tables.moves(PAWN, rule="none")[0].move.uci, "e4e5")
        hurried = "4/4/2P1/4/4/K2k w - - 99 60"
        lines = [self.tables.line(hurried, rule=rule) for rule in ("none", "fifty")]
        self.assertEqual([(len(line), line[0].san[0], line[-1].san[-1]) for line in lines],
                         [(9, "K", "#"), (11, "c", "#")])

    def test_wdl_and_dtz_ignore_the_clock(self):
        late = "8/8/8/1k6/8/8/K5P1/8 w - - 99 120"
        self.assertEqual(self.tables.probe(late).result, mntb.Result.CURSED_WIN)
        self.assertEqual(self.tables.probe_wdl(late), 2)
        self.assertEqual([self.tables.probe_wdl(CORNERS, rule=moves) for moves in (8, 9)], [1, 2])
        self.assertEqual(self.tables.probe_dtz(CORNERS), 17)
        self.assertEqual(self.tables.probe_dtz("R6k/8/6K1/8/8/8/8/8 b"), -1)
        crowded = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
        self.assertRaises(KeyError, self.tables.probe_wdl, crowded)
        self.assertEqual((self.tables.get_wdl(crowded), self.tables.get_dtz(crowded, 9)), (None, 9))

    def test_counts(self):
        thai = mntb.Position("8/8/8/8/8/2k5/1R6/K7 w - 32 30 40", variant="makruk")
        self.assertEqual(self.tables.probe(thai).result, mntb.Result.CURSED_WIN)
        khmer = mntb.Position("8/8/8/8/8/2k5/1R6/K7 w", variant="cambodian")
        self.assertIsNone(self.tables.probe(khmer).result)
        self.assertRaisesRegex(KeyError, "not modelled", self.tables.probe_wdl, khmer)

    def test_each_metric_answers_alone(self):
        position = mntb.Position("3k/4/4/P3/K3 w", rule=1)
        whole = self.tables.probe(position)
        for metric in "dtm", "dtz":
            mntb.generate("4x5", "KPvK", metric=metric, rule=1, folder=metric)
        with mntb.Tablebase("dtz", solve=False) as tables:
            value = tables.probe(position)
            self.assertEqual((*value, value.dtz), (mntb.Outcome.WIN, None, whole.dtz))
        with mntb.Tablebase("dtm", solve=False) as tables:
            self.assertEqual((tables.probe(position), tables.probe(position).dtz), (whole, None))
            mntb.generate("4x5", "KPvK", rule=1, folder="dtm")
            self.assertEqual(tables.probe(position).dtz, whole.dtz)

    def test_a_table_too_large_to_solve_is_named_once(self):
        position = mntb.Position("Ka1 Pb2 kh8 w", "8x8")
        mntb.generate(8, "KPvK", metric="dtm")
        options = mntb.tables.Need.options

        def nothing_is_small(need):
            limited = options(need)
            limited.max_squares = -1
            return limited

        with (mock.patch.object(mntb.tables.Need, "options", nothing_is_small),
              warnings.catch_warnings(record=True) as caught):
            warnings.simplefilter("always")
            self.assertEqual([self.tables.probe(position).dtz for _ in range(2)], [None, None])
        self.assertEqual([each.category for each in caught], [mntb.MissingTableWarning])
        self.assertIn("mntb.generate('8x8', 'KPvK', folder='tables')", str(caught[0].message))

    def test_statistics_and_longest(self):
        found, printed = self.tables.statistics(**SHORT), self.json("stats", *SHORT_OPTIONS)
        for side in "white", "black":
            counts = dataclasses.asdict(getattr(found, side))
            for name in "win", "cursed_win", "draw", "blessed_loss", "loss":
                self.assertEqual(counts[name], printed[side][name])
        for cursed, dtz in (False, found.white.longest_win), (True, found.white.longest_cursed_win):
            longest = mntb.longest(**SHORT, cursed=cursed)
            value = self.tables.probe(longest.position)
            self.assertEqual((longest.plies, value.dtz, value.result), (dtz, dtz, 2 - cursed))


class Lists(PackageTest):
    def test_are_the_commands(self):
        for filters, options in (
            ({}, ()), ({"longest": True}, ("--longest",)), ({"limit": 0}, ("--limit", 0)),
            ({"zugzwang": True, "side": "b"}, ("--zugzwang", "--side", "b")),
            ({"plies": range(3, 8), "classes": True}, ("--plies", "3..7", "--classes")),
            ({"only_moves": 2, "limit": 9}, ("--only-line", 2, "--limit", 9)),
            ({"outcome": ["loss", mntb.Outcome.DRAW], "sample": 20, "seed": 7},
             ("--outcome", "loss", "--outcome", "draw", "--sample", 20, "--seed", 7)),
        ):
            with self.subTest(options):
                printed = self.json("positions", "3x5", "--material", "KPvK", *options)
                self.assertEqual(bool(printed), options != ("--limit", 0))
                self.assertEqual(
                    [(position.fen(), value.outcome.name.lower(), value.plies)
                     for position, value in self.tables.positions("3x5", "KPvK", **filters)],
                    [(row["fen"], row["outcome"], row["plies"]) for row in printed])

    def test_results_and_dtz_are_those_of_probes(self):
        listed = list(self.tables.positions(**SHORT, sample=200))
        self.assertEqual({value.result for _, value in listed}, set(mntb.Result))
        for position, value in listed:
            probed = self.tables.probe(position)
            self.assertEqual((value.result, value.dtz), (probed.result, probed.dtz))
        self.assertEqual(len(list(self.tables.positions(**SHORT, result="cursed-win"))),
                         self.tables.statistics(**SHORT).white.cursed_win)

    def test_a_dropped_list_stops_its_thread(self):
        self.tables.statistics(8)
        before, listed = set(threading.enumerate()), self.tables.positions(8)
        next(listed)
        (worker,) = set(threading.enumerate()) - before
        del listed
        worker.join(60)
        self.assertFalse(worker.is_alive())


if __name__ == "__main__":
    unittest.main()
