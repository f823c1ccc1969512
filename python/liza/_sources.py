"""Rules and scenarios. Each holds a name, so a question reads the files as they are when it is asked."""

from __future__ import annotations

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._command import Named, look
from ._language import Language, mistake
from ._words import Changes, Name, assignments, by_path, name, options, word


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

    def list(
        self, kind: str, *, mode: str | None = None, lang: Language | None = None
    ) -> builtins.list[dict[str, Any]]:
        """The `id`, `name`, `kind` and `description` of each of its `"presets"`, `"abilities"`, `"stats"` and so on."""
        return look("list", [*options(mode=mode), "--", self._name, word(kind)], lang)

    def show(
        self, name: str, *, mode: str | None = None, lang: Language | None = None
    ) -> builtins.list[dict[str, Any]]:
        """The card of each thing with this id or name, with its values and scripts."""
        return look("show", [*options(mode=mode), "--", self._name, word(name)], lang)

    def eval(self, expression: str, *, mode: str | None = None) -> float | bool | str:
        """The value of an expression, which may call the functions that the fights call."""
        value: float | bool | str = look("eval", [*options(mode=mode), "--", self._name, word(expression)], None)[0]
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        return f"Rules({self._name!r})"


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A unit as it goes into the fight. Things go by their ids."""

    id: str
    name: str
    side: str
    base: Mapping[str, Any]
    """The stats as they are given, and as a change replaces them."""
    stats: Mapping[str, Any]
    """With formulas and equipment, before any script runs."""
    abilities: Sequence[str]
    equip: Sequence[str]
    policy: str


class Scenario:
    """A scenario file, or `"RULES/NAME"`, with changes such as `{"unit.ninetales.atk": 120}`. Both are checked."""

    def __init__(self, source: AnyScenario, changes: Changes | None = None) -> None:
        self._named = named(source, changes)
        _native.check(self._named)

    def changed(self, changes: Changes) -> Scenario:
        """A copy with these changes too, made after its own."""
        return Scenario(self, changes)

    def sheets(self, *, lang: Language | None = None) -> dict[str, Sheet]:
        """Each unit's, by the id that paths use."""
        return {
            unit["id"]: Sheet(
                id=unit["id"],
                name=unit["name"],
                side=unit["side"],
                base={stat["id"]: stat["base"] for stat in unit["stats"] if stat["base"] is not None},
                stats={stat["id"]: stat["value"] for stat in unit["stats"] if stat["value"] is not None},
                abilities=[slot["id"] for slot in unit["abilities"]],
                equip=[slot["id"] for slot in unit["equip"]],
                policy=unit["policy"]["id"],
            )
            for unit in look("show", about(self._named), lang)[0]["units"]
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self._named == other._named

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        source, changes = self._named
        return f"Scenario({source!r}, {dict(changes)!r})" if changes else f"Scenario({source!r})"


AnyRules: TypeAlias = Rules | Name
AnyScenario: TypeAlias = Scenario | Name


def rules_name(rules: AnyRules) -> str:
    if isinstance(rules, Scenario):
        raise mistake(f"{rules!r} is a scenario, not a ruleset", f"{rules!r} es un escenario, no un reglamento")
    return rules._name if isinstance(rules, Rules) else name(rules)


def named(scenario: object, changes: object = None) -> Named:
    """A `Rules` goes by its name too, so that the command says which scenarios it has."""
    if isinstance(scenario, Scenario):
        return with_changes(scenario._named, changes)
    return with_changes((scenario._name if isinstance(scenario, Rules) else name(scenario), []), changes)


def with_changes(scenario: Named, changes: object) -> Named:
    """They are made after its own. Nothing is loaded or checked."""
    source, own = scenario
    later = {path: word(value) for path, value in by_path(changes).items()}
    return source, [*((path, value) for path, value in own if path not in later), *later.items()]


def about(scenario: Named) -> list[str]:
    """The last of a command's arguments."""
    source, changes = scenario
    return [*options(set=assignments(dict(changes))), "--", source]


def labelled(scenario: Named) -> tuple[str, Named]:
    """With a name that says what it is, and that the command takes for a scenario's by its slash."""
    source, changes = scenario
    return "; ".join([source if "/" in source else f"./{source}", *assignments(dict(changes))]), scenario
