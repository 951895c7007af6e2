"""Many positions, as objects and as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Position, Rules
from .errors import InputError

Rows: TypeAlias = NDArray[np.void]

# As `rows.rs` reads and writes it.
ROW = np.dtype(
    [("boards", "u1", (24,)), ("hands", "u1", (2,)), ("turn", "u1"), ("removals", "u1"), ("clock", "<u2")]
)

_ROW_BYTES = f"S{ROW.itemsize}"

# The bits of a cell that say whose stone is there. The others mark a ban.
_OWNER = 3

# The most that an entry can be under any rules, and what it means.
_RANGES = {
    "boards": (2, "a cell is 0 if it is empty, 1 for White and 2 for Black"),
    "hands": (12, "a hand is a count of stones, from 0 to 12"),
    "turn": (1, "the turn is 0 for White and 1 for Black"),
    "removals": (2, "a side can owe 0, 1 or 2 removals"),
    "clock": (65535, "the clock is a count of plies, from 0 to 65535"),
}


class Positions(Sequence[Position]):
    """Positions of one rule set, at 30 bytes each. `Database.sample` gives one, and `values` takes one.

    An index gives a `Position`; a slice, a mask or an array of indices gives `Positions`.
    `boards`, `hands`, `turn`, `removals` and `clock` each give a new array. No array has the bans.
    """

    def __init__(self, positions: Iterable[Position | str] = (), *, rules: Rules | None = None) -> None:
        """Gathers positions, or their texts. The rules are by default those of the first."""
        if isinstance(positions, str | Position):
            raise TypeError("this takes many positions; put a single one in a list")
        rows, self._rules = _core.pack(positions, rules)
        self._rows: Rows = np.frombuffer(rows, ROW)

    @staticmethod
    def from_arrays(
        boards: ArrayLike,
        hands: ArrayLike,
        turn: ArrayLike,
        *,
        removals: ArrayLike | None = None,
        clock: ArrayLike | None = None,
        rules: Rules | None = None,
    ) -> Positions:
        """The positions of arrays such as `Database.values` takes. A bad row is an InputError."""
        rules = rules or Rules()
        rows = rows_of_arrays(rules, boards=boards, hands=hands, turn=turn, removals=removals, clock=clock)
        _core.check_rows(rows.tobytes(), rules)
        return of_rows(rows, rules)

    @property
    def rules(self) -> Rules:
        """The rules of them all."""
        return self._rules

    @property
    def boards(self) -> NDArray[np.int8]:
        """(N, 24), or a cell for each of `rules.points`: 0 empty, 1 White and 2 Black."""
        return np.array(self._rows["boards"][:, : len(self._rules.points)] & _OWNER, np.int8)

    @property
    def hands(self) -> NDArray[np.int8]:
        """(N, 2): the stones that White and Black have still to place."""
        return self._rows["hands"].astype(np.int8)

    @property
    def turn(self) -> NDArray[np.int8]:
        """(N,): 0 where White is to move, and 1 where Black is."""
        return self._rows["turn"].astype(np.int8)

    @property
    def removals(self) -> NDArray[np.int8]:
        """(N,): the removals that the side to move still owes."""
        return self._rows["removals"].astype(np.int8)

    @property
    def clock(self) -> NDArray[np.int32]:
        """(N,): the plies since the last removal or placement."""
        return self._rows["clock"].astype(np.int32)

    @property
    def legal(self) -> NDArray[np.bool_]:
        """(N, 600): whether each action is legal."""
        legal = np.frombuffer(_core.legal_actions(self._rows.tobytes(), self._rules), np.bool_)
        return legal.reshape(-1, _core.ACTIONS).copy()

    def canonical(self) -> Positions:
        """Each as `Position.canonical(colours=True)` gives it, so that images and twins become equal."""
        return of_rows(
            np.frombuffer(_core.canonical_rows(self._rows.tobytes(), self._rules), ROW), self._rules
        )

    def isin(self, others: Positions) -> NDArray[np.bool_]:
        """(N,): whether each is among others, up to symmetry and the exchange of colours."""
        own, theirs = (rows_of(each, self._rules) for each in (self.canonical(), others.canonical()))
        return np.isin(own.view(_ROW_BYTES), theirs.view(_ROW_BYTES))

    def unique(self) -> Positions:
        """The first of each class, up to symmetry and the exchange of colours, in their order."""
        _, firsts = np.unique(self.canonical()._rows.view(_ROW_BYTES), return_index=True)
        return self[np.sort(firsts)]

    @staticmethod
    def concatenate(parts: Iterable[Positions]) -> Positions:
        """All of some `Positions` of the same rules, one after another. `a + b` does it for two."""
        parts = list(parts)
        if not parts:
            return Positions()
        return of_rows(np.concatenate([rows_of(part, parts[0].rules) for part in parts]), parts[0].rules)

    def __add__(self, other: Positions) -> Positions:
        return Positions.concatenate([self, other])

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Positions: ...
    def __getitem__(self, index: Any) -> Position | Positions:
        rows = self._rows[index]
        if rows.dtype != ROW or rows.ndim > 1:
            raise IndexError("the index must be an integer, a slice, a mask or a flat array of indices")
        return of_rows(rows, self._rules) if rows.ndim else _core.unpack(rows.tobytes(), self._rules)

    def __repr__(self) -> str:
        return f"<Positions: {len(self):,} of {self._rules}>"


def action_images(rules: Rules | None = None) -> NDArray[np.int64]:
    """(16, 600): the action that each action becomes in each of `Position.symmetries`.

    The first 24 actions are the points, so those columns also tell where each cell goes.
    With the `rules` of a small board it has a row for each of that board's symmetries.
    """
    return np.array(_core.action_images(rules or Rules()), np.int64)


def of_rows(rows: Rows, rules: Rules) -> Positions:
    positions = Positions(rules=rules)
    positions._rows = rows
    return positions


def rows_of(positions: Iterable[Position | str], rules: Rules) -> Rows:
    if isinstance(positions, Positions) and positions.rules == rules:
        return positions._rows
    return Positions(positions, rules=rules)._rows


def rows_of_arrays(rules: Rules, **arrays: ArrayLike | None) -> Rows:
    """Checks shapes, types and ranges, so that no entry wraps round on its way into a byte."""
    for name in ("boards", "hands", "turn"):
        if arrays[name] is None:
            raise TypeError(f"{name} is missing; give boards, hands and turn, or else a list of positions")
    shapes = {name: ROW[name].shape for name in arrays} | {"boards": (len(rules.points),)}
    columns = {name: _integers(name, shapes[name], each) for name, each in arrays.items() if each is not None}
    rows = np.zeros(len(columns["boards"]), ROW)
    for name, column in columns.items():
        if len(column) != len(rows):
            raise InputError(f"boards has {len(rows)} rows, but {name} has {len(column)}")
        _check_range(name, column)
        rows[name][(slice(None), *map(slice, shapes[name]))] = column
    return rows


def _integers(name: str, shape: tuple[int, ...], given: ArrayLike) -> NDArray[Any]:
    wanted = f"{name} must have the shape (N,{''.join(f' {size}' for size in shape)})"
    if np.ma.is_masked(given):
        raise InputError(f"{name} has masked entries; leave their rows out")
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise InputError(f"{wanted}, but its rows differ in length") from error
    if array.shape == (0,):
        return np.zeros((0, *shape), np.uint8)
    if array.ndim == 0 or array.shape[1:] != shape:
        raise InputError(f"{wanted}, and not {array.shape}")
    if array.dtype.kind not in ("iu" if shape else "iub"):
        raise InputError(f"{name} must hold integers, and not {array.dtype}; convert it with astype")
    return array


def _check_range(name: str, column: NDArray[Any]) -> None:
    most, meaning = _RANGES[name]
    if int(column.min(initial=0)) >= 0 and int(column.max(initial=0)) <= most:
        return
    place = tuple(np.argwhere((column < 0) | (column > np.uint16(most)))[0].tolist())
    error = InputError(f"row {place[0]}: {name}{list(place)} is {column[place]}, but {meaning}")
    error.row = place[0]
    raise error
