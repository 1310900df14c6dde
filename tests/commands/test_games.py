"""Games to mate against Fairy-Stockfish, directly and through XBoard and uci2wb.

The argument LargeTables plays endings of four men, which take longer."""

import random
import re
import subprocess
import unittest

import peers
from harness import BIN, CommandTest
from peers import variations

KRK = """[krk]
maxFile = {files}
maxRank = {ranks}
king = k
rook = r
castling = false
nMoveRule = 0
startFen = {fen}
"""
BOARDS = {"capablanca": (10, 8), "losalamos": (6, 6), "makruk": (8, 8)}


class Games(CommandTest):
    def won_positions(self, material, board, *options):
        """Seeded ones, with the winner to move, in pairs of FEN and plies; half are Black's."""
        files, ranks = board
        generator = random.Random(files * ranks)
        squares = [f"{chr(97 + f)}{r + 1}" for f in range(files) for r in range(ranks)]
        lists = []
        for colours in ["wb", "bw"] * 30:
            men = [colour + man for colour, side in zip(colours, material.split("v"))
                   for man in side]
            placed = (man + at for man, at in zip(men, generator.sample(squares, len(men))))
            lists.append(f"{' '.join(placed)} {colours[0]}")
        rows = self.tsv("probe", "--file", "-", "--board", f"{files}x{ranks}", *options,
                        stdin="\n".join(lists), code=2)
        return [(row["fen"], int(row["plies"])) for row in rows if row["outcome"] == "win"]

    def start(self, *command, **options):
        engine = peers.Engine(self, *command)
        for name, value in options.items():
            engine.tell(f"setoption name {name} value {value}")
        return engine

    def play(self, ours, fairy, fen, plies):
        """Compares the legal moves at each ply. The promised mate may only come nearer."""
        moves = []
        while True:
            position = f"position fen {fen} moves {' '.join(moves)}"
            lines = fairy.ask(f"{position}\ngo perft 1", "Nodes searched")
            legal = {line.split(":")[0] for line in lines if line.endswith(": 1")}
            found = variations(ours.ask(f"{position}\ngo", "bestmove"))
            self.assertEqual({pv[0] for _, _, pv in found}, legal - {"Nodes searched"}, position)
            if not found:
                break
            if len(moves) % 2:
                moves.append(fairy.ask("go depth 5", "bestmove")[-1].split()[1])
            else:
                kind, score, pv = found[0]
                self.assertEqual(kind, "mate")
                self.assertTrue(0 < len(moves) + 2 * score - 1 <= plies, position)
                plies = len(moves) + 2 * score - 1
                moves.append(pv[0])
        self.assertEqual(len(moves), plies)
        self.assertIn("score mate 0", " ".join(fairy.ask("go depth 1", "bestmove")))

    def play_in_xboard(self, variant, fen, plies):
        """XBoard judges the moves and the mate, and writes each announced distance in its PGN."""
        (self.folder / "game.pgn").write_text("")
        (self.folder / "ending.fen").write_text(fen + "\n")
        (self.folder / "my.ini").write_text(f"[ending:{variant}]\nstartFen = {fen}\n")
        # XBoard may lose a loaded position when an engine defines the variant.
        start = ["ending"] if variant == "losalamos" else [variant, "-lpf", "ending.fen"]
        match = subprocess.run(
            [peers.find("xvfb-run"), "-a", "timeout", "300", peers.find("xboard"), "-noGUI",
             "-fcp", f'{peers.find("uci2wb")} "mntb uci --variants my.ini --rule none"',
             "-scp", f"{peers.find('fairy-stockfish')} load my.ini", "-variant", *start,
             "-sgf", "game.pgn", "-depth", "5", "-mg", "1", "-xexit", "-xponder",
             "-pgnExtendedInfo", "true", "-saveSettingsOnExit", "false", "-soundProgram", ""],
            env={**self.environment, "HOME": str(self.folder),
                 "PATH": f"{BIN}:{self.environment['PATH']}"},
            cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        pgn = (self.folder / "game.pgn").read_text()
        self.assertRegex(pgn, r"Checkmate}\s1-0", match.stderr)
        self.assertEqual(self.json("probe", pgn, "--game-end", "--variants", "my.ini")["plies"], 0)
        announced = [int(moves) for moves in re.findall(r"{\+1000\.(\d\d)/", pgn)]
        self.assertEqual(2 * announced[0] - 1, plies)
        self.assertEqual(announced[-1], 1)
        self.assertTrue(all(a > b for a, b in zip(announced, announced[1:])), pgn)

    def play_variant(self, variant, material, count):
        """With Fairy-Stockfish's own definition of the variant."""
        games = self.won_positions(material, BOARDS[variant], "--variant", variant)
        self.assertGreaterEqual(len(games), count)
        ours = self.start(BIN / "mntb", "uci", MultiPV=200, UCI_Variant=variant, Rule="none")
        fairy = self.start(peers.find("fairy-stockfish"), UCI_Variant=variant)
        for fen, plies in games[:count]:
            self.play(ours, fairy, fen, plies)
        white = max((game for game in games if " w " in game[0] and game[1] < 50),
                    key=lambda game: game[1])
        self.play_in_xboard(variant, *white)


class SmallTables(Games):
    def test_king_and_rook_on_three_boards(self):
        ours = self.start(BIN / "mntb", "uci", MultiPV=100)
        for files, ranks in (8, 8), (8, 10), (12, 10):
            games = self.won_positions("KRvK", (files, ranks))[:3]
            self.assertEqual(len(games), 3)
            path = self.folder / f"{files}x{ranks}.ini"
            path.write_text(KRK.format(files=files, ranks=ranks, fen=games[0][0]))
            fairy = self.start(peers.find("fairy-stockfish"), VariantPath=path, UCI_Variant="krk")
            for fen, plies in games:
                self.play(ours, fairy, fen, plies)


class LargeTables(Games):
    def play_variant(self, variant, material, count):
        self.mntb("generate", "--variant", variant, "--material", material)
        super().play_variant(variant, material, count)

    def test_los_alamos(self):
        self.play_variant("losalamos", "KQvKR", 6)
        self.play_variant("losalamos", "KPvKP", 8)

    def test_capablanca(self):
        for material in "KAvKN", "KCvKR":
            self.play_variant("capablanca", material, 10)

    def test_makruk(self):
        for material in "KSMvK", "KRvKM", "KSPvK":
            self.play_variant("makruk", material, 10)


if __name__ == "__main__":
    unittest.main(defaultTest="SmallTables")
