"""Rules and scenarios. Each holds a name, so a question reads the files as they are when it is asked."""

from __future__ import annotations

from typing import TypeAlias

from . import _native
from ._words import Changes, Name, name, word


class Rules:
    """A built-in ruleset such as `"gen5"`, or a folder. Loading it checks it."""

    def __init__(self, source: Name) -> None:
        self._name = name(source)
        _native.scenarios(self._name)

    @staticmethod
    def built_in() -> list[str]:
        """The names of the rulesets that are inside Liza."""
        return _native.built_in()

    def scenarios(self) -> list[str]:
        """Its scenarios, by the names that `Scenario` takes."""
        return [f"{self._name.rstrip('/')}/{stem}" for stem in _native.scenarios(self._name)]

    def eval(self, expression: str, *, mode: str | None = None) -> float | bool | str:
        """The value of an expression, which may call the functions that the fights call."""
        return _native.evaluate(self._name, mode, expression)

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
