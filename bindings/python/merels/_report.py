"""How often a policy keeps the value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._core import Position
from ._database import Database
from ._labels import ILLEGAL
from ._policy import Policy, choose
from ._positions import Positions, of_rows, rows_of

PHASES = ("placing", "sliding", "flying", "removing")

# The positions that a policy gets at once.
_BATCH = 8192


@dataclass(frozen=True)
class Tally:
    """How a policy did on some states. A mixed policy counts by its probabilities."""

    states: int
    critical: int
    """The states in which some legal action gives up the value."""
    mistakes: float
    """The states in which the policy gave it up."""

    @property
    def kept(self) -> float | None:
        """The share of the states in which it kept the value, or None if there are none."""
        return 1 - self.mistakes / self.states if self.states else None

    @property
    def kept_critical(self) -> float | None:
        """The same share of the critical states."""
        return 1 - self.mistakes / self.critical if self.critical else None


@dataclass(frozen=True)
class Report:
    """A policy's tallies. It prints as a table."""

    phases: dict[str, Tally]
    """By what the player has to do: "placing", "sliding", "flying" or "removing"."""
    total: Tally

    def __str__(self) -> str:
        def percent(share: float | None) -> str:
            return "-" if share is None else f"{share:.1%}"

        rows = [("phase", "states", "kept", "critical", "kept")] + [
            (name, str(tally.states), percent(tally.kept), str(tally.critical), percent(tally.kept_critical))
            for name, tally in (self.phases | {"all": self.total}).items()
        ]
        return "\n".join("{:<8} {:>8} {:>7} {:>9} {:>7}".format(*row) for row in rows)


def report(base: Database, policy: Policy, positions: Iterable[Position | str]) -> Report:
    """How often a policy keeps the value in some positions. Finished games are left out.

    `policy` gets a batch as `Positions`, which has the arrays `boards`, `hands`, `turn` and `removals`.
    It gives scores of the shape (N, 600), and is taken to choose the legal action with the highest.
    """
    given = of_rows(rows_of(positions, base.rules), base.rules)
    critical, erring, is_open = (np.zeros(len(given), bool) for _ in range(3))
    for first in range(0, len(given), _BATCH):
        values = base.action_values(given[first : first + _BATCH])
        rows = np.flatnonzero(values.max(axis=1) != ILLEGAL)
        values, rows = values[rows], first + rows
        if len(rows):
            worse = values < values.max(axis=1, keepdims=True)
            critical[rows] = (worse & (values != ILLEGAL)).any(axis=1)
            erring[rows] = worse[np.arange(len(rows)), choose(policy, given[rows])]
            is_open[rows] = True
    return tally(given[is_open], critical[is_open], erring[is_open])


def tally(positions: Positions, critical: ArrayLike, erring: ArrayLike) -> Report:
    """`erring` has, for each position, the chance that the policy gives up the value."""
    phases = np.frombuffer(_core.phases(positions._rows.tobytes(), positions.rules), np.uint8)

    def of(chosen: ArrayLike) -> Tally:
        counts = (np.extract(chosen, each).sum() for each in (critical, erring))
        return Tally(int(np.sum(chosen)), int(next(counts)), float(next(counts)))

    return Report({name: of(phases == place) for place, name in enumerate(PHASES)}, of(phases >= 0))
