"""/standard and /standard/mainline, against what the source of lila-tablebase says of them."""

import json
import random
import subprocess
import unittest

from serving import CORNERS, ServerTest, far_apart, fen_of

DEBIAN_PYTHON = "/usr/bin/python3"  # which has the package python3-cbor2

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


def line_facts(category, plies, **changes):
    return {"category": category, "dtm": plies, "dtz": plies, "precise_dtz": plies, **changes}


MATED = facts("loss", -1, dtm=None, checkmate=True)

CATEGORIES = ["loss", "unknown", "maybe-loss", "blessed-loss", "draw", "cursed-win", "maybe-win",
              "win"]


def place_in_list(move):
    """Lichess's order, but for its last resort: the piece taken, and the piece promoted to."""
    dtm, losing = move["dtm"] or 0, move["category"].endswith("win")
    return (CATEGORIES.index(move["category"]), not move["checkmate"], not move["stalemate"],
            not move["insufficient_material"], (dtm > 0) - (dtm < 0), -dtm,
            move["conversion"] == losing, move["zeroing"] == losing, -move["dtz"])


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
            ("R6k/8/7K/8/8/8/8/8 b - - 100 90", MATED),
            ("R6k/8/7K/8/8/8/8/8 b - - 101 90", {**MATED, "category": "blessed-loss"}),
            ("7k/6R1/5K2/8/8/8/8/8 b - - 0 1", facts("draw", 0, stalemate=True)),
        ]:
            self.assertEqual(self.standard(fen), {**expected, "moves": []})
        mate = self.standard("7k/8/7K/8/8/8/8/R7 w - - 0 1")["moves"][0]
        self.assertEqual(
            mate, {**MATED, "uci": "a1a8", "san": "Ra8#", "zeroing": False, "conversion": False}
        )

    def test_a_mate_after_the_hundredth_ply_is_too_late(self):
        for clock, mine, theirs in (99, "win", "loss"), (100, "cursed-win", "blessed-loss"):
            reply = self.standard(f"7k/8/6K1/8/8/8/8/R7 w - - {clock} 80")
            mate = reply["moves"][0]
            self.assertEqual((reply["category"], mate["san"], mate["category"]),
                             (mine, "Ra8#", theirs))

    def test_a_capture_does_not_mend_a_clock_that_has_run_out(self):
        for clock, mine, theirs in (99, "win", "loss"), (100, "cursed-win", "blessed-loss"):
            reply = self.standard(f"3k/4/n3/R2K w - - {clock} 80")
            capture = next(move for move in reply["moves"] if move["zeroing"])
            self.assertEqual((reply["category"], capture["category"]), (mine, theirs))

    def test_stalemates_and_then_dead_positions_lead_the_draws(self):
        moves = self.standard("k7/8/1K6/8/8/8/8/2B5 w")["moves"]
        self.assertEqual([move["san"] for move in moves if move["stalemate"]], ["Bf4"])
        self.assertEqual(moves[0]["san"], "Bf4")
        self.assertTrue(all(move["insufficient_material"] for move in moves))
        moves = self.standard("7k/8/8/8/8/8/p7/1K6 w")["moves"]
        self.assertEqual([(m["san"], m["category"]) for m in moves[:2]],
                         [("Kxa2", "draw"), (moves[1]["san"], "draw")])

    def test_cbor(self):
        for path in "/standard", "/standard/mainline":
            connection = self.connect()
            self.addCleanup(connection.close)
            connection.request("GET", f"{path}?fen={far_apart(3, 140).replace(' ', '_')}",
                               headers={"Accept": "application/cbor"})
            response = connection.getresponse()
            self.assertEqual(response.getheader("Content-Type"), "application/cbor")
            decoded = subprocess.run([DEBIAN_PYTHON, "-m", "cbor2.tool"], input=response.read(),
                                     stdout=subprocess.PIPE, check=True).stdout
            self.assertEqual(json.loads(decoded), self.get(path, fen=far_apart(3, 140)))
        for accepted, kind in [("*/*", "json"), ("application/json, application/cbor", "json"),
                               ("application/cbor;q=0", "json"),
                               ("application/cbor, application/json;q=0.5", "cbor")]:
            response = self.request("/standard", "HEAD", {"Accept": accepted}, fen=CORNERS)
            self.assertEqual(response.getheader("Content-Type"), f"application/{kind}")

    def test_the_rook_falls(self):
        bare = facts("draw", 0, insufficient_material=True)
        capture = {**bare, "uci": "h8g7", "san": "Kxg7", "zeroing": True, "conversion": True}
        reply = self.standard("7k/6R1/8/8/8/8/8/K7 b - - 0 1")
        self.assertEqual(reply, facts("draw", 0, moves=[capture]))
        reply = self.standard("8/6k1/8/8/8/8/8/K7 w - - 0 2")
        self.assertEqual(len(reply.pop("moves")), 3)
        self.assertEqual(reply, bare)

    def test_the_fifty_move_rule(self):
        for clock, mine, theirs, winner, plies in [
            (83, "win", "loss", "w", 17),
            (84, "cursed-win", "blessed-loss", None, 16),
        ]:
            fen = f"7k/8/8/8/8/8/8/R6K w - - {clock} 60"
            reply = self.standard(fen)
            self.assertEqual((reply["category"], reply["dtz"]), (mine, 17))
            self.assertEqual(reply["moves"][0]["category"], theirs)
            self.assertEqual(reply["moves"][-1]["category"], "blessed-loss")
            line = self.get("/standard/mainline", fen=fen)
            self.assertEqual((line["winner"], len(line["mainline"])), (winner, plies))

    def test_castling_counts_only_where_it_is_possible(self):
        self.assertEqual(self.standard("8/6k1/8/8/8/8/8/4K2R w K - 0 1")["dtm"], 19)
        self.assertEqual(self.standard("8/6k1/8/8/8/8/8/4K2R w - - 0 1")["dtm"], 23)
        self.assertEqual(self.standard("7k/8/8/8/8/8/8/R6K w KQkq e6 0 1"), self.standard(CORNERS))

    def test_material_without_a_table(self):
        for fen, count in [("7k/8/8/8/8/8/PPPPP3/7K w", 13), (far_apart(70, 70), 139),
                           ("9k/10/10/10/10/10/10/1NNN5K w", 14)]:
            reply = self.standard(fen)
            moves = reply.pop("moves")
            self.assertEqual(reply, facts("unknown", None))
            self.assertEqual([(m["category"], m["dtz"]) for m in moves],
                             [("unknown", None)] * count)
            self.get("/standard/mainline", 404, fen=fen)

    def test_mates_without_a_table(self):
        for fen in "7k/6Q1/5K2/8/8/8/PPPPP3/8 b", "7k/6Q1/5K2/8/8/8/PP6/8 b":
            self.assertEqual(self.standard(fen), facts("loss", None, checkmate=True, moves=[]))
        reply = self.standard("7k/5Q2/8/8/8/8/PPPPPPPP/K7 b")
        self.assertEqual(reply, facts("draw", None, stalemate=True, moves=[]))
        # These two are among Lichess's own tests.
        reply = self.standard("7k/7p/1R6/6P1/P7/5n2/4r3/7K b - - 0 41")
        self.assertEqual([reply["category"]] + [m["category"] for m in reply["moves"][:2]],
                         ["win", "loss", "unknown"])
        reply = self.standard("8/4K2k/5Q1P/6P1/8/8/q7/8 w - - 99 148")
        self.assertEqual((reply["category"], reply["moves"][0]["san"]), ("win", "Qg7#"))

    def test_a_capture_leads_to_a_table(self):
        self.serve("--max-squares", 100)
        fen = "7k/8/8/8/8/8/n7/R6K w - - 0 1"
        reply = self.standard(fen)
        self.assertEqual((reply["category"], reply["dtz"], reply["dtm"]), ("win", 1, None))
        self.assertEqual([move["category"] for move in reply["moves"][:2]], ["loss", "unknown"])
        self.assertEqual(self.get("/standard/mainline", fen=fen)["winner"], "w")

    def test_the_main_line_hurries_to_zero(self):
        for board, material in ("6x6", "KPvK"), ("5x5", "KQvKR"):
            fen = self.get("/api/start", board=board, material=material)["position"]["fen"]
            line = self.get("/standard/mainline", fen=fen)
            self.assertEqual(line["winner"], "w")
            dtz = line["dtz"]
            for step in line["mainline"]:
                moves = self.standard(fen)["moves"]
                move = next(move for move in moves if move["uci"] == step["uci"])
                ends_phase = move["zeroing"] or move["checkmate"]
                self.assertEqual((abs(dtz), step["dtz"]),
                                 (1 if ends_phase else abs(move["dtz"]) + 1, move["dtz"]))
                dtz = step["dtz"]
                fen = self.get("/api/read", position=fen, moves=step["uci"])["steps"][0]["fen"]

    def test_a_variant_has_routes_of_its_own(self):
        reply = self.get("/capablanca", fen="10/8k1/10/10/10/10/10/5K3R w K")
        self.assertEqual((reply["dtm"], reply["moves"][0]["uci"]), (19, "f1i1"))
        line = self.get("/makruk/mainline", fen=CORNERS)
        self.assertEqual((line["winner"], len(line["mainline"])), ("w", 17))
        self.assertIn("atomic", self.get("/atomic", 400, fen=CORNERS))
        self.get("/nonsense", 404, fen=CORNERS)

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
        self.assertEqual(line, line_facts("win", 17, winner="b"))
        distances = {"dtz": -16, "precise_dtz": -16, "dtm": -16}
        self.assertEqual(steps[0], {"uci": "a8g8", "san": "Rg8", **distances})
        expected = [plies if plies % 2 else -plies for plies in range(16, 0, -1)] + [-1]
        self.assertEqual([step["dtz"] for step in steps], expected)
        self.assertEqual(
            self.get("/standard/mainline", fen="7k/6R1/8/8/8/8/8/K7 b"),
            line_facts("draw", 0, winner=None, mainline=[]),
        )
        mated = self.get("/standard/mainline", fen="R6k/8/7K/8/8/8/8/8 b")
        self.assertEqual(mated, line_facts("loss", -1, dtm=None, winner="w", mainline=[]))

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
        while checked < 500:
            files, ranks, men = generator.choice([(3, 9, "KRk"), (7, 4, "Krk"), (5, 6, "KPk"),
                                                  (4, 5, "KQkr"), (4, 5, "KRkp")])
            squares = generator.sample([(f, r) for f in range(files) for r in range(ranks)],
                                       len(men))
            fields = f"{generator.choice('wb')} - - {generator.randint(85, 99)} 70"
            fen = fen_of(files, ranks, dict(zip(men, squares)), fields)
            if self.request("/standard", fen=fen).status == 400:
                continue
            moves = self.standard(fen)["moves"]
            for move in moves:
                after = self.standard(f"position fen {fen} moves {move['uci']}")
                del after["moves"]
                self.assertEqual({key: move[key] for key in after}, after, fen)
            order = list(map(place_in_list, moves))
            self.assertEqual(order, sorted(order), fen)
            checked += len(moves)


if __name__ == "__main__":
    unittest.main()
