"""mntb line."""

import subprocess
import unittest

import peers
from harness import CommandTest

MATES = [("7k/8/8/8/8/8/8/R6K w", 17, "1-0"), ("r6k/8/8/8/8/8/8/7K b - - 3 40", 17, "0-1"),
         ("7k/R7/8/8/8/8/8/7K b", 18, "1-0"), ("8/6k1/8/8/8/8/8/4K2R w K", 19, "1-0"),
         ("7k/8/8/8/8/8/8/R6K w - 32 6 1", 17, "1-0"), ("7k/5P2/6K1/8/8/8/8/8 w", 1, "1-0")]


class Line(CommandTest):
    def extract(self, pgn, *options):
        result = subprocess.run([peers.find("pgn-extract"), "-s", *options], input=pgn, text=True,
                                capture_output=True, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_pgn_extract_replays_each_line_to_mate_with_the_same_san(self):
        for position, plies, result in MATES:
            with self.subTest(position):
                pgn = self.mntb("line", position).stdout
                self.assertLess(max(map(len, pgn.splitlines())), 80)
                replayed = self.extract(pgn, "--checkmate", "--notags", "-C", "-N",
                                        "--nomovenumbers")
                rows = self.tsv("line", position)
                self.assertEqual(replayed.split(), [row["san"] for row in rows] + [result])
                self.assertEqual(len(rows), plies)

    def test_only_moves_are_marked(self):
        fen = "8/8/8/1k6/8/8/K5P1/8 w"
        rows = self.tsv("line", fen)
        moves = [row["uci"] for row in rows]
        answers = self.json("probe", "--file", "-", stdin="\n".join(
            f"{fen} moves {' '.join(moves[:n])}" for n in range(len(moves))))
        winning = [[move for move in answer["ranked_moves"] if move["outcome"] == "win"]
                   for answer in answers]
        self.assertEqual([row["mark"] for row in rows], ["!" * (len(own) == 1) for own in winning])
        marked = [row["san"] + "!" for row in rows if row["mark"]]
        self.assertGreater(len(marked), 0)
        self.assertEqual([word for word in self.mntb("line", fen).stdout.split() if "!" in word],
                         marked)

    def test_a_draw_or_a_checkmate_is_a_game_without_moves(self):
        for position, result in (("7k/6R1/8/8/8/8/8/K7 b", "1/2-1/2"),
                                 ("R6k/8/7K/8/8/8/8/8 b", "1-0")):
            pgn = self.mntb("line", position).stdout
            self.assertEqual(self.extract(pgn, "--notags", "-C").split(), [result])
            self.assertEqual(self.json("line", position)["line"], [])

    def test_the_distance_falls_by_one_at_each_ply_on_a_wide_board(self):
        game = self.json("line", "Ka1 Rb1 kab3", "--board", "30x4")
        moves = [move["uci"] for move in game["line"]]
        positions = [f"{game['fen']} moves {' '.join(moves[:n])}" for n in range(len(moves) + 1)]
        rows = self.tsv("probe", "--file", "-", stdin="\n".join(positions))
        self.assertEqual([int(row["plies"]) for row in rows], list(range(game["plies"], -1, -1)))

    def test_the_pgn_of_a_long_board_reads_back(self):
        pgn = self.mntb("line", "3x140 Ka1 Rb1 kc139").stdout
        self.assertIn('[BoardSize "3x140"]', pgn)
        self.assertGreater(self.json("probe", pgn)["plies"], 255)
        self.assertEqual(self.json("probe", pgn, "--game-end")["plies"], 0)

    def test_a_variants_game_names_it_and_reads_back(self):
        for variant, position, move in (("capablanca", "10/8k1/10/10/10/10/10/5K3R w K", "1. O-O"),
                                        ("chess960", "8/8/8/8/8/8/7k/1R3K2 b Q", "1... K"),
                                        ("losalamos", "Kc4 Pa5 kf1", " a6=Q")):
            pgn = self.mntb("line", position, "--variant", variant).stdout
            self.assertIn(f'[Variant "{variant}"]', pgn)
            self.assertIn(move, pgn)
            self.assertEqual(self.json("probe", pgn, "--game-end")["plies"], 0)

    def test_bad_input_writes_no_game(self):
        result = self.mntb("line", "7k/8/8/8/8/8/8/1X5K w", code=2)
        self.assertEqual(result.stdout, "")
        self.assertIn("not a piece", result.stderr)


if __name__ == "__main__":
    unittest.main()
