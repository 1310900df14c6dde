"""Queries."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from ctypes import POINTER, byref, c_int32, c_size_t, c_void_p
from typing import TYPE_CHECKING, Literal, overload

from . import _native, generation, listing
from ._native import call, probe
from .board import Board, BoardLike, Square, SquareLike
from .errors import (
    InvalidArgumentError, MissingTableError, OverLimitError, UnsupportedMaterialError,
)
from .generation import Folder, Metric, Progress
from .position import Move, Position, PositionLike, describe_move
from .tables import Need, OpenTables, material_of
from .values import (
    DtzStatistics, ListedPosition, Longest, RankedMove, Results, Statistics, Value, value_of,
)
from .variant import Rule, Variant, VariantLike, c_board, c_letter, c_rule, pointer_to

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

ALL_KNOWN = _native.KNOWN_OUTCOME | _native.KNOWN_PLIES | _native.KNOWN_DTZ


class Tablebase:
    """The tables in some folders: by default those in $MNTB_PATH, or else ./tables.

    A small missing table is solved in memory, unless `solve` is false. `cache` limits the bytes of
    decoded data. Threads may share a tablebase. A query's `rule` takes the place of the position's.
    """

    def __init__(self, folders: Folder | Iterable[Folder] | None = None, *, solve: bool = True,
                 cache: int | None = None) -> None:
        self._open: OpenTables | None = OpenTables(
            generation.default_folders() if folders is None else folders, solve, cache)

    def close(self) -> None:
        self._open = None

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _tables(self) -> OpenTables:
        tables = self._open
        if tables is None:
            raise InvalidArgumentError("the tablebase is closed")
        return tables

    # ---- One position ----

    def _assess(self, position: Position, metric: Metric | None = None) -> Value:
        tables, found = self._tables, _native.Assessment()
        subject, place = byref(position._raw), byref(found)
        if probe.mntb_assess(tables, subject, place, None):
            tables.ask(lambda: Need.of(position, metric), probe.mntb_assess, subject, place)
        wanted = _native.KNOWN_DTZ if metric else ALL_KNOWN
        if wanted & ~found.known and tables.supply_once(position, metric):
            call(probe.mntb_assess, tables, subject, place)
        return value_of(bytes(found))

    def probe(self, position: PositionLike, *, rule: Rule = None) -> Value:
        """All that the tables tell, for the side to move. It fails if the outcome is unknown."""
        return self._assess(Position.of(position, rule))

    def moves(self, position: PositionLike, *, rule: Rule = None) -> list[RankedMove]:
        """Every legal move with its value. The first keeps the best result that can be proved."""
        tables, position, count = self._tables, Position.of(position, rule), c_size_t()
        self._assess(position)
        found = (_native.AssessedMove * probe.mntb_move_bound(byref(position._raw)))()
        arguments = tables, byref(position._raw), found, c_size_t(len(found)), byref(count)
        call(probe.mntb_assess_moves, *arguments)
        if (any(each.assessment.known != ALL_KNOWN for each in found[:count.value])
                and tables.supply_once(position)):
            call(probe.mntb_assess_moves, *arguments)
        return [RankedMove(describe_move(position._raw, each.move),
                           value_of(bytes(each.assessment)))
                for each in found[:count.value]]

    def line(self, position: PositionLike, *, rule: Rule = None) -> list[Move]:
        """Both sides' best moves until mate, one a ply. A draw has none."""
        start = Position.of(position, rule)
        count = c_size_t(self.probe(start).plies or 0)
        while True:  # a line that must restart the count is longer than the shortest mate
            moves = (_native.Move * count.value)()
            self._tables.ask(lambda: Need.of(start), probe.mntb_best_line, byref(start._raw), moves,
                             c_size_t(len(moves)), byref(count))
            if count.value <= len(moves):
                break
        played, line = _native.Position.from_buffer_copy(start._raw), []
        for move in moves[:count.value]:
            line.append(describe_move(played, move))
            call(probe.mntb_play_move, byref(played), move)
        return line

    # ---- As in python-chess ----

    def _from_fresh_clock(self, position: PositionLike, rule: Rule,
                          part: Literal["result", "dtz"]) -> int:
        given = Position.of(position, rule)
        raw = _native.Position.from_buffer_copy(given._raw)
        raw.halfmove_clock = raw.count_limit = 0
        fresh = Position._wrap(raw, given.variant, given.rule)
        try:
            number = getattr(self._assess(fresh, "dtz"), part)
        except (OverLimitError, UnsupportedMaterialError) as refusal:
            raise MissingTableError(str(refusal)) from None
        if number is not None:
            return int(number)
        count = probe.mntb_resolve_rule(pointer_to(fresh.variant), raw.board, raw.rule)
        raise MissingTableError(
            "the variant's move-count rule is not modelled" if count.counting == _native.COUNT_OTHER
            else self._tables.missing(Need.of(fresh, "dtz"), "there is no DTZ table"))

    def probe_wdl(self, position: PositionLike, *, rule: Rule = None) -> int:
        """From a fresh clock: 2 a win, 1 a cursed win, 0 a draw, -1 a blessed loss, -2 a loss."""
        return self._from_fresh_clock(position, rule, "result")

    def probe_dtz(self, position: PositionLike, *, rule: Rule = None) -> int:
        """The signed plies to a zeroing move or mate, never rounded."""
        return self._from_fresh_clock(position, rule, "dtz")

    def get_wdl(self, position: PositionLike, default: int | None = None) -> int | None:
        try:
            return self.probe_wdl(position)
        except MissingTableError:
            return default

    def get_dtz(self, position: PositionLike, default: int | None = None) -> int | None:
        try:
            return self.probe_dtz(position)
        except MissingTableError:
            return default

    # ---- A whole table ----

    @overload
    def statistics(self, board: BoardLike | None = ..., material: str = ..., *,
                   variant: VariantLike = ..., metric: Literal["dtm"] = ...,
                   rule: Rule = ...) -> Statistics: ...

    @overload
    def statistics(self, board: BoardLike | None = ..., material: str = ..., *,
                   variant: VariantLike = ..., metric: Literal["dtz"],
                   rule: Rule = ...) -> DtzStatistics: ...

    def statistics(self, board: BoardLike | None = None, material: str = "KRvK", *,
                   variant: VariantLike = None, metric: Metric = "dtm",
                   rule: Rule = None) -> Statistics | DtzStatistics:
        """A table's counts. White is the side that the material names first."""
        tables = self._tables  # the counts lie in its memory
        raw = _statistics(tables, _need(board, material, variant, metric, rule))
        if metric == "dtz":
            return DtzStatistics(Results._of(raw, 0), Results._of(raw, 1))
        return Statistics._of(raw)

    def positions(self, board: BoardLike | None = None, material: str = "KRvK", *,
                  variant: VariantLike = None, metric: Metric = "dtm", rule: Rule = None,
                  side: str | None = None, outcome: listing.Choice | None = None,
                  result: listing.Choice | None = None, plies: int | range | None = None,
                  longest: bool = False, zugzwang: bool = False, full_point: bool = False,
                  only_moves: int = 0, classes: bool = False, sample: int | None = None,
                  seed: int = 0, limit: int | None = None) -> Iterator[ListedPosition]:
        """The positions that pass every filter, as `mntb positions` lists them.

        Each value has only what its table tells: the plies, or else the result and the DTZ.
        """
        if result is not None and (metric != "dtz" or outcome is not None):
            raise InvalidArgumentError("result needs metric='dtz', and takes the place of outcome")
        wanted = listing.c_filter(side, outcome, result, plies)
        wanted.longest, wanted.zugzwang = bool(longest), bool(zugzwang)
        wanted.full_point, wanted.classes = bool(full_point), bool(classes)
        wanted.only_moves = _native.number("only_moves", only_moves, 0, _native.MAX_ONLY_MOVES)
        wanted.sample = 0 if sample is None else _native.number("sample", sample, 1, 2**59 - 1)
        wanted.seed = _native.number("seed", seed, 0, 2**59 - 1)
        tables, need = self._tables, _need(board, material, variant, metric, rule)
        horizons = list(_statistics(tables, need).horizon)
        if only_moves:  # the smaller endings' tables must be there before the first position
            tables.supply(need)
        found = listing.list_positions(tables, need, wanted, horizons if metric == "dtz" else None)
        return itertools.islice(found, limit)

    # ---- Arrays ----

    def slice(self, position: PositionLike, square: SquareLike, *, metric: Metric = "dtm",
              rule: Rule = None) -> NDArray[np.int32]:
        """The plies with the piece that is on `square` put on each square in turn.

        The array is indexed [rank, file]. An odd number is a win for the side to move, an even one
        a loss, and the rest are DRAW or ILLEGAL. With metric="dtz" it has signed DTZs, and
        ILLEGAL_DTZ. Castling and en passant are ignored.
        """
        import numpy as np

        from . import arrays
        whole, lifted = Position.of(position, rule), Square.of(square)
        if lifted not in whole.pieces:
            raise InvalidArgumentError(f"there is no piece on {lifted}")
        dtz = generation.c_metric(metric) == _native.DTZ
        codes = np.empty((whole.board.ranks, whole.board.files), np.int32)
        self._tables.ask(lambda: Need.of(whole, metric),
                         probe.mntb_probe_dtz_slice if dtz else probe.mntb_probe_slice,
                         byref(whole._raw), list(whole.pieces).index(lifted),
                         c_void_p(codes.ctypes.data), c_size_t(codes.size))
        return arrays.signed_dtz(codes) if dtz else codes

    def probe_many(self, men: str, squares: ArrayLike, board: BoardLike | None = None, *,
                   black_to_move: ArrayLike = False, variant: VariantLike = None,
                   metric: Metric = "dtm", rule: Rule = None) -> NDArray[np.int32]:
        """The plies of many placements of the same men, with values as in `slice`.

        `men` is FEN letters, such as "KRk". The last axis of `squares` has a square for each,
        numbered rank * files + file; the result has the other axes. `black_to_move` is one truth
        value, or one for each placement. A square off the board is illegal.
        """
        from . import arrays
        need = _need(board, material_of(men), variant, metric, rule)
        pattern = _pattern(men, need)
        query = probe.mntb_probe_dtz_many if metric == "dtz" else probe.mntb_probe_many
        codes = arrays.probe_in_batches(
            squares, black_to_move, len(men), need.board,
            lambda *batch: self._tables.ask(lambda: need, query, byref(pattern), *batch))
        return arrays.signed_dtz(codes) if metric == "dtz" else codes


def longest(board: BoardLike | None = None, material: str = "KRvK", *, variant: VariantLike = None,
            metric: Metric = "dtm", rule: Rule = None, cursed: bool = False,
            folder: Folder | None = None, threads: int | None = None,
            memory: int | str | None = None, progress: Progress | None = None) -> Longest | None:
    """The longest win of the side named first, or None if it has none.

    With metric="dtz" it is the greatest DTZ of the wins, or of the cursed wins. Nothing is written.
    Tables in `folder` are read, and the rest is solved in memory.
    """
    need = _need(board, material, variant, metric, rule)
    if metric == "dtz":
        tables = Tablebase(() if folder is None else folder, solve=False)
        options = generation.options_for(None, threads, memory, metric=metric, rule=rule)
        generation.solve(options, progress, _native.generate.mntb_generate, tables._tables,
                         byref(need.table()), byref(options))
        wins = tables.statistics(board, material, variant=variant, metric="dtz", rule=rule).white
        dtz = wins.longest_cursed_win if cursed else wins.longest_win
        return None if dtz is None else Longest(dtz, next(tables.positions(
            board, material, variant=variant, metric="dtz", rule=rule, side="white", outcome="win",
            plies=dtz)).position)
    if cursed:
        raise InvalidArgumentError("cursed needs metric='dtz'")
    options = generation.options_for(folder, threads, memory)
    plies, raw = c_int32(), _native.Position()
    generation.solve(options, progress, _native.generate.mntb_find_longest, byref(need.table()),
                     byref(options), byref(plies), byref(raw))
    position = Position.of(Position._wrap(raw, need.variant), rule)
    return Longest(plies.value, position) if plies.value >= 0 else None


def _need(board: BoardLike | None, material: str, variant: VariantLike, metric: Metric,
          rule: Rule) -> Need:
    rules = Variant.of(variant)
    sides = c_board(board, rules)
    need = Need(Board(sides.files, sides.ranks), material, rules, metric, rule)
    need.options()  # refuses a bad metric or rule
    return need


def _statistics(tables: OpenTables, need: Need) -> _native.Statistics:
    found, table = POINTER(_native.Statistics)(), byref(need.table())
    if need.metric == "dtz":
        tables.ask(lambda: need, probe.mntb_get_dtz_statistics, table, c_rule(need.rule),
                   byref(found))
    else:
        tables.ask(lambda: need, probe.mntb_get_table_statistics, table, byref(found))
    return found.contents


def _pattern(men: str, need: Need) -> _native.Position:
    pattern = _native.Position(_native.Board(*need.board), rule=c_rule(need.rule))
    pattern.piece_count = _native.number("the number of men", len(men), 2, _native.MAX_MEN)
    probe.mntb_set_variant(byref(pattern), pointer_to(need.variant))
    for piece, letter in zip(pattern.pieces, men):
        piece.colour = letter.islower()
        piece.kind = probe.mntb_variant_kind(pointer_to(need.variant), c_letter(letter))
        if not piece.kind:
            raise InvalidArgumentError(f"{letter!r} in {men!r} is no piece: write men as in 'KRk'")
    return pattern
