"""What can go wrong. A file that cannot be read or written is Python's own OSError."""


class Error(Exception):
    """Any failure of Merels."""

    row: int | None = None
    """In a call with many positions, the one at fault, counted from 0."""


class InputError(Error, ValueError):
    """A position, move, record, array or option is malformed, impossible or not supported."""


class IllegalMoveError(InputError):
    """A move or an action is well formed, and cannot be made."""


class NothingFitsError(InputError):
    """No position was found of the kind that a sample asks for."""


class NotSolvedError(Error, LookupError):
    """A table that the answer needs has not been solved. The message has the call that adds it."""


class NoDatabaseError(NotSolvedError):
    """The directory holds no database at all."""


class DamagedError(Error):
    """A file of the database is missing, altered, or of a newer format."""


class SolveError(Error, RuntimeError):
    """A solve cannot go on: memory or disk is short, say, or another solve has the directory."""


class InexactWarning(UserWarning):
    """A game has a limit that its database lacks. The message has the call that makes play exact."""
