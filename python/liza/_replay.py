"""One recorded fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._result import Fields
from ._sources import AnyScenario, named
from ._words import Name, whole

if TYPE_CHECKING:
    import pandas


class Replay(Fields):
    """One fight: a mapping of the fields of `liza replay --json`, such as `winner` and `events`."""

    @staticmethod
    def open(path: Name) -> Replay:
        """Reads a saved replay, which needs no rules."""
        return Replay(_native.open_replay(path))

    def save(self, path: Name) -> None:
        """Writes it for `liza replay` and the web lab, replacing what is there."""
        _native.save_replay(self.to_json(), path)

    def to_frame(self) -> pandas.DataFrame:
        """A row for each event. Needs pandas."""
        import pandas

        return pandas.DataFrame(self["events"])

    def __repr__(self) -> str:
        return f"<Replay of {len(self['events'])} events, winner {self['winner']!r}>"


def replay(scenario: AnyScenario, fight: int = 0, *, seed: int = 1, explain: bool = False) -> Replay:
    """One fight, from 0, of the simulation with this seed. `explain` adds every roll and named factor."""
    return Replay(_native.record(named(scenario), whole("seed", seed), whole("fight", fight), bool(explain)))
