"""Compares libmntb with the released ABI, which was recorded from a Debug build by

abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed
      --short-locs --drop-undefined-syms --exported-interfaces-only --drop-private-types
      --headers-dir include/mntb lib/libmntb.so
"""

import os
import re
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import BUILD, ROOT, CommandTest

RELEASED = (Path(__file__).parent / "1.0.0/libmntb.abi").read_text()
DEBUG_BUILD = BUILD / "tests/release/debug"
STATISTICS = ".//class-decl[@name='mntb_statistics']"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def without_growth(abi):
    """The header lets mntb_statistics be lengthened. A suppression rule would hide any other
    change to it as well, so cut it back to its released members instead."""
    released = ElementTree.fromstring(RELEASED).find(STATISTICS)
    corpus = ElementTree.fromstring(abi)
    for struct in corpus.findall(STATISTICS):
        for member in struct[len(released):]:
            struct.remove(member)
            struct.set("size-in-bits", released.get("size-in-bits"))
    return ElementTree.tostring(corpus, encoding="unicode").replace('"', "'")


class Abi(CommandTest):
    @classmethod
    def setUpClass(cls):
        run("cmake", "-S", ROOT, "-B", DEBUG_BUILD, "-DMNTB_BUILD_TOOLS=OFF",
            "-DCMAKE_BUILD_TYPE=Debug")
        run("cmake", "--build", DEBUG_BUILD, "--target", "mntb_shared", "-j", str(os.cpu_count()))
        cls.today = without_growth(run(
            "abidw", "--no-architecture", "--no-show-locs", "--exported-interfaces-only",
            "--drop-private-types", "--headers-dir", ROOT / "include/mntb",
            DEBUG_BUILD / "lib/libmntb.so"))

    def compare(self, today):
        (self.folder / "released.abi").write_text(RELEASED)
        (self.folder / "today.abi").write_text(today)
        return subprocess.run(
            ["abidiff", "--no-added-syms", "--no-default-suppression", "released.abi", "today.abi"],
            cwd=self.folder, capture_output=True, text=True)

    def test_nothing_released_has_changed(self):
        result = self.compare(self.today)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_breaks_are_noticed(self):
        breaks = {
            "mntb_mate_fits": (r"mntb_mate_fits", "mntb_mate_is_in_time"),
            "MNTB_MISSING_TABLE": (r"(MNTB_MISSING_TABLE' value=)'6'", r"\1'16'"),
            "mntb_position": (r"(name='mntb_position' size-in-bits=')", r"\g<1>1"),
            "white_rook": (r"(bits=')\d+('>\s*<var-decl name='white_rook')", r"\g<1>0\2"),
            "mntb_close": (r"(<function-decl name='mntb_close'.*\n)(.*<parameter.*\n)", r"\1\2\2"),
        }
        for name, (pattern, replacement) in breaks.items():
            with self.subTest(name):
                result = self.compare(re.sub(pattern, replacement, self.today))
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(name, result.stdout)


if __name__ == "__main__":
    unittest.main()
