"""/standard and /standard/mainline."""

import random
import unittest

from serving import CORNERS, ServerTest, far_apart, fen_of

QUIET = {
    "checkmate": False,
    "stalemate": False,
    "variant_win": False,
    "variant_loss": False,
    "insufficient_material": False,
    "dtc": None,
    "dtw": None,
}


def facts(category, plies, **changes):
    distances = {"dtm": plies, "dtz": plies, "precise_dtz": plies}
    return {**QUIET, "category": category, **distances, **changes}


MATED = facts("loss", -1, dtm=None, checkmate=True)


class LichessTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def standard(self, fen):
        return self.get("/standard", fen=fen)

    def test_a_win_and_its_moves(self):
        reply = self.get("/standard?fen=7k/8/8/8/8/8/8/R6K_w_-_-_0_1")
        self.assertEqual(reply, self.standard(CORNERS))
        moves = reply.pop("moves")
        self.assertEqual(reply, facts("win", 17))
        self.assertEqual(len(moves), 16)
        best = facts("loss", -16, uci="a1g1", san="Rg1", zeroing=False, conversion=False)
        self.assertEqual(moves[0], best)

    def test_the_ends_of_a_game(self):
        for fen, expected in [
            ("R6k/8/7K/8/8/8/8/8 b - - 0 1", MATED),
            ("R6k/8/7K/8/8/8/8/8 b - - 120 90", MATED),
            ("7k/6R1/5K2/8/8/8/8/8 b - - 0 1", facts("draw", 0, stalemate=True)),
        ]:
            self.assertEqual(self.standard(fen), {**expected, "moves": []})
        mate = self.standard("7k/8/7K/8/8/8/8/R7 w - - 0 1")["moves"][0]
        self.assertEqual(
            mate, {**MATED, "uci": "a1a8", "san": "Ra8#", "zeroing": False, "conversion": False}
        )

    def test_the_rook_falls(self):
        bare = facts("draw", 0, insufficient_material=True)
        capture = {**bare, "uci": "h8g7", "san": "Kxg7", "zeroing": True, "conversion": True}
        reply = self.standard("7k/6R1/8/8/8/8/8/K7 b - - 0 1")
        self.assertEqual(reply, facts("draw", 0, moves=[capture]))
        reply = self.standard("8/6k1/8/8/8/8/8/K7 w - - 0 2")
        self.assertEqual(len(reply.pop("moves")), 3)
        self.assertEqual(reply, bare)

    def test_the_fifty_move_rule(self):
        for clock, mine, theirs, winner in [
            (83, "win", "loss", "w"),
            (84, "cursed-win", "blessed-loss", None),
        ]:
            fen = f"7k/8/8/8/8/8/8/R6K w - - {clock} 60"
            reply = self.standard(fen)
            self.assertEqual((reply["category"], reply["dtz"]), (mine, 17))
            self.assertEqual(reply["moves"][0]["category"], theirs)
            self.assertEqual(reply["moves"][-1]["category"], "blessed-loss")
            line = self.get("/standard/mainline", fen=fen)
            self.assertEqual((line["winner"], len(line["mainline"])), (winner, 17))

    def test_castling_counts_only_where_it_is_possible(self):
        self.assertEqual(self.standard("8/6k1/8/8/8/8/8/4K2R w K - 0 1")["dtm"], 19)
        self.assertEqual(self.standard("8/6k1/8/8/8/8/8/4K2R w - - 0 1")["dtm"], 23)
        self.assertEqual(self.standard("7k/8/8/8/8/8/8/R6K w KQkq e6 0 1"), self.standard(CORNERS))

    def test_other_material(self):
        fen = "7k/8/8/8/8/8/8/1Q5K w - - 0 1"
        self.assertEqual(self.standard(fen), facts("unknown", None, moves=[]))
        self.assertEqual(
            self.get("/standard/mainline", fen=fen),
            {"dtz": None, "precise_dtz": None, "winner": None, "mainline": []},
        )
        self.assertTrue(self.standard("7k/6Q1/5K2/8/8/8/8/8 b - - 0 1")["checkmate"])

    def test_bad_positions_get_their_reason(self):
        for path in "/standard", "/standard/mainline":
            self.assertIn("'fen' is missing", self.get(path, 400))
            for fen, reason in [
                ("R6k/8/8/8/8/8/8/7K w - - 0 1", "check"),
                ("6Kk/8/8/8/8/8/8/R7 w - - 0 1", "kings"),
                ("7k/8/8/7/8/8/8/R6K w - - 0 1", "rank 5"),
                ("", "empty"),
            ]:
                self.assertIn(reason, self.get(path, 400, fen=fen))

    def test_mainline(self):
        line = self.get("/standard/mainline", fen="r6k/8/8/8/8/8/8/7K b - - 0 1")
        steps = line.pop("mainline")
        self.assertEqual(line, {"dtz": 17, "precise_dtz": 17, "winner": "b"})
        self.assertEqual(steps[0], {"uci": "a8g8", "san": "Rg8", "dtz": -16, "precise_dtz": -16})
        expected = [plies if plies % 2 else -plies for plies in range(16, 0, -1)] + [-1]
        self.assertEqual([step["dtz"] for step in steps], expected)
        self.assertEqual(
            self.get("/standard/mainline", fen="7k/6R1/8/8/8/8/8/K7 b"),
            {"dtz": 0, "precise_dtz": 0, "winner": None, "mainline": []},
        )
        mated = self.get("/standard/mainline", fen="R6k/8/7K/8/8/8/8/8 b")
        self.assertEqual(mated, {"dtz": -1, "precise_dtz": -1, "winner": "w", "mainline": []})

    def test_other_boards(self):
        # U(8,10) = 19, computed by a plain retrograde solver.
        fen = fen_of(8, 10, {"K": (0, 0), "R": (2, 3), "k": (3, 4)})
        self.assertEqual(self.standard(fen)["dtm"], 37)
        self.assertEqual(self.standard("k1/2/2/2/KR w")["category"], "draw")
        self.assertEqual(self.standard(far_apart(3, 120))["category"], "cursed-win")
        self.assertIn("b1ad1", [move["uci"] for move in self.standard(far_apart(30, 3))["moves"]])

    def test_each_move_says_what_its_position_says(self):
        generator = random.Random(8)
        checked = 0
        while checked < 300:
            files, ranks = generator.randint(3, 9), generator.randint(3, 9)
            squares = generator.sample([(f, r) for f in range(files) for r in range(ranks)], 3)
            fields = f"{generator.choice('wb')} - - {generator.randint(60, 100)} 70"
            fen = fen_of(files, ranks, dict(zip(generator.choice(["KRk", "Krk"]), squares)), fields)
            if self.request("/standard", fen=fen).status == 400:
                continue
            moves = self.standard(fen)["moves"]
            for move in moves:
                after = self.standard(f"position fen {fen} moves {move['uci']}")
                del after["moves"]
                self.assertEqual({key: move[key] for key in after}, after, fen)
            # Best first: the opponent's quick losses, then draws, then their slow wins.
            order = [((m["dtz"] > 0) - (m["dtz"] < 0), -m["dtz"]) for m in moves]
            self.assertEqual(order, sorted(order), fen)
            checked += len(moves)


if __name__ == "__main__":
    unittest.main()
