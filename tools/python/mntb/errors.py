"""An exception for each of the library's statuses, and the package's warnings."""

import inspect
import warnings


class Error(Exception):
    """Any failure that mntb reports. The message names the cause."""


class InvalidArgumentError(Error, ValueError):
    """An argument is out of range."""


class BadSyntaxError(Error, ValueError):
    """The text of a position, a move, a board or a piece cannot be read."""


class OverLimitError(Error, ValueError):
    """A board or an ending is larger than mntb supports."""


class IllegalPositionError(Error, ValueError):
    """The position breaks the rules."""


class UnsupportedMaterialError(Error, ValueError):
    """No table could hold this material, or these rules."""


class MissingTableError(Error, KeyError):
    """The table is absent, and too large to solve unasked. It is a KeyError, as in python-chess."""

    def __str__(self) -> str:
        return Error.__str__(self)


class NewerFormatError(Error):
    """The table needs a later version of mntb."""


class UnreadableFileError(Error, OSError):
    """The system would not open or read a table."""


class CorruptFileError(Error):
    """A table is damaged, misnamed, or not a table."""


class OutOfMemoryError(Error, MemoryError):
    """The work does not fit in the memory allowed."""


class WriteFailedError(Error, OSError):
    """A table could not be written."""


class PositionWarning(UserWarning):
    """Part of a position's text was ignored, or something that it lacks was assumed."""


class MissingTableWarning(UserWarning):
    """The outcome is known, but a missing table leaves a result or a distance unknown."""


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the caller's line, however deep in the package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, level)


BY_STATUS: dict[int, type[Error]] = {
    1: InvalidArgumentError,
    2: BadSyntaxError,
    3: OverLimitError,
    4: IllegalPositionError,
    5: UnsupportedMaterialError,
    6: MissingTableError,
    7: NewerFormatError,
    8: UnreadableFileError,
    9: CorruptFileError,
    10: OutOfMemoryError,
    11: WriteFailedError,
}
