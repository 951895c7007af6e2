"""The answers of `query` and `review`, which have the fields of the commands' JSON."""

import json
from collections.abc import Callable
from dataclasses import InitVar, dataclass, fields
from typing import Any, TypeVar

from ._core import Position
from ._options import Motif, Phase, Side, Value

_T = TypeVar("_T", "Evaluation", "MoveAnswer", "Mistake", "Opening", "Plan", "Ply", "Review")


@dataclass(frozen=True)
class Evaluation:
    """A value, with the distances that the database has. A draw has none."""

    value: Value
    """For the side to move; on a move, for the side that makes it."""
    dtc: int | None
    """Plies up to and including the next removal, or until a side is blocked."""
    dtm: int | None
    """Plies to the end of the game."""
    draw_rank: int | None
    """For a draw, if the database was solved with `ultra`: greater is better."""


@dataclass(frozen=True)
class MoveAnswer(Evaluation):
    """A move with its worth. Its distances include the move."""

    move: str
    losing_replies: float | None
    """The share of the opponent's replies that lose, or None if there is no reply."""
    trap: float | None
    """For a move that draws, the chance that an opponent who sees two moves ahead then loses."""


@dataclass(frozen=True)
class Mistake:
    """A move that lowers its player's value."""

    ply: int
    """Its number, counted from 1."""
    side: Side
    move: str
    before: Value
    after: Value
    better: list[str]
    """The moves that would have kept the value, best first."""
    advice: str
    """Those moves in a sentence."""
    position: str
    """The position in which it was made."""
    phase: Phase
    motif: Motif | None
    """The pattern behind it, or None if the win is long and quiet."""
    why: str
    """The reason, for a beginner."""
    refutation: list[str]
    """For a move that loses, the moves that punish it, starting with the opponent's."""
    missed: list[str]
    """For a move that turns a win into a draw, the winning line that was there in its place."""


@dataclass(frozen=True)
class Plan:
    """How a won or lost position is decided."""

    line: list[str]
    """Play until the loser has lost a stone or the game."""
    motif: Motif | None
    why: str


@dataclass(frozen=True)
class Opening(Evaluation):
    """One class of positions under the board's symmetries."""

    moves: list[str]
    """One way to reach it."""
    position: str
    trap: float | None
    """In a draw, the chance that the side to move goes wrong if it sees two moves ahead."""


@dataclass(frozen=True)
class Answer(Evaluation):
    """A position with its worth, its moves and a line of best play."""

    position: Position
    verdict: str
    """The value in words."""
    warning: str | None
    """Says so if the win outlasts the customary no-capture limit."""
    moves: list[MoveAnswer]
    """Best first."""
    line: list[str]
    """Best play from here. It is empty if the database has no distances."""
    plan: Plan | None
    """How the position is decided, if it is won or lost."""
    mistake: Mistake | None
    """The move that led here, if it was a mistake."""
    draw: InitVar[Callable[[Position], str]]

    def __post_init__(self, draw: Callable[[Position], str]) -> None:
        # It is no field, so `dataclasses.asdict` leaves the database alone.
        self.__dict__["_draw"] = draw

    def _repr_svg_(self) -> str:
        return str(self.__dict__["_draw"](self.position))


@dataclass(frozen=True)
class Ply:
    """A move of a game, with what the game was worth to its player on either side of it."""

    ply: int
    side: Side
    move: str
    position: str
    """The position after the move."""
    before: Evaluation
    after: Evaluation


@dataclass(frozen=True)
class Review:
    """A game, judged move by move."""

    plies: int
    start: str
    final: str
    tags: dict[str, str]
    result: str | None
    """As the record states it, such as "1-0"."""
    verdict: str
    """How the game ended, or the value of its final position, in words."""
    mistakes: list[Mistake]
    moves: list[Ply]
    summary: dict[Side, dict[str, int | None]]
    """Each side's moves, its mistakes by kind, and its `decisive_ply`."""
    notices: list[dict[str, Any]]
    """Where common rules draw the game, and whether its rules had to be assumed."""


def _given(kind: type, data: dict[str, Any]) -> dict[str, Any]:
    return {field.name: data.get(field.name) for field in fields(kind)}


def _make(kind: type[_T], data: dict[str, Any], **converted: object) -> _T:
    return kind(**_given(kind, data | converted))


def read_answer(text: str, position: Position, draw: Callable[[Position], str]) -> Answer:
    data = json.loads(text)
    data.update(position=position, moves=[_make(MoveAnswer, move) for move in data["moves"]])
    data.update(plan=data["plan"] and _make(Plan, data["plan"]))
    data.update(mistake=data["mistake"] and _make(Mistake, data["mistake"]))
    return Answer(**_given(Answer, data), draw=draw)


def read_openings(text: str) -> list[Opening]:
    return [_make(Opening, each) for each in json.loads(text)]


def read_review(text: str) -> Review:
    data = json.loads(text)
    moves = [
        _make(Ply, ply, before=_make(Evaluation, ply["before"]), after=_make(Evaluation, ply["after"]))
        for ply in data["moves"]
    ]
    return _make(Review, data, moves=moves, mistakes=[_make(Mistake, each) for each in data["mistakes"]])
