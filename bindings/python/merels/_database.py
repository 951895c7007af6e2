"""An open database."""

# Annotations stay as they are written, so that `help` shows `Boards` and not all that it stands for.
from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answers import Answer, Opening, Review, read_answer, read_openings, read_review
from ._core import Game, Position, Rules
from ._labels import Distance, Values, WithDistances, label, rank
from ._options import Filters, PathLike, RuleOptions, Value, names, spelt
from ._positions import ROW, Positions, Rows, of_rows, rows_of, rows_of_arrays
from .errors import InputError, NotSolvedError

Boards: TypeAlias = ArrayLike | Iterable[Position | str]
Column: TypeAlias = ArrayLike | None
Where: TypeAlias = Position | Game | str | None
Moves: TypeAlias = str | Iterable[str]
Json: TypeAlias = dict[str, Any]
OnError: TypeAlias = Callable[[InputError | NotSolvedError], object]

MOST_SAMPLES = 10**9


def _read(text: str) -> Json:
    found: Json = json.loads(text)
    return found


def directory(path: PathLike | None, rules: Rules) -> Path:
    """It is absolute, as tables are opened when first needed, which may be after a `chdir`."""
    if path == "":
        raise InputError("the path is empty; name a directory, or give None for the default one")
    return (_core.default_directory(rules) if path is None else Path(path).expanduser()).absolute()


def open(
    path: PathLike | None = None,
    *,
    cache: int | str | None = None,
    threads: int | None = None,
    **rules: Unpack[RuleOptions],
) -> Database:
    """Opens the database in a directory, which may be read-only.

    With no path it is the command's: MERELS_DB, else the data folder of the rules that the keywords
    of `Rules` give. `cache` is about the most that decoded blocks take, in bytes or as "512M".
    `threads` is the most that one call uses; by default, one a core.
    """
    return Database(path, cache=cache, threads=threads, **rules)


class Database:
    """A solved game. Threads can share one, a fork inherits it, and it pickles as its path.

    It sees the tables that were finished when it was opened. Where a method takes a position, that
    is a `Position`, a `Game` or a position's text, and by default the empty board.
    """

    def __init__(
        self,
        path: PathLike | None = None,
        *,
        cache: int | str | None = None,
        threads: int | None = None,
        **rules: Unpack[RuleOptions],
    ) -> None:
        """As `merels.open`."""
        asked = Rules(**rules)
        self._path, self._options = directory(path, asked), {"cache": cache, "threads": threads}
        self._core = _core.Tablebase(self._path, asked, spelt(cache), threads)
        if rules and asked != self.rules:
            raise InputError(
                f"{self._path} holds {self.rules}, but the keywords ask for {asked}; "
                "leave them out, or give another path"
            )

    @property
    def path(self) -> Path:
        """Its directory."""
        return self._path

    @property
    def rules(self) -> Rules:
        """The rules that it was solved under."""
        return self._core.rules

    def position(self, position: Where = None, moves: Moves = "") -> Position:
        """A position under the database's rules, after some moves."""
        if isinstance(position, Game):
            position = position.position
        if isinstance(position, Position):
            return Game(position, moves).position if moves else position
        if not isinstance(position, str | None):
            raise TypeError(f"a position is a Position, a Game or text, not {type(position).__name__}")
        return Position(position, moves, rules=self.rules)

    def covers(self, position: Where = None, moves: Moves = "") -> bool:
        """Whether a position's subspace is solved."""
        return self._core.covers(self.position(position, moves))

    def value(self, position: Where = None, moves: Moves = "") -> Value:
        """The value for the side to move, and no more. This is the quickest probe of one position.

        The value of a `Game` allows for its draw rules.
        """
        if isinstance(position, Game):
            return self._core.value_in(self._game(position, moves))
        return self._core.value(self.position(position, moves))

    def query(self, position: Where = None, moves: Moves = "", *, line: int = _core.USUAL_LINE) -> Answer:
        """A position's worth, every move's, at most `line` plies of best play, and the reasons."""
        game = self._game(position, moves)
        return read_answer(self._core.query(game, line), game.position, self.svg)

    def openings(self, position: Where = None, moves: Moves = "", *, plies: int = 2) -> list[Opening]:
        """Each position that is `plies` on, up to symmetry. The last mover's best come first."""
        return read_openings(self._core.openings(self._game(position, moves), plies))

    def _game(self, position: Where, moves: Moves) -> Game:
        if not isinstance(position, Game):
            return Game(self.position(position), moves)
        game = position.copy()
        for move in Game(game.position, moves).moves:
            game.play(move)
        return game

    def svg(self, position: Where = None, moves: Moves = "") -> str:
        """A drawing of a position with its moves' values, which is also how Jupyter shows an `Answer`."""
        return self._core.svg(self.position(position, moves))

    @overload
    def values(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
        clock: Column = None,
        distance: None = None,
    ) -> Values: ...
    @overload
    def values(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
        clock: Column = None,
        distance: Distance,
    ) -> WithDistances: ...
    def values(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
        clock: Column = None,
        distance: Distance | None = None,
    ) -> Values | WithDistances:
        """The value of each position for the side to move, as int8 (N,): 1 win, 0 draw, -1 loss.

        `boards` is (N, 24), or has a cell for each of `rules.points`, with 0 empty, 1 White and 2 Black.
        `hands` is (N, 2), White's first, and `turn` (N,), 0 for White. `removals` (N,) are those still
        owed, and `clock` (N,) the plies without one. Any integer type and memory order will do. In place
        of all the arrays, give `Positions`, or any iterable of positions or their texts. Only those can
        have a ban on going back.

        With `distance` as "dtc" or "dtm" it gives a pair: the values, and int16 distances, which are
        NO_DISTANCE where there is none. An error names its row, and has it as `row`.
        """
        return label(self._core, self._rows(boards, hands, turn, removals, clock), distance, by_action=False)

    @overload
    def action_values(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
        clock: Column = None,
        distance: None = None,
    ) -> Values: ...
    @overload
    def action_values(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
        clock: Column = None,
        distance: Distance,
    ) -> WithDistances: ...
    def action_values(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
        clock: Column = None,
        distance: Distance | None = None,
    ) -> Values | WithDistances:
        """As `values`, for each action in OpenSpiel's numbering: int8 (N, 600), and ILLEGAL if it is.

        A value is for the side that acts, and a distance includes the action's own ply. An action
        that closes a mill is worth its best removal.
        """
        return label(self._core, self._rows(boards, hands, turn, removals, clock), distance, by_action=True)

    def draw_ranks(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
    ) -> NDArray[np.int8]:
        """As `values`, the rank of each draw, where greater is better; else NO_RANK. It needs `ultra`."""
        return rank(self._core, self._path, self._rows(boards, hands, turn, removals, None), by_action=False)

    def action_draw_ranks(
        self,
        boards: Boards,
        hands: Column = None,
        turn: Column = None,
        *,
        removals: Column = None,
    ) -> NDArray[np.int8]:
        """As `draw_ranks`, for each action."""
        return rank(self._core, self._path, self._rows(boards, hands, turn, removals, None), by_action=True)

    def _rows(self, boards: Any, hands: Any, turn: Any, removals: Any, clock: Any) -> Rows:
        if all(array is None for array in (hands, turn, removals, clock)):
            return rows_of(boards, self.rules)
        return rows_of_arrays(
            self.rules, boards=boards, hands=hands, turn=turn, removals=removals, clock=clock
        )

    def sample(
        self, count: int, *, seed: int = 0, from_games: bool = False, **filters: Unpack[Filters]
    ) -> Positions:
        """Seeded positions: uniform among the solved boards that fit, or met in plausible games.

        The filters are the options of `merels sample`:

        subspace: one such as "8-7-0-0", or several.
        value: "win", "draw" or "loss".
        dtc, dtm: 7, or (5, 9) with both ends, or (5, None).
        only_move: exactly one move holds the value.
        critical: some move lowers the value.
        zugzwang: the side to move would do better if it could pass.
        owing: True for only positions that owe a removal, and None for those of games as well.
        split: "train" or "test". The two share no position, under any seed, symmetry or colours.
        """
        if count > MOST_SAMPLES:
            raise InputError(f"count={count} is over the limit of {MOST_SAMPLES:,}; take several seeds")
        return of_rows(
            np.frombuffer(b"".join(self._order(count, seed, from_games, filters)), ROW), self.rules
        )

    def dataset(
        self, count: int, *, seed: int = 0, from_games: bool = True, **filters: Unpack[Filters]
    ) -> tuple[Positions, Values]:
        """Positions to train or judge a policy on, and their `action_values`.

        As `sample`, but by default they come from games, and include those that owe a removal.
        """
        filters.setdefault("owing", None)
        positions = self.sample(count, seed=seed, from_games=from_games, **filters)
        return positions, self.action_values(positions)

    def classes(self, **filters: Unpack[Filters]) -> Iterator[Positions]:
        """One board of each class of the board's symmetries that fits, as for `sample`, in batches."""
        batches = self._order(None, 0, False, filters)
        return (of_rows(np.frombuffer(rows, ROW), self.rules) for rows in batches)

    def _order(self, count: int | None, seed: int, from_games: bool, filters: Filters) -> Iterator[bytes]:
        for name in filters.keys() - Filters.__annotations__.keys():
            raise TypeError(f"{name!r} is no filter; choose from {', '.join(Filters.__annotations__)}")
        owing = filters.get("owing", False)
        order = {
            "count": count,
            "seed": seed,
            "from_games": bool(from_games),
            "subspaces": names(filters.get("subspace", ())),
            "owing": None if owing is None else bool(owing),
            **{name: spelt(filters.get(name), "..") for name in ("value", "dtc", "dtm", "split")},
            **{name: bool(filters.get(name)) for name in ("only_move", "critical", "zugzwang")},
        }
        return iter(_core.Sampler(self._core, order).next_rows, b"")

    def review(self, game: Game | str | os.PathLike[str]) -> Review:
        """Finds the mistakes of one game: a `Game`, the text of a record or of moves, or a file's Path."""
        if isinstance(game, Game):
            return read_review(self._core.review(game))
        if isinstance(game, str):
            if os.path.isfile(game):
                raise InputError(f"text is read as a record; give the file {game!r} as a pathlib.Path")
            reviews = self._reviews(_core.Records.of_text(game, self.rules), None)
        else:
            reviews = self.reviews(game)
        review = next(reviews, None)
        if review is None:
            raise InputError("there is no game in it; give moves, a record, or a file as a pathlib.Path")
        if next(reviews, None) is not None:
            raise InputError("there is more than one game in it; use reviews for a file of games")
        return review

    def reviews(self, path: PathLike, *, on_error: OnError | None = None) -> Iterator[Review]:
        """Reviews each game of a file in turn, in any format that `merels review` reads.

        A game that cannot be read or answered raises, unless `on_error` is there to be told instead.
        """
        return self._reviews(_core.Records.of_file(Path(path).expanduser(), self.rules, None), on_error)

    def summary(self, path: PathLike, *, player: str | None = None, on_error: OnError | None = None) -> Json:
        """The mistakes of a file's games, or one player's, as `merels review --summary --json` has them."""
        records = _core.Records.of_file(Path(path).expanduser(), self.rules, player)
        for _ in self._reviews(records, on_error):
            pass
        return _read(records.summary())

    def _reviews(self, records: _core.Records, on_error: OnError | None) -> Iterator[Review]:
        while True:
            try:
                review = records.review_next(self._core)
            except (InputError, NotSolvedError) as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if review is None:
                return
            yield read_review(review)

    def stats(self, *, classes: bool = False) -> Json:
        """What is solved, with counts, longest wins and digests, as `merels stats --json` has it.

        With `classes`, wins, draws and losses are counted up to symmetry, which takes some seconds.
        """
        return _read(_core.class_stats(self._core, []) if classes else self._core.stats())

    def prove(self) -> Json:
        """The game's value by a search, and Gasser's figures, as `merels prove --json` has them."""
        return _read(_core.prove(self._core))

    def wins_chart(self) -> str:
        """Gasser's chart of the wins in each movement subspace, as SVG."""
        return _core.wins_chart(self._core)

    def diff(
        self,
        other: Database | PathLike,
        *,
        subspace: str | Iterable[str] = (),
        column: str = "position",
        value_column: str = "value",
    ) -> Json:
        """How it differs from another database or a CSV table, as `merels diff --json` has it."""
        if not isinstance(other, Database) and Path(other).expanduser().is_dir():
            other = Database(other)
        if isinstance(other, Database):
            return _read(_core.diff_databases(self._core, other._core, names(subspace)))
        return _read(
            _core.diff_table(self._core, Path(other).expanduser(), (column, value_column), names(subspace))
        )

    def __getstate__(self) -> dict[str, Any]:
        return {"path": str(self._path), **self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Database.__init__(self, **state)

    def __repr__(self) -> str:
        return f"<Database of {self.rules} in {self._path}>"
