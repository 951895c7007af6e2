"""Merels in OpenSpiel's `nine_mens_morris`: a bot, the values of a state's actions, and a report on a policy.

That game has the standard rules, and a draw after CAP plies. A removal is an action of its own, by
the player that closed the mill.
"""

_ADVICE = "install it with: pip install 'open-spiel>=2'"

try:
    import pyspiel
except ImportError as error:
    raise ImportError(f"merels.openspiel needs OpenSpiel; {_ADVICE}", name="pyspiel") from error

if int(pyspiel.__version__.partition(".")[0]) < 2:
    raise ImportError(f"OpenSpiel {pyspiel.__version__} lets no stone slide to a7; {_ADVICE}", name="pyspiel")

from .._report import Report, Tally
from ._bot import Bot
from ._report import report, sample_states
from ._states import CAP, action_values, position, value

__all__ = ["CAP", "Bot", "Report", "Tally", "action_values", "position", "report", "sample_states", "value"]
