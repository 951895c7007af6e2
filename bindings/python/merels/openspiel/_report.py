"""How often a policy keeps the value."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import pyspiel

from .._core import Position
from .._database import Database
from .._player import Player
from .._positions import Positions
from .._report import Report, tally
from ..errors import IllegalMoveError, InputError, NothingFitsError
from ._states import GAME, State, action_values, check_rules, position

# The states of one game are much alike, so only this share of them is taken.
_SHARE_TAKEN = 0.25
_MOST_GAMES_IN_VAIN = 1000


def sample_states(base: Database, count: int, *, seed: int = 0) -> list[State]:
    """Seeded states that the database covers, from games between two players of the level "medium".

    OpenSpiel cannot set a state up, so each is played from the start; at random, until it is covered.
    """
    check_rules(base)
    if count < 0:
        raise InputError(f"count={count}: it cannot be negative")
    return list(islice(_states_of_games(base, seed), count))


def _states_of_games(base: Database, seed: int) -> Iterator[State]:
    game, chance, player = pyspiel.load_game(GAME), random.Random(seed), Player(base, "medium", seed=seed)
    in_vain = 0
    while in_vain < _MOST_GAMES_IN_VAIN:
        in_vain += 1
        state, here = game.new_initial_state(), Position()
        while not state.is_terminal():
            action = None
            if base.covers(here):
                if chance.random() < _SHARE_TAKEN:
                    in_vain = 0
                    yield state.clone()
                action = player.choose_action(here)
            if action is None:
                action = chance.choice(state.legal_actions())
            state.apply_action(action)
            here = here.step(action)
    raise NothingFitsError(f"{in_vain} games met no state that the database covers; solve more of the game")


def report(base: Database, policy: Any, states: int | Iterable[State] = 1000, *, seed: int = 0) -> Report:
    """How often a policy keeps the value: on so many of `sample_states`, or on states of your own.

    `policy` is a bot, an OpenSpiel `Policy`, or a function from a state to an action or to a dict of
    actions' probabilities. A pair of them gives one for each player. The values do not allow for the cap.
    """
    pair = list(policy) if isinstance(policy, list | tuple) else [policy, policy]
    if len(pair) != 2:
        raise InputError(f"there are {len(pair)} policies; give one, or one for each of the two players")
    positions, critical, erring = [], [], []
    for state in states if isinstance(states, Iterable) else sample_states(base, states, seed=seed):
        values = action_values(base, state, cap=False)
        if not values:
            continue
        best = max(values.values())
        chances = _chances(pair[state.current_player()], state)
        positions.append(position(state))
        critical.append(min(values.values()) < best)
        erring.append(math.fsum(chance for action, chance in chances.items() if values[action] < best))
    return tally(Positions(positions), critical, erring)


def _chances(policy: Any, state: State) -> dict[int, float]:
    """The legal actions that a policy may take. It gets a copy of the state, which it may change."""
    if hasattr(policy, "action_probabilities"):
        answer = policy.action_probabilities(state.clone())
    elif hasattr(policy, "step"):
        answer = policy.step(state.clone())
    elif callable(policy):
        answer = policy(state.clone())
    else:
        raise TypeError(f"a policy is a bot, a Policy or a function, not {type(policy).__name__}")
    if not isinstance(answer, Mapping):
        if not hasattr(answer, "__index__") or len(getattr(answer, "shape", ())) > 0:
            raise TypeError(
                f"a policy gives an action or a dict of probabilities, not {type(answer).__name__}"
            )
        answer = {int(answer): 1}
    chances = {int(action): float(chance) for action, chance in answer.items() if chance != 0}
    for action in chances.keys() - state.legal_actions():
        raise IllegalMoveError(f"the policy takes action {action}, which is not legal in {position(state)}")
    total = math.fsum(chances.values())
    if not math.isclose(total, 1, abs_tol=0.01) or min(chances.values()) < 0:
        raise InputError(f"the policy's probabilities must be positive and add up to 1, but are {chances}")
    return {action: chance / total for action, chance in chances.items()}
