"""Queries."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable
from ctypes import POINTER, byref, c_size_t, c_void_p
from typing import TYPE_CHECKING

from . import _native, generation
from ._native import call, probe
from .board import Board, BoardLike, Square, SquareLike
from .errors import InvalidArgumentError, MissingTableError
from .generation import Folder
from .position import Move, Position, PositionLike, describe_move
from .values import BySide, Outcome, RankedMove, Statistics, Value, Wins
from .variant import Variant, VariantLike, c_board, c_letter, pointer_to, table_id

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

DRAW = -1
ILLEGAL = -2


class _Handle:
    """It is closed with its last reference, so never under a call that another thread is making."""

    def __init__(self, search_path: bytes) -> None:
        self._as_parameter_ = c_void_p()
        call(probe.mntb_open, search_path, byref(self._as_parameter_))
        weakref.finalize(self, probe.mntb_close, self._as_parameter_).atexit = False


class Tablebase:
    """The tables in some folders: by default those in $MNTB_PATH, or else ./tables.

    A small missing table is solved in memory, unless `solve` is false. `cache` limits the bytes of
    decoded data. Threads may share a tablebase.
    """

    def __init__(self, folders: Folder | Iterable[Folder] | None = None, *, solve: bool = True,
                 cache: int | None = None) -> None:
        handle = _Handle(_search_path(generation.default_folders() if folders is None else folders))
        call(probe.mntb_set_max_men, handle, _native.MAX_MEN)
        if cache is not None:
            limit = _native.number("cache", cache, 0, c_size_t(-1).value)
            probe.mntb_set_cache_size(handle, c_size_t(limit))
        self._handle: _Handle | None = handle
        self._solve = solve

    def close(self) -> None:
        self._handle = None

    def __enter__(self) -> Tablebase:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_handle(self) -> _Handle:
        handle = self._handle
        if handle is None:
            raise InvalidArgumentError("the tablebase is closed")
        return handle

    def _ask(self, query: Callable[..., int], subject: _native.Position | _native.TableId,
             *arguments: object, table: _native.TableId | None = None) -> None:
        """`table` names the ending, unless the subject is a legal position."""
        handle = self._open_handle()
        try:
            return call(query, handle, byref(subject), *arguments)
        except MissingTableError:
            probe.mntb_rescan(handle)
        if self._solve:
            options = generation.options_for()
            solver = (_native.generate.mntb_solve_on_demand if table
                      else _native.generate.mntb_solve_on_demand_for)
            generation.solve(options, None, solver, handle, byref(table or subject), byref(options))
        return call(query, handle, byref(subject), *arguments)

    def probe(self, position: PositionLike) -> Value:
        """The outcome and the distance to mate, for the side to move."""
        position, value = Position.of(position), _native.Value()
        self._ask(probe.mntb_probe, position._raw, byref(value))
        return _value(value)

    def moves(self, position: PositionLike) -> list[RankedMove]:
        """Every legal move with its value, best first."""
        position, count = Position.of(position), c_size_t()
        ranked = (_native.RankedMove * probe.mntb_move_bound(byref(position._raw)))()
        self._ask(probe.mntb_rank_moves, position._raw, ranked, c_size_t(len(ranked)), byref(count))
        return [RankedMove(describe_move(position._raw, each.move), _value(each.value))
                for each in ranked[:count.value]]

    def line(self, position: PositionLike) -> list[Move]:
        """A shortest mate against the longest defence, one move a ply. A draw has none."""
        position, count = Position.of(position), c_size_t()
        moves = (_native.Move * (self.probe(position).plies or 0))()
        self._ask(probe.mntb_best_line, position._raw, moves, c_size_t(len(moves)), byref(count))
        played, line = _native.Position.from_buffer_copy(position._raw), []
        for move in moves[:count.value]:
            line.append(describe_move(played, move))
            call(probe.mntb_play_move, byref(played), move)
        return line

    def statistics(self, board: BoardLike | None = None, material: str = "KRvK", *,
                   variant: VariantLike = None) -> Statistics:
        """A table's counts. White is the side that the material names first."""
        rules, found = Variant.of(variant), POINTER(_native.Statistics)()
        table = table_id(board, material, rules)
        owner = self._open_handle()  # the result lies in its memory
        self._ask(probe.mntb_get_table_statistics, table, byref(found), table=table)
        raw, order = found.contents, -1 if probe.mntb_table_swaps_colours(byref(table)) else 1
        statistics = Statistics(BySide(*raw.legal[::order]), BySide(*raw.drawn[::order]),
                                *(_wins(wins, raw.length) for wins in raw.wins[::order]))
        del owner
        return statistics

    def slice(self, position: PositionLike, square: SquareLike) -> NDArray[np.int32]:
        """The plies with the piece that is on `square` put on each square in turn.

        The array is indexed [rank, file]. An odd number is a win for the side to move, an even one
        a loss, and the rest are DRAW or ILLEGAL. Castling and en passant are ignored.
        """
        import numpy as np
        position, lifted = Position.of(position), Square.of(square)
        if lifted not in position.pieces:
            raise InvalidArgumentError(f"there is no piece on {lifted}")
        plies = np.empty((position.board.ranks, position.board.files), np.int32)
        self._ask(probe.mntb_probe_slice, position._raw, list(position.pieces).index(lifted),
                  c_void_p(plies.ctypes.data), c_size_t(plies.size))
        return plies

    def probe_many(self, men: str, squares: ArrayLike, board: BoardLike | None = None, *,
                   black_to_move: ArrayLike = False,
                   variant: VariantLike = None) -> NDArray[np.int32]:
        """The plies of many placements of the same men, with values as in `slice`.

        `men` is FEN letters, such as "KRk". The last axis of `squares` has a square for each,
        numbered rank * files + file; the result has the other axes. `black_to_move` is one truth
        value, or one for each placement. A square off the board is ILLEGAL.
        """
        from . import arrays
        rules = Variant.of(variant)
        pattern = _pattern(men, c_board(board, rules), rules)
        table = table_id(board, _material(men), rules)
        return arrays.probe_in_batches(
            squares, black_to_move, len(men), Board(pattern.board.files, pattern.board.ranks),
            lambda *batch: self._ask(probe.mntb_probe_many, pattern, *batch, table=table))


def _search_path(folders: Folder | Iterable[Folder]) -> bytes:
    if isinstance(folders, (str, os.PathLike)):
        return _native.text(folders)
    names = [_native.text(folder) for folder in folders]
    if len(names) > 1 and any(b":" in name for name in names):
        raise InvalidArgumentError("a folder with a colon in its name must be the only one")
    return b":".join(names)


def _value(raw: _native.Value) -> Value:
    return Value(Outcome(raw.outcome), raw.plies if raw.outcome else None)


def _pattern(men: str, board: _native.Board, variant: Variant) -> _native.Position:
    pattern = _native.Position(board)
    pattern.piece_count = _native.number("the number of men", len(men), 2, _native.MAX_MEN)
    probe.mntb_set_variant(byref(pattern), pointer_to(variant))
    for piece, letter in zip(pattern.pieces, men):
        piece.colour = letter.islower()
        piece.kind = probe.mntb_variant_kind(pointer_to(variant), c_letter(letter))
        if not piece.kind:
            raise InvalidArgumentError(f"{letter!r} in {men!r} is no piece: write men as in 'KRk'")
    return pattern


def _material(men: str) -> str:
    """Such as KQvKR for QkrK."""
    kings_first = sorted(men, key=lambda letter: letter not in "Kk")
    white, black = ("".join(filter(side, kings_first)) for side in (str.isupper, str.islower))
    return f"{white}v{black.upper()}"


def _wins(raw: _native.Wins, length: int) -> Wins:
    return Wins(raw.longest_plies if raw.longest_plies >= 0 else None,
                tuple(raw.histogram[:length]), tuple(raw.classes[:length]))
