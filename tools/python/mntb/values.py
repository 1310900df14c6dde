"""What queries return."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import NamedTuple

from .position import Move, Position


class Outcome(enum.IntEnum):
    LOSS = -1
    DRAW = 0
    WIN = 1


class Value(NamedTuple):
    """For the side to move. Checkmated is a loss in 0 plies, and a draw has no distance."""

    outcome: Outcome
    plies: int | None

    @property
    def moves(self) -> int | None:
        """The winner's moves to mate."""
        return None if self.plies is None else (self.plies + 1) // 2

    def __str__(self) -> str:
        if self.plies is None:
            return "draw"
        moves = "1 move" if self.moves == 1 else f"{self.moves} moves"
        plies = "1 ply" if self.plies == 1 else f"{self.plies} plies"
        return f"{self.outcome.name.lower()} in {moves} ({plies})"


class RankedMove(NamedTuple):
    """The value is the mover's, and counts the move itself."""

    move: Move
    value: Value


@dataclass(frozen=True)
class Longest:
    """A side's longest win, with that side to move."""

    plies: int
    position: Position

    @property
    def moves(self) -> int:
        return (self.plies + 1) // 2


@dataclass(frozen=True)
class Wins:
    """One side's wins. The counts are indexed by plies: odd with that side to move, else even."""

    longest_plies: int | None  # with that side to move
    histogram: tuple[int, ...] = field(repr=False)
    classes: tuple[int, ...] = field(repr=False)  # symmetric positions count once

    @property
    def longest_moves(self) -> int | None:
        return None if self.longest_plies is None else (self.longest_plies + 1) // 2


class BySide(NamedTuple):
    """Counts with White to move, and with Black."""

    white: int
    black: int


@dataclass(frozen=True)
class Statistics:
    """White is the side that the material names first."""

    legal: BySide
    drawn: BySide
    white: Wins
    black: Wins
