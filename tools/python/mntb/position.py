"""Positions and moves."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p, create_string_buffer, pointer
from dataclasses import dataclass
from typing import Literal, Protocol, Union

from . import _native
from ._native import call, probe
from .board import Board, BoardLike, Square
from .errors import PositionWarning, warn
from .variant import ORTHODOX, Rule, Variant, VariantLike, c_rule, name_at, pointer_to


class HasFen(Protocol):
    """Such as a python-chess board."""

    def fen(self) -> str: ...


@dataclass(frozen=True)
class Move:
    uci: str
    san: str
    from_square: Square
    to_square: Square

    def __str__(self) -> str:
        return self.uci

    def __repr__(self) -> str:
        return f"<Move {self.san}>"


class Position:
    """A legal position, which never changes.

    `source` is a FEN, an EPD, a PGN game, a piece list such as "Ka1 Rc4 kd5", or a python-chess
    board. `board` is that of a piece list. Queries follow the move-count `rule`.
    """

    def __init__(self, source: str | HasFen, board: BoardLike | None = None,
                 variant: VariantLike = None, rule: Rule = None) -> None:
        if not isinstance(source, str):
            if not hasattr(source, "fen"):
                raise TypeError(f"a position is text, or has a fen() method: not {source!r}")
            variant = variant or _variant_of_board(source)
            source = source.fen()
        self._variant, self._rule, self._raw = Variant.of(variant), rule, _native.Position()
        warning = create_string_buffer(_native.WARNING_TEXT_SIZE)
        call(probe.mntb_parse_position_with_warning, pointer_to(self._variant), c_rule(rule),
             _native.text(source),
             None if board is None else byref(_native.Board(*Board.of(board))), byref(self._raw),
             warning)
        if self._variant == ORTHODOX:  # a PGN's tag may name another
            self._variant = Variant.of(name_at(c_void_p(probe.mntb_get_variant(byref(self._raw)))))
        if warning.value:
            warn(warning.value.decode(errors="replace"), PositionWarning)

    @classmethod
    def of(cls, position: PositionLike, rule: Rule = None) -> Position:
        """A `rule` takes the place of the position's own."""
        if not isinstance(position, Position):
            return cls(position, rule=rule)
        if rule is None:
            return position
        raw = _native.Position.from_buffer_copy(position._raw)
        raw.rule = c_rule(rule)
        return cls._wrap(raw, position._variant, rule)

    @classmethod
    def _wrap(cls, raw: _native.Position, variant: Variant, rule: Rule = None) -> Position:
        position = cls.__new__(cls)
        position._raw, position._variant, position._rule = raw, variant, rule
        return position

    @property
    def board(self) -> Board:
        return Board(self._raw.board.files, self._raw.board.ranks)

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def turn(self) -> Literal["white", "black"]:
        return "black" if self._raw.side_to_move else "white"

    @property
    def pieces(self) -> dict[Square, str]:
        """FEN letters: capitals are White's."""
        found = {}
        for piece in self._raw.pieces[:self._raw.piece_count]:
            letter = probe.mntb_variant_letter(pointer_to(self._variant), piece.kind).decode()
            found[_square(piece.square)] = letter.lower() if piece.colour else letter
        return found

    def fen(self) -> str:
        return _written_by(probe.mntb_format_fen, byref(self._raw))

    def play(self, *moves: object) -> Position:
        """The position after the moves. Each is a Move, a python-chess move, UCI or SAN."""
        raw = _native.Position.from_buffer_copy(self._raw)
        for move in moves:
            call(probe.mntb_play_move, byref(raw), _read_move(raw, move))
        return self._wrap(raw, self._variant, self._rule)

    def svg(self, arrow: object = None) -> str:
        """A diagram, with an arrow for a move if one is given as to `play`."""
        return self._draw(_native.SVG, arrow)

    def latex(self, arrow: object = None) -> str:
        """The same as a tikzpicture."""
        return self._draw(_native.LATEX, arrow)

    def _draw(self, style: int, arrow: object) -> str:
        diagram = _native.Diagram(pointer(self._raw))
        if arrow is not None:
            diagram.arrow = pointer(_read_move(self._raw, arrow))
        return _written_by(probe.mntb_format_diagram, byref(diagram), style)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, Position) and self.fen() == other.fen()
                and self._variant == other._variant and self._raw.rule == other._raw.rule)

    def __hash__(self) -> int:
        return hash(self.fen())

    def __reduce__(self) -> tuple[type[Position], tuple[str, None, Variant, Rule]]:
        return Position, (self.fen(), None, self._variant, self._rule)

    def __str__(self) -> str:
        return self.fen()

    def __repr__(self) -> str:
        rules = "" if self._variant == ORTHODOX else f", variant={self._variant!r}"
        rules += "" if self._rule is None else f", rule={self._rule!r}"
        return f"Position({self.fen()!r}{rules})"


def _variant_of_board(board: HasFen) -> str | None:
    """An atomic or antichess board has an ordinary FEN, and must not be answered as chess."""
    name: str | None = getattr(board, "uci_variant", None)
    if name in (None, "chess"):
        return "chess960" if getattr(board, "chess960", False) else None
    return name


def _written_by(function: Callable[..., int], *arguments: object) -> str:
    """For the calls that write as snprintf does."""
    length = c_size_t()
    call(function, *arguments, None, c_size_t(0), byref(length))
    text = create_string_buffer(length.value + 1)
    call(function, *arguments, text, c_size_t(len(text)), byref(length))
    return text.value.decode()


def _read_move(position: _native.Position, move: object) -> _native.Move:
    raw = _native.Move()
    call(probe.mntb_parse_move, byref(position), _native.text(str(move)), byref(raw))
    return raw


def _square(raw: _native.Square) -> Square:
    return Square(raw.file, raw.rank)


def describe_move(position: _native.Position, move: _native.Move) -> Move:
    uci, san = (create_string_buffer(_native.MOVE_TEXT_SIZE) for _ in range(2))
    call(probe.mntb_format_move, byref(position), move, _native.UCI, uci)
    call(probe.mntb_format_move, byref(position), move, _native.SAN, san)
    return Move(uci.value.decode(), san.value.decode(), _square(getattr(move, "from")),
                _square(move.to))


PositionLike = Union[Position, str, HasFen]
