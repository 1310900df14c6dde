"""probe, line and uci on boards whose KRvK table is too large to solve."""

import subprocess
import unittest

from harness import BIN, CommandTest

LONG = "500x700 Ka1 Rb1 kip350"


class PastTheTables(CommandTest):
    def test_a_short_mate_is_exact_and_a_long_one_is_a_bound(self):
        (self.folder / "p").write_text(f"500x700 Kb3 Rb5 kb1\n{LONG}\n"
                                       "500x700 kb3 rb5 Kb1 b\n500x700 Ka1 Rd4 ke5 b\n")
        near, long, black, drawn = self.tsv("probe", "--file", "p")
        for row in near, black:
            self.assertEqual([row[key] for key in ("outcome", "plies", "dtz", "plies_at_most")],
                             ["win", "3", "3", ""])
        self.assertEqual([long[key] for key in ("outcome", "result", "plies", "dtz")],
                         ["win", "win", "", ""])
        self.assertLessEqual(int(long["plies_at_most"]), 2 * (700 + 4 * 500 // 3 + 5) - 1)
        self.assertGreater(int(long["plies_at_most"]), 2 * (700 + 4 * 500 // 3 - 14))
        self.assertEqual((drawn["outcome"], drawn["best"]), ("draw", "e5d4"))

    def test_a_bound_settles_a_rule_only_if_it_is_in_time(self):
        for rule, result in (("fifty", "unknown"), (2000, "win")):
            (row,) = self.tsv("probe", "3x1000 Ka1 Rb1 kc500", "--rule", rule)
            self.assertEqual(row["result"], result)

    def test_a_line_ends_in_mate_within_the_bound(self):
        found = self.json("line", "3x1000 Ka1 Rb1 kc500")
        self.assertIsNone(found["plies"])
        self.assertLessEqual(len(found["line"]), found["plies_at_most"])
        self.assertTrue(found["line"][-1]["san"].endswith("#"))
        self.assertIn("at most", self.mntb("line", "3x1000 Ka1 Rb1 kc500").stdout)

    def test_the_engine_mates_itself(self):
        start, moves = "fen " + "3/" * 10 + "2k/" + "3/" * 19 + "K2/" + "3/" * 568 + "1R1 w", []
        with subprocess.Popen([BIN / "mntb", "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True, cwd=self.folder) as engine:
            for _ in range(100):
                print("position", start, "moves", *moves, "\ngo", file=engine.stdin, flush=True)
                said = []
                while not said or not said[-1].startswith("bestmove"):
                    said.append(engine.stdout.readline() or self.fail("the engine stopped"))
                if "(none)" in said[-1]:
                    break
                moves.append(said[-1].split()[1])
        self.assertIn("score mate 0", said[0])
        self.assertEqual(len(moves) % 2, 1)


if __name__ == "__main__":
    unittest.main()
