"""One recorded fight."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._command import run
from ._language import Language, mistake
from ._result import Fields, frame
from ._sources import AnyScenario, named
from ._words import Changes, Name, name, options, whole

if TYPE_CHECKING:
    import pandas

COLUMNS = [
    *("time", "round", "type", "source", "origin", "origin_kind", "unit", "target", "ability", "status", "pool"),
    *("before", "after", "asked", "tally", "amount", "name", "value", "label"),
]


class Replay(Fields):
    """A saved fight, which needs no rules: a mapping of the fields of `liza replay --json`, such as `events`.

    It prints as the command tells it.
    """

    def __init__(self, path: Name) -> None:
        super().__init__(_native.open_replay(name(path)))

    def save(self, path: Name) -> None:
        """Writes it for `liza replay` and the web lab, replacing what is there."""
        if not _is_replay(path := name(path)):
            raise mistake(f"`{path}` must end in .json", f"`{path}` debe terminar en .json")
        _native.save_replay(self.to_json(), path)

    def to_text(self, *, table: bool = False, board: bool = False, lang: Language | None = None) -> str:
        """Event by event, or with `table` a row for each cast. `board` draws the board as it changes."""
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "fight.json"))
            how = options(explain=self["explained"] and not table, table=bool(table), board=bool(board))
            return run(["replay", *how, str(path)], lang)[1].rstrip()

    def to_frame(self) -> pandas.DataFrame:
        """A row for each event. The first columns are the same for every fight. Needs pandas."""
        rows = [_row(event) for event in self["events"]]
        titles = list(dict.fromkeys([*COLUMNS, *(title for row in rows for title in row)]))
        return frame((map(row.get, titles) for row in rows), titles)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Replay of {len(self['events'])} events, winner {self['winner']!r}>"


def replay(
    scenario: AnyScenario, fight: int = 0, *, changes: Changes | None = None, seed: int = 1, explain: bool = False
) -> Replay:
    """One fight, from 0, of the simulation with this seed. `explain` adds every roll and named factor."""
    source, _ = played = named(scenario, changes)
    if _is_replay(source):
        raise mistake(
            f"`{source}` is not a scenario: open a saved replay with `liza.Replay(path)`",
            f"`{source}` no es un escenario: abre una repetición guardada con `liza.Replay(ruta)`",
        )
    return recorded(_native.record(played, whole("seed", seed), whole("fight", fight), bool(explain)))


def recorded(written: str) -> Replay:
    fight = Replay.__new__(Replay)
    Fields.__init__(fight, written)
    return fight


def _is_replay(path: str) -> bool:
    """The command tells by this too."""
    return path.lower().endswith(".json")


def _row(event: dict[str, Any]) -> dict[str, Any]:
    """Each column holds one plain type."""
    row = dict(event)
    [(row["origin_kind"], row["origin"])] = event.get("origin", {None: None}).items()
    value = row.pop("result", event.get("value"))
    row["value"], row["label"] = (None, value) if isinstance(value, str) or value is None else (float(value), None)
    if cell := row.pop("at", None) or row.pop("to", None):
        row["x"], row["y"] = cell
    if "odds" in row:
        row["odds"] = tuple(row["odds"])
    return row
