"""mntb probe, as people and scripts use it."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from harness import BIN, SANITIZED, CommandTest, read_tsv

HERE = Path(__file__).parent.parent / "notation"
FEN = "7k/8/8/8/8/8/8/R6K w - - 0 1"
ROWS = read_tsv((HERE / "positions.tsv").read_text(encoding="utf-8"))
CAUSES = ["not to move is in check", "kings touch", "rank 5 is too short", "w or b"]


def values(rows):
    return [(row["outcome"], row["plies"]) for row in rows]


class OnePosition(CommandTest):
    def test_every_sample_has_its_value_or_its_cause(self):
        causes = iter(CAUSES)
        for row in ROWS:
            with self.subTest(row["note"]):
                bad = row["outcome"] == "error"
                result = self.mntb("probe", row["input"], "--format", "tsv", code=2 * bad)
                self.assertEqual(values(read_tsv(result.stdout)), values([row]))
                if bad:
                    self.assertIn(next(causes), result.stderr)
                else:
                    self.assertEqual("warning" in result.stderr, "warn" in row["note"])

    def test_text_has_the_board_and_the_moves(self):
        text = self.mntb("probe", *FEN.split()).stdout
        self.assertIn("1  R . . . . . . K\n   a b c d e f g h\n", text)
        self.assertRegex(text, r"Mate in 9 moves \(17 plies\): .*Rg1")
        self.assertRegex(text, r"Mate in 10 moves \(19 plies\):.*Ra7")

    def test_json_ranks_every_move(self):
        answer = self.json("probe", "Kh1 Rg1 kh8")
        self.assertEqual(answer["fen"], "7k/8/8/8/8/8/8/6RK w - - 0 1")
        moves = answer["ranked_moves"]
        self.assertEqual((len(moves), moves[0]["uci"]), (15, answer["best"]))
        self.assertEqual({m["san"] for m in moves[-2:]}, {"Rg7", "Rg8+"})
        wins = [m["plies"] for m in moves[:-2]]
        self.assertEqual((wins, wins[0]), (sorted(wins), answer["plies"]))
        self.assertEqual(answer["best"], self.tsv("probe", "Kh1 Rg1 kh8")[0]["best"])

    def test_a_piece_list_takes_its_board_and_no_castling(self):
        self.assertEqual(self.json("probe", "Ka1 Rc4 kd5", "--board", "8x10")["moves"], 19)
        self.assertEqual(self.json("probe", "Ke1 Rh1 kg7")["plies"], 23)
        self.assertIn("8x8", self.mntb("probe", FEN, "--board", "8x10", code=2).stderr)

    def test_rules_say_whether_the_mate_fits(self):
        cases = [("fifty", "- 83", "yes"), ("fifty", "- 84", "no"), ("makruk", "- 0", "yes"),
                 ("makruk", "32 16", "yes"), ("makruk", "32 17", "no")]
        for rule, fields, fits in cases:
            row, = self.tsv("probe", f"7k/8/8/8/8/8/8/R6K w - {fields} 60", "--rule", rule)
            self.assertEqual((row["outcome"], row["plies"], row["fits"]), ("win", "17", fits))
        late = FEN.replace("0 1", "84 60")
        self.assertIn("does not fit", self.mntb("probe", late, "--rule", "fifty").stdout)
        for variant, name in ("makruk", "Makruk's count"), ("asean", "ASEAN's count"):
            answer = self.mntb("probe", FEN, "--variant", variant, "--rule", "makruk")
            self.assertIn(name, answer.stdout)
        self.assertIs(self.json("probe", late, "--rule", "fifty")["fits"], False)

    def test_a_game_is_its_fen_tag_unless_its_end_is_asked_for(self):
        game = f'[FEN "{FEN}"]\n\n1. Ra7 *'
        self.assertEqual(self.json("probe", game)["plies"], 17)
        self.assertEqual(self.json("probe", game, "--game-end")["plies"], 18)

    def test_a_large_missing_table_names_the_command(self):
        self.assertIn("generate", self.mntb("probe", "100x100 Ka1 Qb1 kd5", code=3).stderr)

    def test_a_damaged_table_is_not_replaced(self):
        (self.folder / "KRvK-8x8.mntb").write_bytes(b"not a table" * 40)
        self.assertIn("KRvK-8x8.mntb", self.mntb("probe", FEN, "--dir", ".", code=1).stderr)
        rows = self.tsv("probe", "--file", "-", "--dir", ".", code=1,
                        stdin=f"nonsense\n{FEN}\n2k/3/KR1 w\n")
        self.assertEqual([row["outcome"] for row in rows], ["error", "error", "win"])

    def test_usage(self):
        self.assertIn("Example", self.mntb("probe", "--help").stdout)
        for arguments in [], [FEN, "--file", "-"], [FEN, "--rule", "sixty"], [""]:
            self.mntb("probe", *arguments, code=2)
        self.assertIn("absent.fen", self.mntb("probe", "--file", "absent.fen", code=3).stderr)
        self.mntb("probe", "--file", ".", code=3)


class OtherMaterial(CommandTest):
    def test_any_small_ending_is_solved_and_a_large_one_names_its_command(self):
        cases = [("Kg6 Qb1 kh8", "win", "1"), ("Ka1 Bb1 kh8", "draw", ""),
                 ("Kg6 Pf7 kh8", "win", "1"), ("Kh1 kg3 qa2 b", "win", "1"),
                 ("5x5 Ka3 Qe2 ka1 ne5", "win", "1"), ("Ka1 kh8", "draw", "")]
        rows = self.tsv("probe", "--file", "-", stdin="\n".join(c[0] for c in cases))
        self.assertEqual(values(rows), [case[1:] for case in cases])
        message = self.mntb("probe", "Ka1 Ab1 Cc1 kj8 qj7", "--variant", "gothic", code=3).stderr
        self.assertRegex(message, "mntb generate .*--variant gothic")
        self.assertIn("men", self.mntb("probe", "startpos", code=2).stderr)

    def test_capablanca_castles_three_files(self):
        fen = "10/8k1/10/10/10/10/10/5K3R w K"
        answer = self.json("probe", fen, "--variant", "capablanca")
        self.assertEqual((answer["moves"], answer["best"], answer["variant"]),
                         (10, "f1i1", "capablanca"))
        self.assertIn("f1h1", [move["uci"] for move in self.json("probe", fen)["ranked_moves"]])

    def test_a_fairy_letter_or_a_variants_file_gives_the_same_piece(self):
        (self.folder / "my.ini").write_text(
            "[small:chess]\nmaxFile = e\nmaxRank = 5\ncastling = false\ndoubleStep = false\n"
            "promotionRegionWhite = *5\narchbishop = z\nstartFen = k4/5/5/5/3ZK w - - 0 1\n")
        fen = "k4/5/5/5/3ZK w"
        self.assertIn("not a piece", self.mntb("probe", fen, code=2).stderr)
        answers = [self.json("probe", fen, "--fairy", "Z=BN"),
                   self.json("probe", fen, "--variants", "my.ini", "--variant", "small"),
                   self.json("probe", '[Variant "small"] *', "--variants", "my.ini")]
        self.assertEqual(answers[0]["outcome"], "win")
        for answer in answers[1:]:
            self.assertEqual(answer["ranked_moves"], answers[0]["ranked_moves"])
        (self.folder / "Ann's.ini").write_text("[wide:capablanca]\n")
        result = self.mntb("probe", "Ka1 Ab1 Cc1 kj8 qj7", "--variants", "Ann's.ini", "--variant",
                           "wide", code=3)
        self.assertIn(r"--variants 'Ann'\''s.ini' --variant wide", result.stderr)
        (self.folder / "alias.ini").write_text("[Gothic:grand]\n")
        result = self.mntb("probe", "Ka1 Ab1 Cc1 kj8 qj7", "--variants", "alias.ini", "--variant",
                           "gothic", code=3)
        self.assertIn("--variants alias.ini --variant Gothic", result.stderr)
        self.assertIn("drops", self.mntb("probe", FEN, "--variant", "crazyhouse", code=2).stderr)


class Files(CommandTest):
    def test_files_that_are_easily_misread(self):
        def probe(name, *options, code=0):
            return self.tsv("probe", "--file", HERE / "samples" / name, *options, code=code)

        self.assertEqual(values(probe("pocket.fen", code=2)), [("error", ""), ("draw", "")])
        self.assertEqual([row["fits"] for row in probe("clocks.epd", "--rule", "fifty")],
                         ["no", "no"])
        row, = probe("makruk-bared.pgn", "--game-end", "--rule", "makruk")
        self.assertEqual((row["fen"].split()[3:5], row["fits"]), (["32", "7"], "no"))
        for name, value in {"two-line-cell.csv": ("win", "17"), "null-move.pgn": ("loss", "26"),
                            "data-set.csv": ("loss", "0"), "capablanca.pgn": ("win", "29"),
                            "makruk-met.pgn": ("win", "27"),
                            "chess960.pgn": ("loss", "30")}.items():
            self.assertEqual(values(probe(name, "--game-end")), [value], name)

    def test_every_encoding_and_line_ending_gives_the_same_rows(self):
        lines = ["# samples", ""] + [row["input"] for row in ROWS]
        for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252":
            for ending in "\n", "\r\n", "\r":
                result = self.mntb("probe", "--file", "-", "--format", "tsv", code=2,
                                   stdin=ending.join(lines).encode(encoding))
                self.assertEqual(values(read_tsv(result.stdout)), values(ROWS))
                self.assertRegex(result.stderr, "line 25: .*kings touch")

    def test_a_spreadsheet_is_read_by_its_heading(self):
        rows = self.tsv("probe", "--file", HERE / "positions.tsv", code=2)
        self.assertEqual(values(rows), values(ROWS))

    def test_output_reads_back(self):
        first = self.mntb("probe", "--file", "-", "--format", "tsv",
                          stdin="\n".join(row["input"] for row in ROWS[:21])).stdout
        self.assertEqual(self.tsv("probe", "--file", "-", stdin=first), read_tsv(first))

    def test_users_text_stays_text(self):
        lines = b'=1+1\n"\\\x1b[2J\xff\xfe\n@a\tb\n' + FEN.encode() + b' \xe9"\x07\n'
        result = self.mntb("probe", "--file", "-", "--format", "tsv", stdin=lines, code=2)
        self.assertEqual([line.strip() for line in result.stdout.splitlines()[1:4]], ["error"] * 3)
        self.assertNotIn("\x1b", result.stderr)
        rows = self.json("probe", "--file", "-", stdin=lines, code=2)
        self.assertEqual([(row["line"], "error" in row) for row in rows],
                         [(1, True), (2, True), (3, True), (4, False)])

    def test_an_empty_file_or_an_archive_says_so(self):
        result = self.mntb("probe", "--file", "-", "--format", "json")
        self.assertEqual(json.loads(result.stdout), [])
        self.assertIn("no position", result.stderr)
        self.assertIn("zip", self.mntb("probe", "--file", "-", stdin=b"PK\3\4\n\n", code=2).stderr)

    def start(self):
        process = subprocess.Popen(
            [BIN / "mntb", "probe", "--file", "-", "--format", "tsv", "--dir", self.folder],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(process.communicate)
        process.stdout.readline()
        return process

    def ask(self, process, text):
        process.stdin.write(text.encode() + b"\n")
        process.stdin.flush()
        return process.stdout.readline().decode().split("\t")[1]

    def test_each_answer_comes_before_the_next_question(self):
        process = self.start()
        self.assertEqual([self.ask(process, text) for text in (FEN, "?", FEN)],
                         ["win", "error", "win"])

    @unittest.skipIf(SANITIZED or not os.path.exists("/proc/self/status"), "needs true memory use")
    def test_memory_does_not_grow_with_the_input(self):
        def peak_kib():
            status = Path(f"/proc/{process.pid}/status").read_text()
            return int(status.split("VmHWM:")[1].split()[0])

        process = self.start()
        self.assertEqual(self.ask(process, FEN), "win")
        before = peak_kib()
        self.assertEqual(self.ask(process, "8/" * 30_000_000), "error")
        self.assertEqual(self.ask(process, "# a comment\n" * 3_000_000 + FEN), "win")
        self.assertLess(peak_kib() - before, 12_000)


if __name__ == "__main__":
    unittest.main()
