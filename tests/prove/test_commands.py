"""prove --files, the kept certificates, and the checker's independence."""

import os
import pty
import subprocess
import unittest

from harness import BIN, ROOT, SANITIZED, CommandTest


def claim(result):
    return result["files"], result["offset"], result["from"], result["sharp"]


class Finding(CommandTest):
    def find_and_check(self, files):
        found = self.json("prove", "--files", files, "--out", "p")
        self.assertEqual(claim(self.json("prove", "--check", "p")), claim(found))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["p"])
        return claim(found), [(board["ranks"], board["moves"]) for board in found["shorter"]]

    # The short boards' values are from Table 1 of arXiv 1403.4966.
    def test_width_3(self):
        self.assertEqual(self.find_and_check(3), ((3, 2, 5, True), [(3, 3), (4, 5)]))

    @unittest.skipIf(SANITIZED, "slow, and the same code as width 3")
    def test_width_4(self):
        self.assertEqual(self.find_and_check(4), ((4, 4, 5, True), [(3, 5), (4, 7)]))

    def test_the_kept_certificates(self):
        for files, offset in ((3, "2"), (4, "4")):
            (row,) = self.tsv("prove", "--check", ROOT / f"tables/KRvK-{files}xn.proof")
            self.assertEqual(claim(row), (str(files), offset, "5", "true"))

    def test_the_checker_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        with subprocess.Popen([BIN / "mntb-prove-check", ROOT / "tables/KRvK-8xn.proof"],
                              stderr=terminal) as checker:
            os.close(terminal)
            shown = os.read(screen, 100)
            checker.kill()
        os.close(screen)
        self.assertRegex(shown.decode(), r"checking the upper bound: \d+%")

    def test_running_out_of_time_proves_nothing_and_keeps_the_old_file(self):
        (self.folder / "p").write_text("old")
        result = self.mntb("prove", "--files", 5, "--out", "p", "--time-limit", "0.000001", code=4)
        self.assertEqual(result.stdout, "")
        self.assertIn("not proved", result.stderr)
        self.assertEqual({p.name: p.read_text() for p in self.folder.iterdir()}, {"p": "old"})

    def test_no_link_or_other_name_lets_a_certificate_take_a_tables_place(self):
        self.mntb("generate", "3x3")
        table = self.folder / "tables/KRvK-3x3.mntb"
        sound = table.read_bytes()
        (self.folder / "copy").write_bytes(sound)
        (self.folder / "link").symlink_to(table)
        (self.folder / "dangling").symlink_to("tables/KRvK-4x4.mntb")
        for name, code in ("copy", 2), ("link", 2), ("dangling", 3):
            self.mntb("prove", "--files", 3, "--out", name, code=code)
        self.assertEqual([path.read_bytes() for path in table.parent.iterdir()], [sound])
        self.assertEqual((self.folder / "copy").read_bytes(), sound)

    def test_refusals(self):
        for code, reason, *arguments in (
                (2, "cannot force mate", "--files", 2), (2, "out of reach", "--files", 9),
                (2, "--files", "--files", "x"), (2, "give one of",),
                (2, "give one of", "--paper", "--files", 3), (2, "--out", "--paper", "--out", "p"),
                (2, "table", "--files", 8, "--out", "KRvK-8x8.mntb"),
                (2, "empty", "--files", 8, "--out", ""),
                (3, "missing/p", "--files", 8, "--out", "missing/p"),
                (3, "cannot write", "--files", 8, "--out", "."),
                (3, "cannot be read", "--check", "missing"), (3, "cannot be read", "--check", ".")):
            with self.subTest(arguments):
                self.assertIn(reason, self.mntb("prove", *arguments, code=code).stderr)

    def test_help(self):
        self.assertIn("Example", self.mntb("prove", "--help").stdout)
        self.assertIn("Example", self.mntb("--help", program="mntb-prove-check").stdout)

    def test_the_build_refuses_a_checker_that_links_the_solver(self):
        hook = self.folder / "hook.cmake"
        hook.write_text("cmake_language(DEFER CALL target_link_libraries mntb_proof_check "
                        "PRIVATE mntb_solve)\n")
        result = subprocess.run(
            ["cmake", "-S", ROOT, "-B", self.folder / "build", f"-DCMAKE_PROJECT_INCLUDE={hook}"],
            capture_output=True, text=True)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("must stand alone", result.stderr)


if __name__ == "__main__":
    unittest.main()
