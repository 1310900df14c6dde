"""mntb uci: the protocol."""

import unittest

import peers
from harness import BIN, CommandTest
from peers import variations

FEN = "7k/8/8/8/8/8/8/R6K w - - 0 1"


class EngineTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.engine = peers.Engine(self, BIN / "mntb", "uci")

    def search(self, fen, go="go"):
        return self.engine.ask(f"position fen {fen}\n{go}", "bestmove")

    def set(self, name, value):
        return self.engine.tell(f"setoption name {name} value {value}")


class Protocol(EngineTest):
    def test_each_finite_search_answers_at_once_with_the_whole_line(self):
        for limits in "", "depth 1", "movetime 900000", "nodes 1", "mate 2", "wtime 1 btime -5":
            lines = self.search(FEN, f"go {limits}")
            (kind, score, moves), = variations(lines)
            self.assertEqual((kind, score, len(moves)), ("mate", 9, 17))
            self.assertEqual(lines[-1], f"bestmove {moves[0]} ponder {moves[1]}")

    def test_infinite_and_ponder_hold_the_move_back(self):
        self.search(FEN)
        for go, ignored, release in (("go infinite", "ponderhit", "stop"),
                                     ("go ponder wtime 5", "debug on", "ponderhit"),
                                     ("go ponder", "isn't", "stop")):
            self.assertNotIn("bestmove", " ".join(self.engine.tell(f"{go}\n{ignored}")))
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
        cases = [("startpos moves e2e4", "men"), ("fen 5rqk/8/8/8/8/8/8/KQ6 w", "generate"),
                 (f"fen {FEN} moves a1b2", "a1b2"), ("fen 6Kk/8/R7 w", "kings touch"),
                 ("8/" * 2 ** 21, "too long")]
        for position, cause in cases:
            self.assertEqual(len(variations(self.search(FEN))), 1)
            lines = self.engine.ask(f"position {position}\ngo", "bestmove")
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

    def test_a_script_gets_every_answer_in_order(self):
        script = f"position 20x20 Ka1 Rb1 kt20\ngo\nposition fen {FEN}\ngo\nquit\n"
        lines = self.mntb("uci", stdin=script).stdout.splitlines()
        self.assertEqual([line.split()[0] for line in lines], ["info", "bestmove"] * 2)
        self.assertEqual(variations(lines)[1][1], 9)

    def test_isready_and_stop_do_not_wait_for_a_solve(self):
        self.assertEqual(self.engine.tell("position 40x40 Ka1 Rb1 kt20\ngo searchmoves b1b7"), [])
        notice, move = self.engine.ask("stop", "bestmove")
        self.assertIn("only a legal one", notice)
        self.assertEqual(move, "bestmove b1b7")
        self.assertEqual(self.engine.tell("stop"), [])


class Mates(EngineTest):
    MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w"

    def test_go_mate_searches_where_no_table_answers(self):
        (kind, score, moves), = variations(self.search(self.MORPHY, "go mate 4"))
        self.assertEqual((kind, score, moves[0], len(moves)), ("mate", 2, "a1a6", 3))
        self.assertEqual(self.search(f"{self.MORPHY} moves {' '.join(moves)}")[0],
                         "info depth 0 score mate 0")
        for go in "go mate 1", "go mate 2 searchmoves a1a5":
            self.assertRegex(" ".join(self.search(self.MORPHY, go)), "no mate in . bestmove 0000")

    def test_a_long_search_ends_at_stop_or_movetime(self):
        self.assertEqual(self.engine.tell("position startpos\ngo mate 30"), [])
        self.assertIn("only a legal one", self.engine.ask("stop", "bestmove")[0])
        self.assertIn("time ran out", self.engine.ask("go mate 30 movetime 20", "bestmove")[0])
        self.engine.tell("go mate 30")  # and quit ends this one
        self.assertIn("bestmove", self.mntb("uci", stdin="position startpos\n"
                                                         "go ponder mate 30").stdout)


class Variants(EngineTest):
    def test_the_variant_sets_the_rules_until_chess_is_set_again(self):
        fen = "10/8k1/10/10/10/10/10/5K3R w K"
        option, = (line for line in self.engine.greeting if "UCI_Variant" in line)
        self.assertRegex(option, "type combo default chess var chess .*var makruk")
        self.assertEqual(self.set("UCI_Variant", "capablanca"), [])
        (_, score, moves), = variations(self.search(fen))
        self.assertEqual((score, moves[0]), (10, "f1i1"))
        self.assertIn("10x8", self.search(FEN)[0])
        self.set("UCI_Variant", "chess")
        self.assertRegex(self.search(fen, "go searchmoves f1h1")[-1], "^bestmove f1h1")

    def test_chess960_castles_onto_the_rook(self):
        fen = "8/6k1/8/8/8/8/8/4K2R w K"
        self.assertRegex(self.search(fen)[-1], "^bestmove e1g1")
        self.set("UCI_Chess960", "true")
        self.assertRegex(self.search(fen)[-1], "^bestmove e1h1")
        (_, score, _), = variations(self.search("8/8/8/4k3/8/8/8/1K5R w H - moves b1h1"))
        self.assertEqual(score, -15)

    def test_a_variant_that_cannot_be_played_is_never_played_as_chess(self):
        self.assertIn("explosions", self.set("UCI_Variant", "atomic")[0])
        self.assertRegex(" ".join(self.search(FEN)), "explosions bestmove 0000$")

    def test_a_file_adds_variants_in_either_order(self):
        (self.folder / "my.ini").write_text(
            "[small]\nmaxFile = d\nmaxRank = 4\nking = k\nrook = t\ncastling = false\n"
            "startFen = 3k/4/4/KT2 w - - 0 1\n")
        self.assertIn("unknown variant", self.set("UCI_Variant", "small")[0])
        self.assertEqual(self.set("VariantPath", "my.ini"), [])
        lines = self.engine.ask("position startpos\ngo", "bestmove")
        self.assertEqual(variations(lines)[0][0], "mate")
        self.assertIn("var small", " ".join(self.engine.ask("uci", "uciok")))
        self.assertEqual(self.set("UCI_Variant", "small"),
                         ["info string variant small files 4 ranks 4 pocket 0 template fairy "
                          "startpos 3k/4/4/KT2 w - - 0 1"])


if __name__ == "__main__":
    unittest.main()
