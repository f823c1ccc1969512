"""The lab's questions. Each is the command of the same name, and what is left as `None` has that command's default."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import SupportsFloat, TypeAlias

from ._cluster import Client
from ._command import Named, ask
from ._language import Language, mistake
from ._result import Result
from ._sources import AnyRules, AnyScenario, Scenario, about, labelled, named, rules_name, with_changes
from ._words import Changes, Name, assignments, each, options, ranges, side_name, whole, word, words

Vary: TypeAlias = Mapping[str, Iterable[SupportsFloat | str]]
Opponents: TypeAlias = AnyScenario | Iterable[AnyScenario]


def sim(
    scenario: AnyScenario,
    *,
    changes: Changes | None = None,
    equipment: bool = False,
    error: float | None = None,
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
    client: Client | None = None,
) -> Result:
    """Who wins, how often and why.

    With `error`, it plays until each 95% interval is that tight either way. `equipment` finds what each piece adds.
    """
    own = options(equipment=bool(equipment), error=error, fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["sim", *own, *about(named(scenario, changes))], lang, client)


def exact(
    scenario: AnyScenario, *, changes: Changes | None = None, threads: int | None = None, lang: Language | None = None
) -> Result:
    """The odds with no dice at all, where every roll can be walked."""
    return ask(["exact", *options(threads=threads), *about(named(scenario, changes))], lang)


def compare(
    scenario: AnyScenario,
    *variants: Changes | AnyScenario,
    changes: Changes | None = None,
    side: str | None = None,
    against: Opponents = (),
    error: float | None = None,
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
    client: Client | None = None,
) -> Result:
    """How far each variant moves a side's win rate, on the baseline's dice.

    A variant is a mapping of changes to the baseline, or another scenario. `changes` are made to every scenario.
    """
    if not variants:
        raise mistake("there is no variant to compare it with", "no hay ninguna variante con que compararlo")
    if any(isinstance(variant, list | tuple) for variant in variants):
        raise mistake(
            "each variant is an argument: write `compare(scenario, *variants)`",
            "cada variante es un argumento: escribe `compare(escenario, *variantes)`",
        )
    baseline = named(scenario, changes)
    forms = [_variant(baseline, variant, changes) for variant in variants]
    edits = [edit for edit, _ in forms]
    # The command would put whole scenarios before changes.
    others = [] if all(edits) else [labelled(variant) for _, variant in forms]
    field, opponents = _field(against)
    own = options(with_=None if others else edits, side=side_name(side), against=field)
    own += options(error=error, fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["compare", *own, *about(baseline), *(label for label, _ in others)], lang, client, others + opponents)


def weights(
    scenario: AnyScenario,
    unit: str,
    *,
    changes: Changes | None = None,
    stats: Iterable[str] = (),
    steps: Mapping[str, float | str] | float | str | None = None,
    against: Opponents = (),
    error: float | None = None,
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
) -> Result:
    """The win chance that a unit gains from one step of each stat.

    A step is a number, or a share such as `"5%"`. `steps` has one for each stat that it names, or is one for all.
    """
    field, opponents = _field(against)
    step = assignments(steps) if hasattr(steps, "items") else steps
    own = options(unit=unit, stat=words(stats), step=step, against=field)
    own += options(error=error, fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["weights", *own, *about(named(scenario, changes))], lang, None, opponents)


def sweep(
    scenario: AnyScenario,
    vary: Vary,
    *,
    changes: Changes | None = None,
    side: str | None = None,
    against: Opponents = (),
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
    client: Client | None = None,
) -> Result:
    """The win rate along one path, or over two.

    Each has a tuple, `(first, last)` or `(first, last, step)` with its ends included, or a list, range or array of
    evenly spaced values.
    """
    field, opponents = _field(against)
    own = options(vary=ranges(vary), side=side_name(side), against=field)
    own += options(fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["sweep", *own, *about(named(scenario, changes))], lang, client, opponents)


def solve(
    scenario: AnyScenario,
    vary: Vary,
    *,
    changes: Changes | None = None,
    target: float,
    side: str | None = None,
    against: Opponents = (),
    error: float | None = None,
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
) -> Result:
    """The value of one path, within `(first, last)` or `(first, last, step)`, that gives the win rate `target`."""
    field, opponents = _field(against)
    own = options(vary=ranges(vary, tuple | list), side=side_name(side), against=field)
    own += options(target=target, error=error, fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["solve", *own, *about(named(scenario, changes))], lang, None, opponents)


def optimize(
    scenario: AnyScenario,
    unit: str | None = None,
    *,
    changes: Changes | None = None,
    swaps: int | None = None,
    lock: Iterable[str] = (),
    own: Iterable[Name] | None = None,
    candidates: int | None = None,
    against: Opponents = (),
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
) -> Result:
    """A unit's best loadout. `swaps=1` ranks every single change; `own` limits it to some things, or a file of them."""
    # To own nothing is a mistake to be told of, and not the same as no limit.
    owned = None if own is None else words(own) or [""]
    field, opponents = _field(against)
    limits = options(unit=unit, swaps=swaps, lock=words(lock), own=owned, candidates=candidates)
    limits += options(against=field, fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["optimize", *limits, *about(named(scenario, changes))], lang, None, opponents)


def matrix(
    rules: AnyRules,
    *,
    mode: str | None = None,
    presets: Iterable[str] = (),
    without: Iterable[str] = (),
    changes: Changes | None = None,
    team: int | None = None,
    budget: float | None = None,
    cost: str | None = None,
    depth: str | None = None,
    matchups: int | None = None,
    repeats: bool = False,
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
    client: Client | None = None,
) -> Result:
    """Every preset against every other or, with `team`, what each adds to random teams of that size."""
    own = options(mode=mode, preset=words(presets), without=words(without), set=assignments(changes))
    own += options(team=team, budget=budget, cost=cost, depth=depth, matchups=matchups, repeats=bool(repeats))
    own += options(fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["matrix", *own, "--", rules_name(rules)], lang, client)


def diff(
    before: AnyRules,
    after: AnyRules,
    *,
    patch: Changes | None = None,
    fail_over: float | None = None,
    mode: str | None = None,
    presets: Iterable[str] = (),
    scenarios: Iterable[str] = (),
    without: Iterable[str] = (),
    changes: Changes | None = None,
    fights: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language | None = None,
    client: Client | None = None,
) -> Result:
    """What a patch moves. `changes` are made to both rulesets, and `patch` to the second alone."""
    stems = [name.rsplit("/", 1)[-1] for name in words(scenarios)]
    own = options(mode=mode, preset=words(presets), scenario=stems, without=words(without))
    own += options(set=assignments(changes), with_=assignments(patch), fail_over=fail_over)
    own += options(fights=fights, seed=whole("seed", seed), threads=threads)
    return ask(["diff", *own, "--", rules_name(before), rules_name(after)], lang, client)


def _field(against: Opponents) -> tuple[list[str], list[tuple[str, Named]]]:
    """Each opponent's name, and the `Scenario`s among them."""
    prepared = {it: labelled(named(it)) for it in each(against) if isinstance(it, Scenario)}
    return [prepared[it][0] if isinstance(it, Scenario) else word(it) for it in each(against)], [*prepared.values()]


def _variant(baseline: Named, variant: object, changes: Changes | None) -> tuple[str, Named]:
    """The changes that make it of the baseline, or nothing if none do; and it as a whole scenario."""
    if hasattr(variant, "items"):
        return "; ".join(assignments(variant)), with_changes(baseline, variant)
    other = named(variant, changes)
    added = dict(change for change in other[1] if change not in baseline[1])
    return "; ".join(assignments(added)) if with_changes(baseline, added) == other else "", other
