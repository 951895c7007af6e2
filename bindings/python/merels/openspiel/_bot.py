"""The bot."""

import pyspiel

from .._database import Database
from .._options import Level
from .._player import Player
from ..errors import InputError
from ._states import State, check_rules, position


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """A `Player` as a `pyspiel.Bot`, for either side or both.

    At the level "perfect" it never gives up a position's value. With `dtm` it also wins whatever can
    be won within the cap; with `dtc` alone it goes for the next removal, which can be a longer way.
    """

    def __init__(self, base: Database, level: Level = "perfect", *, seed: int = 0) -> None:
        pyspiel.Bot.__init__(self)
        check_rules(base)
        self._player = Player(base, level, seed=seed)

    def step(self, state: State) -> int:
        """The next action. It is asked again for a removal."""
        action = self._player.choose_action(position(state))
        if action is None or state.is_terminal():
            raise InputError("the game is over, so there is no action to choose")
        return action

    def step_with_policy(self, state: State) -> tuple[list[tuple[int, float]], int]:
        """The action of `step`, as a policy too."""
        action = self.step(state)
        return [(action, 1.0)], action

    def restart(self) -> None:
        """It keeps nothing of a game, so there is nothing to forget."""

    def restart_at(self, state: State) -> None:
        """As `restart`."""
