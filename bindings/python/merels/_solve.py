"""Solving a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _core
from ._core import Rules
from ._database import Database, directory
from ._options import PathLike, RuleOptions, spelt

if TYPE_CHECKING:
    from tqdm import tqdm


def solve(
    path: PathLike | None = None,
    *,
    metric: Literal["wdl", "dtc", "dtm"] = "dtc",
    up_to: tuple[int, int] | str | None = None,
    compact: bool = False,
    pocket: bool = False,
    from_: PathLike | None = None,
    ultra: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: bool | Callable[[int, int], object] = True,
    **rules: Unpack[RuleOptions],
) -> Database:
    """Solves a game into a directory, by default the command's, and opens it.

    The keywords are the options of `merels solve`, those of `Rules` among them. `up_to=(6, 5)` solves
    only the endings up to six stones against five, `pocket` makes the smallest database that plays,
    `from_` is the directory of a finished database to make that from, which is only read, `ultra` ranks
    the draws, and `memory` is in bytes or as "4G".

    Finished tables are kept, so after Ctrl-C the same call carries on. `progress` shows a bar, or is
    a function that is told the work done and the work in all.
    """
    game = Rules(**rules)
    path = directory(path, game)
    options = {
        "metric": str(metric),
        "up_to": spelt(up_to),
        "compact": bool(compact),
        "pocket": bool(pocket),
        "source": None if from_ is None else directory(from_, game),
        "ultra": bool(ultra),
        "threads": threads,
        "memory": spelt(memory),
    }
    bar = _Bar(str(game), is_shown=bool(progress))
    try:
        _core.solve(path, game, options, progress if callable(progress) else bar.show)
    finally:
        bar.close()
    return Database(path)


class _Bar:
    """It appears with the first report, so that a refusal stands alone."""

    def __init__(self, title: str, is_shown: bool) -> None:
        self._title, self._is_shown = title, is_shown
        self._bar: tqdm[Any] | None = None

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._is_shown:
            import tqdm

            # tqdm's watching thread would stay, and make Python warn of every later fork.
            unwatched = type("Bar", (tqdm.tqdm,), {"monitor_interval": 0})
            form = "{l_bar}{bar}| {elapsed}<{remaining}"
            self._bar = unwatched(desc=self._title, initial=done, total=total, miniters=0, bar_format=form)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
