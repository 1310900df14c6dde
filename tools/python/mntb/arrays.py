"""NumPy arrays of squares, on their way to the library. Only queries for arrays import this."""

from collections.abc import Callable
from ctypes import c_size_t, c_void_p

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .board import Board
from .errors import InvalidArgumentError
from .values import DRAW, ILLEGAL, ILLEGAL_DTZ

BATCH = 1 << 16  # small enough for the processor's cache, and for Ctrl-C


def _coordinates(numbers: NDArray[np.int64], board: Board) -> NDArray[np.int16]:
    """A number off the board gives a square just off it."""
    bounded = np.clip(numbers, -1, board.files * board.ranks).astype(np.int32)
    ranks = bounded // board.files
    squares = np.empty((*numbers.shape, 2), np.int16)
    squares[..., 0], squares[..., 1] = bounded - ranks * board.files, ranks
    return squares


def probe_in_batches(squares: ArrayLike, black_to_move: ArrayLike, men: int, board: Board,
                     ask: Callable[[c_void_p, c_void_p, c_size_t, c_void_p], None],
                     ) -> NDArray[np.int32]:
    numbers, sides = np.asarray(squares), np.asarray(black_to_move)
    if numbers.dtype.kind not in "iu" or numbers.shape[-1:] != (men,):
        raise InvalidArgumentError(f"the squares must be integers of shape (..., {men}), "
                                   f"not {numbers.dtype} of shape {numbers.shape}")
    if sides.dtype.kind not in "biu":
        raise InvalidArgumentError(f"black_to_move must hold truth values, not {sides.dtype}")
    shape = numbers.shape[:-1]
    numbers, sides = numbers.reshape(-1, men), np.broadcast_to(sides, shape).reshape(-1)
    plies = np.empty(len(numbers), np.int32)
    for start in range(0, len(numbers), BATCH):
        rows = slice(start, start + BATCH)
        placed = _coordinates(numbers[rows].astype(np.int64, copy=False), board)
        black = np.ascontiguousarray(sides[rows], np.bool_)
        ask(c_void_p(placed.ctypes.data), c_void_p(black.ctypes.data), c_size_t(len(placed)),
            c_void_p(plies[rows].ctypes.data))
    return plies.reshape(shape)


def signed_dtz(codes: NDArray[np.int32]) -> NDArray[np.int32]:
    """The library's code is 2 * DTZ + 1 for a win, 2 * |DTZ| for a loss, and 0 for checkmate."""
    decided = np.where(codes & 1, codes >> 1, -np.maximum(codes >> 1, 1))
    return np.select([codes == ILLEGAL, codes == DRAW], [ILLEGAL_DTZ, 0], decided).astype(np.int32)
