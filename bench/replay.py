#!/usr/bin/env python3
"""Simulates a traced run of `mntb generate` on more cores, and prints the speed-ups as TSV.

    mntb generate 8x8 --men 4 --threads 1 --dir fresh --trace four.json
    bench/replay.py four.json --plot speed-up.svg

This is a simulation. It replays the processor time of each task under the scheduler's rules, so it
shows what the dependencies and the sizes of the tasks allow. It knows nothing of memory's size or
bandwidth, of locks, or of waiting for the disk.
"""

from __future__ import annotations

import argparse
import heapq
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

JOIN_MICROSECONDS = 20  # to wake a thread for a loop
PIECES_FOR_EACH_CORE = 16  # more items than this are joined, to keep the simulation quick
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]

Event = dict[str, Any]
Work = Iterator[float | None]  # a thread yields the time that it spends, or None to sleep


@dataclass
class Loop:
    """The trace has the strands among its items. Of the others it has the sum and the longest."""
    strands: dict[int, Strand] = field(default_factory=dict)
    count: int = 0
    work: float = 0
    longest: float = 0
    longest_at: int = 0

    def add(self, part: Event) -> None:
        self.count += part["items"]
        self.work += part["work"]
        if part["longest"] > self.longest:
            self.longest, self.longest_at = part["longest"], part["at"]

    def items(self, cores: int) -> list[float | Strand]:
        items: list[float | Strand] = []
        pieces = min(self.count, PIECES_FOR_EACH_CORE * cores)
        if pieces == 1:
            items.append(self.work)
        elif pieces:
            items += [max(0, self.work - self.longest) / (pieces - 1)] * (pieces - 1)
            items.insert(self.longest_at * pieces // (self.count + len(self.strands)), self.longest)
        for place, strand in sorted(self.strands.items()):
            items.insert(place, strand)
        return items


@dataclass
class Strand:
    steps: list[float | Loop]


@dataclass(eq=False)
class Table:
    name: str
    needs: set[str]
    chain: float
    most_threads: int
    strand: Strand


def read_trace(path: Path) -> list[Table]:
    events: dict[str, list[Event]] = defaultdict(list)
    for event in json.loads(path.read_text(encoding="utf-8")):
        events[event.get("cat")].append({**event, **event["args"]})
    loops: dict[int, Loop] = defaultdict(Loop)
    inside: dict[int, list[Event]] = defaultdict(list)
    for event in events["loop"]:
        loops[event["id"]].add(event)
        inside[event["in"]].append(event)
    for event in events["help"]:
        loops[event["loop"]].add(event)

    def strand_of(event: Event) -> Strand:
        steps: list[float | Loop] = []
        time = event["tts"]
        for loop in inside[event["id"]]:
            steps += [max(0, loop["tts"] - time), loops[loop["id"]]]
            time = loop["tts"] + loop["tdur"]
        return Strand([*steps, max(0, event["tts"] + event["tdur"] - time)])

    for event in events["item"]:
        loops[event["loop"]].strands[event["at"]] = strand_of(event)
    made = {event["name"] for event in events["table"]}
    return [Table(event["name"], made.intersection(event["needs"]), event["chain"],
                  event["most_threads"], strand_of(event)) for event in events["table"]]


@dataclass(eq=False)
class OpenLoop:
    table: Table
    left: list[float | Strand]  # the next item is the last
    helpers: int = 0
    waiting_owner: int | None = None


class Machine:
    """As in the product: a free thread starts a table if one is ready, and otherwise joins a loop
    until that has no items left. A loop's owner then waits for its helpers, and does nothing."""

    def __init__(self, tables: list[Table], cores: int) -> None:
        self.cores = cores
        self.waiting = sorted(tables, key=lambda table: -table.chain)
        self.ready: list[Table] = []
        self.done: set[str] = set()
        self.threads_on: dict[Table, int] = defaultdict(int)
        self.open: list[OpenLoop] = []
        self.idle: list[int] = []
        self.now = 0.0
        self.agenda = [(0.0, thread) for thread in range(cores)]

    def wake(self, count: int) -> None:
        for _ in range(min(count, len(self.idle))):
            heapq.heappush(self.agenda, (self.now, self.idle.pop()))

    def release_tables(self) -> None:
        self.ready += [table for table in self.waiting if table.needs <= self.done]
        self.waiting = [table for table in self.waiting if not table.needs <= self.done]
        self.ready.sort(key=lambda table: table.chain)
        self.wake(len(self.ready))

    def work_through(self, loop: OpenLoop, thread: int) -> Work:
        while loop.left:
            item = loop.left.pop()
            if not loop.left:
                self.open.remove(loop)
            if isinstance(item, Strand):
                yield from self.follow(item, loop.table, thread)
            else:
                yield item

    def follow(self, strand: Strand, table: Table, thread: int) -> Work:
        for step in strand.steps:
            if not isinstance(step, Loop):
                yield step
                continue
            loop = OpenLoop(table, step.items(self.cores)[::-1])
            self.open.append(loop)
            self.wake(len(loop.left) - 1)
            yield from self.work_through(loop, thread)
            if loop.helpers:
                loop.waiting_owner = thread
                yield None

    def help(self, loop: OpenLoop, thread: int) -> Work:
        self.threads_on[loop.table] += 1
        loop.helpers += 1
        yield JOIN_MICROSECONDS
        yield from self.work_through(loop, thread)
        loop.helpers -= 1
        self.threads_on[loop.table] -= 1
        if not loop.helpers and loop.waiting_owner is not None:
            heapq.heappush(self.agenda, (self.now, loop.waiting_owner))

    def live(self, thread: int) -> Work:
        while True:
            if self.ready:
                table = self.ready.pop()
                self.threads_on[table] += 1
                yield from self.follow(table.strand, table, thread)
                self.done.add(table.name)
                self.release_tables()
            elif loop := next((each for each in self.open if each.helpers < len(each.left) and
                               self.threads_on[each.table] < each.table.most_threads), None):
                yield from self.help(loop, thread)
            else:
                self.idle.append(thread)
                yield None

    def seconds(self) -> float:
        threads = [self.live(thread) for thread in range(self.cores)]
        self.release_tables()
        while self.agenda:
            self.now, thread = heapq.heappop(self.agenda)
            if (spent := next(threads[thread])) is not None:
                heapq.heappush(self.agenda, (self.now + spent, thread))
        return self.now / 1e6


def plot(series: dict[str, dict[int, float]], most: int) -> str:
    def point(cores: float, speed_up: float) -> tuple[int, int]:
        return round(60 + 320 * math.log(cores, most)), round(360 - 320 * math.log(speed_up, most))

    def text(x: int, y: int, words: str, anchor: str = "middle", colour: str = "#222") -> str:
        return (f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">'
                f"{escape(words)}</text>")

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 410" font-size="13" '
             'font-family="sans-serif"><rect width="600" height="410" fill="#fff"/>',
             text(220, 22, "Simulated speed-up"), text(220, 400, "cores"),
             '<path d="M60 40V360H380M60 360L380 40" fill="none" stroke="#bbb"/>']
    for cores in next(iter(series.values())):
        x, y = point(cores, cores)
        parts += [text(x, 380, str(cores)), text(52, y + 4, f"{cores}×", "end")]
    for number, (name, speed_ups) in enumerate(series.items()):
        colour = COLOURS[number % len(COLOURS)]
        points = " ".join("{},{}".format(*point(*pair)) for pair in speed_ups.items())
        parts += [f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>',
                  text(395, 50 + 20 * number, f"{name}: {speed_ups[most]:.0f}×", "start", colour)]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("traces", nargs="+", type=Path, metavar="TRACE")
    parser.add_argument("--cores", type=int, nargs="+", default=[2, 4, 8, 16, 32, 64], metavar="N")
    parser.add_argument("--plot", type=Path, metavar="SVG")
    options = parser.parse_args()
    if min(options.cores) < 2:
        parser.error("one core is always simulated; --cores takes larger numbers")
    series: dict[str, dict[int, float]] = {}
    print("trace\tcores\tsimulated_seconds\tspeed_up")
    for path in options.traces:
        tables = read_trace(path)
        if not tables:
            parser.error(f"{path} records no table: trace a run into an empty folder")
        speed_ups = series[path.stem] = {}
        alone = Machine(tables, 1).seconds()
        for cores in sorted({1, *options.cores}):
            seconds = Machine(tables, cores).seconds()
            speed_ups[cores] = alone / seconds
            print(f"{path.stem}\t{cores}\t{seconds:.3f}\t{speed_ups[cores]:.2f}", flush=True)
    if options.plot:
        options.plot.write_text(plot(series, max(options.cores)), encoding="utf-8")


if __name__ == "__main__":
    main()
