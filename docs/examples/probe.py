"""Prints a position's value, through ctypes.

    python3 probe.py tables "7k/8/8/8/8/8/8/R6K w - - 0 1"
"""

import ctypes
import os
import sys
from ctypes import Structure, byref, c_char, c_int, c_int16, c_int32, c_uint8, c_void_p


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 508)]


class Square(Structure):
    _fields_ = [("file", c_int16), ("rank", c_int16)]


class Piece(Structure):
    _fields_ = [("square", Square), ("colour", c_uint8), ("kind", c_uint8)]


class Position(Structure):
    _fields_ = [
        ("files", c_int32),
        ("ranks", c_int32),
        ("side_to_move", c_uint8),
        ("castling", c_uint8),
        ("en_passant", Square),
        ("halfmove_clock", c_int32),
        ("move_number", c_int32),
        ("count_limit", c_int32),
        ("rule", c_int32),
        ("variant", c_void_p),
        ("rook_files", c_uint8 * 4),
        ("piece_count", c_int32),
        ("pieces", Piece * 64),
    ]


class Value(Structure):
    _fields_ = [("outcome", c_int), ("plies", c_int32)]


def probe(search_path: str, text: str) -> Value:
    mntb = ctypes.CDLL("libmntb.so.2")
    tablebase, position, value, error = c_void_p(), Position(), Value(), Error()
    failed = (
        mntb.mntb_open(os.fsencode(search_path), byref(tablebase), byref(error))
        or mntb.mntb_parse_position(os.fsencode(text), None, byref(position), byref(error))
        or mntb.mntb_probe(tablebase, byref(position), byref(value), byref(error))
    )
    mntb.mntb_close(tablebase)
    if failed:
        sys.exit(error.message.decode(errors="replace"))
    return value


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("Usage: probe.py SEARCH_PATH POSITION")
    value = probe(sys.argv[1], sys.argv[2])
    outcome = {1: "win", 0: "draw", -1: "loss"}[value.outcome]
    print(f"{outcome} in {value.plies} plies" if value.outcome else outcome)


if __name__ == "__main__":
    main()
