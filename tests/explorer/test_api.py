"""The page's routes, under /api/."""

import random
import unittest

from serving import CORNERS, ServerTest, far_apart, fen_of


class ApiTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_position(self):
        reply = self.get("/api/position", position=CORNERS)
        best = reply.pop("moves")[0]
        pieces = [("k", 7, 7), ("R", 0, 0), ("K", 7, 0)]
        self.assertEqual(reply, {
            "position": {
                "fen": CORNERS, "files": 8, "ranks": 8, "turn": "w", "move_number": 1,
                "pieces": [dict(zip(("letter", "file", "rank"), piece)) for piece in pieces],
            },
            "outcome": "win", "plies": 17, "result": "win", "dtz": 17,
            "check": False, "stalemate": False, "insufficient_material": False,
            "by_dtz": False, "has_dtm_table": True,
            "clock": {"rule": "fifty_moves", "plies": 0, "limit": 100, "left": 100},
            "counts": [{"rule": "fifty_moves", "fits": "yes", "spare": 83}],
        })
        self.assertEqual(best, {
            "uci": "a1g1", "san": "Rg1", "outcome": "win", "plies": 17, "result": "win", "dtz": 17,
            "from": {"file": 0, "rank": 0}, "to": {"file": 6, "rank": 0},
            "fen": "7k/8/8/8/8/8/8/6RK b - - 1 1",
        })

    def test_mates_need_no_table(self):
        for fen, expected in [
            ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", ("win", 1, None, ["Ra8#"])),
            ("R5k1/5ppp/8/8/8/8/5PPP/6K1 b", ("loss", 0, "checkmate", [])),
            ("7k/5Q2/8/8/8/8/PPPPPPPP/K7 b", ("draw", None, "stalemate", [])),
        ]:
            reply = self.get("/api/position", position=fen)
            best = [move["san"] for move in reply["moves"][:1]]
            self.assertEqual((reply["outcome"], reply["plies"], reply.get("end"), best), expected)
            self.assertEqual([s["san"] for s in self.get("/api/line", position=fen)["line"]], best)

    def test_the_legal_moves_need_no_table(self):
        reply = self.get("/api/position", 400, position="7k/8/8/8/8/8/PPPPP3/7K w")
        self.assertEqual([move["outcome"] for move in reply["moves"]], ["unknown"] * 13)

    def test_only_a_piece_list_takes_the_board(self):
        reply = self.get("/api/position", position="White: Ka1, Rc4; Black: Kd5", board="8x10")
        self.assertEqual((reply["position"]["ranks"], reply["plies"]), (10, 37))
        reply = self.get("/api/position", position="White: Ka1, Rc4; Black: Kd10", board="8x10")
        self.assertEqual(reply["position"]["ranks"], 10)
        self.assertEqual(self.get("/api/position", position=CORNERS, board="8x10")["plies"], 17)
        reply = self.get("/api/read", position="White: Ka1, Rc4; Black: Kd7", board="5x5")
        self.assertIn("do not fit 5x5", reply["warning"])

    def test_what_is_ignored_gets_a_warning(self):
        reply = self.get("/api/position", position="7k/8/8/8/8/8/8/R6K w KQ - 0 1")
        self.assertIn("castling", reply["warning"])

    def test_a_position_without_a_value_comes_back_to_be_mended(self):
        for fen, reason in [
            ("6Kk/8/8/8/8/8/8/R7 b - - 0 1", "kings"),
            ("R6k/8/8/8/8/8/8/7K w - - 0 1", "check"),
            ("7k/8/8/8/8/8/PPPPP3/7K w - - 0 1", "KPPPPPvK"),
        ]:
            reply = self.get("/api/position", 400, position=fen)
            self.assertIn(reason, reply["error"])
            self.assertEqual(reply["position"]["fen"], fen)
        self.assertIn("kings", self.get("/api/read", position="6Kk/8/8/R7 b")["illegal"])
        self.assertEqual(list(self.get("/api/position", 400, position="7k/8/7/R6K w")), ["error"])
        reply = self.get("/api/position", 400, position=far_apart(3, 1025))
        self.assertIn("1024 on a side", reply["error"])

    def test_line_and_pgn(self):
        line = self.get("/api/line", position=CORNERS)["line"]
        distances = [self.get("/api/position", position=step["fen"])["plies"] for step in line]
        self.assertEqual(distances, list(range(16, -1, -1)))
        response = self.request("/api/pgn", position=CORNERS)
        self.assertIn('filename="KRvK-8x8.pgn"', response.getheader("Content-Disposition"))
        words = response.text.split("\n\n")[1].split()
        self.assertEqual([w.rstrip("!") for w in words if w[0] in "KR"],
                         [step["san"] for step in line])
        self.assertEqual(words[-1], "1-0")

    def test_given_moves_come_before_best_play(self):
        best = self.get("/api/line", position=CORNERS)["line"]
        steps = self.get("/api/read", position=CORNERS, moves="2_g1a1_3")["steps"]
        self.assertEqual((len(steps), steps[:2]), (6, best[:2]))
        moves = self.get("/api/position", position=best[1]["fen"])["moves"]
        chosen = next(move for move in moves if move["uci"] == "g1a1")
        self.assertEqual(steps[2], {**chosen, "chosen": True, "best": moves[0]})
        self.assertEqual((chosen["mark"], 2 * chosen["cost"]), ("?!", chosen["plies"] - 15))
        line = self.get("/api/line", position=CORNERS, moves="2 Ra1")["line"]
        self.assertEqual((line[:6], len(line)), (steps, 2 + chosen["plies"]))
        self.assertRegex(self.get("/api/pgn", position=CORNERS, moves="2_g1a1"),
                         r"Ra1\?!(.|\n)*1-0")
        self.assertIn("a1b2", self.get("/api/read", 400, position=CORNERS, moves="a1b2")["error"])

    def test_heat_maps_agree_with_single_positions(self):
        pieces = {"K": (0, 0), "R": (1, 3), "k": (2, 1)}
        for name, letter in ("rook", "R"), ("white-king", "K"), ("black-king", "k"):
            for side in "wb":
                expected = []
                for square in ((file, rank) for rank in range(4) for file in range(5)):
                    moved = {**pieces, letter: square}
                    fen = fen_of(5, 4, moved, side)
                    shared = len(set(moved.values())) < 3
                    if shared or self.request("/standard", fen=fen).status == 400:
                        expected.append(-2)
                    else:
                        plies = self.get("/api/position", position=fen)["plies"]
                        expected.append(-1 if plies is None else plies)
                reply = self.get("/api/heat", position=fen_of(5, 4, pieces, side), piece=name)
                self.assertEqual(reply["plies"], expected)
                self.assertEqual(tuple(reply["from"].values()), pieces[letter])

    def test_heat_map_of_an_illegal_position(self):
        illegal = self.get("/api/heat", position="R6k/8/8/8/8/8/8/7K w")
        self.assertEqual(illegal["plies"], self.get("/api/heat", position=CORNERS)["plies"])
        self.assertIn("rook", self.get("/api/heat", 400, position=CORNERS, piece="x")["error"])
        self.assertIn("rook", self.get("/api/heat", 400, position="7k/8/7K w")["error"])

    def test_board(self):
        reply = self.get("/api/board", board="8x8")
        self.assertEqual(reply["white"], {"legal": 175168, "drawn": 0, "wins": reply["histogram"]})
        self.assertEqual(reply["black"], {"legal": 223944, "drawn": 22244, "wins": [0] * 33})
        self.assertEqual(reply["histogram"][1:6:2], [1512, 4676, 3852])  # Gaviota's tables
        for files, ranks, moves in (8, 8, 16), (3, 8, 10), (10, 8, 19):
            reply = self.get("/api/board", board=f"{files}x{ranks}")
            found = self.get("/api/position", position=reply["fen"])
            self.assertEqual((reply["longest_moves"], found["plies"]), (moves, 2 * moves - 1))
            self.assertEqual(found["position"]["files"], files)

    def test_boards_without_a_mate(self):
        for board in "2x8", "8x2", "1x8", "1x3":
            reply = self.get("/api/board", board=board)
            self.assertIsNone(reply["longest_moves"])
            self.assertIn("outcome", self.get("/api/position", position=reply["fen"]))
        self.assertIsNone(self.get("/api/board", board="2x2")["fen"])
        self.assertIn("error", self.get("/api/board", 400, board="0x8"))

    def test_a_start_is_refused_before_it_is_solved(self):
        for board, reason in ("3x1300", "1024 on a side"), ("2x2", "no room"), ("abc", "abc"):
            response = self.request("/api/start", board=board)
            self.assertEqual(response.status, 400)
            self.assertIn(reason, response.text)
        fen = self.get("/api/start", board="100x100")["position"]["fen"]
        reply = self.get("/api/position", 404, position=fen)
        self.assertEqual(reply["command"], "mntb generate 100x100")

    def test_the_grid_agrees_with_the_tables(self):
        boards = self.get("/api/longest")["boards"]
        small = [board for board in boards if board["files"] * board["ranks"] <= 200]
        for board in random.Random(8).sample(small, 12):
            reply = self.get("/api/board", board=f"{board['files']}x{board['ranks']}")
            self.assertEqual(reply["longest_moves"], board["moves"])

    def test_any_text_gets_an_answer_or_a_reason(self):
        generator = random.Random(8)
        for _ in range(250):
            text = bytearray(generator.choice([CORNERS, "White: Kh1, Ra1; Black: Kh8"]).encode())
            for _ in range(generator.randint(1, 3)):
                text[generator.randrange(len(text))] = generator.choice(b'kK18/ "<\\\0\n\xe2\xff')
            path = generator.choice(["/api/position", "/api/line", "/api/heat", "/api/read",
                                     "/api/game"])
            query = {"position": bytes(text), "board": "8x8"}
            if generator.random() < 0.5:
                path = generator.choice([path, "/api/board", "/api/start", "/api/endings"])
                name = generator.choice(["board", "moves", "fairy", "variant", "material", "piece",
                                         "rule", "clock", "game"])
                query = {"position": CORNERS, "board": "8x8", name: bytes(text)}
            code = 200 if self.request(path, **query).status in (200, 202) else 400
            self.assertEqual("error" in self.get(path, code, **query), code == 400)


if __name__ == "__main__":
    unittest.main()
