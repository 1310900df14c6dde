"""Installs the build, moves it, and uses it from outside the checkout."""

import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ROOT, read_tsv

HERE = Path(__file__).resolve().parent
EXAMPLES = ROOT / "docs" / "examples"
CAPABLANCA = "7k/8/8/8/8/8/8/R6K w - - 0 1"


def run(*command, code=0, cwd=None, **variables):
    result = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in variables.items()}},
    )
    if result.returncode != code:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout if code == 0 else result.stderr


def setUpModule():
    global WORK, PREFIX, LIB, MNTB, TABLES
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    WORK = Path(folder.name)
    run("cmake", "--install", BUILD, "--prefix", WORK / "installed")
    PREFIX = (WORK / "installed").rename(WORK / "moved")
    LIB = next(PREFIX.rglob("libmntb.a")).parent
    MNTB = PREFIX / "bin" / "mntb"
    TABLES = WORK / "my tables"
    run(MNTB, "generate", "8x8", "--dir", TABLES)


@functools.cache
def origin():
    """A git repository of the sources. The checkout itself need not be one."""
    copy = WORK / "origin"
    for folder in ("docs", "include", "src", "tools"):
        shutil.copytree(ROOT / folder, copy / folder,
                        ignore=shutil.ignore_patterns("node_modules", "__pycache__"))
    for file in ("CMakeLists.txt", "LICENSE", "pyproject.toml"):
        shutil.copy(ROOT / file, copy)
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@invalid",
           "-c", "commit.gpgsign=false"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message=Copy the sources")
    return copy


def check_python(python, *folders):
    """Outside the checkout, and with no variable set."""
    script = (f"import sys; sys.path += sys.argv[1:]; import mntb; "
              f"print(mntb.Tablebase().probe('{CAPABLANCA}').plies, mntb.longest('3x3').moves)")
    assert run("env", "-i", python, "-B", "-c", script, *folders, cwd=WORK) == "17 3\n"


def symbols(*arguments):
    lines = run("nm", "--portability", *arguments).splitlines()
    return {line.split()[0].split("@")[0] for line in lines if line and not line.endswith(":")}


def needed_by(library):
    dynamic = run("objdump", "--private-headers", library)
    return set(re.findall(r"NEEDED +lib(\w+)", dynamic)) - {"c", "pthread"}


def declared(*headers, taking=""):
    text = "".join((PREFIX / "include/mntb" / header).read_text() for header in headers)
    return set(re.findall(rf"^MNTB_API [^(]*?(mntb_\w+)\({taking}", text, re.M))


@functools.cache
def commands():
    listing = re.search(r"Commands:\n(.*?)\n\n", run(MNTB, "--help"), re.S)[1]
    return re.findall(r"^  (\w+)", listing, re.M)


@functools.cache
def options_by_command():
    """Leaves out the commands that were not built, which exit with 3."""
    found = {}
    for command in commands():
        result = subprocess.run([MNTB, command, "--help"], capture_output=True, text=True)
        if result.returncode != 3:
            found[command] = re.findall(r"^  (--[\w-]+)", result.stdout, re.M)
    return found


class Libraries(unittest.TestCase):
    def test_shared_library_exports_exactly_the_header(self):
        self.assertIn("mntb_probe", declared("mntb.h"))
        self.assertEqual(symbols("--dynamic", "--defined-only", LIB / "libmntb.so"),
                         declared("mntb.h", "variant.h", "diagram.h"))

    def test_generation_libraries_export_exactly_their_header(self):
        self.assertIn("mntb_generate", declared("generate.h"))
        for option, library in (("--dynamic", "so"), ("--extern-only", "a")):
            self.assertEqual(symbols(option, "--defined-only", LIB / f"libmntb-generate.{library}"),
                             declared("generate.h", "positions.h", "variants_file.h"))

    def test_the_fathom_library_exports_only_fathoms_names(self):
        names = symbols("--dynamic", "--defined-only", LIB / "libmntb-fathom.so")
        self.assertLessEqual({"tb_init", "tb_free", "TB_LARGEST"}, names)
        self.assertEqual([name for name in names if not name.lower().startswith("tb_")], [])

    def test_only_libmntb_looks_inside_a_tablebase(self):
        own = symbols("--defined-only", LIB / "libmntb-generate.so")
        self.assertIn("mntb_generate", own)
        self.assertEqual(own & declared("mntb.h", taking="mntb_tablebase"), set())

    def test_static_library_defines_only_prefixed_names(self):
        names = symbols("--extern-only", "--defined-only", LIB / "libmntb.a")
        self.assertIn("mntb_probe", names)
        self.assertEqual([name for name in names if not name.startswith("mntb_")], [])

    def test_no_writable_globals(self):
        objects = run("objdump", "--syms", LIB / "libmntb.a")
        self.assertIn("mntb_probe", objects)
        self.assertEqual(re.findall(r" O \.t?(?:bss|data)(?!\.rel\.ro).*", objects), [])

    def test_never_prints_exits_or_uses_openmp(self):
        used = symbols("--dynamic", "--undefined-only", LIB / "libmntb.so")
        self.assertIn("malloc", used)
        banned = re.compile(
            r"_*(v?[fd]?printf(_chk)?|f?puts|putchar|perror|fwrite|std(out|err)|[eE]xit|abort"
            r"|assert_fail|signal|sigaction|GOMP_.*|omp_.*|kmpc_.*)"
        )
        self.assertEqual(list(filter(banned.fullmatch, used)), [])

    def test_soname_and_dependencies(self):
        for name in "mntb", "mntb-generate", "mntb-fathom":
            self.assertRegex(run("objdump", "--private-headers", LIB / f"lib{name}.so"),
                             rf"SONAME +lib{name}\.so\.2\n")
        self.assertEqual(needed_by(LIB / "libmntb.so"), {"zstd", "xxhash", "utf8proc"})


class Examples(unittest.TestCase):
    def check_probe(self, program):
        output = run(program, TABLES, CAPABLANCA, LD_LIBRARY_PATH=LIB)
        self.assertRegex(output, r"^win in 17 plies\n(\S+ ){16}\S+#\n$")
        message = run(program, WORK, CAPABLANCA, code=1, LD_LIBRARY_PATH=LIB)
        self.assertIn("KRvK-8x8.mntb", message)

    def check_engine(self, program):
        output = run(program, TABLES, LD_LIBRARY_PATH=LIB)
        self.assertIn("a1g1 mates in 9 moves\n", output)
        self.assertNotIn("a1a7", output)

    def check_searcher(self, program):
        """Its own search finds the tables' mate, and with them it sees past its depth."""
        folder, fen = WORK / "first start", "8/5P1k/8/5K2/8/8/8/8 w"
        outputs = [run(program, folder, 3, depth, fen, LD_LIBRARY_PATH=LIB) for depth in (8, 1)]
        self.assertEqual(len(list(folder.glob("*.mntb"))), 5)
        plies = read_tsv(run(MNTB, "probe", fen, "--dir", folder, "--format", "tsv"))[0]["plies"]
        self.assertEqual([output.count(f"mates in {plies} plies") for output in outputs], [2, 1])

    def build_with_cmake(self, name, option):
        run("cmake", "-S", EXAMPLES, "-B", WORK / name, "-GNinja", option)
        run("cmake", "--build", WORK / name, "--parallel", 2)
        self.check_probe(WORK / name / "probe")
        self.check_engine(WORK / name / "engine")
        self.assertNotIn("libmntb", run("objdump", "--private-headers", WORK / name / "engine"))

    def compile(self, compiler, source, *options, query=("mntb",)):
        flags = run("pkg-config", "--cflags", "--libs", *query, PKG_CONFIG_PATH=LIB / "pkgconfig")
        program = WORK / "compiled"
        run(compiler, EXAMPLES / source, "-Wall", "-Wextra", "-Wpedantic", "-Werror", *options,
            *shlex.split(flags), "-o", program)
        return program

    def test_c_with_pkg_config(self):
        self.check_probe(self.compile("cc", "probe.c", "-std=c99"))

    def test_static_c_with_pkg_config(self):
        self.check_probe(self.compile("cc", "probe.c", "-static", query=["--static", "mntb"]))

    def test_cpp_with_pkg_config(self):
        self.check_engine(self.compile("c++", "engine.cpp", "-std=c++11"))

    def test_every_part_of_the_static_generation_library_links(self):
        calls = declared("generate.h", "positions.h", "variants_file.h")
        self.check_probe(self.compile("cc", "probe.c", "-static", *(f"-u{call}" for call in calls),
                                      query=["--static", "mntb-generate"]))

    def test_an_engine_written_for_fathom(self):
        for options, query in ([], []), (["-static"], ["--static"]):
            program = self.compile("cc", HERE / "fathom_engine.c", *options,
                                   query=[*query, "mntb-fathom"])
            self.assertEqual(run(program, TABLES, LD_LIBRARY_PATH=LIB), "win\n")

    def test_python(self):
        output = run("python3", EXAMPLES / "probe.py", TABLES, CAPABLANCA, LD_LIBRARY_PATH=LIB)
        self.assertEqual(output, "win in 17 plies\n")

    def test_find_package(self):
        self.build_with_cmake("found", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        self.check_searcher(WORK / "found" / "searcher")

    def test_fetch_content_with_the_text_calls_and_without(self):
        self.build_with_cmake("fetched", f"-DMNTB_URL={origin().as_uri()}")
        cache = (WORK / "fetched" / "CMakeCache.txt").read_text()
        self.assertNotRegex(cache, "OpenMP|jansson|uchardet")

        # Going on from that build saves compiling libmntb again.
        run("cmake", "-B", WORK / "fetched", "-S", EXAMPLES, "-DMNTB_TEXT=OFF", "-UMNTB_utf8proc*")
        self.assertNotIn("MNTB_utf8proc", (WORK / "fetched" / "CMakeCache.txt").read_text())
        run("cmake", "--build", WORK / "fetched", "--target", "mntb_shared", "mntb_static",
            "mntb_fathom_static")
        lib = WORK / "fetched/_deps/mntb-build/lib"
        self.assertEqual(needed_by(lib / "libmntb.so"), {"zstd", "xxhash"})
        run("cc", HERE / "fathom_engine.c", f"-I{ROOT}/include/mntb/fathom",
            lib / "libmntb-fathom.a", "-Wl,--whole-archive", lib / "libmntb.a",
            "-Wl,--no-whole-archive", "-lzstd", "-lxxhash", "-pthread", "-o", WORK / "textless")
        self.assertEqual(run(WORK / "textless", TABLES), "win\n")


class Manual(unittest.TestCase):
    def setUp(self):
        self.pages = {page.stem: page for page in (PREFIX / "share/man/man1").iterdir()}

    def test_has_every_command_and_option(self):
        programs = {path.name for path in MNTB.parent.iterdir()}
        options = options_by_command()
        self.assertEqual(set(self.pages), {f"mntb-{command}" for command in options} | programs)
        for command, names in options.items():
            text = re.sub(".\b", "", run("mandoc", "-T", "utf8", self.pages[f"mntb-{command}"]))
            self.assertIn("\nEXAMPLES\n", text)
            for option in names:
                self.assertRegex(text, rf"\n {{7}}{option}\b")

    def test_is_well_formed(self):
        lint = subprocess.run(["mandoc", "-T", "lint", "-W", "warning", *self.pages.values()],
                              capture_output=True, text=True)
        self.assertEqual(lint.stderr, "")
        self.assertEqual([line for line in lint.stdout.splitlines() if "date" not in line], [])


class Completion(unittest.TestCase):
    SCRIPT = """
        source "$0"
        compopt() { echo "$2"; }
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _mntb "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}"
    """

    def complete(self, *words):
        script = PREFIX / "share/bash-completion/completions/mntb"
        return run("bash", "-c", self.SCRIPT, script, MNTB, *words).split()

    def test_commands(self):
        self.assertEqual(self.complete(""), commands() + ["--help", "--version"])
        self.assertEqual(self.complete("gen"), ["generate"])

    def test_options(self):
        for command, options in options_by_command().items():
            self.assertEqual(self.complete(command, "--"), options)

    def test_values(self):
        self.assertEqual(self.complete("stats", "--format", "j"), ["json"])
        self.assertEqual(self.complete("longest", "--format", "=", "l"), ["latex"])
        self.assertEqual(self.complete("generate", "--metric", ""), ["dtm", "dtz"])
        self.assertEqual(self.complete("probe", "--rule", "f"), ["fifty"])
        self.assertEqual(self.complete("generate", "--dir", ""), ["dirnames"])
        self.assertEqual(self.complete("probe", "--file", ""), ["default"])
        self.assertEqual(self.complete("generate", "--threads", ""), [])
        self.assertEqual(self.complete("solve", "--depth", ""), [])
        self.assertEqual(self.complete("positions", "--outcome", "d"), ["draw"])
        self.assertEqual(self.complete("check", "capa"), ["capablanca"])


class Data(unittest.TestCase):
    def test_every_page_that_a_program_cites_is_installed(self):
        cited = {page.decode() for program in MNTB.parent.iterdir()
                 for page in re.findall(rb"docs/([\w-]+\.md)", program.read_bytes())}
        self.assertIn("results.md", cited)
        self.assertLessEqual(cited, set(os.listdir(PREFIX / "share/doc/mntb")))

    def test_kept_values_and_certificates(self):
        run(MNTB, "check", "period", "--values", PREFIX / "share/mntb/longest-up-to-64.tsv")
        run(MNTB, "prove", "--check", PREFIX / "share/mntb/KRvK-3xn.proof")


class Python(unittest.TestCase):
    def test_installed_and_moved(self):
        check_python(sys.executable, next(PREFIX.glob("lib/python3*/site-packages")))

    def test_pip_from_a_git_url(self):
        """It builds without optimising or inlining, which takes a fraction of the time."""
        python = WORK / "venv/bin/python"
        run(sys.executable, "-m", "venv", "--without-pip", WORK / "venv")
        run(sys.executable, "-m", "pip", "--isolated", "--python", python, "install", "--no-index",
            "--no-cache-dir", f"git+{origin().as_uri()}", CMAKE_BUILD_TYPE="Unoptimised",
            CFLAGS="-Dalways_inline=unused", CMAKE_GENERATOR="Ninja")
        check_python(python)


class DebianPackage(unittest.TestCase):
    def test_runs_the_main_job(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", WORK / "packed")
        package = next((WORK / "packed").glob("mntb_*.deb"))
        self.assertRegex(run("dpkg-deb", "--field", package, "Depends"), "libzstd1")
        run("dpkg-deb", "--extract", package, WORK / "root")
        mntb = WORK / "root/usr/bin/mntb"
        run(mntb, "generate", "3..4x3..6", "--dir", WORK / "table1")
        run(mntb, "check", "table1", "3..4x3..6", MNTB_PATH=WORK / "table1")
        rows = read_tsv(run(mntb, "longest", "8x8", "--format", "tsv"))
        self.assertEqual(rows[0]["moves"], "16")
        check_python(sys.executable, WORK / "root/usr/lib/python3/dist-packages")


if __name__ == "__main__":
    unittest.main()
