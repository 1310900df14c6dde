"""positions and export. Each is compared with the other, with stats and with probe."""

import collections
import itertools
import os
import re
import signal
import subprocess
import time
import unittest

import numpy

from harness import BIN, CommandTest
from test_stats import BAIN


def men_of(fen):
    """Each man as (letter, file, rank)."""
    ranks = (re.sub(r"\d+", lambda run: "." * int(run[0]), rank)
             for rank in reversed(fen.split()[0].split("/")))
    return [(letter, file, rank) for rank, letters in enumerate(ranks)
            for file, letter in enumerate(letters) if letter != "."]


def index_of(fen, material, files):
    """The position's place in an exported array."""
    white, black = material.split("v")
    squares = collections.defaultdict(list)
    for letter, file, rank in men_of(fen):
        squares[letter].append(rank * files + file)
    return ("wb".index(fen.split()[1]), *(squares[man].pop() for man in white + black.lower()))


def plies_of(row):
    return int(row["plies"] or -1)


class Positions(CommandTest):
    def fens(self, *arguments):
        return [row["fen"] for row in self.tsv("positions", *arguments)]

    def test_the_longest_mates(self):
        self.assertEqual(len(set(self.fens("8x8", "--longest"))), 916)
        self.assertEqual(len(set(self.fens("8x10", "--longest"))), 8)
        classes = self.fens("8x10", "--longest", "--classes")
        self.assertEqual(len(classes), 2)
        self.assertIn("8/8/8/8/8/3k4/2R5/8/8/K7 w - - 0 1", classes)
        defences = self.json("positions", "8x8", "--longest", "--side", "b", "--classes")
        self.assertEqual([(row["outcome"], row["plies"]) for row in defences], [("loss", 32)] * 390)

    def test_the_rows_of_the_king_rook_versus_king_data_set(self):
        rows = self.tsv("positions", "8x8", "--side", "b", "--classes")
        self.assertEqual(collections.Counter(map(plies_of, rows)),
                         {-1: 2796, **{2 * moves: count for moves, count in enumerate(BAIN)}})
        kings = {man[1:] for row in rows for man in men_of(row["fen"]) if man[0] == "K"}
        self.assertEqual(kings, {(file, rank) for file in range(4) for rank in range(file + 1)})

    def test_every_position_comes_once_with_the_exported_value(self):
        for material, files, ranks in [("KRvK", 5, 5), ("KvKR", 5, 3), ("KRvKQ", 4, 3),
                                       ("KRRvK", 3, 3), ("KPvKP", 3, 4), ("KvKP", 5, 4)]:
            with self.subTest(material):
                table = f"{files}x{ranks}", "--material", material
                self.mntb("export", *table, "--out", "table.npy")
                array = numpy.load(self.folder / "table.npy")
                self.assertEqual(array.shape, (2, *[files * ranks] * (len(material) - 1)))
                rows = self.tsv("positions", *table)
                self.assertEqual(len({row["fen"] for row in rows}), len(rows))
                self.assertEqual(len(rows) * (2 if "RR" in material else 1), (array > -2).sum())
                self.assertEqual([array[index_of(row["fen"], material, files)] for row in rows],
                                 list(map(plies_of, rows)))
                probed = self.tsv("probe", "--file", "-",
                                  stdin="".join(row["fen"] + "\n" for row in rows[::7]))
                self.assertEqual([{key: row[key] for key in rows[0]} for row in probed], rows[::7])
                self.assert_classes_as_counted(table)

    def assert_classes_as_counted(self, table):
        stats = self.json("stats", *table)
        found = self.tsv("positions", *table, "--classes", "--outcome=win", "--outcome=loss")
        self.assertEqual(len({row["fen"] for row in found}),
                         sum(stats["classes"] + stats["black_wins"]["classes"]))

    def test_filters_combine(self):
        everything = self.tsv("positions", "4x5")
        cases = {
            "--plies 4..7": lambda row: 4 <= plies_of(row) <= 7,
            "--plies 0": lambda row: plies_of(row) == 0,
            "--plies 4..7 --side w": lambda row: plies_of(row) in (5, 7),
            "--outcome draw": lambda row: row["outcome"] == "draw",
            "--outcome win --side b": lambda row: False,
            "--longest --plies 3": lambda row: False,
        }
        for options, passes in cases.items():
            self.assertEqual(self.tsv("positions", "4x5", *options.split()),
                             list(filter(passes, everything)), options)
        self.assertEqual(self.tsv("positions", "4x5", "--limit", 9), everything[:9])
        self.assertEqual(self.json("positions", "4x5", "--limit", 0), [])

    def test_the_way_to_blacks_longest_wins_is_told(self):
        asked = "4x4", "--material", "KvKQ", "--longest"
        advice = re.search("add (.*)", self.mntb("positions", *asked).stderr)[1].split()
        self.assertEqual(len(self.fens(*asked, *advice)),
                         len(self.fens("4x4", "--material", "KQvK", "--longest")))

    def test_mutual_zugzwangs(self):
        """In the usual opposition, White to move only draws, and Black to move loses."""
        found = self.fens("8x8", "--material", "KPvK", "--zugzwang", "--side", "w")
        self.assertIn("8/4k3/8/4K3/4P3/8/8/8 w - - 0 1", found)
        self.mntb("export", "8x8", "--material", "KPvK", "--out", "table.npy")
        white, black = numpy.load(self.folder / "table.npy")
        self.assertEqual(len(found), ((white == -1) & (black >= 0)).sum())
        self.assertEqual(self.fens("8x8", "--zugzwang"), [])

    def test_zugzwangs_that_cost_the_full_point(self):
        table = "4x5", "--material", "KPvKP"
        self.mntb("export", *table, "--out", "table.npy")
        array = numpy.load(self.folder / "table.npy")
        loses = (array >= 0) & (array % 2 == 0)
        found = self.fens(*table, "--full-point", "--side", "w")
        self.assertGreater(len(found), 0)
        self.assertEqual(len(found), (loses[0] & loses[1]).sum())
        self.assertLess(len(found), len(self.fens(*table, "--zugzwang", "--side", "w")))

    def test_only_moves_and_lines_of_them(self):
        table = "3x5", "--material", "KPvK"
        answers = self.json("probe", "--file", "-", stdin="\n".join(self.fens(*table)))
        only = {}
        for answer in answers:
            moves = answer["ranked_moves"]
            if len(moves) > 1 and moves[0]["outcome"] != moves[1]["outcome"]:
                only[answer["fen"]] = answer
        self.assertEqual({answer["outcome"] for answer in only.values()}, {"win", "draw"})
        self.assertEqual(self.fens(*table, "--only-move"), list(only))

        def ask(texts):
            return self.json("probe", "--file", "-", stdin="\n".join(texts))

        replies = [(fen, f"{after['fen']} moves {move['uci']}")
                   for fen, after in zip(only, ask(f"{f} moves {only[f]['best']}" for f in only))
                   for move in after["ranked_moves"] if move["plies"] == after["plies"]]
        twice = {fen for (fen, _), answer in zip(replies, ask(text for _, text in replies))
                 if any(move["mark"] == "!" for move in answer["ranked_moves"])}
        self.assertTrue(0 < len(twice) < len(only))
        self.assertEqual(set(self.fens(*table, "--only-line", 2)), twice)
        self.assertEqual(len(twice & set(self.fens(*table, "--only-line=2", "--sample=5"))), 5)

    def test_the_dtz_is_the_same_in_every_command(self):
        for material, files, ranks in [("KRvK", 4, 4), ("KvKP", 4, 5), ("KRvKQ", 4, 3)]:
            with self.subTest(material):
                table = f"{files}x{ranks}", "--material", material, "--metric=dtz", "--rule=2"
                rows = self.tsv("positions", *table)
                self.mntb("export", *table, "--out", "table.npy")
                array = numpy.load(self.folder / "table.npy")
                self.assertEqual(len(rows), (array != -32768).sum())
                self.assertEqual([array[index_of(row["fen"], material, files)] for row in rows],
                                 [int(row["dtz"]) for row in rows])
                probed = self.tsv("probe", "--file", "-", "--rule=2",
                                  stdin="".join(row["fen"] + "\n" for row in rows[::7]))
                self.assertEqual([{key: row[key] for key in rows[0]} for row in probed], rows[::7])
                self.assert_results_as_counted(table, rows)

    def assert_results_as_counted(self, table, rows):
        stats = self.json("stats", *table)
        for side in "white", "black":
            own = [row for row in rows if row["fen"].split()[1] == side[0]]
            for result in "win", "cursed-win", "draw", "blessed-loss", "loss":
                self.assertEqual(stats[side][result.replace("-", "_")],
                                 sum(row["result"] == result for row in own))
            self.assertEqual({bar["dtz"]: bar["positions"] for bar in stats[side]["histogram"]},
                             collections.Counter(int(r["dtz"]) for r in own if r["dtz"] != "0"))
        cursed = [row for row in rows if row["result"] == "cursed-win"]
        self.assertGreater(len(cursed), 0)
        self.assertEqual(self.tsv("positions", *table, "--result", "cursed-win"), cursed)

    def test_a_sample_is_seeded_and_uniform(self):
        everything = self.fens("4x5", "--side", "b")
        self.assertEqual(self.fens("4x5", "--side", "b", "--sample", 10 ** 6), everything)
        self.assertEqual(self.fens("4x5", "--classes", "--sample", 10 ** 6),
                         self.fens("4x5", "--classes"))
        place = {fen: number * 4 // len(everything) for number, fen in enumerate(everything)}
        for size, seeds in (100, 20), (2000, 1):
            samples = [self.fens("4x5", "--side", "b", "--sample", size, "--seed", seed)
                       for seed in range(seeds)]
            self.assertEqual({len(set(sample)) for sample in samples}, {size})
            self.assertEqual(len(set(map(tuple, samples))), seeds)
            self.assertEqual(samples[0], self.fens("4x5", "--side", "b", "--sample", size))
            quarters = collections.Counter(place[fen] for fen in itertools.chain(*samples))
            for quarter in range(4):
                self.assertAlmostEqual(quarters[quarter], 500, delta=70)

    def test_probe_reads_every_form(self):
        rows = self.tsv("positions", "4x4", "--sample", 40)
        self.assertEqual(len(rows), 40)
        for form in "text", "epd", "tsv":
            listed = self.mntb("positions", "4x4", "--sample", 40, "--format", form).stdout
            probed = self.tsv("probe", "--file", "-", stdin=listed)
            self.assertEqual([{key: row[key] for key in rows[0]} for row in probed], rows)
        epd = self.mntb("positions", "8x10", "--longest", "--format", "epd").stdout
        self.assertEqual(epd.count(" dm 19;"), 8)

    def test_a_closed_pipe_ends_it_quietly(self):
        with subprocess.Popen([BIN / "mntb", "positions", "12x12"], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              restore_signals=False) as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", -signal.SIGPIPE))

    def test_bad_input_is_named(self):
        cases = {"8 --plies 9..3": "rising", "8 --plies x": "plies", "8 --side x": "w or b",
                 "8 --outcome mate": "win, loss or draw", "3..5": "one board", "": "missing",
                 "8 --material KQ": "material", "8x2 --material KPvK": "a pawn needs",
                 "8 --result win": "--metric dtz", "8 --only-line 101": "from 1 to 100"}
        for arguments, cause in cases.items():
            result = self.mntb("positions", *arguments.split(), code=2)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.stdout, "")


class Export(CommandTest):
    def test_what_cannot_be_written_is_refused_and_leaves_no_file(self):
        cases = [(["1000x1000", "--out", "a.npy"], 3, "GiB free"),
                 (["4x4", "--out", "absent/a.npy"], 3, "absent/a.npy"),
                 (["4x4", "--out", "."], 2, "not an ordinary file"),
                 (["4x4"], 2, "--out")]
        for arguments, code, cause in cases:
            self.assertIn(cause, self.mntb("export", *arguments, code=code).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_no_table_input_or_other_file_is_destroyed(self):
        self.mntb("generate", "5x5", "--dir", "t")
        table = self.folder / "t/KRvK-5x5.mntb"
        (self.folder / "soft.npy").symlink_to(table)
        os.link(table, self.folder / "hard.npy")
        (self.folder / "my.ini").write_text("[mine:chess]\n")
        (self.folder / "ini.npy").symlink_to("my.ini")
        (self.folder / "a.npy.part").write_text("a download")
        before = {path: path.read_bytes() for path in self.folder.rglob("*.*")}
        export = "export", "5x5", "--dir", "t", "--variants", "my.ini", "--out"
        for name in table, "t/KQvK-5x5.mntb", "soft.npy", "hard.npy", "my.ini", "ini.npy":
            self.assertIn("will not", self.mntb(*export, name, code=2).stderr)
        for _ in range(2):
            self.mntb(*export, "a.npy")
        (self.folder / "a.npy").unlink()
        self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*.*")}, before)

    def test_a_signal_leaves_no_file(self):
        command = [BIN / "mntb", "export", "24x24", "--out", "a.npy"]
        with subprocess.Popen(command, cwd=self.folder, env=self.environment) as export:
            while export.poll() is None and not any(self.folder.iterdir()):
                time.sleep(0.005)
            export.terminate()
            self.assertEqual(export.wait(), -signal.SIGTERM)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
