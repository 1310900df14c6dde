"""mntb probe --format svg and --format latex. With the argument Latex, TeX compiles the second."""

import re
import subprocess
import unittest
from xml.etree import ElementTree

import peers
from harness import CommandTest

SVG = "{http://www.w3.org/2000/svg}"
CELL = 100
PICTURES = [("Ka1 Rc4 kd5", "--board", "8x10"),
            ("Ka1 Rc4 kd5 b", "--heat", "k"),
            ("Kc6 Ab5 ka8", "--variant", "capablanca", "--heat", "archbishop"),
            ("Kb3 Pc5 ke5", "--variant", "losalamos", "--heat", "c5"),
            ("3x300 Ka1 Rb100 kc290", "--heat", "R"),
            ("k4KR w",),
            ("24x24 Ka1 Rb1 kk12", "--heat", "Rb1")]


def labels(svg):
    """The words of a picture, by their centres."""
    return {(int(text.get("x")), int(text.get("y")) - int(text.get("font-size")) * 35 // 100):
            text.text for text in svg.iter(SVG + "text")}


def square_at(svg, x, y):
    """By the coordinates that are written beside the board."""
    words = labels(svg)
    file = next(word for (at, _), word in words.items() if at == x and word.islower())
    rank = min((at, word) for (at, level), word in words.items() if level == y)[1]
    return file + rank


class Pictures(CommandTest):
    def draw(self, *arguments):
        return ElementTree.fromstring(self.mntb("probe", *arguments, "--format", "svg").stdout)

    def test_the_arrow_points_at_the_best_moves_square(self):
        for arguments in PICTURES[0], PICTURES[2], PICTURES[4]:
            svg = self.draw(*arguments)
            arrow, = (path for path in svg.iter(SVG + "path") if path.get("opacity"))
            tip = re.findall(r"(\d+) (\d+)", arrow.get("d"))[3]
            answer = self.json("probe", *arguments[:-2 if "--heat" in arguments else None])
            self.assertTrue(answer["best"].endswith(square_at(svg, *map(int, tip))), arguments)
            self.assertEqual(svg.find(SVG + "title").text, answer["fen"])

    def test_each_number_of_a_heat_map_is_that_squares_probe(self):
        svg = self.draw("5x6 Ka1 Rc4 kd5 b", "--heat", "rook")
        numbers = {square_at(svg, *centre): word for centre, word in labels(svg).items()
                   if re.fullmatch(r"\d+|=", word) and centre[0] % CELL == 50}
        self.assertEqual(len(numbers), 5 * 6 - 3)
        rows = self.json("probe", "--file", "-",
                         stdin="\n".join(f"5x6 Ka1 R{square} kd5 b" for square in numbers))
        self.assertEqual(list(numbers.values()), [str(row["moves"] or "=") for row in rows])
        self.assertIn("=", numbers.values())

    def test_a_long_board_leaves_out_its_empty_ranks(self):
        self.assertLess(int(self.draw(*PICTURES[4]).get("viewBox").split()[3]), 30 * CELL)

    def test_latex_draws_each_position_of_a_file(self):
        result = self.mntb("probe", "--file", "-", "--format", "latex", code=2,
                           stdin="Ka1 Rc4 kd5\n\\input{x}\n2k/3/KR1 w")
        self.assertEqual(result.stdout.count("\\end{tikzpicture}"), 2)
        self.assertNotIn("input", result.stdout)

    def test_what_cannot_be_drawn_says_why(self):
        for arguments, cause in ((["Ka1 Rc4 kd5", "--heat", "R"], "--format svg"),
                                 (["Ka1 Rc4 kd5", "--format", "svg", "--heat", "Q"], "no piece"),
                                 (["Ka1 Rc4 kd5", "--format", "svg", "--heat", "king"], "than one"),
                                 (["--file", "-", "--format", "svg"], "one position")):
            result = self.mntb("probe", *arguments, code=2)
            self.assertEqual(result.stdout, "")
            self.assertIn(cause, result.stderr)


class Latex(CommandTest):
    def test_each_picture_fits_a_page_of_an_article(self):
        pages = [self.mntb("probe", *arguments, "--format", "latex").stdout
                 for arguments in PICTURES]
        (self.folder / "paper.tex").write_text(
            "\\documentclass{article}\\usepackage{tikz}\\begin{document}\\noindent\n" +
            "\\newpage\\noindent\n".join(pages) + "\\end{document}\n")
        result = subprocess.run([peers.find("pdflatex"), "-halt-on-error", "paper.tex"], text=True,
                                cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertIn(f"({len(pages)} pages", result.stdout)
        self.assertNotRegex(result.stdout, "Overfull|Warning")


if __name__ == "__main__":
    unittest.main(defaultTest="Pictures")
