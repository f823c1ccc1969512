"""A combat lab: plays a game's fights from its rules, and says who wins, how often and why.

>>> import liza
>>> duel = liza.Scenario("gen5/reference", {"ability.ember.power": 60})
>>> liza.sim(duel, fights=1000)["sides"][0]["name"]
'A'
"""

from . import _native
from ._error import Error
from ._fight import Action, Fight, Pool, Status, Turn, Unit
from ._language import Language, use_language
from ._questions import compare, diff, exact, matrix, optimize, sim, solve, sweep, weights
from ._replay import Replay, replay
from ._result import Result
from ._sources import Rules, Scenario, Sheet
from ._words import Changes, Value

__version__: str = _native.VERSION

__all__ = [
    "Action",
    "Changes",
    "Error",
    "Fight",
    "Language",
    "Pool",
    "Replay",
    "Result",
    "Rules",
    "Scenario",
    "Sheet",
    "Status",
    "Turn",
    "Unit",
    "Value",
    "compare",
    "diff",
    "exact",
    "matrix",
    "optimize",
    "replay",
    "sim",
    "solve",
    "sweep",
    "use_language",
    "weights",
]
