"""mntb uci: the protocol, and games against Fairy-Stockfish."""

import random
import re
import unittest

import peers
from harness import BIN, CommandTest

FEN = "7k/8/8/8/8/8/8/R6K w - - 0 1"
VARIANT = """[krk]
maxFile = {files}
maxRank = {ranks}
king = k
rook = r
castling = false
nMoveRule = 0
startFen = {fen}
"""


def variations(lines):
    """(kind of score, score, moves) for each line of play."""
    found = (re.search(r" score (\w+) (-?\d+) pv (.*)", line) for line in lines)
    return [(match[1], int(match[2]), match[3].split()) for match in found if match]


class EngineTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.engine = peers.Engine(self, BIN / "mntb", "uci")

    def search(self, fen, go="go"):
        return self.engine.tell(f"position fen {fen}\n{go}")


class Protocol(EngineTest):
    def test_each_finite_search_answers_at_once_with_the_whole_line(self):
        for limits in "", "depth 1", "movetime 900000", "nodes 1", "mate 2", "wtime 1 btime -5":
            lines = self.search(FEN, f"go {limits}")
            (kind, score, moves), = variations(lines)
            self.assertEqual((kind, score, len(moves)), ("mate", 9, 17))
            self.assertEqual(lines[-1], f"bestmove {moves[0]} ponder {moves[1]}")

    def test_infinite_and_ponder_hold_the_move_back(self):
        for go, ignored, release in (("go infinite", "ponderhit", "stop"),
                                     ("go ponder wtime 5", "debug on", "ponderhit"),
                                     ("go ponder", "isn't", "stop")):
            self.assertNotIn("bestmove", " ".join(self.search(FEN, go) + self.engine.tell(ignored)))
            self.assertRegex(self.engine.tell(release)[0], "^bestmove ")
            self.assertEqual(self.engine.tell("stop"), [])

    def test_scores_of_losses_draws_and_finished_games(self):
        self.assertEqual(variations(self.search(f"{FEN} moves a1a7"))[0][:2], ("mate", -9))
        self.assertEqual(variations(self.search("7k/6R1/8/8/8/8/8/K7 b")), [("cp", 0, ["h8g7"])])
        self.assertEqual(self.search("R6k/8/7K/8/8/8/8/8 b"),
                         ["info depth 0 score mate 0", "bestmove (none)"])
        self.assertEqual(self.search("7k/6R1/5K2/8/8/8/8/8 b"),
                         ["info depth 0 score cp 0", "bestmove (none)"])

    def test_searchmoves_and_multipv(self):
        self.assertRegex(self.search(FEN, "go searchmoves a1a7 depth 3")[-1], "^bestmove a1a7 ")
        self.engine.tell("setoption name multipv value 3")
        found = variations(self.search(FEN, "go depth 3 searchmoves a1a7 a1b2 a1g1"))
        self.assertEqual([(score, pv[0]) for _, score, pv in found], [(9, "a1g1"), (10, "a1a7")])
        self.assertEqual(len(variations(self.search(FEN))), 3)

    def test_it_outlives_what_it_cannot_answer(self):
        self.assertEqual(self.engine.tell("go")[-1], "bestmove 0000")
        cases = [("startpos moves e2e4", "PPvKQ"), ("fen 7k/8/8/8/8/8/8/1Q5K w", "KQvK"),
                 (f"fen {FEN} moves a1b2", "a1b2"), ("fen 6Kk/8/R7 w", "kings touch"),
                 ("fen k99/" + "100/" * 98 + "1RK97 w", "generate"), ("8/" * 2 ** 21, "too long")]
        for position, cause in cases:
            self.assertEqual(len(variations(self.search(FEN))), 1)
            lines = self.engine.tell(f"position {position}\ngo")
            self.assertRegex(lines[-2], f"^info string .*{cause}")
            self.assertEqual(lines[-1], "bestmove 0000")

    def test_a_game_may_come_down_to_the_ending(self):
        lines = self.search("4k3/8/8/8/8/8/r6R/4K3 w - - 0 1 moves h2a2")
        self.assertLess(variations(lines)[0][1], 0)

    def test_the_table_path_is_used_and_can_be_reset(self):
        self.assertIn("option name TablePath type string default <empty>", self.engine.greeting)
        (self.folder / "my tables").mkdir()
        (self.folder / "my tables" / "KRvK-8x8.mntb").write_bytes(b"not a table" * 40)
        self.assertEqual(self.engine.tell("setoption name TablePath value my tables"), [])
        self.assertIn("my tables/KRvK-8x8.mntb", self.search(FEN)[0])
        self.engine.tell("setoption name TablePath value <empty>\nsetoption name Hash value 1")
        self.assertEqual(variations(self.search(FEN))[0][1], 9)

    def test_a_script_may_use_crlf_and_end_without_quit(self):
        script = f"\ufeffuci\r\njoho  position\tfen {FEN}\r\ngo infinite\r\n"
        self.assertRegex(self.mntb("uci", stdin=script).stdout, r"(?s)uciok\n.*mate 9.*\nbestmove ")


class AgainstFairyStockfish(EngineTest):
    def random_positions(self, files, ranks):
        """Legal ones, with the rook's owner to move, in pairs of FEN and plies."""
        generator = random.Random(files * ranks)
        squares = [f"{chr(97 + f)}{r + 1}" for f in range(files) for r in range(ranks)]
        lists = [generator.choice(["wK{} wR{} bK{} w", "bK{} bR{} wK{} b"])
                 .format(*generator.sample(squares, 3)) for _ in range(40)]
        rows = self.tsv("probe", "--file", "-", "--board", f"{files}x{ranks}",
                        stdin="\n".join(lists), code=2)
        return [(row["fen"], int(row["plies"])) for row in rows if row["outcome"] == "win"]

    def play(self, fairy, fen, plies):
        """Compares the legal moves at each ply. The promised mate may only come nearer."""
        moves = []
        while True:
            position = f"position fen {fen} moves {' '.join(moves)}"
            lines = fairy.ask(f"{position}\ngo perft 1", "Nodes searched")
            legal = {line.split(":")[0] for line in lines if line.endswith(": 1")}
            ours = variations(self.engine.tell(f"{position}\ngo"))
            self.assertEqual({pv[0] for _, _, pv in ours}, legal - {"Nodes searched"}, position)
            if not ours:
                break
            if len(moves) % 2:
                moves.append(fairy.ask("go depth 5", "bestmove")[-1].split()[1])
            else:
                kind, score, pv = ours[0]
                self.assertEqual(kind, "mate")
                self.assertTrue(0 < len(moves) + 2 * score - 1 <= plies, position)
                plies = len(moves) + 2 * score - 1
                moves.append(pv[0])
        self.assertEqual(len(moves), plies)
        self.assertIn("score mate 0", " ".join(fairy.ask("go depth 1", "bestmove")))

    def test_same_moves_and_mate_within_the_announced_distance(self):
        self.engine.tell("setoption name MultiPV value 100")
        for files, ranks in (8, 8), (8, 10), (12, 10):
            with self.subTest(board=f"{files}x{ranks}"):
                games = self.random_positions(files, ranks)[:8]
                self.assertEqual(len(games), 8)
                variant = self.folder / f"{files}x{ranks}.ini"
                variant.write_text(VARIANT.format(files=files, ranks=ranks, fen=games[0][0]))
                fairy = peers.Engine(self, peers.find("fairy-stockfish"))
                fairy.tell(f"setoption name VariantPath value {variant}\n"
                           "setoption name UCI_Variant value krk")
                for fen, plies in games:
                    self.play(fairy, fen, plies)


if __name__ == "__main__":
    unittest.main()
