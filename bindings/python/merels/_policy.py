"""A policy: a function from a batch of positions to a score for each action."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._positions import Positions
from .errors import InputError

Policy: TypeAlias = Callable[[Positions], ArrayLike]


def choose(policy: Policy, batch: Positions) -> NDArray[np.intp]:
    """For each position, the legal action with the highest score. Of equals it takes the first."""
    if not callable(policy):
        raise TypeError(f"a policy is a function from Positions to scores, not {type(policy).__name__}")
    scores, legal = np.asarray(policy(batch)), batch.legal
    if scores.shape != legal.shape or scores.dtype.kind not in "biuf":
        raise InputError(
            f"the policy must give numbers of the shape ({len(batch)}, {_core.ACTIONS}) for {len(batch)} "
            f"positions, and not {scores.dtype} of the shape {scores.shape}"
        )
    scores = np.where(legal, scores, -np.inf)
    if (broken := np.isnan(scores).any(axis=1)).any():
        raise InputError(f"the policy scores a legal action as NaN in {batch[int(broken.argmax())]}")
    chosen: NDArray[np.intp] = (legal & (scores == scores.max(axis=1, keepdims=True))).argmax(axis=1)
    return chosen
