"""mntb check. Expected values are the papers', OEIS A225552's and the plain solver's."""

import re
import shlex
import shutil
import subprocess
import sys
import unittest
import xml.etree.ElementTree as ElementTree

from harness import BIN, ROOT, CommandTest


def boards(cases):
    return [(case["files"], case["ranks"]) for case in cases]


def values(cases):
    return {(case["files"], case["ranks"]): case["actual"] for case in cases}


class Verdicts(CommandTest):
    def test_table1_has_36_values_and_prints_them_beside_the_papers(self):
        result = self.json("check", "table1")
        self.assertEqual((result["claim"], result["holds"]), ("table1", True))
        self.assertEqual(len(result["equal"]), 36)
        self.assertEqual(values(result["equal"])[8, 8], 16)
        self.assertRegex(self.mntb("check", "table1").stdout, r"4 \| +7 \(7\) +9 \(9\)")

    def test_three_wide_is_attained_from_five(self):
        result = self.json("check", "three-wide", "3x3..30")
        self.assertEqual(values(result["not_attained"]), {(3, 3): 3, (3, 4): 5})
        self.assertEqual(result["parts"][0]["attained_from"], {"files": 3, "ranks": 5})
        self.assertIn("from 3x5 on", self.mntb("check", "three-wide", "3..9x3").stdout)
        self.assertNotIn("is attained", self.mntb("check", "three-wide", "3x4").stdout)

    def test_formulas_hold_with_their_exceptions_apart(self):
        result = self.json("check", "formulas", "3x3..12")
        self.assertEqual((result["counterexamples"], len(result["parts"])), ([], 11))
        self.assertEqual({case["part"] for case in result["exceptions"]}, {"f132", "f133", "f222"})
        second = result["exceptions"][1]
        self.assertEqual(
            (second["fen"], second["claimed"], second["actual"]), ("3/k1K/1R1 w - - 0 1", 1, 2)
        )
        self.assertTrue(result["not_attained"])
        self.assertIn("three ranks behind", result["domain"])
        short = self.mntb("check", "formulas", "3x3..12").stdout
        whole = self.mntb("check", "formulas", "3x3..12", "--all").stdout
        self.assertIn("more, which --all lists", short)
        self.assertEqual(
            whole.count("mntb line"), len(result["exceptions"]) + len(result["not_attained"])
        )

    def test_the_conjecture_holds_on_small_boards(self):
        result = self.json("check", "conjecture", "4..7x4..18")
        self.assertEqual((result["holds"], result["boards"]["outside_domain"]), (True, 1))

    def test_the_conjecture_fails_both_ways(self):
        result = self.json("check", "conjecture", "19x5", "10", "10x8", "8x10", "8x9", code=1)
        found = [
            (case["files"], case["ranks"], case["claimed"], case["actual"], case["direction"])
            for case in result["counterexamples"]
        ]
        self.assertEqual(
            found, [(8, 10, 18, 19, "above"), (5, 19, 24, 23, "below"), (10, 10, 20, 21, "above")]
        )
        for case in result["counterexamples"]:
            [row] = self.tsv("probe", case["fen"])
            self.assertEqual(int(row["plies"]), 2 * case["actual"] - 1)

    def test_the_command_shown_plays_the_counterexample_out(self):
        text = self.mntb("check", "conjecture", "8x10", "5x19", "--dir", "it's here", code=1).stdout
        self.assertRegex(text, r"(?s)above the claimed.*8x10.*below the claimed.*5x19.*FALSE")
        command = shlex.split(text[text.index("mntb line"):].splitlines()[0])
        self.assertEqual(command[-1], "it's here")
        self.assertRegex(self.mntb(*command[1:]).stdout, r"19\.\s+R\w+#")

    def test_capablanca_keeps_files_and_ranks_apart(self):
        result = self.json("check", "capablanca", "5x6", "6x5", "8x8")
        found = [(case["part"], case["actual"]) for case in result["equal"]]
        self.assertEqual([moves for _, moves in found], [7, 5, 9, 9, 10])
        self.assertEqual(found[-1][0], "mate with 1.Ra7")

    def test_diagonal_passes_from_the_terms_to_the_formula(self):
        rows = self.tsv("check", "diagonal", "10", "24..25")
        self.assertEqual(
            [(row["part"], row["actual"]) for row in rows],
            [("published term", "21"), ("published term", "54"), ("published term", "56"),
             ("formula", "56")],
        )
        kept = self.json("check", "diagonal", "--values", ROOT / "tables/longest-up-to-64.tsv")
        self.assertEqual([part["equal"] for part in kept["parts"]], [54 - 2, 64 - 24])

    def test_our_conjectures_on_boards_solved_afresh(self):
        result = self.json("check", "period", "9..11x19..20")
        self.assertEqual(boards(result["equal"]), [(10, 19), (10, 20), (11, 20)])
        upper, lower = self.json("check", "bounds", "3x3", "8x8..10")["parts"]
        self.assertEqual((upper["equal"], lower["equal"], lower["not_attained"]), (1, 1, 3))

    def test_the_queen_has_a_claim_of_her_own(self):
        result = self.json("check", "queen", "8..11x9..12")
        self.assertEqual({(row["files"], row["ranks"]): row["actual"] for row in result["equal"]},
                         {(9, 9): 11, (9, 10): 12, (9, 11): 12, (9, 12): 13, (10, 10): 12,
                          (10, 11): 13, (10, 12): 14, (11, 11): 14, (11, 12): 15})
        self.assertEqual(self.json("probe", result["equal"][0]["fen"])["moves"], 11)
        self.mntb("generate", "9x10", "--material", "KQvK")
        self.assertIn("1 read from tables", self.mntb("check", "queen", "10x9").stdout)
        rook = ROOT / "tables/longest-up-to-64.tsv"
        self.assertIn("not KQvK", self.mntb("check", "queen", "--values", rook, code=2).stderr)

    def test_thin(self):
        result = self.json("check", "thin", "1..2x1..8")
        self.assertEqual([part["equal"] for part in result["parts"]], [12, 12, 6])


class Ranges(CommandTest):
    def test_a_range_outside_the_domain_is_an_error(self):
        outside = {
            "table1": "6x9", "three-wide": "4x9", "formulas": "3x3", "conjecture": "4x4",
            "capablanca": "8x4", "diagonal": "5x6", "thin": "1..2x1..2",
        }
        for claim, board in outside.items():
            result = self.mntb("check", claim, board, code=2)
            self.assertIn("outside the domain", result.stderr)
            self.assertEqual(result.stdout, "")

    def test_bad_usage(self):
        self.assertIn("unknown claim", self.mntb("check", "fermat", code=2).stderr)
        self.assertIn("not a board", self.mntb("check", "table1", "3y3", code=2).stderr)
        self.assertIn("no grid", self.mntb("check", "thin", "--format", "svg", code=2).stderr)
        self.assertIn("three-wide", self.mntb("check", "--help").stdout)

    def test_a_large_missing_table_is_refused_at_once(self):
        result = self.mntb("check", "diagonal", "3..200", "--dir", "big", code=3)
        self.assertIn("'mntb generate 200x200 --dir big'", result.stderr)

    def test_tables_are_used_and_a_damaged_one_is_an_error(self):
        solved = self.json("check", "table1", "--threads", 1)
        self.mntb("generate", "3..5x3..13")
        read = self.json("check", "table1", "--threads", 3)
        self.assertEqual((read["boards"]["from_tables"], read["boards"]["solved"]), (30, 6))
        self.assertEqual(values(read["equal"]), values(solved["equal"]))
        path = self.folder / "tables/KRvK-5x9.mntb"
        damaged = bytearray(path.read_bytes())
        damaged[-20] ^= 1
        path.write_bytes(damaged)
        result = self.mntb("check", "table1", code=1)
        self.assertIn(path.name, result.stderr)
        self.assertEqual(result.stdout, "")


class Grids(CommandTest):
    def grid(self, form):
        return self.mntb("check", "conjecture", "5x18..19", "8x10", "--format", form, code=1).stdout

    def test_text_markdown_and_latex(self):
        self.assertRegex(self.grid("text"), r"5 \| +0 -1\n +8 \| \+1\n")
        self.assertIn("| 5 |  | 0 | -1 |\n| 8 | +1 |  |  |", self.grid("markdown"))
        self.assertIn("5 & ${}$ & ${0}$ & ${-1}$ \\\\", self.grid("latex"))

    def test_a_legend_or_else_the_papers_own_triangle(self):
        compared = self.mntb("check", "table1", "--format", "latex").stdout
        self.assertTrue(compared.endswith("in moves: computed (claimed).\n"), compared)
        lines = self.mntb("check", "table1", "--computed", "--format", "latex").stdout.splitlines()
        self.assertEqual(lines[-1], r"\end{tabular}")
        self.assertEqual([re.findall(r"\d+", line) for line in lines[-4:-1]],
                         [["6", "12", "13", "14"], ["7", "14", "15"], ["8", "16"]])

    def test_the_heat_map_gives_each_excess_its_own_colour(self):
        picture = ElementTree.fromstring(self.grid("svg"))
        colours = {box.get("fill") for box in picture.findall("{*}rect")}
        self.assertEqual(len(colours - {"#fff"}), 3)
        bound = self.mntb("check", "three-wide", "3x3..6", "--format", "svg").stdout
        self.assertIn("U(3,n) <= n+2", ElementTree.fromstring(bound).find("{*}title").text)


class Values(CommandTest):
    def setUp(self):
        super().setUp()
        self.rows = self.mntb("longest", "2x5", "10x8", "5x5", "--format", "tsv").stdout

    def check(self, text, *arguments, code=1):
        (self.folder / "u.tsv").write_text(text, newline="")
        return self.mntb("check", "conjecture", "--values", "u.tsv", *arguments, code=code)

    def test_values_stand_in_for_solving_and_the_report_says_so(self):
        text = self.check(self.rows).stdout
        self.assertIn("2 tested: 2 trusted from --values", text)
        fen = text.split("mntb line '")[1].split("'")[0]
        self.assertEqual((fen.count("/"), self.tsv("probe", fen)[0]["plies"]), (9, "37"))
        self.assertIn("1 solved, 1 trusted", self.check(self.rows, "8x9..10").stdout)

    def test_a_file_as_a_spreadsheet_saves_it(self):
        lines = ['"' + '"\t"'.join(row.split("\t")[::-1]) + '"' for row in self.rows.splitlines()]
        saved = "\ufeff# a comment\r\n" + "\r\n\t\t\r\n".join(lines)
        self.assertEqual(self.check(saved).stdout, self.check(self.rows * 2).stdout)
        self.assertEqual(self.check(saved).stdout, self.check(saved.replace("\n", "")).stdout)

    def test_csv_and_utf_16_give_the_same_report(self):
        report = self.check(self.rows).stdout
        for delimiter in ",;":
            saved = self.rows.replace("\t19\t", "\t19.0\t").replace("\t", delimiter)
            self.assertEqual(self.check("Longest mates, 2026\n\n" + saved).stdout, report)
        (self.folder / "u.txt").write_text(self.rows, encoding="utf-16")
        self.assertEqual(self.mntb("check", "conjecture", "--values=u.txt", code=1).stdout, report)

    def test_a_row_of_other_rules_is_no_evidence_about_the_rook(self):
        for options, words in (
            (["6x6", "--fairy", "R=RF", "--material", "KRvK"], "other rules (--fairy R=RF)"),
            (["--variant", "losalamos"], "other rules (--variant losalamos)"),
            (["2x9", "--material", "KNvK"], "of KNvK, not KRvK"),
            (["6x6", "--metric", "dtz"], "no column 'moves'"),
        ):
            rows = self.mntb("longest", *options, "--format", "tsv").stdout
            self.assertIn(words, self.check(rows, code=2).stderr)
        amazon = (ROOT / "tables/amazon-square.tsv").read_text()
        self.assertIn("other rules (--fairy A=QN)", self.check(amazon, code=2).stderr)

    def test_a_row_from_a_theorem_is_no_evidence(self):
        proved = self.mntb("longest", "8x15", "--memory", 1, "--format", "tsv").stdout
        self.assertIn("no solved rows", self.check(proved, code=2).stderr)
        self.assertIn("1 tested: 1 solved", self.check(self.rows + proved, "8x15", code=0).stdout)

    def test_a_bad_file_is_refused_with_its_line(self):
        bad = {
            "no solved rows": "",
            "line 1: the header has no column": self.rows.replace("moves", "plies"),
            "line 3: '#N/A'": self.rows.replace("10\t8\t", "#N/A\t8\t"),
            "line 3: 'many'": self.rows.replace("\t19\t", "\tmany\t"),
            "line 3: ": self.rows.replace("10\t8\t", "10\t9\t"),
            "line 5: the moves and the position are missing": self.rows + "6\t6\n",
            "line 7: 10x8 has 18 moves": self.rows + self.rows.replace("\t19\t", "\t18\t"),
        }
        for message, text in bad.items():
            self.assertIn(message, self.check(text, code=2).stderr)
        self.mntb("check", "conjecture", "--values", "absent.tsv", code=3)
        self.mntb("check", "thin", "--values", "u.tsv", code=2)


class KeptValues(CommandTest):
    GRID = ROOT / "tables/longest-up-to-64.tsv"

    def test_the_conjectures_that_the_results_page_upholds(self):
        for claim in "table1", "diagonal", "bounds", "period", "exact":
            self.mntb("check", claim, "--values", self.GRID)

    def test_the_exact_conjecture_meets_the_held_out_boards_and_can_fail(self):
        held_out = ROOT / "tables/longest-held-out.tsv"
        found = values(self.json("check", "exact", "--values", held_out)["equal"])
        self.assertGreater(len(found), 100)
        self.assertEqual([found[board] for board in ((64, 71), (66, 76), (88, 95), (90, 100))],
                         [154, 162, 210, 218])
        wrong = held_out.read_text().replace("\n64\t71\t154\t", "\n64\t71\t155\t")
        (self.folder / "wrong.tsv").write_text(wrong)
        report = self.json("check", "exact", "--values", "wrong.tsv", code=1)
        self.assertEqual(boards(report["counterexamples"]), [(64, 71)])

    def test_the_results_page_is_up_to_date(self):
        shutil.copy(ROOT / "docs/results.md", self.folder)
        script = ROOT / "tools/scripts/update-results.py"
        subprocess.run(
            [sys.executable, script, "--mntb", BIN / "mntb", "--docs", self.folder], check=True)
        for name in "results.md", "heat-map.svg":
            fresh, kept = (self.folder / name).read_bytes(), (ROOT / "docs" / name).read_bytes()
            self.assertTrue(fresh == kept, f"{name} is stale: run {script.name}")

    def prove(self, *names):
        command = [sys.executable, ROOT / "tables/verify.py", "--mntb", BIN / "mntb"]
        return subprocess.run([*command, "--data", self.folder, *names], capture_output=True,
                              text=True)

    def test_proving_kept_values_again_gives_the_listed_rows(self):
        shutil.copy(self.GRID, self.folder)
        for names in ["8x10", "2x5"], ["5x19", "8x10"]:
            self.assertEqual(self.prove(*names).returncode, 0)
        fresh = (self.folder / "verified.tsv").read_text().splitlines()
        self.assertEqual([row.split("\t")[2] for row in fresh[-4:]], ["moves", "", "23", "19"])
        self.assertLess(set(fresh), set((ROOT / "tables/verified.tsv").read_text().splitlines()))

    def test_a_wrong_kept_value_is_not_listed(self):
        kept = self.GRID.read_text().replace("\n8\t10\t19\t", "\n8\t10\t18\t")
        (self.folder / self.GRID.name).write_text(kept)
        self.assertIn("8x10: the table does not prove", self.prove("8x10").stderr)
        self.assertIn("no kept values go by the name '65x66'", self.prove("65x66").stderr)
        self.assertFalse((self.folder / "verified.tsv").exists())


class Slow(CommandTest):
    def test_the_default_ranges(self):
        for claim in "three-wide formulas capablanca diagonal thin bounds exact".split():
            self.assertIn("HOLDS", self.mntb("check", claim).stdout)
        against = values(self.json("check", "conjecture", code=1)["counterexamples"])
        self.assertEqual([against[b] for b in ((8, 10), (5, 19), (20, 20))], [19, 23, 44])


if __name__ == "__main__":
    unittest.main()
