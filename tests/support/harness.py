"""Runs the built programs as a user would, each test in an empty folder of its own."""

import csv
import io
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MNTB_BUILD", ROOT / "build")).resolve()
BIN = BUILD / "bin"
SANITIZED = bool(os.environ.get("MNTB_SANITIZE"))


def read_tsv(text):
    """Rows by column name. Lines that start with # are comments."""
    lines = (line for line in io.StringIO(text) if not line.startswith("#"))
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {k: v for k, v in os.environ.items() if k != "MNTB_PATH"}

    def mntb(self, *arguments, code=0, stdin=b"", env=None, program="mntb", timeout=900):
        """Asserts the exit code, and returns the process with its output as text."""
        result = subprocess.run(
            [BIN / program, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            env={**self.environment, **(env or {})},
            timeout=timeout,
        )
        result.stdout = result.stdout.decode()
        result.stderr = result.stderr.decode(errors="replace")
        self.assertEqual(result.returncode, code, f"{arguments}: {result.stderr}")
        self.assertNotIn("Sanitizer", result.stderr)
        self.assertNotIn("runtime error:", result.stderr)
        return result

    def json(self, *arguments, **options):
        return json.loads(self.mntb(*arguments, "--format", "json", **options).stdout)

    def tsv(self, *arguments, **options):
        return read_tsv(self.mntb(*arguments, "--format", "tsv", **options).stdout)
