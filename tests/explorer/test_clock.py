"""Move-count rules on every route. The values on 8x8 are those of Syzygy's tables."""

import unittest

from serving import CORNERS, ServerTest, far_apart

RULES = "[noclock:chess]\nnMoveRule = 0\n\n[fiveclock:chess]\nnMoveRule = 5\n"


class ClockTest(ServerTest):
    def test_every_route_keeps_a_win_near_the_end_of_the_clock(self):
        self.serve()
        for fen, winning in [
            ("8/8/8/8/8/4k3/P7/K6Q w - - 99 40", {"a3", "a4"}),
            ("7k/8/8/8/4K3/8/P7/8 w - - 99 120", {"a3", "a4"}),
            ("1K1b4/8/8/8/8/5k2/1Q6/8 w - - 90 1", {"Qb3+", "Qb7+", "Qc3+"}),
            ("1k6/8/8/R6K/8/5p2/8/8 w - - 95 100",
             set("Kg4 Kg5 Kg6 Kh4 Kh6 Ra1 Ra2 Ra3 Ra4 Ra6 Rb5+ Rc5 Rd5 Re5 Rf5 Rg5".split())),
        ]:
            reply = self.get("/standard", fen=fen)
            self.assertEqual(reply["category"], "win")
            self.assertEqual({m["san"] for m in reply["moves"] if m["category"] == "loss"}, winning)
            mainline = self.get("/standard/mainline", fen=fen)
            self.assertEqual(mainline["winner"], "w")
            page = self.get("/api/position", position=fen)
            self.assertEqual((page["result"], page["dtz"]), ("win", reply["dtz"]))
            self.assertEqual({m["san"] for m in page["moves"] if m["result"] == "win"}, winning)
            line = self.get("/api/line", position=fen)["line"]
            self.assertEqual([step["end"] for step in line if "end" in step], ["checkmate"])
            self.assertEqual(line[0]["uci"], page["moves"][0]["uci"])
            for moves in reply["moves"], mainline["mainline"], line:
                self.assertIn(moves[0]["san"], winning)

    def test_a_pawn(self):
        self.serve()
        cursed = "8/8/8/1k6/8/8/K5P1/8 w - - 99 120"
        self.assertEqual(self.get("/standard", fen=cursed)["category"], "cursed-win")
        self.assertEqual(self.get("/api/position", position=cursed)["result"], "cursed-win")
        line = self.get("/standard/mainline", fen=cursed)
        self.assertEqual((line["dtz"], line["winner"], len(line["mainline"])), (19, None, 1))
        reply = self.get("/standard", fen="8/8/8/8/3K4/6k1/1P6/8 w - - 0 1")
        self.assertEqual((reply["dtz"], reply["precise_dtz"], reply["moves"][0]["dtz"]), (1, 1, -2))

    def test_a_variant_has_its_own_rule(self):
        (self.folder / "rules.ini").write_text(RULES)
        self.serve("--variants", "rules.ini")
        late = CORNERS.replace(" 0 1", " 99 80")
        for path, fen, category in [
            ("/noclock", late, "win"),
            ("/standard", late, "cursed-win"),
            ("/standard", CORNERS, "win"),
            ("/fiveclock", CORNERS, "cursed-win"),
            ("/makruk", "8/8/8/8/8/2k5/1R6/K7 w - 32 30 40", "cursed-win"),
            ("/asean", "7k/8/5K2/8/8/8/q7/1R6 w - - 99 100", "cursed-win"),
            ("/asean", "7k/8/5K2/8/8/8/q7/1R6 w - - 0 100", "win"),
        ]:
            self.assertEqual(self.get(path, fen=fen)["category"], category, path)
        self.assertEqual(len(self.get("/fiveclock/mainline", fen=CORNERS)["mainline"]), 10)
        self.assertEqual(self.get("/noclock/mainline", fen=late)["winner"], "w")

    def test_only_standard_has_fifty_moves_on_other_boards(self):
        self.serve()
        fen = far_apart(3, 120)
        self.assertEqual(self.get("/standard", fen=fen)["category"], "cursed-win")
        reply = self.get("/api/position", position=fen)
        self.assertEqual((reply["result"], reply["clock"]["rule"], reply["counts"]),
                         ("win", "none", []))
        self.assertEqual(self.get("/api/position", position=fen, rule=50)["result"], "cursed-win")

    def test_the_option_and_then_the_parameter_replace_the_rule(self):
        self.serve("--rule", 8)
        for path in "/standard", "/chess":
            self.assertEqual(self.get(path, fen=CORNERS)["category"], "cursed-win")
            self.assertEqual(self.get(path, fen=CORNERS, rule=9)["category"], "win")
        reply = self.get("/api/position", position=CORNERS)
        self.assertEqual(reply["counts"], [{"rule": "8_moves", "fits": "no", "spare": -1}])
        self.assertIn("fifty", self.get("/api/position", 400, position=CORNERS, rule="x")["error"])

    def test_a_count_goes_on_along_a_line(self):
        self.serve()
        for query, limit, spare in [({}, 100, 83), ({"rule": "makruk"}, 32, 11),
                                    ({"variant": "makruk"}, 32, 11)]:
            line = self.get("/api/line", position=CORNERS, **query)["line"]
            for fen in [CORNERS] + [step["fen"] for step in line[:-1]]:
                reply = self.get("/api/position", position=fen, **query)
                self.assertEqual((reply["clock"]["limit"], reply["counts"][0]["spare"]),
                                 (limit, spare))

    def test_the_clock_can_be_set(self):
        self.serve()
        for query, fields in ({}, "- - 20 1"), ({"variant": "makruk"}, "- 32 20 1"):
            fen = self.get("/api/read", position=CORNERS, clock=20, **query)["position"]["fen"]
            self.assertEqual(fen, CORNERS.replace("- - 0 1", fields))
        self.get("/api/read", 400, position=CORNERS, clock=-1)

    def test_tables_of_one_kind(self):
        fen = "8/8/8/1k6/8/8/K5P1/8 w - - 70 120"
        self.serve()
        whole = self.get("/standard", fen=fen)
        for metric, category, dtz, dtm in [("dtm", "maybe-win", None, whole["dtm"]),
                                           ("dtz", "win", 19, None)]:
            self.mntb("generate", "8x8", "--material", "KPvK", "--metric", metric, "--dir", metric)
            self.serve("--max-squares", 0, "--dir", metric)
            reply = self.get("/standard", fen=fen)
            self.assertEqual((reply["category"], reply["dtz"], reply["dtm"]), (category, dtz, dtm))
            self.assertTrue(self.get("/standard/mainline", fen=fen)["mainline"])
            self.assertEqual(self.get("/api/line", position=fen)["line"][-1]["end"], "checkmate")
            page = self.get("/api/position", position=fen)
            self.assertEqual((page["outcome"], page["dtz"], page["plies"]), ("win", dtz, dtm))
            self.mntb(*page["command"].split()[1:])
            self.assertNotIn("command", self.get("/api/position", position=fen))


if __name__ == "__main__":
    unittest.main()
