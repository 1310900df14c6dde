"""The search's move generator against Fairy-Stockfish's, by counting the games of a few plies."""

import os
import re
import shutil
import subprocess
import unittest

from harness import BUILD, CommandTest

ENGINE = shutil.which("fairy-stockfish", path=os.environ["PATH"] + ":/usr/games")

# The first five are the usual ones, from the Chess Programming Wiki's "Perft Results".
POSITIONS = {
    (8, 8): ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
             "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
             "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
             "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
             "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
             "4k3/8/8/KPp4r/3pP3/8/8/8 w - c6 0 1"],
    (10, 8): ["r4k3r/1P1p2pp2/2n7/2P4P2/4p5/6b3/3P1P2p1/R4K3R w KQkq - 0 1"],
    (12, 10): ["r5k4r/2p7P1/12/1P1P4n3/12/12/5p6/8B3/1p2P7/R5K4R b KQkq - 0 1"],
    (7, 7): ["r2k2r/1p3P1/7/P1P1p2/4n2/3P1p1/R2K2R w KQkq - 0 1"],
    (6, 6): ["r2k1r/1p2p1/6/2p2P/1P1P2/R2K1R w Qq - 0 1"],
    (5, 5): ["rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1", "4k/p1p2/5/1P1P1/K4 w - - 0 1"],
    (6, 4): ["k2n2/2p2p/1P2P1/K1B3 w - - 0 1"],
    (3, 10): ["rkb/p1p/3/1P1/3/3/1p1/3/P1P/NKQ w - - 0 1"],
    (2, 8): ["kr/pn/2/1P/p1/2/BP/KQ w - - 0 1"],
}


def variant(files, ranks, fen):
    return f"""[board:chess]
maxFile = {files}
maxRank = {ranks}
promotionRank = {ranks}
doubleStep = {str(ranks > 4).lower()}
castling = {str(files > 5).lower()}
castlingKingsideFile = {min(files // 2 + 3, files)}
castlingQueensideFile = {max(files // 2 - 1, 1)}
startFen = {fen}
"""


@unittest.skipUnless(ENGINE, "fairy-stockfish is not installed")
class Perft(CommandTest):
    def engine_count(self, board, fen, depth):
        path = self.folder / "variants.ini"
        path.write_text(variant(*board, fen))
        script = (f"setoption name VariantPath value {path}\n"
                  f"setoption name UCI_Variant value board\nposition startpos\ngo perft {depth}\n")
        output = subprocess.run([ENGINE], input=script, capture_output=True, text=True, check=True)
        return int(re.search(r"Nodes searched: (\d+)", output.stdout)[1])

    def test_counts_agree(self):
        for board, fens in POSITIONS.items():
            depth = 4 if board[0] * board[1] >= 49 else 5
            ours = subprocess.check_output([BUILD / "tests/directmate/perft", str(depth), *fens])
            with self.subTest(board=board):
                self.assertEqual(list(map(int, ours.split())),
                                 [self.engine_count(board, fen, depth) for fen in fens])


if __name__ == "__main__":
    unittest.main()
