"""What every program must do on a system that gives it less than it expects."""

import os
import re
import shlex
import subprocess
import unittest

from harness import BIN, BUILD, ROOT, CommandTest

CORNERS = "'7k/8/8/8/8/8/8/R6K w'"
CERTIFICATE = shlex.quote(str(ROOT / "tables/KRvK-3xn.proof"))
MPI = {"OMPI_MCA_ess_singleton_isolated": "1", "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self"}

# A job for each command and program. Each ends with exit code 0 on a sound system.
JOBS = [
    "mntb generate 16 --threads 4 --force",
    "mntb longest 16 --threads 4",
    "mntb stats 15",
    "mntb list",
    "mntb positions 15 --longest",
    "mntb export 5 --out table.npy",
    "mntb probe 'White: Ka1 Rb1 Black: Kd5' --board 15",
    f"mntb line {CORNERS}",
    "mntb review game.pgn",
    "mntb verify 8 --threads 4",
    "mntb check table1 --threads 4",
    "mntb prove --files 3",
    "mntb solve '7k/8/6K1/8/8/8/8/R7 w' --mate 1",
    f"mntb explain {CORNERS}",
    "mntb uci",
    "mntb serve --port 0",
    "mntb bench 4x4 --plain 4x4 --runs 1 --threads 4",
    "mntb-puzzles queens 9 --count --threads 4",
    f"mntb-prove-check {CERTIFICATE}",
    "mntb-mpi generate 16 --threads 4 --force",
]

# Those that write a file, with its name. A damaged table makes generate print as it writes.
WRITERS = {
    "mntb generate 9": "tables/KRvK-9x9.mntb",
    "mntb-mpi generate 9": "tables/KRvK-9x9.mntb",
    "mntb prove --files 3 --out three.proof": "three.proof",
}


class Programs(CommandTest):
    def setUp(self):
        super().setUp()
        self.mntb("generate", "8")
        (self.folder / "game.pgn").write_text(f'[FEN "{CORNERS[1:-1]}"]\n\n1. Ra7 *\n')

    def launch(self, job, closed=(), **variables):
        program, *arguments = shlex.split(job)
        sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0:detect_leaks=0"
        return subprocess.run(
            [BIN / program, *arguments], cwd=self.folder, capture_output=True, text=True,
            input=f"position fen {CORNERS[1:-1]}\ngo\n", timeout=300,
            env={**self.environment, **MPI, "ASAN_OPTIONS": sanitizer, **variables},
            preexec_fn=lambda: [os.close(descriptor) for descriptor in closed])

    def on_poor_system(self, defect, job):
        return self.launch(job, LD_PRELOAD=BUILD / "tests/system/libpoor_system.so",
                           POOR_SYSTEM=defect, OMP_NUM_THREADS="4")

    def test_every_command_and_program_has_a_job(self):
        listing = re.search(r"Commands:\n(.*?)\n\n", self.mntb("--help").stdout, re.S)[1]
        names = {"mntb-" + name for name in re.findall(r"^  (\w+)", listing, re.M)}
        names |= {path.name for path in BIN.glob("mntb-*")}
        self.assertEqual({job.replace("mntb ", "mntb-").split()[0] for job in JOBS}, names)

    def test_an_old_xxhash_is_refused(self):
        for job in JOBS:
            with self.subTest(job):
                result = self.on_poor_system("old-xxhash", job)
                self.assertEqual(result.returncode, 3, result.stderr)
                self.assertRegex(result.stderr, r"xxHash.*0\.8")
                self.assertEqual(result.stdout, "")

    def test_without_threads_work_goes_on_or_the_environment_is_blamed(self):
        codes = {}
        for job in JOBS:
            with self.subTest(job):
                result = self.on_poor_system("no-threads", job)
                codes[job] = result.returncode
                if result.returncode:
                    self.assertEqual(result.returncode, 3, result.stderr)
                    self.assertRegex(result.stderr, "mntb: .*thread")
        self.assertEqual((codes["mntb list"], codes["mntb uci"]), (0, 0))
        self.assertIn(3, codes.values())
        self.mntb("verify", "8")

    def test_closed_streams_spoil_no_file(self):
        for job, name in WRITERS.items():
            path = self.folder / name
            path.write_text("junk")
            self.assertEqual(self.launch(job).returncode, 0)
            sound = path.read_bytes()
            for closed in ([0], [1], [2], [0, 1, 2]):
                with self.subTest(job, closed=closed):
                    path.write_text("junk")
                    self.assertEqual(self.launch(job, closed).returncode, 3 if 1 in closed else 0)
                    self.assertEqual(path.read_bytes(), sound)

    def test_output_that_cannot_be_written_is_a_failure(self):
        for job in JOBS:
            if not job.startswith(("mntb serve", "mntb bench", "mntb prove")):
                with self.subTest(job):
                    self.assertEqual(self.launch(job, closed=[1]).returncode, 3)


class Configuration(CommandTest):
    OLD = {
        "zstd": ("zstd.h", r"(ZSTD_VERSION_MINOR +)\d+", r"\g<1>2", r"zstd 1\.3\.0.*found 1\.2\."),
        "xxhash": ("xxhash.h", r"(XXH_VERSION_MINOR +)\d+", r"\g<1>7", r"0\.8\.0.*found 0\.7\."),
        "jansson": ("jansson.h", r"(MINOR_VERSION +)\d+", r"\g<1>9", r"2\.13.*found 2\.9\."),
        "microhttpd": ("microhttpd.h", r"(MHD_VERSION )0x\w+", r"\g<1>0x00097200",
                       r"left out.*0\.9\.74.*found 0\.9\.72"),
    }

    def test_old_libraries_are_named(self):
        cache = (BUILD / "CMakeCache.txt").read_text()
        for name, (header, pattern, replacement, message) in self.OLD.items():
            with self.subTest(name):
                folder = re.search(rf"MNTB_{name}_INCLUDE_DIR:PATH=(.*)", cache)[1]
                with open(f"{folder}/{header}") as real:
                    (self.folder / header).write_text(re.sub(pattern, replacement, real.read()))
                result = subprocess.run(
                    ["cmake", "-S", ROOT, "-B", self.folder / "build", "-UMNTB_*_INCLUDE_DIR",
                     "-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON",
                     f"-DMNTB_{name}_INCLUDE_DIR={self.folder}"], capture_output=True, text=True)
                self.assertRegex(" ".join((result.stdout + result.stderr).split()), message)
                self.assertEqual(result.returncode == 0, name == "microhttpd")


if __name__ == "__main__":
    unittest.main(defaultTest="Programs")
