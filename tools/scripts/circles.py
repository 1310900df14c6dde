#!/usr/bin/env python3
"""Fails if includes run in a circle, between modules or between the folders of src and tools.

A module is a header together with the source file of the same name.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def includes() -> Iterator[tuple[Path, Path]]:
    """Each file of the product, with each of the project's headers that it includes."""
    for top in "include", "src", "tools":
        for path in sorted((ROOT / top).rglob("*.[ch]")):
            for name in re.findall(r'^#include (?:"|<(?=mntb/))(.*)[">]', path.read_text(), re.M):
                places = [*path.parents, ROOT / "src", ROOT / "include"]
                found = next((place / name for place in places if (place / name).is_file()), None)
                if found and found.resolve().is_relative_to(ROOT):
                    yield path.relative_to(ROOT), found.resolve().relative_to(ROOT)


def circles(edges: list[tuple[Path, Path]], node: Callable[[Path], Path]) -> Iterator[list[str]]:
    """Each circle as its includes. One of them is then left out, so that others show."""
    uses: dict[Path, dict[Path, str]] = defaultdict(dict)
    for path, header in edges:
        if node(path) != node(header):
            uses[node(path)].setdefault(node(header), f"{path} includes {header}")
    while True:
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as error:
            ring = error.args[1][::-1]
            yield [uses[user][used] for user, used in zip(ring, ring[1:])]
            del uses[ring[0]][ring[1]]


def main() -> int:
    edges = list(includes())
    found = [*circles(edges, lambda path: path.with_suffix("")),
             *circles(edges, lambda path: Path(*path.parts[:2]))]
    for circle in found:
        print("A circle of includes:", *circle, sep="\n  ")
    return int(bool(found) or not edges)


if __name__ == "__main__":
    sys.exit(main())
