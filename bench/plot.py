#!/usr/bin/env python3
"""Plots time against board size: mntb bench 8x8 16x16 ... --format json | bench/plot.py > F.svg"""

import json
import math
import sys
from html import escape

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 720, 380, 70, 510, 40, 330
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]

Series = dict[str, list[tuple[int, float]]]


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> None:
    print(f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">'
          f"{escape(words)}</text>")


def draw(title: str, series: Series) -> None:
    sides = sorted({side for points in series.values() for side, _ in points})
    times = [math.log10(ms) for points in series.values() for _, ms in points]
    low, high = math.floor(min(times)), math.floor(max(times)) + 1

    def x(side: int) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(side / sides[0]) / math.log(sides[-1] / sides[0])

    def y(ms: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log10(ms) - low) / (high - low)

    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
          'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="#fff"/>')
    text(LEFT, 22, title)
    for ms in (10.0**power for power in range(low, high + 1)):
        print(f'<path d="M{LEFT} {y(ms):.0f}H{RIGHT}" stroke="#ddd"/>')
        text(LEFT - 8, y(ms) + 4, f"{ms:g} ms" if ms < 1000 else f"{ms / 1000:g} s", "end")
    for side in sides:
        text(x(side), BOTTOM + 22, f"{side}×{side}", "middle")
    for number, (name, points) in enumerate(series.items()):
        colour = COLOURS[number % len(COLOURS)]
        path = " ".join(f"{x(side):.1f},{y(ms):.1f}" for side, ms in sorted(points))
        print(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for side, ms in points:
            print(f'<circle cx="{x(side):.1f}" cy="{y(ms):.1f}" r="3" fill="{colour}"/>')
        text(RIGHT + 20, TOP + 10 + 20 * number, name, colour=colour)
    print("</svg>")


def main() -> None:
    report = json.load(sys.stdin)
    series: Series = {}
    for row in report["results"]:
        if row["unit"] == "ms" and row["files"] == row["ranks"] and row["measure"] != "verify":
            threads = f"{row['threads']} threads" if row["threads"] > 1 else None
            name = ", ".join(filter(None, [row["measure"], row["kernel"], threads]))
            series.setdefault(name, []).append((row["files"], row["median"]))
    if len({side for points in series.values() for side, _ in points}) < 2:
        raise SystemExit("the report needs at least two square boards")
    draw(f"Median time on {report['processor']}", series)


if __name__ == "__main__":
    main()
