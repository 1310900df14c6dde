"""What queries return."""

from __future__ import annotations

import enum
import functools
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from .position import Move, Position

DRAW, ILLEGAL = -1, -2  # in an array of plies
ILLEGAL_DTZ = -2**31  # in an array of DTZs


class Outcome(enum.IntEnum):
    LOSS = -1
    DRAW = 0
    WIN = 1


class Result(enum.IntEnum):
    """The outcome under a move-count rule. A cursed win is a mate that comes too late."""

    LOSS = -2
    BLESSED_LOSS = -1
    DRAW = 0
    CURSED_WIN = 1
    WIN = 2

    def __str__(self) -> str:
        """As the commands print it."""
        return self.name.lower().replace("_", "-")


class _Mate(NamedTuple):
    outcome: Outcome | None
    plies: int | None


class Value(_Mate):
    """For the side to move. Whatever a missing table leaves unknown is None.

    As a tuple it is the outcome and the plies to mate, with no move-count rule. Checkmated is a
    loss in 0 plies, and a draw has none. `result` and `dtz` follow the position's rule.
    """

    _ruled: tuple[Result | None, int | None] = None, None

    @classmethod
    def _with_rule(cls, outcome: Outcome | None, plies: int | None, result: Result | None,
                   dtz: int | None) -> Value:
        value = cls(outcome, plies)
        value._ruled = result, dtz
        return value

    @property
    def result(self) -> Result | None:
        return self._ruled[0]

    @property
    def dtz(self) -> int | None:
        return self._ruled[1]

    @property
    def moves(self) -> int | None:
        """The winner's moves to mate."""
        return None if self.plies is None else (self.plies + 1) // 2

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, result={self.result!r}, dtz={self.dtz})"

    def __str__(self) -> str:
        words = "unknown" if self.outcome is None else self.outcome.name.lower()
        if self.plies is not None:
            moves = "1 move" if self.moves == 1 else f"{self.moves} moves"
            plies = "1 ply" if self.plies == 1 else f"{self.plies} plies"
            words += f" in {moves} ({plies})"
        spoilt = self.result in (Result.CURSED_WIN, Result.BLESSED_LOSS)
        return words + (", but a draw by the move-count rule" if spoilt else "")


@functools.lru_cache(4096)
def value_of(assessment: bytes) -> Value:
    """From the library's struct. Values are cached, since making one takes longer than a probe."""
    raw = _native.Assessment.from_buffer_copy(assessment)
    return Value._with_rule(
        Outcome(raw.value.outcome) if raw.known & _native.KNOWN_OUTCOME else None,
        raw.value.plies if raw.known & _native.KNOWN_PLIES and raw.value.outcome else None,
        None if raw.result == _native.RESULT_UNKNOWN else Result(raw.result),
        raw.dtz if raw.known & _native.KNOWN_DTZ else None)


class ListedPosition(NamedTuple):
    position: Position
    value: Value


class RankedMove(NamedTuple):
    """The value is the mover's, and counts the move itself."""

    move: Move
    value: Value


@dataclass(frozen=True)
class Longest:
    """A side's longest win, with that side to move. By the DTZ, the plies are those to zeroing."""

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

    @classmethod
    def _of(cls, raw: _native.Statistics) -> Statistics:
        return cls(BySide(*raw.legal), BySide(*raw.drawn), *(
            Wins(wins.longest_plies if wins.longest_plies >= 0 else None,
                 tuple(wins.histogram[:raw.length]), tuple(wins.classes[:raw.length]))
            for wins in raw.wins))


@dataclass(frozen=True)
class Results:
    """The legal positions with one side to move, by their result from a fresh clock."""

    win: int
    cursed_win: int
    draw: int
    blessed_loss: int
    loss: int
    longest_win: int | None  # the greatest DTZ
    longest_cursed_win: int | None

    @classmethod
    def _of(cls, raw: _native.Statistics, side: int) -> Results:
        """The histograms go by code: 2 * DTZ + 1 for a win, and 2 * |DTZ| for a loss."""
        wins = raw.wins[side].histogram[:raw.length][1::2]
        losses = raw.wins[1 - side].histogram[:raw.length][::2]
        cursed = raw.horizon[side] + 1
        found = [dtz for dtz, count in enumerate(wins) if count]
        return cls(sum(wins[:cursed]), sum(wins[cursed:]), raw.drawn[side], sum(losses[cursed:]),
                   sum(losses[:cursed]), max((dtz for dtz in found if dtz < cursed), default=None),
                   max((dtz for dtz in found if dtz >= cursed), default=None))


@dataclass(frozen=True)
class DtzStatistics:
    """By side to move. White is the side that the material names first."""

    white: Results
    black: Results
