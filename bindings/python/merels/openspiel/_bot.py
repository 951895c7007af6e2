"""The bot."""

from __future__ import annotations

import warnings

import pyspiel

from .._database import Database
from .._options import Level
from .._player import Player
from ..errors import InexactWarning, InputError, NotSolvedError
from ._states import State, check_rules, position


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """A `Player` as a `pyspiel.Bot`, for either side or both.

    At the level "perfect" it never gives up a position's value. With `dtm` it also wins whatever can
    be won within the cap; with `dtc` alone it goes for the next removal, which can be a longer way,
    and it gives one `InexactWarning`.
    """

    def __init__(self, base: Database, level: Level = "perfect", *, seed: int = 0) -> None:
        pyspiel.Bot.__init__(self)
        check_rules(base)
        self._player = Player(base, level, seed=seed)
        self._base, self._has_looked_for_dtm = base, False

    def step(self, state: State) -> int:
        """The next action. It is asked again for a removal."""
        action = self._player.choose_action(position(state))
        if action is None or state.is_terminal():
            raise InputError("the game is over, so there is no action to choose")
        if not self._has_looked_for_dtm:
            self._has_looked_for_dtm = True
            try:
                self._base.values([position(state)], distance="dtm")
            except NotSolvedError as missing:
                words = f"a win may come too late for OpenSpiel's cap, as {missing}"
                warnings.warn(words, InexactWarning, stacklevel=2)
        return action

    def step_with_policy(self, state: State) -> tuple[list[tuple[int, float]], int]:
        """The action of `step`, as a policy too."""
        action = self.step(state)
        return [(action, 1.0)], action

    def restart(self) -> None:
        """It keeps nothing of a game, so there is nothing to forget."""

    def restart_at(self, state: State) -> None:
        """As `restart`."""
