"""A player."""

from __future__ import annotations

from . import _core
from ._core import Game, Position
from ._database import Database
from ._options import Level, Side


class Player:
    """The engine of `merels play`. The same level, seed and games give the same moves.

    "hard" sees three moves ahead, "medium" two and "easy" one, and each goes wrong beyond that.
    Give it a `Game` rather than a position, and it allows for repetition and the limit.
    """

    def __init__(self, base: Database, level: Level = "perfect", *, seed: int = 0) -> None:
        """It needs `dtc`, as values alone never finish a win."""
        if not isinstance(base, Database):
            raise TypeError(f"a player needs a Database, from merels.open, not {type(base).__name__}")
        self._base, self._core = base, _core.Player(level, seed)

    def choose(self, game: Game | Position | str) -> str | None:
        """A move with its removal, or None if there is no legal move."""
        return self._core.choose(self._base._core, self._game(game))

    def choose_action(self, game: Game | Position | str) -> int | None:
        """An action in OpenSpiel's numbering, or None. Ask again for each removal."""
        return self._core.choose_action(self._base._core, self._game(game))

    def accepts_draw(self, game: Game, side: Side) -> bool:
        """Whether it takes a draw when it plays `side`. It does unless it can win."""
        return self._core.accepts_draw(self._base._core, game, side)

    def offers_draw(self, game: Game) -> bool:
        """Whether the game is drawn and has gone 50 plies or more without a removal or a placement."""
        return self._core.offers_draw(self._base._core, game)

    def _game(self, game: Game | Position | str) -> Game:
        if isinstance(game, Game):
            return game
        return Game(self._base.position(game), repetition=False)
