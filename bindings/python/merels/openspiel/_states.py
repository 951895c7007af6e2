"""A state's position, and what it and its actions are worth."""

from __future__ import annotations

import re
from typing import Any, TypeAlias

import numpy as np
import pyspiel

from .._core import Position, Rules
from .._database import Database
from .._labels import ILLEGAL, Distance, Values
from ..errors import InputError, NotSolvedError

State: TypeAlias = Any

GAME = "nine_mens_morris"

CAP: int = 200
"""The plies from the empty board after which OpenSpiel calls a draw. A win on the last still counts."""

_DISTANCES: tuple[Distance, ...] = ("dtm", "dtc")

# Only a state's text has it all: its tensor lacks the hands, the turn and an owed removal.
_TEXT = re.compile(
    r"(?P<board>.*)Current player: (?P<turn>[WB])\s+Turn number: (?P<plies>\d+)\s+"
    r"Men to deploy: (?P<hands>\d+ \d+)(?P<rest>.*)",
    re.DOTALL,
)


def _parts(state: State) -> re.Match[str]:
    if not isinstance(state, pyspiel.State):
        raise TypeError(f"this takes a pyspiel.State, not {type(state).__name__}")
    parts = _TEXT.fullmatch(str(state))
    if parts is None:
        raise InputError(f"the state is of {state.get_game()}; use pyspiel.load_game({GAME!r})")
    return parts


def check_rules(base: Database) -> None:
    if not isinstance(base, Database):
        raise TypeError(f"this takes a Database, from merels.open, not {type(base).__name__}")
    if base.rules != Rules():
        raise InputError(
            f"OpenSpiel plays {Rules()}, but {base.path} holds {base.rules}; "
            "use a database from merels.solve with no keywords of rules"
        )


def position(state: State) -> Position:
    """The position of a state. It knows nothing of the cap."""
    parts = _parts(state)
    cells = "".join(re.findall("[WB.]", parts["board"]))
    owed = " x" if "Capture time!" in parts["rest"] else ""
    return Position(f"{cells} {parts['turn'].lower()} {parts['hands']}{owed}")


def value(base: Database, state: State, *, cap: bool | None = None) -> int:
    """1, 0 or -1 for the player to act, or in a finished game for the one whose turn it would be.

    A win that the database shows to end after the cap is a draw. Only `dtm` shows every such win, and
    `cap=True` insists on it. `cap=False` gives the value of the game with no cap.
    """
    check_rules(base)
    return int(_capped(base, state, cap, by_action=False)[0])


def action_values(base: Database, state: State, *, cap: bool | None = None) -> dict[int, int]:
    """As `value`, for each legal action. One that closes a mill is worth its best removal."""
    check_rules(base)
    _parts(state)
    if state.is_terminal():
        return {}
    row = _capped(base, state, cap, by_action=True)[0]
    return {int(action): int(row[action]) for action in np.flatnonzero(row != ILLEGAL)}


def _capped(base: Database, state: State, cap: bool | None, by_action: bool) -> Values:
    here, label = [position(state)], base.action_values if by_action else base.values
    for distance in _DISTANCES if cap is not False else ():
        try:
            values, plies = label(here, distance=distance)
        except NotSolvedError:
            if cap:
                raise
        else:
            values[plies > CAP - int(_parts(state)["plies"])] = 0
            return values
    return label(here)
