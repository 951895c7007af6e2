"""The games that have a name."""

import json
from typing import Any

from . import _core


def variants() -> list[dict[str, Any]]:
    """Each game that `variant` takes, with its rules and whether it is solved here."""
    games: list[dict[str, Any]] = json.loads(_core.variants())
    return games
