"""Compares the libraries with each released ABI, which was recorded from a Debug build by

abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed
      --short-locs --drop-undefined-syms --exported-interfaces-only --drop-private-types
      --headers-dir include/mntb lib/LIBRARY.so
"""

import os
import re
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import BUILD, ROOT, CommandTest

RECORDS = sorted(Path(__file__).resolve().parent.glob("*/*.abi"))
DEBUG_BUILD = BUILD / "tests/release/debug"
GROWING = "mntb_statistics", "mntb_pawn_rules"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def public_part(abi):
    """abidw describes mntb_variant, though the headers only name it."""
    corpus = ElementTree.fromstring(abi)
    for struct in corpus.findall(".//class-decl[@name='mntb_variant']"):
        struct[:] = []
        struct.set("size-in-bits", "0")
    return ElementTree.tostring(corpus, encoding="unicode").replace('"', "'")


def without_growth(abi, record):
    """The headers let some structs be lengthened. A suppression rule would hide any other change
    to them as well, so cut them back to their released members instead."""
    corpus = ElementTree.fromstring(abi)
    for path in (f".//class-decl[@name='{name}']" for name in GROWING):
        released = ElementTree.parse(record).find(path)
        for struct in [] if released is None else corpus.findall(path):
            for member in struct[len(released):]:
                struct.remove(member)
                struct.set("size-in-bits", released.get("size-in-bits"))
    return ElementTree.tostring(corpus, encoding="unicode").replace('"', "'")


class Abi(CommandTest):
    @classmethod
    def setUpClass(cls):
        run("cmake", "-S", ROOT, "-B", DEBUG_BUILD, "-DMNTB_BUILD_TOOLS=OFF",
            "-DMNTB_BUILD_GENERATE=ON", "-DCMAKE_BUILD_TYPE=Debug")
        run("cmake", "--build", DEBUG_BUILD, "--target", "mntb_shared", "mntb_generate_shared",
            "-j", str(os.cpu_count()))

    def today(self, record):
        return without_growth(run(
            "abidw", "--no-architecture", "--no-show-locs", "--exported-interfaces-only",
            "--drop-private-types", "--headers-dir", ROOT / "include/mntb",
            DEBUG_BUILD / f"lib/{record.stem}.so"), record)

    def compare(self, record, today):
        (self.folder / "released.abi").write_text(public_part(record.read_text()))
        (self.folder / "today.abi").write_text(public_part(today))
        return subprocess.run(
            ["abidiff", "--no-added-syms", "--no-default-suppression", "released.abi", "today.abi"],
            cwd=self.folder, capture_output=True, text=True)

    def test_nothing_released_has_changed(self):
        self.assertEqual({record.stem for record in RECORDS}, {"libmntb", "libmntb-generate"})
        for record in RECORDS:
            with self.subTest(record):
                result = self.compare(record, self.today(record))
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_breaks_are_noticed(self):
        breaks = {
            "mntb_mate_fits": (r"mntb_mate_fits", "mntb_mate_is_in_time"),
            "MNTB_MISSING_TABLE": (r"(MNTB_MISSING_TABLE' value=)'6'", r"\1'16'"),
            "mntb_position": (r"(name='mntb_position' size-in-bits=')", r"\g<1>1"),
            "white_rook": (r"(bits=')\d+('>\s*<var-decl name='white_rook')", r"\g<1>0\2"),
            "mntb_close": (r"(<function-decl name='mntb_close'.*\n)(.*<parameter.*\n)", r"\1\2\2"),
        }
        today = self.today(RECORDS[0])
        for name, (pattern, replacement) in breaks.items():
            with self.subTest(name):
                result = self.compare(RECORDS[0], re.sub(pattern, replacement, today))
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(name, result.stdout)


if __name__ == "__main__":
    unittest.main()
