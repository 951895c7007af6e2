"""Perfect play for Nine Men's Morris and its family.

    base = merels.solve("db", stones=6)     # or merels.open("db")
    base.query(moves="d6 f4").value         # "draw"
    positions = base.sample(1000, seed=1)
    base.values(positions), base.action_values(positions)

`merels.openspiel` has a bot for OpenSpiel, and judges its policies.
"""

import importlib
import os
from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer, Evaluation, Mistake, MoveAnswer, Opening, Plan, Ply, Review
from ._core import Game, Position, Rules
from ._database import Database
from ._database import open as open
from ._exploit import Exploit, exploit
from ._labels import ILLEGAL, NO_DISTANCE, NO_RANK
from ._player import Player
from ._positions import Positions, action_images
from ._report import Report, Tally, report
from ._solve import solve
from ._variants import variants
from .errors import (
    DamagedError,
    Error,
    IllegalMoveError,
    InexactWarning,
    InputError,
    NoDatabaseError,
    NothingFitsError,
    NotSolvedError,
    SolveError,
)

__version__: str = _core.VERSION

ACTIONS: int = _core.ACTIONS
"""How many action numbers there are."""

POINTS: tuple[str, ...] = tuple(_core.POINTS)
"""The names of the large board's 24 cells, in order. `Rules.points` has those of any board."""

# `open` is left out, so that a star import does not hide Python's own.
__all__ = [
    "ACTIONS",
    "ILLEGAL",
    "NO_DISTANCE",
    "NO_RANK",
    "POINTS",
    "Answer",
    "DamagedError",
    "Database",
    "Error",
    "Evaluation",
    "Exploit",
    "Game",
    "IllegalMoveError",
    "InexactWarning",
    "InputError",
    "Mistake",
    "MoveAnswer",
    "NoDatabaseError",
    "NotSolvedError",
    "NothingFitsError",
    "Opening",
    "Plan",
    "Player",
    "Ply",
    "Position",
    "Positions",
    "Report",
    "Review",
    "Rules",
    "SolveError",
    "Tally",
    "action_images",
    "exploit",
    "report",
    "solve",
    "variants",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_core.before_fork,
        after_in_parent=lambda: _core.after_fork(False),
        after_in_child=lambda: _core.after_fork(True),
    )

if TYPE_CHECKING:
    from . import openspiel as openspiel
else:

    def __getattr__(name: str) -> object:
        # OpenSpiel is imported only once it is asked for.
        if name == "openspiel":
            return importlib.import_module(".openspiel", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
