"""The page's routes for whole games: reviews, the ends of a game, drawn lines and studies."""

import http.client
import json
import unittest

from serving import CORNERS, ServerTest

# Five men, of which the first move takes one.
GAME = """[White "Müller <b>"]
[Black "Réti"]
[FEN "3k/n3/4/RN1K w - - 0 1"]
[Result "1/2-1/2"]

1. Rxa3 ; a remark
Kc4 {the only square} 1/2-1/2
"""
ROOK = '[FEN "7k/8/5K2/8/8/8/8/R7 w - - 0 1"]\n\n1. Rg1 Kh7 2. Rg8 Kxg8 1/2-1/2\n'


class GamesTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def post(self, path, file, code=200, **fields):
        """Sends bytes as a browser sends a file."""
        parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
        parts.append(('name="position"; filename="games"', file))
        body = b"".join(f"--cut\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode()
                        + value + b"\r\n" for head, value in parts) + b"--cut--\r\n"
        response = self.request(
            path, "POST", {"Content-Type": "multipart/form-data; boundary=cut"}, body)
        self.assertEqual(response.status, code, response.text)
        return response.text

    def test_a_game_opens_at_the_first_position_with_a_table(self):
        self.serve("--max-squares", 0)
        self.mntb("generate", "4x4", "--material", "KRNvK")
        game = self.get("/api/game", position=GAME)
        self.assertEqual(([step["san"] for step in game["steps"]], game["first"]),
                         (["Rxa3", "Kc4"], 1))
        self.assertEqual(game["titles"], ["Müller <b> – Réti 1/2-1/2"])
        opening = self.get("/api/game", position="1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#")
        self.assertEqual((len(opening["steps"]), opening["first"]), (7, 7))

    def test_files_as_people_save_them(self):
        clean = self.get("/api/game", position=GAME)
        for saved in (GAME.encode("utf-8-sig"), GAME.encode("utf-16"),
                      GAME.replace("\n", "\r\n").encode("cp1252")):
            self.assertEqual(json.loads(self.post("/api/game", saved)), clean)
        self.assertEqual(json.loads(self.post("/api/game", f"{CORNERS}\r\n".encode("utf-16"))),
                         {"text": CORNERS})

    def test_one_of_many_games(self):
        refused = '[Variant "Crazyhouse"]\n\n1. e4 *\n'
        file = "\n".join([refused, GAME, *[ROOK] * 300]).encode()
        self.assertGreater(len(file), 19000)
        first = json.loads(self.post("/api/game", file))
        self.assertEqual((first["number"], len(first["titles"])), (2, 302))
        self.assertEqual(len(json.loads(self.post("/api/game", file, game=302))["steps"]), 4)
        self.assertIn("drop", self.post("/api/game", file, 400, game=1))
        self.assertIn("no game 303", self.post("/api/game", file, 400, game=303))

    def test_a_game_with_a_fault_or_a_null_move(self):
        game = self.get("/api/game", position=ROOK.replace("Rg8", "Rh5"))
        self.assertEqual(len(game["steps"]), 2)
        self.assertIn("Rh5", game["fault"])
        passing = ROOK.replace("Kh7 2. Rg8 Kxg8", "-- 2. Kf7")
        steps = self.get("/api/game", position=passing)["steps"]
        moves = "_".join(step["uci"] for step in steps)
        again = self.get("/api/read", position=ROOK, moves=moves)["steps"]
        self.assertEqual([step["fen"] for step in again], [step["fen"] for step in steps])

    def test_the_download_has_the_marks_and_the_games_own_words(self):
        text = " ".join(self.get("/api/review", position=ROOK.replace("Kh7", "Kh7 {hm}")).split())
        self.assertRegex(text,
                         r"1\. Rg1\?! \{.*\} \( 1\. K.*hm.* 2\. Rg8\?\? \{.*\} \( 2\. .*Kxg8!")
        self.assertIn('[Result "1/2-1/2"]', text)

    def test_forms_that_are_refused(self):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        self.assertEqual(self.request("/api/read", "POST", kind, "position=7k/8/7K").status, 200)
        for headers, body, code in [
            ({"Content-Type": "text/plain"}, "7k/8/7K", 415),
            ({**kind, "Content-Length": str(4 * 2**20 + 1)}, None, 413),
            ({**kind, "Transfer-Encoding": "chunked"}, None, 411),
            (kind, "&".join(f"k{n}=1" for n in range(17)), 400),
        ]:
            try:
                self.assertEqual(self.request("/api/read", "POST", headers, body).status, code)
            except (http.client.RemoteDisconnected, ConnectionError):
                self.assertEqual(code, 415)  # it was refused while the body was on its way

    def ends(self, position, moves, **query):
        steps = self.get("/api/read", position=position, moves=moves, **query)["steps"]
        return [step.get("end") for step in steps]

    def test_the_ends_of_a_game(self):
        shuffle = "a1a2 h8g8 a2a1 g8h8 "
        self.assertEqual(self.ends(CORNERS, shuffle * 2), [None] * 7 + ["repetition"])
        # The first position differs from the later ones by a right.
        castling = "6k1/8/8/8/8/8/8/R3K3 w Q"
        self.assertEqual(self.ends(castling, "Ra2 Kh8 Ra1 Kg8 " * 2 + "Ra2"),
                         [None] * 8 + ["repetition"])
        late = "7k/8/6K1/8/8/8/8/R7 w - - 99 80"
        self.assertEqual(self.ends(late, "Ra2") + self.ends(late, "Ra8"), ["count", "checkmate"])
        counted = "7k/8/8/8/8/8/8/R6K w - 32 31 40"
        self.assertEqual(self.ends(counted, "a1a2 h8g8", variant="makruk"), [None, "count"])
        self.assertEqual(self.ends("7k/6R1/8/8/8/8/8/K7 b", "Kxg7"), ["material"])

    def test_a_drawn_line_leaves_the_fewest_safe_replies(self):
        fen = "2k2/5/5/2P2/2K2 w - - 0 1"
        self.assertEqual(self.get("/api/line", position=fen)["line"], [])
        line = self.get("/api/line", position=fen, drawn=1)["line"]
        self.assertGreater(len(line), 3)

        def drawing(position):
            moves = self.get("/api/position", position=position)["moves"]
            return [move for move in moves if move["outcome"] == "draw"]

        for step in line:
            safe = {move["uci"]: len(drawing(move["fen"])) or 99 for move in drawing(fen)}
            self.assertEqual(safe[step["uci"]], min(safe.values()))
            fen = step["fen"]

    def test_studies(self):
        def study(kind, seed, **query):
            found = self.get("/api/study", board="5x6", material="KPvK", kind=kind, seed=seed,
                             **query)["position"]["fen"]
            return found, self.get("/api/position", position=found)

        seen = set()
        for seed in range(4):
            for kind, outcome in ("only-win", "win"), ("only-draw", "draw"), ("only-line", "win"):
                fen, reply = study(kind, seed, length=2)
                outcomes = [move["outcome"] for move in reply["moves"]]
                self.assertEqual((outcomes[0], outcomes.count(outcome)), (outcome, 1))
                self.assertEqual(reply["moves"][0]["mark"], "!")
                seen.add(fen)
        self.assertGreater(len(seen), 6)
        found = self.get("/api/study", board="4x5", material="KPvKP", kind="zugzwang")
        fen = found["position"]["fen"]
        for side in " w ", " b ":
            turned = fen.replace(" w ", side).replace(" b ", side)
            self.assertEqual(self.get("/api/position", position=turned)["outcome"], "loss")
        self.assertIn("no such", self.get("/api/study", 400, board="5x5", kind="zugzwang")["error"])


if __name__ == "__main__":
    unittest.main()
