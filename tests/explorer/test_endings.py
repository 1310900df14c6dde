"""The page's routes with any material, variants and fairy pieces."""

import unittest

from serving import CORNERS, ServerTest, fen_of


class EndingsTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_a_line_runs_through_promotions_and_captures(self):
        for board, material, sign in ("6x6", "KPvK", "="), ("5x4", "KQvKR", "x"):
            fen = self.get("/api/start", board=board, material=material)["position"]["fen"]
            line = self.get("/api/line", position=fen)["line"]
            distances = [self.get("/api/position", position=step["fen"])["plies"] for step in line]
            self.assertEqual(distances, list(range(len(line)))[::-1])
            self.assertIn(sign, "".join(step["san"] for step in line))
            self.assertEqual(any("promotion" in step for step in line), sign == "=")

    def test_an_ending_either_way_round(self):
        first = self.get("/api/board", board="5x4", material="KQvKR")
        second = self.get("/api/board", board="4x5", material="krkq")
        self.assertEqual((first["white"], first["black"]), (second["black"], second["white"]))
        for reply in first, second:
            found = self.get("/api/position", position=reply["fen"])
            self.assertEqual(found["position"]["files"], reply["files"])
            self.assertEqual((found["outcome"], found["plies"]),
                             ("win", 2 * reply["longest_moves"] - 1))
            white, black = reply["white"], reply["black"]
            decided = sum(white["wins"][1::2]) + sum(black["wins"][::2])
            self.assertEqual(decided + white["drawn"], white["legal"])

    def test_a_heat_map_has_wins_draws_and_losses(self):
        pieces = {"K": (0, 0), "Q": (1, 2), "k": (4, 3), "r": (3, 3)}
        reply = self.get("/api/heat", position=fen_of(5, 4, pieces, "b"), piece="d4")
        seen = set()
        for index, cell in enumerate(reply["plies"]):
            if cell != -2:
                moved = fen_of(5, 4, {**pieces, "r": (index % 5, index // 5)}, "b")
                single = self.get("/api/position", position=moved)
                self.assertEqual(single["plies"], None if cell == -1 else cell)
                seen.add(single["outcome"])
        self.assertLessEqual({"win", "loss"}, seen)
        self.assertIn("king", self.get("/api/heat", 400, position="7k/8/8/R7 w")["error"])

    def test_the_list_tells_what_is_solved_and_what_cannot_be(self):
        def listed(**query):
            rows = self.get("/api/endings", **query)["endings"]
            return {row.pop("material"): row for row in rows}

        self.assertEqual(list(listed(board="8x8").values()), [{}] * 35)
        self.get("/api/board", board="8x8", material="KPvK")
        rows = listed(board="8x8")
        # As in Gaviota's tables.
        self.assertEqual([rows[material]["white"] for material in ("KQvK", "KRvK", "KPvK", "KNvK")],
                         [10, 16, 28, None])
        self.assertEqual(listed(board="30x30", fairy="A=BN")["KQvKA"],
                         {"command": "mntb generate 30x30 --material KQvKA --fairy A=BN"})

    def test_the_command_makes_the_table(self):
        self.serve("--max-squares", 0, "--dir", "elsewhere:others")
        query = {"variant": "gardner", "fairy": "Z=QN", "position": "4k/5/5/5/ZK3 b"}
        command = self.get("/api/position", 404, **query)["command"]
        self.mntb(*command.split()[1:])
        self.assertEqual(self.get("/api/position", **query)["outcome"], "loss")

    def test_variants(self):
        variants = {row.pop("name"): row for row in self.get("/api/variants")["variants"]}
        self.assertEqual(variants["capablanca"], {"files": 10, "ranks": 8})
        rules = self.get("/api/start", variant="capablanca")["rules"]
        self.assertIn({"letter": "A", "name": "archbishop"}, rules["pieces"])
        reply = self.get("/api/position", variant="makruk", position=CORNERS)
        self.assertEqual([count["rule"] for count in reply["counts"]], ["makruk"])
        pgn = f'[Variant "Makruk"]\n[FEN "{CORNERS}"]\n\n*'
        self.assertEqual(self.get("/api/read", position=pgn)["rules"]["variant"], "makruk")
        for query, reason in [
            ({"variant": "crazyhouse"}, "drop"), ({"variant": "nonsense"}, "nonsense"),
            ({"variant": "capablanca"}, "10x8"), ({"fairy": "A"}, "A=BN"),
            ({"fairy": "A=pR"}, "hop"), ({"fairy": "K=Q"}, "K"),
        ]:
            self.assertIn(reason, self.get("/api/read", 400, position=CORNERS, **query)["error"])

    def test_a_longest_mate_has_the_pieces_that_were_asked_for(self):
        for query, letter in [
            ({"variant": "janus"}, "J"), ({"variant": "amazon"}, "A"), ({"variant": "asean"}, "R"),
            ({"variant": "centaur"}, "C"), ({"variant": "modern"}, "M"),
            ({"variant": "opulent"}, "A"), ({"board": "5x4", "fairy": "X=R"}, "X"),
            ({"board": "5x4", "fairy": "Z=BN"}, "Z"),
        ]:
            for material, letters in (f"K{letter}vK", f"K{letter}k"), (f"KvK{letter}", None):
                start = self.get("/api/start", material=material, **query)["position"]
                self.assertEqual(sorted(piece["letter"] for piece in start["pieces"]),
                                 sorted(letters or f"Kk{letter.lower()}"))
                reply = self.get("/api/position", position=start["fen"], **query)
                if letters:
                    board = self.get("/api/board", material=material, **query)
                    self.assertEqual((board["fen"], 2 * board["longest_moves"] - 1),
                                     (start["fen"], reply["plies"]))

    def test_every_variant_opens(self):
        for name in (row["name"] for row in self.get("/api/variants")["variants"]):
            start = self.get("/api/start", variant=name)
            offered = {piece["letter"] for piece in start["rules"]["pieces"]}
            placed = {piece["letter"].upper() for piece in start["position"]["pieces"]}
            self.assertLessEqual(placed, offered)
            self.get("/api/position", variant=name, position=start["position"]["fen"])
            self.assertTrue(self.get("/api/endings", variant=name)["endings"])

    def test_a_letter_may_move_otherwise_in_the_next_request(self):
        def longest(**query):
            return self.get("/api/board", board="6x6", **query)["longest_moves"]

        moves = [longest(material="KXvK", fairy=f"X={betza}") for betza in ("RB", "R", "RN", "QN")]
        self.assertEqual(moves[:2], [longest(material="KQvK"), longest(material="KRvK")])
        self.assertLess(moves[3], moves[2])

    def test_variants_from_a_file(self):
        (self.folder / "my.ini").write_text("[tiny:gardner]\ncustomPiece1 = z:QN\n")
        self.serve("--variants", "my.ini", "--max-squares", 0)
        self.assertIn("tiny", [row["name"] for row in self.get("/api/variants")["variants"]])
        command = self.get("/api/board", 404, variant="tiny", material="KZvK")["command"]
        self.mntb(*command.split()[1:])
        self.assertEqual(self.get("/tiny", fen="4k/5/5/5/ZK3 b")["category"], "loss")


if __name__ == "__main__":
    unittest.main()
