"""Asks what each release was asked, and compares the answers by column and key.

Columns and keys may be added. `test_outputs.py --record FOLDER`, with MNTB_BUILD naming the build
of a release, writes that release's answers to the questions in FOLDER.
"""

import json
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from harness import BIN, CommandTest, read_tsv

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/questions.txt"))
POSITIONS = "7k/8/8/8/8/8/8/R6K w\nnot a position\n7k/8/8/8/8/8/8/R6K b\n"

# These must be present, but hold measurements or words for people.
FREE_KEYS = re.compile(r".*seconds|memory.*|disk_bytes|threads"
                       r"|error|message|warning|statement|explanation")


def questions(release):
    for line in (release / "questions.txt").read_text().splitlines():
        if formats := re.search(r"\{(.*)\}$", line):
            yield from (line[:formats.start()] + name for name in formats[1].split(","))
        elif line and not line.startswith("#"):
            yield line


def ask_program(question, folder):
    program, *arguments = shlex.split(question)
    result = subprocess.run([BIN / program, *arguments], cwd=folder, capture_output=True, text=True,
                            env={"OMP_WAIT_POLICY": "passive"})
    read = {"tsv": read_tsv, "json": json.loads}.get(arguments[-1])
    return {"code": result.returncode, "output": read(result.stdout) if read else None}


def ask_server(question, address):
    url = address.rstrip("/") + question.removeprefix("GET ")
    try:
        with build_opener(ProxyHandler({})).open(url) as reply:
            if reply.status == 202:
                return ask_server(question, address)
            return {"code": reply.status, "output": json.load(reply)}
    except HTTPError as reply:
        return {"code": reply.code, "output": json.load(reply)}


def answers(asked):
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            [BIN / "mntb", "serve", "--port", "0"], cwd=folder, env={}, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            Path(folder, "positions.txt").write_text(POSITIONS)
            return {question: ask_server(question, address) if question.startswith("GET")
                    else ask_program(question, folder) for question in asked}
        finally:
            server.send_signal(signal.SIGINT)


def options(command):
    program, *words = command.split()
    text = subprocess.run([BIN / program, *words, "--help"], capture_output=True, text=True).stdout
    return {name: bool(value) for name, value in re.findall(r"^  (--[\w-]+)( \S)?", text, re.M)}


def differences(old, new, path="", values=True):
    """What `new` has lost or changed. Without `values`, only keys and types are compared."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}/{key} is gone"
            else:
                compared = values and not FREE_KEYS.fullmatch(key)
                yield from differences(value, new[key], f"{path}/{key}", compared)
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new) and (values or not new):
            yield f"{path} had {len(old)} items and has {len(new)}"
        for index, (before, after) in enumerate(zip(old, new)):
            yield from differences(before, after, f"{path}/{index}", values)
    elif type(old) is not type(new) or (values and old != new):
        yield f"{path} was {old!r} and is {new!r}"


def by_measure(answer):
    """`bench` has rows for each kernel that the machine runs, so their places mean nothing."""
    rows = {row["measure"]: row for row in answer["output"]["results"]}
    return answer["output"] | {"results": rows}


def read_record(path):
    return dict(json.loads(line) for line in path.read_text().splitlines())


class Outputs(CommandTest):
    maxDiff = None

    def test_answers(self):
        self.assertGreater(len(RELEASES), 1)
        for release in RELEASES:
            released = read_record(release / "answers.jsonl")
            self.assertEqual(list(released), list(questions(release)))
            for question, answer in answers(released).items():
                with self.subTest(question):
                    self.assertEqual(released[question]["code"], answer["code"])
                    old, values = released[question], not question.startswith("mntb bench")
                    if not values:
                        old, answer = by_measure(old), by_measure(answer)
                    self.assertEqual(list(differences(old, answer, "", values)), [])

    def test_options(self):
        for release in RELEASES:
            for command, released in read_record(release / "options.jsonl").items():
                with self.subTest(command):
                    self.assertEqual(list(differences(released, options(command))), [])

    def test_only_additions_pass(self):
        old = {"rows": [{"moves": 16, "seconds": 0.5}], "holds": True}
        grown = {"rows": [{"moves": 16, "seconds": 0.7, "material": "KRvK"}], "holds": True}
        self.assertEqual(list(differences(old, grown)), [])
        for broken in ({**old, "holds": 1}, {**old, "rows": []}, {**old, "rows": [{"moves": 16}]},
                       {**old, "rows": [{"moves": 17, "seconds": 0.5}]}, {"rows": old["rows"]},
                       {**old, "rows": [{"moves": 16, "seconds": "0.5"}]}):
            self.assertEqual(len(list(differences(old, broken))), 1, broken)


def record(release):
    def write(name, found):
        lines = (json.dumps(item, separators=(",", ":")) + "\n" for item in found.items())
        (release / name).write_text("".join(lines))

    write("answers.jsonl", answers(questions(release)))
    commands = {" ".join(line.split()[:2]) for line in questions(release) if line[:4] == "mntb"}
    commands |= {"mntb uci", "mntb serve", "mntb-mpi generate"}
    write("options.jsonl", {command: options(command) for command in sorted(commands)})


if __name__ == "__main__":
    if sys.argv[1:2] == ["--record"]:
        record(Path(sys.argv[2]))
    else:
        unittest.main()
