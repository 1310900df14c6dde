"""The move generator against Fairy-Stockfish's: the number of games of a few plies, and the legal
moves all along a random game."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD

ENGINE = shutil.which("fairy-stockfish", path=os.environ["PATH"] + ":/usr/games")

# Debian's build has these built in, and is told nothing about them.
STARTS = """chess fischerandom nocastle capablanca caparandom gothic embassy janus centaur modern
chancellor grand losalamos gardner makruk ai-wok asean almost amazon""".split()
RARE_RULES = [
    ("capablanca", "r4k3r/1P1p2pp2/2n7/2P4P2/4p5/6a3/3P1P2p1/R4K3R w KQkq - 0 1"),
    ("gothic", "r4k3r/p8p/10/10/10/10/P8P/R4K3R w KQkq - 0 1"),
    ("embassy", "r3k4r/p8p/10/3c6/6A3/10/P8P/R3K4R w KQkq - 0 1"),
    ("janus", "r3k4r/pP7p/10/10/10/10/P7pP/R3K4R w KQkq - 0 1"),
    ("centaur", "r4k3r/pP7p/10/4c5/10/10/P7pP/R4K3R w KQkq - 0 1"),
    ("modern", "r3k3r/pP6p/9/9/9/9/9/P6pP/R3K3R w KQkq - 0 1"),
    ("chancellor", "r3k3r/pP6p/9/9/9/9/9/P6pP/R3K3R w KQkq - 0 1"),
    ("amazon", "r3k2r/pP5p/8/8/8/8/P5pP/R3K2R w KQkq - 0 1"),
    ("almost", "r3k2r/pP5p/8/8/8/8/P5pP/R3K2R w KQkq - 0 1"),
    ("fischerandom", "1r2k1r1/p6p/8/8/8/8/P6P/1R3KR1 w GBgb - 0 1"),
    ("fischerandom", "rk4rr/pp6/8/8/8/8/PP6/RR1K2R1 w GBga - 0 1"),
    ("fischerandom", "5rkr/6pp/8/8/8/8/1PP5/qRK4R w HBhf - 0 1"),
    ("caparandom", "1rk5r1/pp7p/10/10/10/10/P7PP/R7KR w JAib - 0 1"),
    ("grand", "k9/6P3/1p2P5/P9/2P7/7p2/3p6/8P1/1p5NN1/RR2QAK3 w - - 0 1"),
    ("grand", "9k/P9/10/10/10/10/10/BB3K4/NNQAC5/RR8 w - - 0 1"),
    ("makruk", "4k3/8/8/P1P3s1/1p3p2/8/2S5/3K4 w - - 0 1"),
    ("asean", "4k3/P7/8/6b1/8/8/2B4p/3K4 w - - 0 1"),
    ("losalamos", "k5/4P1/6/6/1p4/5K w - - 0 1"),
]

# Both programs read this file. Debian's build is older than the keys for regions, and skips them.
INI = """[shogilike:chess]
bishop = -
knight = -
silver = s
gold = g
lance = l
shogiKnight = n
dragonHorse = h
promotionRank = 7
promotionPieceTypes = gs
doubleStep = false
startFen = rnsgkhlr/pp1pp1p1/8/8/8/8/PP1PP1P1/RNSGKHLR w KQkq - 0 1

[wide:shogilike]
maxFile = l
maxRank = 10
alfil = a
wazir = w
commoner = m
bers = d
promotionRank = 9
promotionPieceTypes = mda
promotionLimit = m:1 d:2
doubleStep = true
doubleStepRank = 3
doubleStepRegionWhite = *3
doubleStepRegionBlack = *8
castlingKingsideFile = j
castlingQueensideFile = d
startFen = r5k4r/2awmd6/pp2p4ppp/12/12/12/12/PP2P4PPP/2AWMD6/R5K4R w KQkq - 0 1
"""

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


def any_board(files, ranks):
    return f"""[board{files}x{ranks}:chess]
maxFile = {files}
maxRank = {ranks}
promotionRank = {ranks}
doubleStep = {str(ranks > 4).lower()}
castling = {str(files > 5).lower()}
castlingKingsideFile = {min(files // 2 + 3, files)}
castlingQueensideFile = {max(files // 2 - 1, 1)}
"""


class Perft(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        assert ENGINE, "fairy-stockfish is not installed"
        cls.ini = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "variants.ini"
        cls.ini.write_text(INI + "".join(any_board(*board) for board in POSITIONS))
        cls.engine = cls.enterClassContext(subprocess.Popen(
            [ENGINE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        cls.engine.stdin.write(f"setoption name VariantPath value {cls.ini}\n")

    def ask(self, commands, last):
        """The engine's lines, up to the one that begins with `last`."""
        print(commands, file=self.engine.stdin, flush=True)
        lines = []
        for line in self.engine.stdout:
            lines.append(line)
            if line.startswith(last):
                return lines
        self.fail("the engine has ended")

    def compare(self, name, fen, options, depth=3, plies=60):
        """Returns, for each ply, the limit, the clock and the command that sets it up."""
        start = f"position fen {fen}" if fen else "position startpos"
        count, *game = subprocess.check_output(
            [BUILD / "tests/chess/perft", start, "--depth", str(depth), "--plies", str(plies),
             *options], text=True).splitlines()
        theirs = self.ask(f"setoption name UCI_Variant value {name}\n"
                          f"setoption name UCI_Chess960 value {str('random' in name).lower()}\n"
                          f"{start}\ngo perft {depth}", "Nodes")
        self.assertEqual(count, theirs[-1].split()[-1])
        command, record = f"{start} moves", []
        for limit, clock, *moves in map(str.split, game):
            lines = self.ask(f"{command}\ngo perft 1", "Nodes")
            theirs = re.findall(r"(?m)^(\w+): 1$", "".join(lines))
            self.assertEqual(sorted(moves), sorted(theirs), command)
            record.append((limit, clock, command))
            command += f" {moves[0]}"
        self.assertTrue(record)
        return record

    def test_built_in_variants(self):
        for name, fen in [(name, None) for name in STARTS] + RARE_RULES:
            with self.subTest(name=name, fen=fen):
                self.compare(name, fen, ["--variant", name])

    def test_makruks_count(self):
        fen = "4k3/8/8/2m1p3/3P4/2S5/8/R2K4 w - - 0 1"
        record = self.compare("makruk", fen, ["--variant", "makruk"], plies=300)
        for limit, clock, command in record:
            theirs = self.ask(f"{command}\nd", "Fen:")[-1].split()
            self.assertEqual(("-" if limit == "0" else limit, clock), tuple(theirs[4:6]), command)
        self.assertGreaterEqual(len({limit for limit, _, _ in record}), 3)

    def test_variants_from_a_file(self):
        for name in "shogilike", "wide":
            self.compare(name, None, ["--variants", self.ini, "--variant", name], plies=200)

    def test_the_rules_for_any_board(self):
        for (files, ranks), fens in POSITIONS.items():
            for fen in fens:
                with self.subTest(fen=fen):
                    self.compare(f"board{files}x{ranks}", fen, [], depth=4, plies=30)


if __name__ == "__main__":
    unittest.main()
