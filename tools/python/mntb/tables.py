"""An open tablebase, and what happens when a query misses a table.

A query is tried first. If a table is missing, it is solved in memory if it is small, and the query
is tried again. If it is still missing, the message gives the call that makes it.
"""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable
from ctypes import byref, c_size_t, c_void_p
from dataclasses import dataclass, field

from . import _native, generation
from ._native import call, probe
from .board import Board
from .errors import (
    InvalidArgumentError, MissingTableError, MissingTableWarning, OverLimitError,
    UnsupportedMaterialError, warn,
)
from .generation import Folder, Metric
from .position import Position
from .variant import ORTHODOX, Rule, Variant, table_id


@dataclass(frozen=True)
class Need:
    """The tables that a query reads."""

    board: Board
    material: str
    variant: Variant
    metric: Metric | None
    rule: Rule
    position: Position | None = field(default=None, compare=False)

    @classmethod
    def of(cls, position: Position, metric: Metric | None = None) -> Need:
        """Without a variant or a rule, a FEN that has a count is played under Makruk's."""
        counted = position._raw.count_limit and not position.variant.name
        return cls(position.board, material_of(position.pieces.values()), position.variant, metric,
                   position.rule or ("makruk" if counted else None), position)

    def table(self) -> _native.TableId:
        return table_id(self.board, self.material, self.variant)

    def options(self) -> _native.GenerateOptions:
        return generation.options_for(metric=self.metric, rule=self.rule)

    def call_to_make(self, folder: str | None) -> str:
        words = [repr(str(self.board)), repr(self.material)]
        if self.variant != ORTHODOX:
            words.append(f"variant=mntb.{self.variant!r}")
        keywords = {"metric": self.metric, "rule": self.rule, "folder": folder}
        words += (f"{name}={value!r}" for name, value in keywords.items() if value is not None)
        return f"mntb.generate({', '.join(words)})"


def material_of(men: Iterable[str]) -> str:
    """Such as KQvKR for QkrK."""
    order = sorted(men, key=lambda letter: (letter not in "Kk", letter in "Pp", letter))
    white, black = ("".join(filter(side, order)) for side in (str.isupper, str.islower))
    return f"{white}v{black.upper()}"


class OpenTables:
    """It is closed with its last reference, so never under a call that another thread is making."""

    def __init__(self, folders: Folder | Iterable[Folder], solve: bool, cache: int | None) -> None:
        path = _search_path(folders)
        self._as_parameter_ = c_void_p()
        call(probe.mntb_open, _native.text(path), byref(self._as_parameter_))
        weakref.finalize(self, probe.mntb_close, self._as_parameter_).atexit = False
        call(probe.mntb_set_max_men, self, _native.MAX_MEN)  # it then remembers what is missing
        if cache is not None:
            limit = _native.number("cache", cache, 0, c_size_t(-1).value)
            probe.mntb_set_cache_size(self, c_size_t(limit))
        first = [path] if os.path.isdir(path) else filter(None, map(str.strip, path.split(":")))
        self._first_folder = next(iter(first), None)
        self._solve = solve
        self._tried: dict[Need, int] = {}

    def supply(self, need: Need) -> MissingTableError | None:
        """Looks for new files, and solves what is small. Returns the refusal of the rest."""
        probe.mntb_rescan(self)
        if self._solve:
            options = need.options()
            solver = (_native.generate.mntb_solve_on_demand_for if need.position
                      else _native.generate.mntb_solve_on_demand)
            subject = need.position._raw if need.position else need.table()
            try:
                generation.solve(options, None, solver, self, byref(subject), byref(options))
            except MissingTableError as refusal:
                return refusal
        return None

    def missing(self, need: Need, cause: object) -> str:
        """The library's message names a command, which pip does not install."""
        reason = str(cause).partition(": run '")[0]
        return f"{reason}: call {need.call_to_make(self._first_folder)}"

    def ask(self, need: Callable[[], Need], query: Callable[..., int], *arguments: object) -> None:
        try:
            return call(query, self, *arguments)
        except MissingTableError:
            pass
        refusal = self.supply(need())
        try:
            return call(query, self, *arguments)
        except MissingTableError as absence:
            raise MissingTableError(self.missing(need(), refusal or absence)) from None

    def supply_once(self, position: Position, metric: Metric | None = None) -> bool:
        """For an answer that lacks a part. Says whether asking again may help."""
        if position._raw.piece_count > _native.MAX_MEN:
            return False
        need, runs = Need.of(position, metric), generation.runs
        if self._tried.get(need) == runs:
            return False
        try:
            refusal = self.supply(need)
        except (OverLimitError, UnsupportedMaterialError):  # no call could make the table
            refusal = None
        if refusal:
            warn(f"not all is known: {self.missing(need, refusal)}", MissingTableWarning)
        self._tried[need] = runs
        return True


def _search_path(folders: Folder | Iterable[Folder]) -> str:
    if isinstance(folders, (str, os.PathLike)):
        return os.fspath(folders)
    names = [os.fsdecode(folder) for folder in folders]
    if len(names) > 1 and any(":" in name for name in names):
        raise InvalidArgumentError("a folder with a colon in its name must be the only one")
    return ":".join(names)
