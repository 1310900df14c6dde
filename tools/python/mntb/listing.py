"""Lists a table's positions. The library calls back for each, on a thread that waits its turn."""

from __future__ import annotations

import contextlib
import queue
import threading
from collections.abc import Iterable, Iterator
from ctypes import byref, sizeof, string_at
from typing import Union

from . import _native
from .errors import InvalidArgumentError
from .position import Position
from .tables import Need, OpenTables
from .values import DRAW, ListedPosition, Outcome, Result, Value

BATCH = 256
WAIT_SECONDS = 0.1

Choice = Union[str, int, Iterable[Union[str, int]]]


def _chosen(choice: Choice | None, kind: type[Outcome] | type[Result]) -> list[int]:
    """One or more members of the enumeration, or their names as the commands print them."""
    members: dict[object, int] = {member.name.lower().replace("_", "-"): member for member in kind}
    names = ", ".join(map(str, members))
    members |= {member: member for member in kind}
    wanted = [choice] if isinstance(choice, (str, int)) else list(choice or ())
    if not all(each in members for each in wanted):
        raise InvalidArgumentError(f"{choice!r} is not among {names}")
    return [members[each] for each in wanted]


def c_filter(side: str | None, outcome: Choice | None, result: Choice | None,
             plies: int | range | None) -> _native.PositionFilter:
    sides = {None: 0, "w": 1, "white": 1, "b": 2, "black": 2}
    if side not in sides:
        raise InvalidArgumentError(f"the side is 'white' or 'black', not {side!r}")
    results = {*_chosen(result, Result),
               *(times * each for each in _chosen(outcome, Outcome) for times in (1, 2))}
    raw = _native.PositionFilter(sides[side], sum(1 << (each + 2) for each in results))
    if plies is not None:
        span = plies if isinstance(plies, range) else range(plies, plies + 1)
        if not span or span.step != 1:
            raise InvalidArgumentError(f"{plies!r} is not a rising range without gaps")
        raw.by_distance = True
        raw.least_plies, raw.most_plies = (_native.number("plies", end, 0, 2**30 - 1)
                                           for end in (span[0], span[-1]))
    return raw


def _value(code: int, horizon: int | None) -> Value:
    """The code is plies, or with a horizon a DTZ code."""
    outcome = Outcome.DRAW if code == DRAW else Outcome.WIN if code % 2 else Outcome.LOSS
    if horizon is None:
        return Value(outcome, code if outcome else None)
    result = Result(outcome * (2 if code // 2 <= horizon else 1))
    return Value._with_rule(outcome, None, result, outcome * max(code // 2, 1))


def _rows(tables: OpenTables, need: Need,
          wanted: _native.PositionFilter) -> Iterator[tuple[bytes, int]]:
    """The bytes of each position, and its code. Closing the iterator stops the library."""
    batches: queue.Queue[list[tuple[bytes, int]] | Exception | None] = queue.Queue(2)
    stopped = threading.Event()
    batch: list[tuple[bytes, int]] = []

    def hand_over(item: list[tuple[bytes, int]] | Exception | None) -> None:
        while not stopped.is_set():
            with contextlib.suppress(queue.Full):
                return batches.put(item, timeout=WAIT_SECONDS)

    def go_on(*_: object) -> bool:
        nonlocal batch
        if batch:
            hand_over(batch)
            batch = []
        return not stopped.is_set()

    def take(_context: int | None, position: int, code: int) -> bool:
        batch.append((string_at(position, sizeof(_native.Position)), code))
        return len(batch) < BATCH or go_on()

    def work() -> None:
        options = need.options()
        options.progress = _native.Progress(_native.GoOn(go_on))
        try:
            tables.ask(lambda: need, _native.generate.mntb_list_positions, byref(need.table()),
                       byref(wanted), byref(options), _native.PositionSink(_native.Take(take)))
            go_on()
            hand_over(None)
        except Exception as failure:
            hand_over(failure)

    threading.Thread(target=work, daemon=True).start()
    try:
        while (item := batches.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield from item
    finally:
        stopped.set()


def list_positions(tables: OpenTables, need: Need, wanted: _native.PositionFilter,
                   horizons: list[int] | None) -> Iterator[ListedPosition]:
    """`horizons` is for the DTZ: by side to move, the greatest that is not cursed."""
    rule = need.options().rule
    for fields, code in _rows(tables, need, wanted):
        raw = _native.Position.from_buffer_copy(fields)
        raw.rule = rule
        yield ListedPosition(Position._wrap(raw, need.variant, need.rule),
                             _value(code, horizons[raw.side_to_move] if horizons else None))
