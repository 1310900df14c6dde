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
    MissingTableError, MissingTableWarning, NewerFormatError, OutOfMemoryError, OverLimitError,
    PositionWarning, UnreadableFileError, UnsupportedMaterialError, WriteFailedError,
)
from .generation import generate
from .position import Move, Position
from .tablebase import Tablebase, longest
from .values import (
    DRAW, ILLEGAL, ILLEGAL_DTZ, DtzStatistics, ListedPosition, Longest, Outcome, RankedMove, Result,
    Results, Statistics, Value, Wins,
)
from .variant import Variant

__version__: str = _native.probe.mntb_version().decode()

__all__ = [
    "DRAW", "ILLEGAL", "ILLEGAL_DTZ", "BadSyntaxError", "Board", "CorruptFileError",
    "DtzStatistics", "Error", "IllegalPositionError", "InvalidArgumentError", "ListedPosition",
    "Longest", "MissingTableError", "MissingTableWarning", "Move", "NewerFormatError",
    "OutOfMemoryError", "Outcome", "OverLimitError", "Position", "PositionWarning", "RankedMove",
    "Result", "Results", "Square", "Statistics", "Tablebase", "UnreadableFileError",
    "UnsupportedMaterialError", "Value", "Variant", "Wins", "WriteFailedError", "generate",
    "longest",
]
