#!/usr/bin/env python3
"""Runs clang-tidy on the files that have changed, or include one that has, since they last passed.

A pass is remembered under a hash of all that decides it: the tool, its settings, the compiler's
command, and the file with every header that it includes. So no git history is needed, and where
nothing is remembered every file is checked.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mntb" / "tidy"


def analyser_limit(path: Path) -> list[str]:
    """The analyser's own limit, 225,000 steps a function, would take most of the time that CI has.

    In a test, nearly all its steps go into Criterion's macros.
    """
    steps = 3000 if path.is_relative_to(ROOT / "tests") else 10000
    return [f"--extra-arg={word}"
            for word in ("-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={steps}")]


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def fingerprint(settings: str, compilations: list[dict[str, str]]) -> str | None:
    """None if the inputs cannot be listed, as for a file that the build does not compile."""
    digest = hashlib.sha256(settings.encode())
    for entry in compilations:
        command = shlex.split(entry["command"])
        del command[command.index("-o"):command.index("-o") + 2]
        rule = subprocess.run([*command, "-M", "-MT", "inputs"], cwd=entry["directory"],
                              capture_output=True, text=True)
        if rule.returncode:
            return None
        digest.update(shlex.join(command).replace(str(ROOT), "").encode())
        for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]:
            digest.update(digest_of(Path(entry["directory"], name)))
    return digest.hexdigest() if compilations else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deep", action="store_true", help="let the analyser take all its steps")
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    database = json.loads((arguments.build / "compile_commands.json").read_text())
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    PASSED.mkdir(parents=True, exist_ok=True)

    def check(file: Path) -> str:
        path = file.resolve()
        options = ["--quiet", *([] if arguments.deep else analyser_limit(path))]
        configs = [folder / ".clang-tidy" for folder in path.parents]
        settings = [version, *options, *(each.read_text() for each in configs if each.exists())]
        key = fingerprint("\n".join(settings),
                          [entry for entry in database if Path(entry["file"]).resolve() == path])
        if key and (PASSED / key).exists():
            return "unchanged"
        result = subprocess.run(["clang-tidy", "-p", arguments.build, *options, file],
                                capture_output=True, text=True)
        if result.returncode:
            print(result.stdout or result.stderr, end="", flush=True)
            return "failed"
        if key:
            (PASSED / key).touch()
        return "passed"

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(check, arguments.files))
    counts = (f"{verdicts.count(word)} files {word}" for word in ("unchanged", "passed", "failed"))
    print("clang-tidy:", ", ".join(counts))
    return int("failed" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
