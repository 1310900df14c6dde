#!/usr/bin/env python3
"""Times mntb beside other generators on 8x8, and prints the ratios as a Markdown table.

Build Syzygy's `rtbgen` and `rtbgenp` (syzygy1/tb) elsewhere, and perhaps `chesstb`
(noobpwnftw/chesstb), and give their paths. Each program runs on one thread, with its smaller
tables already made, and gives its least processor time. Run it on a quiet machine.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from pathlib import Path

# Each ending follows those that it leads to.
ENDINGS = "KQvK KRvK KBvK KNvK KPvK KBNvK KQvKR KRvKN KRvKB KRvKR KRvKP".split()
RACED = ["KBNvK", "KQvKR", "KRvKN", "KRvKP"]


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


def compare(folder: Folder, material: str, programs: argparse.Namespace) -> None:
    ours = ["8x8", "--material", material, "--threads", "1", "--metric"]
    syzygy = [f"{programs.rtbgen}{'p' if 'P' in material else ''}", "-t", "1"]
    peers = [[*syzygy, material]]
    if programs.chesstb:
        peers.append([programs.chesstb, "-t", "1", "--builddtm", "-r", material.replace("v", "")])
    if material in RACED:
        their_solving, _ = folder.race(5, material, *syzygy, "-g", material)
        theirs = [folder.race(programs.rounds, material, *peer) for peer in peers]
        solving, _ = folder.race(20, material, programs.mntb, "longest", *ours, "dtm")
        cells = [material, f"{solving:.3f} s, {their_solving / solving:.0f}×",
                 *(f"{seconds:.1f} s, {size:,} B" for seconds, size in theirs)]
        for metric in "dtz", "dtm":
            whole, size = folder.race(20, material, programs.mntb, "generate", *ours, metric)
            ratios = " and ".join(f"{seconds / whole:.0f}×" for seconds, _ in theirs)
            cells.append(f"{whole:.3f} s, {ratios}, {size:,} B")
        print(f"| {' | '.join(cells)} |", flush=True)
    for command in *peers, [programs.mntb, "generate", *ours[:-1]]:
        folder.run(*command)


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mntb", type=absolute, default="build/bin/mntb")
    parser.add_argument("--rtbgen", type=absolute, required=True)
    parser.add_argument("--chesstb", type=absolute)
    parser.add_argument("--rounds", type=int, default=1, help="of the peers' slow runs")
    programs = parser.parse_args()
    heads = ["`longest`, against `rtbgen -g`", "`rtbgen`", *["chesstb"] * bool(programs.chesstb),
             "`generate --metric dtz`", "`generate --metric dtm`"]
    print(f"| Ending | {' | '.join(heads)} |\n|---|{'--:|' * len(heads)}")
    with tempfile.TemporaryDirectory() as path:
        for material in ENDINGS:
            compare(Folder(Path(path)), material, programs)


if __name__ == "__main__":
    main()
