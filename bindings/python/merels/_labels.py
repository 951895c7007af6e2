"""The library's labels as arrays."""

from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._positions import Rows
from .errors import InputError, NotSolvedError

Values: TypeAlias = NDArray[np.int8]
WithDistances: TypeAlias = tuple[NDArray[np.int8], NDArray[np.int16]]
Distance: TypeAlias = Literal["dtc", "dtm"]

ILLEGAL: int = -2
"""The value of an action that is not legal."""

NO_DISTANCE: int = -1
"""The distance of a draw or an illegal action, and the `dtc` while stones are in hand."""

NO_RANK: int = -128
"""The rank of a win, a loss or an illegal action."""

# The rows of one call into the library, by `by_action`. The more there are, the more of them share a
# block; the fewer, the less memory it takes.
_AT_ONCE = {False: 1 << 23, True: 1 << 18}


def label(
    base: _core.Tablebase, rows: Rows, distance: Distance | None, by_action: bool
) -> Values | WithDistances:
    if distance not in (None, "dtc", "dtm"):
        raise InputError(f"distance={distance!r} is not known; choose 'dtc' or 'dtm'")
    found = _columns(base, rows, by_action, distance, NO_DISTANCE)
    return found if distance else found[0]


def rank(base: _core.Tablebase, path: Path, rows: Rows, by_action: bool) -> NDArray[np.int8]:
    values, ranks = _columns(base, rows, by_action, "draw_rank", NO_RANK)
    unranked = (values == 0) & (ranks == NO_RANK)
    if unranked.any():
        row = int(np.unravel_index(unranked.argmax(), unranked.shape)[0])
        rules = "".join(f", {name}={option!r}" for name, option in base.rules.options().items())
        call = f"merels.solve({str(path)!r}{rules}, ultra=True)"
        error = NotSolvedError(f"row {row}: its draws are not ranked; add the ranks with: {call}")
        error.row = row
        raise error
    return ranks.astype(np.int8)


def _columns(
    base: _core.Tablebase, rows: Rows, by_action: bool, detail: str | None, no_detail: int
) -> WithDistances:
    shape = (len(rows), _core.ACTIONS) if by_action else (len(rows),)
    values = np.full(shape, ILLEGAL, np.int8)
    details = np.full(shape if detail else 0, no_detail, np.int16)
    for first in range(0, len(rows), _AT_ONCE[by_action]):
        part = slice(first, first + _AT_ONCE[by_action])
        found = base.label(rows[part].tobytes(), first, by_action, detail)
        places = np.frombuffer(found["places"], np.uint32) if by_action else slice(None)
        values[part].reshape(-1)[places] = np.frombuffer(found["values"], np.int8)
        if detail:
            details[part].reshape(-1)[places] = np.frombuffer(found["details"], np.int16)
    return values, details
