"""An exception for each of the library's statuses."""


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


class MissingTableError(Error, LookupError):
    """The table is absent, and too large to solve unasked."""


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
