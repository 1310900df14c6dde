"""The C libraries, and the structs of their headers."""

import ctypes
import operator
import os
from collections.abc import Callable
from ctypes import (
    POINTER, Structure, c_char, c_char_p, c_double, c_int, c_int16, c_int32, c_size_t, c_uint,
    c_uint8, c_uint32, c_uint64, c_void_p,
)
from pathlib import Path

from . import errors

MAX_MEN = 6
MAX_PIECES = 64
MOVE_TEXT_SIZE = 32
WARNING_TEXT_SIZE = 256
MAX_ONLY_MOVES = 100
KNOWN_OUTCOME, KNOWN_PLIES, KNOWN_DTZ = 1, 2, 4
ALL_METRICS, DTM, DTZ = 0, 1, 2
COUNT_OTHER = 3
RESULT_UNKNOWN = 3
UCI, SAN = 0, 1
SVG, LATEX = 0, 1


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 508)]


class Board(Structure):
    _fields_ = [("files", c_int32), ("ranks", c_int32)]


class Square(Structure):
    _fields_ = [("file", c_int16), ("rank", c_int16)]


class Piece(Structure):
    _fields_ = [("square", Square), ("colour", c_uint8), ("kind", c_uint8)]


class Position(Structure):
    _fields_ = [("board", Board), ("side_to_move", c_uint8), ("castling", c_uint8),
                ("en_passant", Square), ("halfmove_clock", c_int32), ("move_number", c_int32),
                ("count_limit", c_int32), ("rule", c_int32), ("variant", c_void_p),
                ("rook_files", c_uint8 * 4), ("piece_count", c_int32),
                ("pieces", Piece * MAX_PIECES)]


class Move(Structure):
    _fields_ = [("from", Square), ("to", Square), ("promotion", c_uint8), ("reserved", c_uint8 * 3)]


class Value(Structure):
    _fields_ = [("outcome", c_int), ("plies", c_int32)]


class CountRule(Structure):
    _fields_ = [("moves", c_int32), ("counting", c_int)]


class Assessment(Structure):
    _fields_ = [("value", Value), ("result", c_int), ("dtz", c_int32), ("known", c_uint)]


class AssessedMove(Structure):
    _fields_ = [("move", Move), ("assessment", Assessment)]


class Diagram(Structure):
    _fields_ = [("position", POINTER(Position)), ("arrow", POINTER(Move)), ("plies", c_void_p),
                ("lifted", c_int32), ("reserved", c_int32 * 7)]


class TableId(Structure):
    _fields_ = [("variant", c_void_p), ("board", Board), ("material", c_char * 16)]


class Wins(Structure):
    _fields_ = [("longest_plies", c_int32), ("longest", Piece * MAX_MEN),
                ("histogram", POINTER(c_uint64)), ("classes", POINTER(c_uint64))]


class Statistics(Structure):
    _fields_ = [("board", Board), ("men", c_int32), ("length", c_int32), ("legal", c_uint64 * 2),
                ("drawn", c_uint64 * 2), ("wins", Wins * 2), ("horizon", c_int32 * 2)]


GoOn = ctypes.CFUNCTYPE(c_int, c_void_p, c_char_p, c_double)


class Progress(Structure):
    _fields_ = [("go_on", GoOn), ("context", c_void_p)]


class GenerateOptions(Structure):
    _fields_ = [("folder", c_char_p), ("threads", c_int32), ("force", c_int32),
                ("memory", c_uint64), ("progress", Progress), ("metric", c_int32),
                ("rule", c_int32), ("max_squares", c_int32), ("command_options", c_char_p),
                ("reserved", c_uint64 * 5)]


class PositionFilter(Structure):
    _fields_ = [("sides", c_uint32), ("results", c_uint32), ("by_distance", c_int32),
                ("least_plies", c_int32), ("most_plies", c_int32), ("longest", c_int32),
                ("zugzwang", c_int32), ("full_point", c_int32), ("only_moves", c_int32),
                ("classes", c_int32), ("sample", c_uint64), ("seed", c_uint64)]


Take = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_int32)


class PositionSink(Structure):
    _fields_ = [("take", Take), ("context", c_void_p)]


# Installing the package writes the way from here to the libraries in this file.
_HERE = Path(__file__).parent
_LIBRARIES = _HERE / os.fsdecode((_HERE / "library-folder.txt").read_bytes())

probe = ctypes.CDLL(str(_LIBRARIES / "libmntb.so.2"))
generate = ctypes.CDLL(str(_LIBRARIES / "libmntb-generate.so.2"))

probe.mntb_version.restype = c_char_p
probe.mntb_move_bound.restype = c_size_t
probe.mntb_get_variant.restype = c_void_p
probe.mntb_variant_name.restype = c_char_p
probe.mntb_resolve_rule.restype = CountRule
probe.mntb_variant_board.restype = Board
probe.mntb_variant_letter.restype = c_char


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function that ends in an mntb_error, and raises its failure."""
    error = Error()
    if status := function(*arguments, ctypes.byref(error)):
        raise errors.BY_STATUS.get(status, errors.Error)(error.message.decode(errors="replace"))


def text(value: "str | os.PathLike[str]") -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise errors.InvalidArgumentError(f"{value!r} has a null character")
    return encoded


def number(name: str, value: int, least: int, most: int) -> int:
    """ctypes would wrap a number that is too large without a word."""
    if not least <= operator.index(value) <= most:
        raise errors.InvalidArgumentError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)
