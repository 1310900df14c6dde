"""The package gives the commands' answers, and fails as Python code should."""

import copy
import ctypes
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from xml.etree import ElementTree

from built import CORNERS, PackageTest, mntb
from harness import ROOT

CAPABLANCA = "10/8k1/10/10/10/10/10/5K3R w K"


class Queries(PackageTest):
    def test_probe_moves_and_line_agree_with_the_commands(self):
        for fen in (CORNERS, "R6k/8/6K1/8/8/8/8/8 b", "k7/1R6/8/8/8/8/8/K7 b", "k3/4/2P1/4/K3 w",
                    "5k2/8/8/8/8/8/8/4K2R w K", "k3/1r2/4/2QK b", "k2/3/2K w"):
            with self.subTest(fen):
                printed, value = self.json("probe", fen), self.tables.probe(fen)
                ranked = printed["ranked_moves"]
                self.assertEqual((value.outcome.name.lower(), value.plies),
                                 (printed["outcome"], printed["plies"]))
                self.assertEqual(
                    [(move.uci, move.san, value.plies, str(value.result), value.dtz)
                     for move, value in self.tables.moves(fen)],
                    [(move["uci"], move["san"], move["plies"], move["result"], move["dtz"])
                     for move in ranked])
                self.assertEqual([move.san for move in self.tables.line(fen)],
                                 [step["san"] for step in self.json("line", fen)["line"]])

    def test_mates_need_no_table(self):
        with mntb.Tablebase(solve=False) as tables:
            one = mntb.Position("6k1/5ppp/8/8/8/8/5PPP/R5K1 w")
            self.assertEqual((tables.probe(one), tables.probe(one.play("Ra8"))), ((1, 1), (-1, 0)))
            self.assertEqual([move.san for move in tables.line(one)], ["Ra8#"])
            first, second = tables.moves(one)[:2]
            self.assertEqual((first.move.uci, second.value.outcome), ("a1a8", None))
            self.assertEqual(tables.probe("k7/P7/1K6/8/p1p1p3/P1P1P3/8/8 b"), (0, None))

    def test_statistics(self):
        found = self.tables.statistics("8x8")
        self.assertEqual((found.legal, found.drawn), ((175168, 223944), (0, 22244)))
        self.assertEqual((found.white.histogram[31], found.white.classes[0]), (916, 27))
        self.assertIsNone(found.black.longest_moves)
        found, printed = self.tables.statistics(4, "KvKP"), self.json("stats", 4, "--material=KvKP")
        self.assertEqual(list(zip(found.legal, found.drawn)), [
            (printed[side]["legal"], printed[side]["drawn"]) for side in ("white", "black")])

    def test_the_longest_wins_of_both_sides(self):
        fairy = mntb.Variant(fairy={"X": "RN"})
        for strong, variant in (("KQ", None), ("KX", fairy)):
            found = self.tables.statistics((5, 4), f"KRv{strong}", variant=variant)
            for wins, material in ((found.black, f"{strong}vKR"), (found.white, f"KRv{strong}")):
                longest = mntb.longest((5, 4), material, variant=variant)
                self.assertEqual(wins.longest_plies, longest.plies)
                self.assertEqual(self.tables.probe(longest.position), (1, longest.plies))

    def test_variants(self):
        position = mntb.Position(CAPABLANCA, variant="capablanca")
        best = self.tables.moves(position)[0]
        self.assertEqual((best.move.uci, best.value.moves), ("f1i1", 10))
        game = f'[Variant "Capablanca"]\n[FEN "{CAPABLANCA} - 0 1"]\n\n*'
        self.assertEqual(mntb.Position(game), position)
        self.assertNotEqual(mntb.Position(CAPABLANCA), position)

    def test_variants_from_a_file(self):
        short = mntb.Variant("shortrook", file=ROOT / "tests/chess/recorded.ini")
        position = mntb.Position("8/8/8/3k4/8/8/8/KS6 w", variant=short)
        self.assertEqual(self.tables.probe(position), (1, 31))
        self.assertEqual({position}, {pickle.loads(pickle.dumps(position))})
        self.assertRaisesRegex(mntb.UnsupportedMaterialError, "passing", mntb.Variant, "passer",
                               file=ROOT / "tests/chess/recorded.ini")
        self.assertRaises(mntb.UnreadableFileError, mntb.Variant, "chess", file="absent.ini")

    def test_a_position_keeps_its_variant_alive(self):
        position = mntb.Position("k3/4/3X/K3 w", variant=mntb.Variant(fairy={"X": "Q"})).play("Kb1")
        self.assertEqual(len({mntb.Variant(fairy={"X": "N"}) for _ in range(9)}), 1)
        self.assertEqual(self.tables.probe(position), self.tables.probe("k3/4/3Q/1K2 b"))

    def test_boards_of_other_libraries(self):
        board = SimpleNamespace(fen=lambda: CORNERS, uci_variant="chess", chess960=False)
        self.assertEqual(self.tables.probe(board).plies, 17)
        board.uci_variant = "atomic"
        self.assertRaises(mntb.UnsupportedMaterialError, self.tables.probe, board)

    def test_threads_share_a_tablebase_even_as_it_closes(self):
        def probe_until_closed(_):
            with self.assertRaisesRegex(ValueError, "closed"):
                while True:
                    self.assertEqual(len(self.tables.line(CORNERS)), 17)

        with ThreadPoolExecutor(3) as pool:
            results = pool.map(probe_until_closed, range(3))
            self.tables.line(CORNERS)
            self.tables.close()
            list(results)


class Positions(PackageTest):
    def test_are_values(self):
        fairy = mntb.Variant("capablanca", {"X": "NN"})
        for position in (mntb.Position(CORNERS, rule=75), mntb.Position(CAPABLANCA, variant=fairy)):
            for twin in (pickle.loads(pickle.dumps(position)), copy.deepcopy(position),
                         eval(repr(position), vars(mntb))):
                self.assertEqual({position}, {twin})

    def test_warnings_point_at_the_caller(self):
        with self.assertWarnsRegex(mntb.PositionWarning, "castling rights") as caught:
            self.tables.probe("k2/3/1RK w KQ")
        self.assertEqual(caught.filename, __file__)

    def test_squares_past_z(self):
        position = mntb.Position("Ka1 Rab3 kz2", "30x3")
        self.assertEqual(position.pieces, {(0, 0): "K", (27, 2): "R", (25, 1): "k"})
        for square in position.pieces:
            self.assertEqual(mntb.Square.of(str(square)), square)

    def test_diagrams_are_the_commands(self):
        position = mntb.Position("5/5/3k1/5/5/2R2/K4 w")
        best = self.tables.line(position)[0]
        for style in ("svg", "latex"):
            self.assertEqual(getattr(position, style)(arrow=best),
                             self.mntb("probe", position, "--format", style).stdout)
        self.assertTrue(ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg"))


class Generation(PackageTest):
    def test_writes_what_the_command_writes(self):
        stages = []
        mntb.generate("4x5", "KPvK", threads=1, memory="1G", progress=lambda *s: stages.append(s))
        mntb.generate(4, men=3, folder=self.folder / "tables")
        self.mntb("generate", "4x5", "--material", "KPvK", "--dir", "made")
        self.mntb("generate", "4", "--men", "3", "--dir", "made")
        ours, theirs = ({path.name: path.read_bytes() for path in (self.folder / name).iterdir()}
                        for name in ("tables", "made"))
        self.assertEqual(ours, theirs)
        self.assertTrue(stages and all(0 <= fraction <= 1 for _, fraction in stages))

    def test_an_open_tablebase_finds_new_tables(self):
        os.environ["MNTB_PATH"] = "first: second"
        with mntb.Tablebase(solve=False) as tables:
            self.assertRaisesRegex(mntb.MissingTableError, "KRvK-8x8", tables.probe, CORNERS)
            mntb.generate(8, folder="second")
            self.assertEqual(tables.probe(CORNERS).moves, 9)

    def test_a_missing_table_gives_the_call_that_makes_it(self):
        fairy = mntb.Variant("twin", {"Y": "RN"}, ROOT / "tests/chess/recorded.ini")
        position = mntb.Position("k3/3y/4/4/K3 w", variant=fairy, rule=7)
        with mntb.Tablebase("it's here:there", solve=False) as tables:
            with self.assertRaises(mntb.MissingTableError) as caught:
                tables.probe(position)
            eval(str(caught.exception).partition(": call ")[2])
            self.assertEqual(tables.probe(position).outcome, mntb.Outcome.LOSS)
        self.assertEqual(os.listdir(), ["it's here"])

    def test_longest(self):
        found = mntb.longest("10x8")
        self.assertEqual((found.moves, found.position.board), (19, (10, 8)))
        self.assertEqual(self.tables.probe(found.position).plies, found.plies)
        self.assertEqual(mntb.longest(8, "KQvK").moves, 10)
        self.assertIsNone(mntb.longest((2, 9)))
        self.assertEqual(os.listdir(), [])

    def test_ctrl_c_stops_the_work(self):
        self.addCleanup(signal.signal, signal.SIGINT,
                        signal.signal(signal.SIGINT, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            mntb.generate(100, progress=lambda *_: os.kill(os.getpid(), signal.SIGINT))
        self.assertEqual(list(self.folder.glob("tables/*.mntb")), [])

    def test_a_fork_after_solving_can_solve(self):
        mntb.longest(16, threads=2)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            found = pool.apply_async(mntb.longest, [16], {"threads": 2}).get(300)
        self.assertEqual(found.moves, 35)


class Failures(PackageTest):
    def test_each_has_its_exception_and_cause(self):
        (self.folder / "tables").mkdir()
        (self.folder / "tables/KRvK-3x3.mntb").write_text("junk")
        probe = self.tables.probe
        for exception, cause, attempt in (
            (mntb.BadSyntaxError, "", lambda: probe("nonsense")),
            (mntb.BadSyntaxError, "8by8", lambda: mntb.longest("8by8")),
            (mntb.IllegalPositionError, "", lambda: probe("kK1/3/R2 w")),
            (mntb.CorruptFileError, "KRvK-3x3", lambda: probe("k2/2R/2K w")),
            (mntb.MissingTableError, r"unasked: call mntb.generate\('200x200', 'KRvK'",
             lambda: self.tables.statistics(200)),
            (mntb.BadSyntaxError, "makruk", lambda: probe(CORNERS, rule="thai")),
            (mntb.InvalidArgumentError, "metric", lambda: mntb.longest(4, metric="wdl")),
            (mntb.InvalidArgumentError, "draw", lambda: self.tables.positions(4, outcome="won")),
            (mntb.UnsupportedMaterialError, "", lambda: probe("kqqq/4/4/4/4/KQQQ w")),
            (mntb.OverLimitError, "30000", lambda: mntb.longest((2**32 + 8, 8))),
            (mntb.OutOfMemoryError, "", lambda: mntb.generate(200, memory="1M")),
            (mntb.WriteFailedError, "", lambda: mntb.generate(4, folder="tables/KRvK-3x3.mntb")),
            (mntb.InvalidArgumentError, "null", lambda: probe(CORNERS + "\0 b")),
            (mntb.InvalidArgumentError, "threads", lambda: mntb.longest(8, threads=2**32)),
            (mntb.InvalidArgumentError, "10x8", lambda: mntb.longest(8, variant="capablanca")),
            (mntb.InvalidArgumentError, "both", lambda: mntb.generate(8, "KQvK", men=3)),
            (ValueError, "", lambda: mntb.longest(8, "KXvK")),
            (ValueError, "", lambda: mntb.Position(CORNERS).play("Ra9")),
            (TypeError, "fen", lambda: probe(None)),
        ):
            with self.subTest(exception=exception, cause=cause):
                self.assertRaisesRegex(exception, cause, attempt)


class Headers(PackageTest):
    def test_structs_and_constants_match(self):
        native = mntb._native
        facts = {f"MNTB_{name}": getattr(native, name)
                 for name in ("MAX_MEN", "MAX_PIECES", "MOVE_TEXT_SIZE", "UCI", "SAN", "SVG",
                              "LATEX", "WARNING_TEXT_SIZE", "MAX_ONLY_MOVES", "KNOWN_OUTCOME",
                              "KNOWN_PLIES", "KNOWN_DTZ", "ALL_METRICS", "DTM", "DTZ",
                              "COUNT_OTHER", "RESULT_UNKNOWN")}
        facts |= {f"MNTB_RESULT_{result.name}": int(result) for result in mntb.Result}
        facts |= {"MNTB_SLICE_DRAW": mntb.DRAW, "MNTB_SLICE_ILLEGAL": mntb.ILLEGAL,
                  "MNTB_MAX_SIDE": mntb.board.MAX_SIDE}
        for struct in ctypes.Structure.__subclasses__():
            if struct.__module__ == native.__name__:
                name = "mntb" + re.sub("[A-Z]", r"_\g<0>", struct.__name__).lower()
                facts[f"sizeof({name})"] = ctypes.sizeof(struct)
                facts |= {f"offsetof({name}, {field})": getattr(struct, field).offset
                          for field, _ in struct._fields_}
        self.assertIn("offsetof(mntb_position, pieces)", facts)
        source = "".join(f"#include <mntb/{name}.h>\n"
                         for name in ("diagram", "positions", "variant"))
        source += "".join(
            f'_Static_assert({fact} == {value}, "{fact}");\n' for fact, value in facts.items())
        subprocess.run(["cc", "-fsyntax-only", "-I", ROOT / "include", "-xc", "-"], input=source,
                       text=True, check=True)


if __name__ == "__main__":
    unittest.main()
