"""Boards and their squares."""

from __future__ import annotations

import operator
import re
from typing import NamedTuple, Union

from .errors import BadSyntaxError, OverLimitError

MAX_SIDE = 30000


class Board(NamedTuple):
    files: int
    ranks: int

    @classmethod
    def of(cls, board: BoardLike) -> Board:
        """From "8x10", from (8, 10), or from 8 for a square board."""
        if isinstance(board, str):
            sides = re.fullmatch(r"\s*(\d+)\s*(?:[xX×]\s*(\d+)\s*)?", board)
            if not sides:
                raise BadSyntaxError(f"{board!r} is not a board, such as '8x10'")
            board = int(sides[1]), int(sides[2] or sides[1])
        files, ranks = board if isinstance(board, (tuple, list)) else (board, board)
        if not (1 <= files <= MAX_SIDE and 1 <= ranks <= MAX_SIDE):
            raise OverLimitError(f"the sides of {files}x{ranks} must be from 1 to {MAX_SIDE}")
        return cls(operator.index(files), operator.index(ranks))

    def __str__(self) -> str:
        return f"{self.files}x{self.ranks}"


class Square(NamedTuple):
    """Counted from 0: a1 is (0, 0)."""

    file: int
    rank: int

    @classmethod
    def of(cls, square: SquareLike) -> Square:
        """From "e4" or from (4, 3). Files run a to z, then aa, ab and so on."""
        if not isinstance(square, str):
            return cls(*map(operator.index, square))
        name = re.fullmatch(r"([a-z]+)([1-9][0-9]*)", square.strip().lower())
        if not name:
            raise BadSyntaxError(f"{square!r} is not a square, such as 'e4'")
        file = 0
        for letter in name[1]:
            file = 26 * file + ord(letter) - ord("a") + 1
        return cls(file - 1, int(name[2]) - 1)

    def __str__(self) -> str:
        return f"{_file_name(self.file)}{self.rank + 1}"


def _file_name(file: int) -> str:
    return (_file_name(file // 26 - 1) if file >= 26 else "") + chr(ord("a") + file % 26)


BoardLike = Union[str, int, tuple[int, int]]
SquareLike = Union[str, tuple[int, int]]
