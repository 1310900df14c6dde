"""Endgame tablebases for every m x n chessboard.

>>> import mntb
>>> with mntb.Tablebase() as tables:
...     print(tables.probe("7k/8/8/8/8/8/8/R6K w"))
win in 9 moves (17 plies)
"""

from . import _native
from .board import Board, Square
from .errors import (
    BadSyntaxError, CorruptFileError, Error, IllegalPositionError, InvalidArgumentError,
    MissingTableError, NewerFormatError, OutOfMemoryError, OverLimitError, UnreadableFileError,
    UnsupportedMaterialError, WriteFailedError,
)
from .generation import generate, longest
from .position import Move, Position
from .tablebase import DRAW, ILLEGAL, Tablebase
from .values import Longest, Outcome, RankedMove, Statistics, Value, Wins
from .variant import Variant

__version__: str = _native.probe.mntb_version().decode()

__all__ = [
    "DRAW", "ILLEGAL", "BadSyntaxError", "Board", "CorruptFileError", "Error",
    "IllegalPositionError", "InvalidArgumentError", "Longest", "MissingTableError", "Move",
    "NewerFormatError", "OutOfMemoryError", "Outcome", "OverLimitError", "Position", "RankedMove",
    "Square", "Statistics", "Tablebase", "UnreadableFileError", "UnsupportedMaterialError", "Value",
    "Variant", "Wins", "WriteFailedError", "generate", "longest",
]
