"""Results and moves under a move-count rule, in probe, line and uci."""

import random
import unittest

import peers
from harness import BIN, CommandTest
from peers import variations

# The result from the position's clock, the number of moves that keep a win by Syzygy's tables, and
# the best moves.
CASES = [
    ("8/8/8/8/8/4k3/P7/K6Q w - - 99 40", "win", 2, {"a2a3", "a2a4"}),
    ("7k/8/8/8/4K3/8/P7/8 w - - 99 120", "win", 2, {"a2a4"}),
    ("1K1b4/8/8/8/8/5k2/1Q6/8 w - - 90 1", "win", 3, {"b2b3", "b2b7", "b2c3"}),
    ("1k6/8/8/R6K/8/5p2/8/8 w - - 95 100", "win", 16, {"h5g4", "a5f5", "a5a3"}),
    ("8/8/8/1k6/8/8/K5P1/8 w - - 99 120", "cursed-win", 0, {"a2b3"}),
]
SMALL = "4x5", "--material", "KRvKP", "--rule", "3"


def with_clock(fen, clock):
    return f"{fen.rsplit(' ', 2)[0]} {clock} 60"


class Clock(CommandTest):
    def test_only_moves_that_keep_the_win_are_chosen(self):
        answers = self.json("probe", "--file", "-", stdin="\n".join(case[0] for case in CASES))
        engine = peers.Engine(self, BIN / "mntb", "uci")
        for (fen, result, winning, best), answer in zip(CASES, answers, strict=True):
            with self.subTest(fen):
                self.assertEqual((answer["outcome"], answer["result"]), ("win", result))
                self.assertEqual([move["result"] for move in answer["ranked_moves"]].count("win"),
                                 winning)
                self.assertIn(answer["best"], best)
                if fen.count("P") and not fen.count("Q"):
                    lines = engine.ask(f"position fen {fen}\ngo", "bestmove")
                    self.assertEqual(lines[-1].split()[1], answer["best"])
                    self.assertEqual(self.tsv("line", fen)[0]["uci"], answer["best"])

    def test_no_rule_gives_the_pure_distance_to_mate(self):
        fen = CASES[1][0]
        ruled, free = (self.tsv("probe", fen, *rule)[0] for rule in ([], ["--rule", "none"]))
        self.assertEqual((ruled["best"], ruled["dtz"], ruled["rule"]), ("a2a4", "1", "fifty"))
        self.assertEqual((free["best"], free["dtz"], free["rule"]), ("e4e5", free["plies"], "none"))
        self.assertEqual(ruled["plies"], free["plies"])
        self.assertEqual(len(self.tsv("line", fen, "--rule", "none")), int(free["plies"]))

    def test_the_default_rule_is_the_variants_or_the_boards(self):
        (self.folder / "my.ini").write_text("[free:chess]\nnMoveRule = 0\n"
                                            "[five:chess]\nnMoveRule = 5\n")
        late = "7k/8/8/8/8/8/8/R6K w - - 90 60"
        cases = [([late], "cursed-win", "fifty"), (["8/" + late], "win", "none"),
                 ([late, "--rule", "75"], "win", "75"),
                 ([late, "--variants", "my.ini", "--variant", "free"], "win", "none"),
                 ([with_clock(late, 0), "--variants", "my.ini", "--variant", "five"],
                  "cursed-win", "5"),
                 (["8/8/8/8/8/2k5/1R6/K7 w - 32 30 40", "--variant", "makruk"],
                  "cursed-win", "makruk"),
                 (["R6k/8/7K/8/8/8/8/8 b - - 150 99"], "loss", "fifty")]
        for arguments, result, rule in cases:
            row, = self.tsv("probe", *arguments)
            self.assertEqual((row["result"], row["rule"]), (result, rule), arguments)
        self.assertIn("cursed win", self.mntb("probe", late).stdout)

    def test_every_command_about_positions_or_tables_takes_a_rule(self):
        for command in ("generate longest stats list positions export probe line review verify "
                        "check solve explain uci bench").split():
            self.assertIn("a rule is fifty", self.mntb(command, "--rule", "x", code=2).stderr)
        solved = self.json("solve", "7k/8/5K2/8/8/8/8/R7 w - - 99 80", "--mate", 2, "--rule", 3)
        self.assertEqual(solved["shortest_moves"], 2)
        self.assertEqual(self.tsv("check", "table1", "3x8", "--rule", 3),
                         self.tsv("check", "table1", "3x8"))

    def test_the_engines_rule_is_an_option(self):
        engine = peers.Engine(self, BIN / "mntb", "uci")
        self.assertIn("option name Rule type string default <empty>", engine.greeting)

        def search(rule, fen):
            lines = engine.ask(f"setoption name Rule value {rule}\nposition fen {fen}\ngo",
                               "bestmove")
            kind, score, moves = variations(lines)[0]
            return kind, score, moves[0]

        fen = CASES[1][0]
        self.assertEqual(search("none", fen)[::2], ("mate", "e4e5"))
        self.assertEqual(search("<empty>", fen), ("cp", 19999, "a2a4"))
        self.assertEqual(search("fifty", CASES[4][0])[:2], ("cp", 1))
        self.assertIn("a rule is", engine.tell("setoption name Rule value sixty")[0])

    def test_a_won_line_keeps_within_the_clock_and_never_repeats(self):
        self.mntb("generate", *SMALL)
        generator = random.Random(27)
        rows = self.tsv("positions", *SMALL, "--metric=dtz", "--result=win", "--plies=3..6",
                        "--sample", 25)
        self.assertEqual(len(rows), 25)
        for row in rows:
            fen = with_clock(row["fen"], generator.randint(0, 6 - int(row["dtz"])))
            moves = [move["uci"] for move in self.tsv("line", fen, *SMALL[3:])]
            steps = self.tsv("probe", "--file", "-", *SMALL[3:], stdin="\n".join(
                f"{fen} moves {' '.join(moves[:n])}" for n in range(len(moves) + 1)))
            fields = [step["fen"].split() for step in steps]
            self.assertEqual([step["best"] for step in steps], moves + [""], fen)
            self.assertEqual(steps[-1]["plies"], "0", fen)
            self.assertLess(max(int(field[4]) for field in fields[:-1]), 6, fen)
            self.assertEqual(len({tuple(field[:2]) for field in fields}), len(fields), fen)


class MissingTables(CommandTest):
    def test_the_end_of_a_game_needs_no_table(self):
        cases = [("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", "win", "1", "a1a8", "mate 1 pv a1a8"),
                 ("R5k1/5ppp/8/8/8/8/5PPP/6K1 b", "loss", "0", "", "mate 0"),
                 ("7k/5Q2/8/8/8/8/PPPP4/K7 b", "draw", "", "", "cp 0"),
                 ("100x100 Kc2 Rb9 ka1 nt30", "win", "1", "b9a9", "mate 1 pv b9a9")]
        for position, outcome, plies, best, score in cases:
            with self.subTest(position):
                row, = self.tsv("probe", position)
                self.assertEqual((row["outcome"], row["result"], row["plies"], row["best"]),
                                 (outcome, outcome, plies, best))
                self.assertEqual(self.json("probe", position)["best"], best or None)
                self.assertEqual([move["uci"] for move in self.tsv("line", position)], best.split())
                self.assertIn(f"score {score}",
                              self.mntb("uci", stdin=f"position {position}\ngo\n").stdout)
        self.assertRegex(self.mntb("probe", cases[0][0]).stdout, r"Ra8#\nUnknown: ")

    def test_the_engine_plays_the_safest_move_that_it_can_prove(self):
        lines = self.mntb("uci", stdin="position Ka1 Qb1 kh8 qb7 rc8 rd7\ngo\n"
                                       "position 100x100 Kc3 Qd4 qd5 kt30\ngo\n"
                                       "position 100x100 Kc3 qd4 kt30\ngo\n").stdout.splitlines()
        self.assertEqual([line for line in lines if line.startswith("bestmove")],
                         ["bestmove 0000", "bestmove 0000", "bestmove c3d4"])


class OneMetric(CommandTest):
    """In the slow set, since the table must be too large to be solved unasked."""

    def test_the_dtz_alone_gives_the_result_and_a_line_to_mate(self):
        self.mntb("generate", "12", "--material", "KRvKN", "--rule", "20", "--metric", "dtz")
        fen = "12/n11/12/12/12/12/12/12/12/k11/12/K1R9 w"
        row, = self.tsv("probe", fen, "--rule", "20")
        self.assertEqual([row[key] for key in ("outcome", "plies", "result", "dtz")],
                         ["win", "", "win", "9"])
        self.assertRegex(self.tsv("line", fen, "--rule", "20")[-1]["san"], "#$")
        self.assertRegex(self.mntb("uci", "--rule", "20", stdin=f"position fen {fen}\ngo\n").stdout,
                         f"(?s)mntb generate 12x12.*score cp 19991 .*bestmove {row['best']}")
        self.mntb("probe", fen, "--rule", "30", code=3)


if __name__ == "__main__":
    unittest.main(defaultTest=["Clock", "MissingTables"])
