import shlex
import unittest

from harness import CommandTest

REFERENCE = "White: Ke1; Rh1; Ng3; Nf5; e2; h3\nBlack: Kg2; f3"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def sans(moves):
    return sorted(move["san"] for move in moves)


class Solve(CommandTest):
    def solve(self, position, moves, *options, code=0):
        return self.json("solve", position, "--mate", moves, *options, code=code)

    def test_the_reference_problem(self):
        answer = self.solve(REFERENCE, 2)
        self.assertEqual((answer["verdict"], answer["castling_assumed"]), ("sound", ["K"]))
        self.assertEqual(sans(answer["keys"]), ["exf3"])
        text = self.mntb("solve", REFERENCE, "--mate", 2).stdout
        self.assertIn("1...Kxf3 2.O-O#", text)
        self.assertIn("Castling is assumed, as king and rook are at home: White O-O\n", text)

    def test_without_castling_it_has_no_solution(self):
        fen = "8/8/8/5N2/8/5pNP/4P1k1/4K2R w {} - 0 1"
        self.assertEqual(self.solve(fen.format("K"), 2)["castling_assumed"], [])
        self.assertEqual(self.solve(fen.format("-"), 2, code=1)["verdict"], "no-mate")
        text = self.mntb("solve", REFERENCE, "--mate", 2, "--no-castling", code=1).stdout
        self.assertIn("No mate in 2.", text)

    def test_a_waiting_key_has_no_threat(self):
        (key,) = self.solve(MORPHY, 2)["keys"]
        self.assertEqual((key["san"], key["threats"]), ("Ra6", []))
        mates = {move["san"]: sans(move["continuations"]) for move in key["defences"]}
        self.assertEqual((mates["bxa6"], mates["Bc7"]), (["b7#"], ["Rxa7#"]))

    def test_faults_are_reported(self):
        position = "White: Kf6 Ra1 Rb1 Black: Kh8"
        answer = self.solve(position, 2)
        self.assertEqual(answer["verdict"], "cooked")
        (key,) = (key for key in answer["keys"] if key["san"] == "Kg6")
        (defence,) = key["defences"]
        self.assertEqual(sans(key["threats"]), ["Ra8#", "Rb8#"])
        self.assertEqual((defence["dual"], sans(defence["continuations"])),
                         (True, ["Ra8#", "Rb8#"]))
        self.assertEqual(answer["duals"],
                         sum(move["dual"] for key in answer["keys"] for move in key["defences"]))
        self.assertEqual(self.solve(position, 3)["verdict"], "short")
        text = self.mntb("solve", position, "--mate", 3).stdout
        for finding in "Cooked: ", "Shorter mate: in 2 moves, not 3.", "1...Kg8  (dual)":
            self.assertIn(finding, text)

    def test_the_rare_rules(self):
        for position, moves, keys in [
            ("8/k1P5/2K5/8/8/8/8/8 w", 2, ["c8=R"]),  # a queen stalemates
            ("6rk/6pp/8/8/8/8/8/K7 b", 1, []),
            ("8/8/8/8/8/1k6/8/K6r w", 2, []),
            ("8/8/8/8/8/1k6/7r/K7 b", 1, ["Rh1#"]),
            ("5K2/7p/7k/5PpP/6P1/4B3/8/8 w - g6", 1, ["fxg6#", "hxg6#"]),
        ]:
            with self.subTest(position):
                answer = self.solve(position, moves, code=int(not keys))
                self.assertEqual(sans(answer["keys"]), keys)

    def test_the_babson_task(self):
        """L. Yarosh, 1983: whatever Black promotes to, White must promote to the same."""
        (key,) = self.solve("Bq1B1K2/3PpN2/P3Pp2/P1p2P2/2Pk1b1R/1p6/pN1P1P2/QR6 w", 4)["keys"]
        replies = {move["san"]: sans(move["continuations"]) for move in key["defences"]}
        self.assertEqual(key["san"], "a7")
        for piece in "QRBN":
            self.assertEqual(replies[f"axb1={piece}"], [f"axb8={piece}"])

    def test_a_long_board(self):
        answer = self.solve("White: Kb29998 Rc1 Black: Ka30000", 1, "--board", "3x30000")
        self.assertEqual((answer["shortest_moves"], answer["keys"][0]["san"]), (1, "Rc30000#"))

    def test_a_large_tree_is_cut_and_says_so(self):
        arguments = "solve", "White: Kc3 Ra1 Black: Ke5", "--board", 6, "--mate", 12
        answer = self.json(*arguments)
        self.assertLess(answer["depth"], 12)
        self.assertIn(f"up to move {answer['depth']} only", self.mntb(*arguments).stdout)
        self.assertEqual(sans(self.json(*arguments, "--depth", 1)["keys"]), sans(answer["keys"]))

    def test_running_out_of_time_is_not_no_mate(self):
        answer = self.solve(START, 30, "--time-limit", 0.05, code=4)
        self.assertEqual((answer["verdict"], answer["timed_out"]), ("undecided", True))
        text = self.mntb("solve", START, "--mate", 30, "--time-limit", 0.05, code=4).stdout
        self.assertIn("Undecided", text)
        self.assertNotIn("no mate", text.lower())


class SolveFile(CommandTest):
    def solve(self, text, *options, code=0):
        return self.tsv("solve", "--file", "-", *options, stdin=text, code=code)

    def test_files_as_problemists_and_lichess_write_them(self):
        for text, key in [
            ("zz001,6k1/5ppp/8/8/8/8/1r6/R3K3 b - - 0 30,b2h2 a1a8,600,80,90,100,mate mateIn1,"
             "https://example.org/x,\n", "Ra8#"),
            ("6rk/6pp/8/6S1/8/8/8/K7\n", "Nf7#"),
            ("BeginProblem\nStipulation #1\nPieces\n white Ka1 Sg5\n black Kh8 Rg8 Pg7h7\n"
             "EndProblem\n", "Nf7#"),
        ]:
            (row,) = self.solve(text, "--mate", 1)
            self.assertEqual((row["verdict"], row["keys"]), ("sound", key))

    def test_each_problem_has_its_own_stipulation(self):
        text = (f"{MORPHY} - - dm 2;\n{MORPHY} - - bm #3;\n{MORPHY}\n"
                "BeginProblem\nStip #2\nPieces white Kc8 Ra1 Pb6 black Ka8 Bb8 Pa7b7\nEndProblem\n")
        rows = self.solve(text, "--mate", 1, code=1)
        self.assertEqual([(row["line"], row["moves"], row["verdict"]) for row in rows], [
            ("1", "2", "sound"), ("2", "3", "short"), ("3", "1", "no-mate"), ("4", "2", "sound")])
        self.assertEqual(self.json("solve", f"{MORPHY} - - dm 2;")["moves"], 2)
        self.assertEqual(self.json("solve", f"{MORPHY} - - dm 2;", "--mate", 3)["moves"], 3)

    def test_a_bad_problem_does_not_stop_the_rest(self):
        text = (f"{MORPHY}\n{MORPHY} - - dm 101;\n8/8/8/8/8/8/8/Kk6 w - - dm 1;\n"
                "BeginProblem\nStip h#2\nPieces white Kc8 Ra1 black Ka8\nEndProblem\n"
                f"{MORPHY} - - dm 2;\n")
        answers = self.json("solve", "--file", "-", stdin=text, code=2)
        for answer, cause in zip(answers[:4], ["--mate", "100", "touch", "h#2"], strict=True):
            self.assertIn(cause, answer["error"])
        self.assertEqual((answers[4]["line"], sans(answers[4]["keys"])), (8, ["Ra6"]))
        self.assertEqual([row["verdict"] for row in self.solve(text, code=2)],
                         ["error"] * 4 + ["sound"])
        self.assertIn("Line 8:", self.mntb("solve", "--file", "-", stdin=text, code=2).stdout)

    def test_the_time_limit_is_for_each_problem(self):
        rows = self.solve(f"{START}\n{MORPHY} - - dm 2;\n", "--mate", 30, "--time-limit", 0.05,
                          code=4)
        self.assertEqual([row["verdict"] for row in rows], ["undecided", "sound"])


class Fairy(CommandTest):
    def keys(self, position, *options):
        return sans(self.json("solve", position, "--mate", 1, *options)["keys"])

    def test_an_archbishop_mates_alone(self):
        self.assertEqual(self.keys("White: Kh8 Ae2 Black: Ka1", "--fairy", "A=BN"), ["Ac3#"])

    def test_a_nightrider_is_uncovered(self):
        keys = self.keys("White: Kc1 Ng4 Pe3 Pb2 Black: Ka1 Pa2 Pb3 Ph7", "--fairy", "N=NN")
        self.assertEqual(keys, ["e4#"])

    def test_pawns_become_the_fairy_pieces_of_the_diagram(self):
        position = "White: Kh1 Aa1 Pf7 Black: Kh7 Rh8 Bg8 Pg7 Ph6 Pg6"
        answer = self.json("solve", position, "--mate", 1, "--fairy", "A=BN")
        self.assertEqual((answer["promotions_assumed"], sans(answer["keys"])),
                         ("A", ["f8=A#", "f8=N#"]))

    def test_n_for_a_nightrider_and_s_for_a_knight(self):
        keys = self.keys("White: Kh1 Na1 Pf7 Black: Kh7 Rh8 Bg8 Pg7 Ph6 Pg6",
                         "--fairy", "N=NN", "--fairy", "S=N")
        self.assertEqual(keys, ["f8=N#", "f8=S#"])

    def test_castling_is_the_variants(self):
        position = "White: Kf1 Rj1 Black: Kh8 Rg8 Ri8 Pg7 Pi7"
        keys = self.json("solve", position, "--mate", 1, "--variant", "capablanca")["keys"]
        self.assertEqual({key["uci"] for key in keys}, {"f1i1", "j1h1"})

    def test_explain_knows_the_pieces(self):
        for piece, squares in ("Se4", "d3 f3 d5 e5 f5"), ("se4", "d3 e3 f3 d5 f5"):
            answer = self.json("explain", "--piece", piece, "--variant", "makruk")
            self.assertEqual((answer["piece"], answer["squares"]), ("Se4", squares.split()))
        answer = self.json("explain", "White: Kh8 Ac3 Black: Ka1 Black to move", "--fairy", "A=BN")
        self.assertEqual((answer["pieces"][1]["piece"], answer["verdict"]), ("Ac3", "mate"))


class Explain(CommandTest):
    def test_following_the_reference_solution(self):
        for moves, flights, verdict in [
            ("1.exf3", ["f3"], "none"), ("1. exf3 1... Kxf3 2. O-O#", [], "mate"),
            ("e2f3, g2f3, 0-0", [], "mate"), ("1.exf3 1…K×f3 2.0–0!", [], "mate"),
        ]:
            answer = self.json("explain", REFERENCE, "--after", moves)
            self.assertEqual((answer["flights"], answer["verdict"]), (flights, verdict))

    def test_lines_pass_through_the_king(self):
        position = "White: Kh1 Ra8 Black: Kg8 f7 g7 h7 Black to move"
        answer = self.json("explain", position)
        cells = {(row["piece"], square): effect for row in answer["pieces"]
                 for square, effect in zip(answer["squares"], row["effects"]) if effect}
        self.assertEqual(cells, {
            ("Ra8", "f8"): "controls", ("Ra8", "g8"): "controls", ("Ra8", "h8"): "through-king",
            ("Pf7", "f7"): "blocks", ("Pg7", "g7"): "blocks", ("Ph7", "h7"): "blocks"})
        *rows, total, flights = self.tsv("explain", position)
        for square in answer["squares"]:
            self.assertEqual(sum(int(row[square]) for row in rows), int(total[square]))
        self.assertEqual((total["h8"], flights["h8"], flights["role"]), ("1", "0", "mate"))
        self.assertRegex(self.mntb("explain", position).stdout, r"White Ra8 +x( +\.){3} +x +\*\n")

    def test_no_flight_is_not_always_the_end(self):
        for position, defender, verdict in [
            ("R5k1/3r1ppp/8/8/8/8/8/7K b", "black", "check"),
            ("k7/2Q5/8/8/8/8/8/7K b", "black", "stalemate"),
            ("k7/2Q4p/8/8/8/8/8/7K b", "black", "none"),
            ("k7/2Q5/8/8/8/8/8/7K w", "black", "none"),
            ("k7/8/8/8/8/8/5PPP/r5K1 w", "white", "mate"),
        ]:
            answer = self.json("explain", position)
            self.assertEqual((answer["defender"], answer["flights"], answer["verdict"]),
                             (defender, [], verdict))
        self.assertEqual(self.json("explain", MORPHY, "--king", "white")["squares"][0], "c8")

    def test_a_piece_reaches(self):
        for arguments, squares in {
            "Ne4": "d2 f2 c3 g3 c5 g5 d6 f6", "Ne4 --board 5x4": "d2 c3", "e4": "d5 f5",
            "pe4": "d3 f3", "Kaa1 --board 27x2": "z1 z2 aa2", "Qa1 --board 1x1": "",
            f"Bb8 {MORPHY}": "h2 g3 f4 e5 d6 a7 c7",
        }.items():
            arguments = "explain", "--piece", *arguments.split()
            self.assertEqual(self.json(*arguments)["squares"], squares.split())
            marked = {file + row["rank"] for row in self.tsv(*arguments) for file in row
                      if file != "rank" and row[file] == "1"}
            self.assertEqual(marked, set(squares.split()))
        self.assertEqual(self.json("explain", "--piece", "Ra1", "--board", "3x2")["mask"],
                         [[0, 1, 1], [1, 0, 0]])
        self.assertEqual(self.mntb("explain", "--piece", "Ra1", "--board", "3x2").stdout,
                         "2  1 0 0\n1  0 1 1\n   a b c\n\nRa1 attacks: b1 c1 a2 (3 squares)\n")


class Usage(CommandTest):
    def test_refusals_name_the_cause(self):
        for arguments, cause in [
            (["solve", MORPHY], "--mate"), (["solve", MORPHY, "--mate", 101], "100"),
            (["solve", "White: Ka1 Black: Ka2", "--mate", 1], "touch"),
            (["solve", REFERENCE, "--mate", 1, "--board", "2000x2000"], "limit"),
            (["explain"], "position"), (["explain", REFERENCE, "--after", "exf3 Kg1"], "Kg1"),
            (["explain", "--piece", "Ni4"], "8x8"), (["explain", "--piece", " "], "Ne4"),
            (["explain", MORPHY, "--piece", "Nb8"], "no knight"),
            (["solve"], "--file"), (["solve", MORPHY, "--file", "-"], "not both"),
            (["explain", "--piece", "Ge4", "--fairy", "G=gQ"], "grasshoppers"),
            (["explain", "--piece", "Ga1", "--variant", "grasshopper"], "grasshopper"),
            (["explain", "--piece", "Ae4", "--fairy", "BN"], "A=BN"),
            (["explain", "--piece", "Ae4", "--fairy", "A=BN", "--fairy", "A=R"], "two moves"),
            (["solve", MORPHY, "--variant", "crazyhouse"], "drops"),
            (["explain", "--piece", "Ne4", "--variant", "grand", "--board", 8], "10x10"),
        ]:
            self.assertIn(cause, self.mntb(*arguments, code=2).stderr)

    def test_the_examples_in_the_help_run(self):
        (self.folder / "problems.epd").write_text(f"{MORPHY} - - dm 2;\n")
        for command in "solve", "explain":
            for line in self.mntb(command, "--help").stdout.split("Example:\n")[1].splitlines():
                self.assertTrue(self.mntb(*shlex.split(line)[1:]).stdout)


if __name__ == "__main__":
    unittest.main()
