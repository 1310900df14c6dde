"""mntb review."""

import subprocess
import unittest

import peers
from harness import CommandTest, read_tsv

# White wastes a move, Black hurries the mate, White hangs the rook, and Black takes it.
ROOK = """[White "=1+1"]
[Black "B \\"}\\" B"]
[Result "1/2-1/2"]
[FEN "7k/8/8/8/8/8/8/R6K w - - 0 1"]

1. Ra7 {my idea} Kg8 2. Ra8+ ; a remark
Kg7 3. Rg8+ Kxg8 1/2-1/2
"""
LATE = '[FEN "7k/8/8/8/4K3/8/P7/8 w - - 99 120"]\n\n120. Ke5 *\n'
OPENING = '[Event "Opening"]\n\n1. e4 e5 2. Nf3 *\n'


class Review(CommandTest):
    def test_each_mistake_is_a_row_that_probe_agrees_with(self):
        rows = self.json("review", "-", stdin="\n".join([OPENING, ROOK, LATE]))
        self.assertEqual([(row["game"], row["san"], row["result"], row["best_result"])
                          for row in rows if row["mark"] == "??"],
                         [(2, "Rg8+", "draw", "win"), (3, "Ke5", "cursed-win", "win")])
        self.assertEqual((rows[0]["san"], rows[0]["mark"], rows[0]["cost"]), ("Ra7", "?!", 1))
        for row in rows:
            answer = self.json("probe", row["fen"])
            played, = (move for move in answer["ranked_moves"] if move["uci"] == row["uci"])
            self.assertEqual((row["best"], row["result"]), (answer["best"], played["result"]))
            if row["mark"] == "?!":
                self.assertEqual(row["cost"], abs(played["moves"] - answer["moves"]))
        self.assertEqual(self.tsv("review", "-", "--rule", "none", stdin=LATE), [])

    def test_the_games_come_back_with_marks_and_their_own_words(self):
        pgn = self.mntb("review", "-", stdin="\n".join([OPENING, ROOK, LATE])).stdout
        text = " ".join(pgn.split())
        for part in ("2. Nf3 *", "Ra7?!", "my idea", "a remark", "Rg8+??", "A win becomes a draw.",
                     "Kxg8!", "( 120. a4 )", '[White "=1+1"]'):
            self.assertIn(part, text)
        replayed = subprocess.run([peers.find("pgn-extract"), "-s"], input=pgn, text=True,
                                  capture_output=True, check=True)
        self.assertEqual((replayed.stdout.count("[Event "), replayed.stderr), (3, ""))
        self.assertEqual(self.tsv("review", "-", stdin=pgn)[0]["san"], "Ra7")

    def test_a_players_name_stays_text(self):
        row = self.tsv("review", "-", stdin=ROOK)[0]
        self.assertEqual((row["white"], row["black"]), ("'=1+1", 'B "}" B'))
        self.assertEqual(self.json("review", "-", stdin=ROOK)[0]["white"], "=1+1")

    def test_a_bad_game_or_a_missing_table_loses_no_other(self):
        large = '[FEN "5rqk/8/8/8/8/8/8/KQ6 w"]\n\n1. Qb2+ *\n'
        result = self.mntb("review", "-", "--format", "tsv", code=2,
                           stdin="\n".join([OPENING.replace("Nf3", "Nf4"), large, LATE]))
        self.assertRegex(result.stderr, "(?s)line 1: .*Nf4.*1 with up to 6 men had no table")
        self.assertEqual([row["game"] for row in read_tsv(result.stdout)], ["3"])


if __name__ == "__main__":
    unittest.main()
