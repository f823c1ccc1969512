"""Rules and scenarios. Each holds a name, so a question reads the files as they are when it is asked."""

from __future__ import annotations

import builtins
import json
from typing import Any, TypeAlias

from . import _native
from ._words import Changes, Language, Name, assignments, is_spanish, name, options, word


class Rules:
    """A built-in ruleset such as `"gen5"`, or a folder. Loading it checks it."""

    def __init__(self, source: Name) -> None:
        self._name = name(source)
        _native.scenarios(self._name)

    @staticmethod
    def built_in() -> builtins.list[str]:
        """The names of the rulesets that are inside Liza."""
        return _native.built_in()

    def scenarios(self) -> builtins.list[str]:
        """Its scenarios, by the names that `Scenario` takes."""
        return [f"{self._name.rstrip('/')}/{stem}" for stem in _native.scenarios(self._name)]

    def list(self, kind: str, *, mode: str | None = None, lang: Language = "en") -> builtins.list[dict[str, Any]]:
        """The `id`, `name`, `kind` and `description` of each of its `"presets"`, `"abilities"`, `"stats"` and so on."""
        return _look("list", [*options(mode=mode), "--", self._name, kind], lang)

    def show(self, name: str, *, mode: str | None = None, lang: Language = "en") -> builtins.list[dict[str, Any]]:
        """The card of each thing with this id or name, with its values and scripts."""
        return _look("show", [*options(mode=mode), "--", self._name, name], lang)

    def eval(self, expression: str, *, mode: str | None = None) -> float | bool | str:
        """The value of an expression, which may call the functions that the fights call."""
        value: float | bool | str = _look("eval", [*options(mode=mode), "--", self._name, expression], "en")[0]
        return value

    def __repr__(self) -> str:
        return f"Rules({self._name!r})"


class Scenario:
    """A scenario file, or `"RULES/NAME"`, with changes such as `{"unit.ninetales.atk": 120}`. Both are checked."""

    def __init__(self, source: Name, changes: Changes | None = None) -> None:
        self._name = name(source)
        self._changes = dict(changes or {})
        _native.check(self._named())

    def changed(self, changes: Changes) -> Scenario:
        """A copy with these changes too, made after its own."""
        earlier = {path: value for path, value in self._changes.items() if path not in changes}
        return Scenario(self._name, {**earlier, **changes})

    def units(self, *, lang: Language = "en") -> dict[str, dict[str, Any]]:
        """Each unit's sheet by its id, as it goes into the fight: `stats`, `abilities`, `equip` and `policy`."""
        return {unit["id"]: unit for unit in _look("show", about(self), lang)[0]["units"]}

    def _named(self) -> tuple[str, list[tuple[str, str]]]:
        return self._name, [(path, word(value)) for path, value in self._changes.items()]

    def __repr__(self) -> str:
        return f"Scenario({self._name!r}, {self._changes!r})" if self._changes else f"Scenario({self._name!r})"


AnyRules: TypeAlias = Rules | Name
AnyScenario: TypeAlias = Scenario | Name


def rules_name(rules: AnyRules) -> str:
    return rules._name if isinstance(rules, Rules) else name(rules)


def named(scenario: AnyScenario) -> tuple[str, list[tuple[str, str]]]:
    return scenario._named() if isinstance(scenario, Scenario) else (name(scenario), [])


def about(scenario: AnyScenario) -> list[str]:
    """The last of a command's arguments."""
    source, changes = named(scenario)
    return [*options(set=assignments(dict(changes))), "--", source]


def _look(command: str, arguments: list[str], lang: Language) -> list[Any]:
    return list(json.loads(_native.ask([command, "--json", *arguments], is_spanish(lang), None)[0]))
