#!/usr/bin/env python3
"""Times mntb beside other generators on 8x8, and prints the ratios as a Markdown table.

Build Syzygy's `rtbgen` (syzygy1/tb) and `chesstb` (noobpwnftw/chesstb) elsewhere, and give their
paths. Each program runs on one thread, with its smaller tables already made, and gives its least
processor time. Run it on a quiet machine.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from pathlib import Path

SMALLER = {"KBNvK": ["KBvK", "KNvK"], "KQvKR": ["KQvK", "KRvK"], "KRvKN": ["KRvK", "KNvK"]}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Folder:
    """Where all the programs keep their tables."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def files_of(self, material: str) -> list[Path]:
        names = (material, material.replace("v", ""))
        return [file for file in self.path.rglob("*")
                if file.name.split(".")[0].split("-")[0] in names]

    def run(self, *command: str | Path) -> float:
        environment = {**os.environ, "RTBPATH": ".", "RTBWDIR": ".", "MNTB_PATH": "."}
        before = processor_seconds()
        subprocess.run(command, cwd=self.path, env=environment, check=True, capture_output=True)
        return processor_seconds() - before

    def race(self, rounds: int, material: str, *command: str | Path) -> tuple[float, int]:
        """The least time, and the bytes of the table."""
        times = []
        for _ in range(rounds):
            for file in self.files_of(material):
                file.unlink()
            times.append(self.run(*command))
        tables = [file for file in self.files_of(material)
                  if file.suffix in (".mntb", ".rtbw", ".rtbz", ".lzdtm")]
        return min(times), sum(file.stat().st_size for file in tables)


def compare(folder: Folder, material: str, programs: argparse.Namespace) -> str:
    ours = ["8x8", "--material", material, "--threads", "1"]
    rtbgen = [programs.rtbgen, "-t", "1"]
    chesstb = [programs.chesstb, "-t", "1", "--builddtm", "-r"]
    for smaller in SMALLER[material]:
        folder.run(programs.mntb, "generate", "8x8", "--material", smaller)
        folder.run(*rtbgen, smaller)
        folder.run(*chesstb, smaller.replace("v", ""))
    solving, _ = folder.race(20, material, programs.mntb, "longest", *ours)
    their_solving, _ = folder.race(5, material, *rtbgen, "-g", material)
    whole, size = folder.race(20, material, programs.mntb, "generate", *ours)
    peers = [folder.race(programs.rounds, material, *rtbgen, material),
             folder.race(programs.rounds, material, *chesstb, material.replace("v", ""))]
    cells = [material, f"{solving:.3f} s", f"{their_solving / solving:.0f}×",
             f"{whole:.3f} s, {size:,} B",
             *(f"{seconds / whole:.0f}×, {their_size:,} B" for seconds, their_size in peers)]
    return f"| {' | '.join(cells)} |"


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mntb", type=absolute, default="build/bin/mntb")
    parser.add_argument("--rtbgen", type=absolute, required=True)
    parser.add_argument("--chesstb", type=absolute, required=True)
    parser.add_argument("--rounds", type=int, default=1, help="of the peers' slow runs")
    programs = parser.parse_args()
    print("| Ending | `longest` | `rtbgen -g` | `generate` | `rtbgen` | chesstb |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as path:
        for material in SMALLER:
            print(compare(Folder(Path(path)), material, programs), flush=True)


if __name__ == "__main__":
    main()
