"""The types of options, and their spelling for the library, which reads them as the command does."""

import os
from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

PathLike: TypeAlias = str | os.PathLike[str]
Value: TypeAlias = Literal["win", "draw", "loss"]
Side: TypeAlias = Literal["white", "black"]
Level: TypeAlias = Literal["perfect", "hard", "medium", "easy", "random"]
Phase: TypeAlias = Literal["placing", "sliding", "flying"]
Motif: TypeAlias = Literal[
    "open-mill",
    "double-threat",
    "running-mill",
    "reopened-mill",
    "unstoppable-mill",
    "blockade",
    "zugzwang",
    "wrong-stone",
    "missed-mill",
]
Variant: TypeAlias = Literal[
    "standard",
    "tournament",
    "lasker",
    "sanmill-lasker",
    "morabaraba",
    "sanmill-morabaraba",
    "twelve",
    "eleven",
    "seven",
    "six",
    "five",
    "three",
    "achi",
]
Distances: TypeAlias = int | tuple[int | None, int | None] | str


class Filters(TypedDict, total=False):
    """The keywords that choose which positions a sample has."""

    subspace: str | Iterable[str]
    value: Value | None
    dtc: Distances | None
    dtm: Distances | None
    only_move: bool
    critical: bool
    zugzwang: bool
    owing: bool | None
    split: Literal["train", "test"] | None


class RuleOptions(TypedDict, total=False):
    """The keywords of `Rules`."""

    variant: Variant
    stones: int | tuple[int, int] | None
    no_flying: bool
    removals: Literal["one", "per-mill"]
    all_in_mills: Literal["any", "protected"]
    no_capture_limit: int | None
    fly_at: int | None
    fly_after_placing: bool
    take_any: bool
    full_board: Literal["draw", "loss"]
    mill_return: Literal["allowed", "banned", "banned-while-whole"]
    endgame_limit: int | None


def spelt(option: object, between: str = "-") -> str | None:
    """An option as text: with `between` as "..", `(5, None)` is "5.."."""
    if isinstance(option, tuple | list):
        return between.join("" if part is None else str(part) for part in option)
    return None if option is None else str(option)


def names(subspaces: str | Iterable[str]) -> list[str]:
    """One subspace or several, as a list."""
    return [subspaces] if isinstance(subspaces, str) else [str(each) for each in subspaces]
