"""Making tables, and running the library's long calls so that they can be stopped."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from ctypes import byref
from typing import Literal, Union

from . import _native
from .board import BoardLike
from .errors import InvalidArgumentError
from .variant import Rule, Variant, VariantLike, c_board, c_rule, pointer_to, table_id

MAX_THREADS = 1024
REPORT_SECONDS = 0.1

Folder = Union[str, os.PathLike[str]]
Progress = Callable[[str, float], object]
Metric = Literal["dtm", "dtz"]

runs = 0  # counts the calls of generate(), so that a tablebase knows when to look for new files


def default_folders() -> list[str]:
    """As in the commands: those in $MNTB_PATH, or else ./tables."""
    entries = (entry.strip() for entry in os.environ.get("MNTB_PATH", "").split(":"))
    return [entry for entry in entries if entry] or ["tables"]


def _bytes_in(memory: int | str) -> int:
    if isinstance(memory, str):
        size = re.fullmatch(r"(\d+\.?\d*) *(?:([KMGTP])I?)?B?", memory.strip().upper())
        if not size:
            raise InvalidArgumentError(f"{memory!r} is not a size, such as '512M' or '16G'")
        memory = int(float(size[1]) * 1024 ** " KMGTP".index(size[2] or " "))
    return _native.number("memory", memory, 1, 2**60)


def c_metric(metric: Metric | None) -> int:
    metrics = {None: _native.ALL_METRICS, "dtm": _native.DTM, "dtz": _native.DTZ}
    if metric not in metrics:
        raise InvalidArgumentError(f"the metric is 'dtm' or 'dtz', not {metric!r}")
    return metrics[metric]


def options_for(folder: Folder | None = None, threads: int | None = None,
                memory: int | str | None = None, force: bool = False,
                metric: Metric | None = None, rule: Rule = None) -> _native.GenerateOptions:
    return _native.GenerateOptions(
        folder=None if folder is None else _native.text(folder),
        threads=0 if threads is None else _native.number("threads", threads, 1, MAX_THREADS),
        memory=0 if memory is None else _bytes_in(memory),
        force=bool(force), metric=c_metric(metric), rule=c_rule(rule))


def solve(options: _native.GenerateOptions, progress: Progress | None,
          function: Callable[..., int], *arguments: object) -> None:
    """Makes a long call, whose arguments include the options, in a thread of its own.

    This thread only waits and reports, so Ctrl-C or an exception in `progress` can stop the work.
    OpenMP's threads end with the other one, and so leave a later fork() nothing to wait for.
    """
    latest: tuple[str, float] | None = None
    stopping = False

    def go_on(_context: int | None, stage: bytes | None, fraction: float) -> bool:
        nonlocal latest
        latest = (stage or b"").decode(errors="replace"), fraction
        return not stopping

    options.progress = _native.Progress(_native.GoOn(go_on))
    with ThreadPoolExecutor(1) as solver:
        try:
            work = solver.submit(_native.call, function, *arguments)
            while True:
                finished = wait([work], REPORT_SECONDS).done
                if progress and latest:
                    progress(*latest)
                if finished:
                    break
        finally:
            stopping = True
    work.result()


def generate(board: BoardLike | None = None, material: str | None = None, *, men: int | None = None,
             variant: VariantLike = None, metric: Metric | None = None, rule: Rule = None,
             folder: Folder | None = None, threads: int | None = None,
             memory: int | str | None = None, force: bool = False,
             progress: Progress | None = None) -> None:
    """Writes the tables of one ending, KRvK by default, or those of every ending of up to `men`.

    Without a `metric` it makes all that the rule needs. The smaller endings that they lead to are
    made too, and sound tables are kept unless `force` is set. The folder is by default the first in
    $MNTB_PATH, or else ./tables. `progress` is called with a stage and a fraction.
    """
    global runs
    if men is not None and material is not None:
        raise InvalidArgumentError("give the material or the number of men, not both")
    rules = Variant.of(variant)
    folder = default_folders()[0] if folder is None else folder
    options = options_for(folder, threads, memory, force, metric, rule)
    try:
        if men is None:
            table = table_id(board, "KRvK" if material is None else material, rules)
            solve(options, progress, _native.generate.mntb_generate, None, byref(table),
                  byref(options))
        else:
            solve(options, progress, _native.generate.mntb_generate_all, None, pointer_to(rules),
                  c_board(board, rules), _native.number("men", men, 3, _native.MAX_MEN),
                  byref(options))
    finally:
        runs += 1
