"""Files of codecs 2 to 4 still open, and docs/format-general.md is enough to read them."""

import ctypes
import ctypes.util
import random
import re
import shutil
import unittest

from harness import ROOT, CommandTest, read_tsv
from second_reader import Table

OLD = ROOT / "tests/general/fixtures/format-1"
NEW = ROOT / "tests/general/fixtures/release-2.0"
KHON = ("--fairy", "S=FfW")
ONE_ROOK = ("--variants", NEW / "variants.ini", "--variant", "onerook")


def fen(table, squares, side, letters):
    letters = letters[:table.black_king] + letters[table.black_king:].lower()
    pieces = dict(zip(squares, letters))
    ranks = ["".join(pieces.get(rank * table.files + file, ".") for file in range(table.files))
             for rank in reversed(range(table.ranks))]
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks)) + " " + "wb"[side]


def xxhash(bits, data):
    function = ctypes.CDLL(ctypes.util.find_library("xxhash"))[f"XXH{bits}"]
    function.restype = seed = ctypes.c_uint64 if bits == 64 else ctypes.c_uint32
    return f"{function(data, ctypes.c_size_t(len(data)), seed(0)):0{bits // 4}x}"


def sample(table):
    if len(table.blocks) > 20:  # decoding is slow here, so stay in the longest win's row
        king, piece, _ = table.longest[0][1]
        return [([king, piece, square], 0) for square in range(table.area)
                if square not in (king, piece)]
    chance = random.Random(1)
    return [(chance.sample(range(table.area), len(table.letters)), chance.randrange(2))
            for _ in range(1000)]


def columns(table, position):
    """What `mntb probe` should say."""
    if not table.is_legal(*position):
        return {"outcome": "error"}
    value = table.value(*position)
    outcome = "draw" if value is None else "win" if value % 2 else "loss"
    if table.codec != 3:
        return {"outcome": outcome, "plies": "" if value is None else str(value)}
    dtz = 0 if value is None else value // 2 if value % 2 else -max(value // 2, 1)
    return {"outcome": outcome, "dtz": str(dtz)}


class Format(CommandTest):
    def compare_readers(self, path, *rules, letters=None):
        """Returns mntb's answers."""
        table = Table(path.read_bytes())
        positions = sample(table)
        expected = [columns(table, position) for position in positions]
        errors = expected.count({"outcome": "error"})
        self.assertGreater(len(expected) - errors, 50)
        fens = [fen(table, *position, letters or table.letters) for position in positions]
        rule = "makruk" if table.count else table.moves or "none"
        answers = read_tsv(self.mntb("probe", "--file", "-", "--format", "tsv", "--rule", rule,
                                     "--dir", path.parent, *rules, stdin="\n".join(fens),
                                     code=2 if errors else 0).stdout)
        for text, wanted, row in zip(fens, expected, answers, strict=True):
            self.assertEqual({key: row[key] for key in wanted}, wanted, text)
        for winner, (half, squares) in enumerate(table.longest):
            if half:
                self.assertEqual(table.value(squares, winner), 2 * half - 1)
        decided = sum(map(sum, table.histograms))
        self.assertEqual(sum(table.legal), sum(table.drawn) + decided)
        return answers

    def test_the_fixtures_are_whole_and_right(self):
        for folder in OLD, NEW:
            fixtures = sorted(shutil.copytree(folder, self.folder / folder.name).glob("*.mntb"))
            self.assertGreater(len(fixtures), 10)
            self.assertEqual([row["verdict"] for row in self.tsv("verify", *fixtures)],
                             ["right"] * len(fixtures))

    def test_the_second_reader_agrees_on_codec_2(self):
        for path in set(OLD.glob("*.mntb")) - set(OLD.glob("KRvK-*")):
            with self.subTest(table=path.name):
                rules = ("--variant", "gardner") if path.name.startswith("KPvK-5x5") else KHON
                self.compare_readers(path, *rules)

    def test_the_second_reader_agrees_on_codecs_3_and_4(self):
        results = set()
        Table.predictors_met.clear()
        for path in set(NEW.glob("*.mntb")) - set(NEW.glob("KRvK-*")):
            with self.subTest(table=path.name):
                answers = self.compare_readers(path, *(ONE_ROOK if "3x4" in path.name else ()))
                results.update(row["result"] for row in answers if "dtz3" in path.name)
        self.assertLessEqual({"win", "cursed-win", "draw", "blessed-loss", "loss"}, results)
        self.assertLessEqual(set(range(37, 68)), Table.predictors_met)

    def test_the_second_reader_agrees_on_new_tables(self):
        for material, board in ("KPPvK", "3x5"), ("KPvKP", "2x6"), ("KRRvK", "3x3"):
            self.mntb("generate", board, "--material", material, "--rule", 2)
            for suffix in "", "-dtz2":
                with self.subTest(material=material, suffix=suffix):
                    self.compare_readers(self.folder / f"tables/{material}-{board}{suffix}.mntb")

    def test_twins_are_not_alike_if_a_limit_counts_one(self):
        self.mntb("generate", *ONE_ROOK, "--material", "KRXPvK", "--rule", "none")
        [path] = (self.folder / "tables").glob("KRRPvK-*")
        self.assertEqual(list(Table(path.read_bytes()).counted_by), [1])
        self.compare_readers(path, *ONE_ROOK, letters="KRXPK")


class Names(CommandTest):
    SHORT = OLD / "KSvK-3x4-74bc97d9.mntb"

    def test_a_name_has_the_digest_of_the_rules(self):
        [path] = NEW.glob("KRPvK-*")
        self.assertEqual(path.name, f"KRPvK-3x4-{xxhash(64, Table(path.read_bytes()).rules)}.mntb")

    def generate(self, *arguments):
        [row] = self.tsv("generate", *arguments, "--dir", ".")
        return row["result"]

    def test_a_table_under_its_short_name_is_found(self):
        shutil.copy(self.SHORT, self.folder)
        self.assertEqual(self.generate("3x4", "--material", "KSvK", *KHON), "kept")
        self.assertEqual([path.name for path in self.folder.glob("*.mntb")], [self.SHORT.name])

    def test_a_short_name_that_other_rules_hold_is_passed_over(self):
        """The rules of these two pieces have one XXH32."""
        first, second = (("5x5", "--material", "KXvK", "--fairy", f"X={move}")
                         for move in ("fWbWfrFflFfDfNbA", "fWbWlWfrFflFbrFfDrDfNbNfAbA"))
        self.generate(*first)
        [made] = self.folder.glob("*.mntb")
        held = made.read_bytes()
        digest = xxhash(32, Table(held).rules)
        short = made.rename(self.folder / f"KXvK-5x5-{digest}.mntb")
        self.assertEqual((self.generate(*first), self.generate(*second)), ("kept", "made"))
        self.assertEqual(short.read_bytes(), held)
        [other] = set(self.folder.glob("*.mntb")) - {short}
        self.assertEqual(xxhash(32, Table(other.read_bytes()).rules), digest)


if __name__ == "__main__":
    unittest.main()
