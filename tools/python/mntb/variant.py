"""Chess variants, fairy pieces and move-count rules."""

from __future__ import annotations

import os
import weakref
from collections.abc import Mapping
from ctypes import byref, c_char, c_int32, c_void_p
from typing import Union

from . import _native
from ._native import call, probe
from .board import Board, BoardLike
from .errors import InvalidArgumentError


class Variant:
    """Rules: a variant by its name, and letters that move as Betza's notation says.

    Variant("capablanca") has its own board. Variant(fairy={"A": "BN"}) is chess on any board, with
    one more piece. Variant() is chess on any board. With `file`, the name may be that of a section
    of a variants.ini.
    """

    def __init__(self, name: str | None = None, fairy: Mapping[str, str] | None = None,
                 file: str | os.PathLike[str] | None = None) -> None:
        self._pointer = c_void_p()
        self._file = None if file is None else os.path.abspath(file)
        c_name = None if name is None else _native.text(name)
        if self._file is None:
            call(probe.mntb_new_variant, c_name, byref(self._pointer))
        elif name is None:
            raise InvalidArgumentError(f"name one of the variants in {self._file}")
        else:
            call(_native.generate.mntb_read_variant, _native.text(self._file), c_name,
                 byref(self._pointer))
        weakref.finalize(self, probe.mntb_free_variant, self._pointer).atexit = False
        self._name = name_at(self._pointer)
        self._fairy = tuple((fairy or {}).items())
        for letter, betza in self._fairy:
            call(probe.mntb_add_fairy_piece, self._pointer, c_letter(letter), _native.text(betza))

    @classmethod
    def of(cls, variant: VariantLike) -> Variant:
        if variant is None:
            return ORTHODOX
        return variant if isinstance(variant, Variant) else cls(variant)

    @property
    def name(self) -> str | None:
        return self._name

    @property
    def board(self) -> Board | None:
        """None if any board will do."""
        board = probe.mntb_variant_board(self._pointer)
        return Board(board.files, board.ranks) if board.files else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self._name, frozenset(self._fairy)))

    def __reduce__(self) -> tuple[type[Variant], tuple[str | None, dict[str, str], str | None]]:
        return Variant, (self._name, dict(self._fairy), self._file)

    def __repr__(self) -> str:
        return (f"Variant({self._name!r}" + (f", {dict(self._fairy)}" if self._fairy else "")
                + (f", file={self._file!r})" if self._file else ")"))


def name_at(pointer: c_void_p) -> str | None:
    name: bytes | None = probe.mntb_variant_name(pointer)
    return os.fsdecode(name) if name else None


def c_rule(rule: Rule) -> int:
    number = c_int32()
    if rule is not None:
        call(probe.mntb_parse_rule, _native.text(str(rule)), byref(number))
    return number.value


def c_letter(letter: str) -> c_char:
    if len(letter) != 1 or not letter.isascii():
        raise InvalidArgumentError(f"{letter!r} is not one letter")
    return c_char(letter.encode())


def pointer_to(variant: Variant) -> c_void_p:
    """The library's fastest paths are for the null pointer."""
    return c_void_p() if variant == ORTHODOX else variant._pointer


def c_board(board: BoardLike | None, variant: Variant) -> _native.Board:
    """The default is the variant's board, or else 8x8."""
    chosen = variant.board or Board(8, 8) if board is None else Board.of(board)
    if variant.board not in (None, chosen):
        raise InvalidArgumentError(f"{variant.name} is played on {variant.board}, not {chosen}")
    return _native.Board(*chosen)


def table_id(board: BoardLike | None, material: str, variant: Variant) -> _native.TableId:
    """The variant must outlive the result."""
    letters = _native.text(material)
    if len(letters) >= _native.TableId.material.size:
        raise InvalidArgumentError(f"{material!r} is not one ending, such as 'KQvKR'")
    return _native.TableId(pointer_to(variant), c_board(board, variant), letters)


ORTHODOX = Variant()
VariantLike = Union[Variant, str, None]
Rule = Union[str, int, None]  # "fifty", "makruk", "none" or moves; None is the variant's own
