"""Debian's chess programs, and a conversation with a UCI engine."""

import os
import re
import shutil
import subprocess


def find(program):
    path = shutil.which(program, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not path:
        raise FileNotFoundError(f"this test needs {program} (apt-get install {program})")
    return path


def variations(lines):
    """(kind of score, score, moves) for each line of play."""
    found = (re.search(r" score (\w+) (-?\d+) pv (.*)", line) for line in lines)
    return [(match[1], int(match[2]), match[3].split()) for match in found if match]


class Engine:
    def __init__(self, test, *command):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=test.folder,
            env=test.environment)
        test.addCleanup(self.close, test)
        self.greeting = self.ask("uci", "uciok")

    def close(self, test):
        self.process.communicate("quit\n")
        test.assertEqual(self.process.returncode, 0)

    def ask(self, commands, last):
        """The lines that come back, up to one that starts with `last`."""
        self.process.stdin.write(commands + "\n")
        self.process.stdin.flush()
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(last):
                return lines
        raise EOFError(f"the engine stopped after {lines}")

    def tell(self, commands):
        """Everything that the commands bring forth."""
        return self.ask(commands + "\nisready", "readyok")[:-1]
