"""mntb verify, on sound and on damaged files. The counts are the plain solver's."""

import random
import shutil
import subprocess
import unittest

from harness import BUILD, ROOT, CommandTest


class SoundTables(CommandTest):
    def test_every_legal_position_is_counted(self):
        legal = {"1x8": 70 + 252, "2x8": 1232 + 2352, "3x3": 108 + 224, "7x5": 22984 + 32274,
                 "8x8": 175168 + 223944, "8x10": 361648 + 451152}
        self.mntb("generate", *legal)
        for method in [], ["--every-square"]:
            rows = self.tsv("verify", *legal, *method)
            self.assertEqual([(row["verdict"], int(row["positions"])) for row in rows],
                             [("right", count) for count in legal.values()])

    def test_boards_of_several_tiles_and_strips(self):
        boards = "19x19", "35x4", "18x5"
        self.mntb("generate", *boards)
        self.assertEqual([row["verdict"] for row in self.tsv("verify", *boards)], ["right"] * 3)

    def test_smaller_tables_come_first_and_once(self):
        self.mntb("generate", "4x4", "--material", "KRvKP,KQvKR")
        rows = self.tsv("verify", "4x4", "--material", "KRvKP,KRvKQ")
        order = [row["material"] for row in rows]
        self.assertEqual(sorted(order), sorted(row["material"] for row in self.tsv("list")))
        self.assertEqual({row["verdict"] for row in rows}, {"right"})
        self.assertLess(order.index("KQvK"), order.index("KPvK"))
        self.assertEqual(order[-1], "KRvKP")
        stats = self.json("stats", "4x4", "--material", "KRvKP")
        self.assertEqual(int(rows[-1]["positions"]),
                         stats["white"]["legal"] + stats["black"]["legal"])

    def test_a_variants_files_carry_their_rules(self):
        rules = "--variant", "losalamos", "--fairy", "Q=FfW", "--metric", "dtm"
        self.mntb("generate", *rules, "--men", 3, "--dir", "set")
        asked = self.tsv("verify", *rules, "--men", 3, "--dir", "set")
        found = self.tsv("verify", "set")
        self.assertEqual(sorted(row["positions"] for row in asked),
                         sorted(row["positions"] for row in found))
        self.assertEqual([row["verdict"] for row in found], ["right"] * 4)
        self.mntb("generate", "6x6", "--material", "KPvK")
        [ours] = self.folder.glob("set/KPvK-*")
        shutil.copy(self.folder / "tables/KPvK-6x6.mntb", ours)
        self.mntb("verify", *rules, "--material", "KPvK", "--dir", "set", code=1)
        self.mntb("verify", ours, code=1)

    def test_a_folder_with_its_total(self):
        self.mntb("generate", "4x5", "--men", 3, "--dir", "set")
        (self.folder / "set/._KQvK-4x5.mntb").write_text("a resource fork")
        text = self.mntb("verify", "set").stdout
        self.assertEqual(text, self.mntb("verify", "--dir", "set").stdout)
        self.assertRegex(text, r"Total: 5 tables, .* positions; 5 right.\n$")
        planned, proved = self.tsv("verify", "set", "--dry-run"), self.tsv("verify", "set")
        self.assertEqual(planned, [{**row, "verdict": "planned"} for row in proved])
        self.assertIn("5 intact", self.mntb("verify", "set", "--checksums").stdout)
        self.assertIn("no tables in .", self.mntb("verify", ".", code=3).stderr)
        self.mntb("verify", code=2)

    def test_a_table_is_not_proved_without_its_smaller_ones(self):
        self.mntb("generate", "4x4", "--material", "KQvKR")
        (self.folder / "tables/KQvK-4x4.mntb").unlink()
        results = self.json("verify", "tables/KQvKR-4x4.mntb", code=3)
        self.assertEqual({result["material"]: result["verdict"] for result in results},
                         {"KQvK": "error", "KRvK": "right", "KQvKR": "error"})
        self.assertIn("rests on KQvK-4x4", results[-1]["message"])
        self.mntb("verify", "tables", "--checksums")
        self.assertEqual(len(self.tsv("verify", "4x4", "--material", "KQvKR,KQvK", code=3)), 3)

    def test_a_table_alone_needs_only_whole_smaller_ones(self):
        self.mntb("generate", "4x5", "--material", "KPvKP")
        asked = "verify", "4x5", "--material", "KPvKP", "--alone"
        self.assertEqual([row["verdict"] for row in self.tsv(*asked)], ["consistent"])
        self.assertIn("trusted", self.mntb("verify", "tables/KPvKP-4x5.mntb", "--alone").stdout)
        smaller = self.folder / "tables/KQvKP-4x5.mntb"
        sound = smaller.read_bytes()
        smaller.write_bytes(sound[:-1] + bytes([sound[-1] ^ 1]))
        self.assertIn("KQvKP-4x5, which is wrong", self.mntb(*asked, code=3).stderr)
        smaller.unlink()
        self.assertIn("KQvKP-4x5, which could not be read", self.mntb(*asked, code=3).stderr)

    def test_ranges_files_and_folders(self):
        self.mntb("generate", "1..7x1..7", "3x40", "--dir", "here")
        text = self.mntb("verify", "1..7x1..7", "40x3", "--dir", "here", "--threads", 3).stdout
        self.assertEqual(text.count(": right."), 50)
        shutil.copy(self.folder / "here/KRvK-4x6.mntb", self.folder / "download")
        [result] = self.json("verify", "download")
        self.assertEqual((result["files"], result["ranks"], result["verdict"]), (4, 6, "right"))

    def test_the_quick_mode_says_that_it_sampled(self):
        self.mntb("generate", "12x12")
        text = self.mntb("verify", "12x12", "--quick").stdout
        self.assertIn("sampled only, not proved", text)
        self.assertEqual(self.json("verify", "12x12", "--quick")[0]["verdict"], "sampled")

    def test_a_missing_table_is_not_solved_and_does_not_stop_the_rest(self):
        self.mntb("generate", "4x4")
        rows = self.tsv("verify", "3x3", "absent.mntb", "4x4", code=3)
        self.assertEqual([row["verdict"] for row in rows], ["error", "error", "right"])
        self.assertEqual(self.mntb("verify", "4x4", "4y4", code=2).stdout, "")


class DamagedTables(CommandTest):
    def setUp(self):
        super().setUp()
        self.mntb("generate", "3x4", "4x4", "16x16")

    def table(self, board):
        return self.folder / f"tables/KRvK-{board}.mntb"

    def assert_all_wrong(self, contents):
        names = [f"{number}.mntb" for number in range(len(contents))]
        for name, content in zip(names, contents):
            (self.folder / name).write_bytes(content)
        results = self.json("verify", *names, code=1)
        self.assertEqual(len(results), len(names))
        for name, result in zip(names, results):
            self.assertEqual(result["verdict"], "wrong", result)
            self.assertIn(name, result["message"])

    @staticmethod
    def flipped(sound, bit):
        return sound[:bit // 8] + bytes([sound[bit // 8] ^ 1 << bit % 8]) + sound[bit // 8 + 1:]

    def test_every_flipped_bit(self):
        sound = self.table("3x4").read_bytes()
        self.assert_all_wrong([self.flipped(sound, bit) for bit in range(8 * len(sound))])

    def test_every_cut_and_appended_bytes(self):
        sound = self.table("3x4").read_bytes()
        cuts = [sound[:size] for size in range(len(sound))]
        self.assert_all_wrong(cuts + [sound + b"\0", sound + b"\n", sound + sound])

    def test_a_cut_file_has_a_verdict_line(self):
        (self.folder / "cut.mntb").write_bytes(self.table("4x4").read_bytes()[:20])
        self.assertEqual(self.mntb("verify", "cut.mntb", code=1).stdout, "cut.mntb: WRONG.\n")

    def test_the_checksums_alone_find_a_bad_copy(self):
        sound = self.table("16x16").read_bytes()
        self.table("16x16").write_bytes(self.flipped(sound, 8 * len(sound) - 9))
        rows = self.tsv("verify", "tables", "--checksums", code=1)
        self.assertEqual([row["verdict"] for row in rows], ["intact", "intact", "wrong"])

    def test_a_table_under_another_boards_name(self):
        shutil.copy(self.table("3x4"), self.table("4x4"))
        for operand in "4x4", self.table("4x4"):
            result = self.mntb("verify", operand, "5x5", code=1)
            self.assertIn("3x4", result.stderr)
            self.assertIn("MISNAMED", result.stdout)

    def test_a_damaged_table_never_gives_a_wrong_value(self):
        chance = random.Random(1)
        fens = []
        while len(fens) < 200:
            squares = [(chance.randrange(16), chance.randrange(16)) for _ in range(3)]
            if len(set(squares)) == 3 and abs(squares[0][0] - squares[2][0]) > 1:
                pieces = dict(zip(squares, "KRk"))
                ranks = ("".join(pieces.get((f, r), ".") for f in range(16)) for r in range(16))
                placement = "/".join(ranks)
                for empty in range(16, 0, -1):
                    placement = placement.replace("." * empty, str(empty))
                fens.append(placement + " b - - 0 1\n")
        (self.folder / "fens").write_text("".join(fens))
        right = self.tsv("probe", "--file", "fens")
        self.assertNotIn("error", [row["outcome"] for row in right])
        sound = self.table("16x16").read_bytes()
        answered = set()
        for bit in chance.sample(range(8 * len(sound)), 8):
            self.table("16x16").write_bytes(self.flipped(sound, bit))
            self.mntb("verify", "16x16", "--quick", code=1)
            rows = self.tsv("probe", "--file", "fens", code=1)
            for row, expected in zip(rows, right, strict=True):
                self.assertTrue(row == expected or row["outcome"] == "error", row)
                answered.add(row == expected)
        self.assertEqual(answered, {True, False})


class WrongValues(CommandTest):
    def forge(self, board, pieces, moves):
        self.mntb("generate", board)
        with open(self.folder / "forged.mntb", "wb") as forged:
            subprocess.run(
                [BUILD / "tests/verify/forge", f"tables/KRvK-{board}.mntb", pieces, str(moves)],
                cwd=self.folder, stdout=forged, check=True)

    def test_the_forger_alone_does_no_harm(self):
        self.forge("5x7", "Kc1 Re5 ka1", 1)
        self.mntb("verify", "forged.mntb")

    def test_one_wrong_value_under_right_checksums_is_named(self):
        lies = [
            ("5x7", "Kc1 Re5 ka1", 2, "a win in 3 plies", "a win in 1 ply"),
            ("7x8", "Kg8 Rf7 kc4", 1, "a win in 1 ply", "a win in"),
            ("5x7", "Kc1 Re5 ka1", 0, "a draw", "a win in 1 ply"),
            ("2x6", "Ka5 Rb6 ka1", 4, "a win in 7 plies", "a draw"),
        ]
        for board, pieces, moves, stored, truth in lies:
            self.forge(board, pieces, moves)
            result = self.mntb("verify", "forged.mntb", code=1)
            by_squares = self.mntb("verify", "forged.mntb", "--every-square", code=1)
            self.assertEqual((result.stdout, result.stderr), (by_squares.stdout, by_squares.stderr))
            self.assertIn("WRONG", result.stdout)
            self.assertIn(
                f"{pieces.replace(' k', ' against K')} with White to move is stored as {stored}, "
                f"but the rules make it {truth}", result.stderr)
        [result] = self.json("verify", "forged.mntb", code=1)
        self.assertEqual(result["fen"], "1R/K1/2/2/2/k1 w - - 0 1")

    def test_a_base_that_overflows_under_right_checksums(self):
        """The fixture is the 8x8 table, with the base of one slice forged to 65535."""
        result = self.mntb("verify", ROOT / "tests/verify/fixtures/KRvK-8x8.mntb", code=1)
        self.assertIn("8x8: WRONG", result.stdout)

    def test_a_table_made_from_a_forged_one_is_wrong(self):
        self.forge("4x5", "Kc1 Rd5 ka1", 0)
        smaller = self.folder / "tables/KRvK-4x5.mntb"
        sound = smaller.read_bytes()
        shutil.copy(self.folder / "forged.mntb", smaller)
        self.mntb("generate", "4x5", "--material", "KRvKN")
        verdicts = {row["material"]: row["verdict"] for row in self.tsv("verify", "tables", code=1)}
        self.assertEqual(verdicts, {"KNvK": "right", "KRvK": "wrong", "KRvKN": "error"})
        alone = "verify", "tables/KRvKN-4x5.mntb", "--alone"
        self.assertEqual(self.tsv(*alone)[0]["verdict"], "consistent")
        smaller.write_bytes(sound)
        self.mntb(*alone, code=1)
        *_, result = self.json("verify", "4x5", "--material", "KRvKN", code=1)
        self.assertEqual((result["material"], result["verdict"]), ("KRvKN", "wrong"))
        stored = self.json("probe", result["fen"])["outcome"]
        self.assertIn(f"is stored as a {stored}", result["message"])

    def test_a_dtz_table_made_from_a_forged_one_is_wrong(self):
        self.forge("4x5", "Kc1 Rd5 ka1", 0)
        smaller = self.folder / "tables/KRvK-4x5.mntb"
        sound = smaller.read_bytes()
        shutil.copy(self.folder / "forged.mntb", smaller)
        asked = "4x5", "--material", "KRvKN", "--metric", "dtz", "--rule", 4
        self.mntb("generate", *asked)
        smaller.write_bytes(sound)
        *_, result = self.json("verify", *asked, code=1)
        self.assertEqual((result["metric"], result["verdict"]), ("dtz", "wrong"))
        self.assertIn("DTZ of 11 plies, but the rules make it a win with a DTZ of 9",
                      result["message"])
        self.assertIn("a table is wrong", self.mntb("generate", *asked, "--verify", code=1).stderr)


class Independence(CommandTest):
    def build_check(self, source):
        (self.folder / "probe.c").write_text(source)
        subprocess.run(["cc", "-c", "-I", ROOT / "include", "probe.c"], cwd=self.folder, check=True)
        settings = {"NM": "nm", "ARCHIVE": "probe.o", "FOLDER": self.folder,
                    "HEADERS": ROOT / "include/mntb"}
        return subprocess.run(
            ["cmake", *(f"-D{name}={value}" for name, value in settings.items()),
             "-P", ROOT / "src/verify/CheckIndependence.cmake"],
            cwd=self.folder, capture_output=True, text=True)

    def test_the_build_refuses_all_but_the_public_header(self):
        calling = "void {0}(void); void test(void) {{ {0}(); }}".format
        self.assertEqual(self.build_check(calling("mntb_close")).returncode, 0)
        for source in (calling("mntb_check_board"), calling("mntb_solve_table"),
                       "#include <../src/base/buffer.h>\n"):
            result = self.build_check(source)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn("public", result.stderr)


if __name__ == "__main__":
    unittest.main()
