"""Runs the examples in the docs, and compares what they print."""

import doctest
import os
import re
import subprocess
import unittest

from built import PackageTest
from harness import BIN, ROOT

FLAGS = doctest.NORMALIZE_WHITESPACE


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Pages(PackageTest):
    def run_commands(self, block):
        for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            printed = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, text=True,
                                     check=True).stdout
            self.assertTrue(doctest.OutputChecker().check_output(expected, printed, FLAGS),
                            f"{command} printed:\n{printed}")

    def run_python(self, block, names):
        test = doctest.DocTestParser().get_doctest(block, names, "page", None, 0)
        report = []
        result = doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append,
                                                              clear_globs=False)
        names.update(test.globs)
        self.assertTrue(result.attempted and not result.failed, "".join(report))

    def run_page(self, name, blocks_stand_alone):
        os.environ.update(PATH=f"{BIN}:{os.environ['PATH']}", MPLBACKEND="agg")
        text, names = (ROOT / "docs" / name).read_text(), {}
        blocks = re.findall(r"^```(console|pycon)\n(.*?)^```", text, re.M | re.S)
        self.assertTrue(blocks)
        for language, block in blocks:
            with self.subTest(block.splitlines()[0]):
                if language == "console":
                    self.run_commands(block)
                else:
                    self.run_python(block, {} if blocks_stand_alone else names)

    def test_python(self):
        self.run_page("python.md", blocks_stand_alone=False)

    def test_commands(self):
        self.run_page("commands.md", blocks_stand_alone=True)

    def test_exporting(self):
        self.run_page("exporting.md", blocks_stand_alone=True)

    def test_links_lead_to_files_and_headings(self):
        for page in ROOT / "README.md", *(ROOT / "docs").glob("*.md"):
            prose = re.sub(r"`[^`\n]*`", "", page.read_text())
            for name, anchor in re.findall(r"\]\((?!\w+:)([^)#,]*)#?([^),]*)\)", prose):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_recipes(self):
        self.run_page("recipes.md", blocks_stand_alone=True)
        self.assertEqual((self.folder / "longest.png").read_bytes()[1:4], b"PNG")


if __name__ == "__main__":
    unittest.main()
