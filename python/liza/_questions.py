"""The lab's questions. Each is the command of the same name, and what is left as `None` has that command's default."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from . import _native
from ._cluster import Post
from ._result import Result
from ._sources import AnyRules, AnyScenario, about, rules_name
from ._words import Changes, Language, Name, assignments, is_spanish, options, word, words

if TYPE_CHECKING:
    from distributed import Client


def sim(
    scenario: AnyScenario,
    *,
    equipment: bool = False,
    error: float | None = None,
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
    client: Client | None = None,
) -> Result:
    """Who wins, how often and why.

    With `error`, it plays until each 95% interval is that tight either way. `equipment` finds what each piece adds.
    """
    own = options(equipment=equipment, error=error, fights=fights, seed=seed, threads=threads)
    return _ask("sim", own + about(scenario), lang, client)


def exact(scenario: AnyScenario, *, threads: int | None = None, lang: Language = "en") -> Result:
    """The odds with no dice at all, where every roll can be walked."""
    return _ask("exact", options(threads=threads) + about(scenario), lang)


def compare(
    scenario: AnyScenario,
    *variants: Changes,
    scenarios: Iterable[Name] = (),
    side: str | int | None = None,
    against: Iterable[Name] = (),
    error: float | None = None,
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
    client: Client | None = None,
) -> Result:
    """How far each variant moves a side's win rate, on the baseline's dice.

    Each of `variants` is a mapping of changes to the baseline. Each of `scenarios` is another file to compare, to which
    the baseline's own changes are also made; these come first in the result.
    """
    own = options(with_=["; ".join(assignments(changes)) for changes in variants], side=side, against=words(against))
    own += options(error=error, fights=fights, seed=seed, threads=threads)
    return _ask("compare", own + about(scenario) + words(scenarios), lang, client)


def weights(
    scenario: AnyScenario,
    unit: str,
    *,
    stats: Iterable[str] = (),
    steps: Mapping[str, float | str] | None = None,
    against: Iterable[Name] = (),
    error: float | None = None,
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
) -> Result:
    """The win chance that a unit gains from one step of each stat. A step is a number, or a share such as `"5%"`."""
    own = options(unit=unit, stat=words(stats), step=assignments(steps), against=words(against))
    own += options(error=error, fights=fights, seed=seed, threads=threads)
    return _ask("weights", own + about(scenario), lang)


def sweep(
    scenario: AnyScenario,
    vary: Mapping[str, tuple[float, float] | tuple[float, float, float]],
    *,
    side: str | int | None = None,
    against: Iterable[Name] = (),
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
    client: Client | None = None,
) -> Result:
    """The win rate along one path, or over two. Each has `(first, last)` or `(first, last, step)`, ends included."""
    own = options(vary=[_range(path, *ends) for path, ends in vary.items()], side=side, against=words(against))
    own += options(fights=fights, seed=seed, threads=threads)
    return _ask("sweep", own + about(scenario), lang, client)


def solve(
    scenario: AnyScenario,
    vary: Mapping[str, tuple[float, float] | tuple[float, float, float]],
    *,
    target: float,
    side: str | int | None = None,
    against: Iterable[Name] = (),
    error: float | None = None,
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
) -> Result:
    """The value of one path, within a range as `sweep` takes it, that gives the win rate `target`."""
    own = options(vary=[_range(path, *ends) for path, ends in vary.items()], side=side, against=words(against))
    own += options(target=target, error=error, fights=fights, seed=seed, threads=threads)
    return _ask("solve", own + about(scenario), lang)


def optimize(
    scenario: AnyScenario,
    unit: str | None = None,
    *,
    swaps: int | None = None,
    lock: Iterable[str] = (),
    own: Iterable[Name] | None = None,
    candidates: int | None = None,
    against: Iterable[Name] = (),
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
) -> Result:
    """A unit's best loadout. `swaps=1` ranks every single change; `own` limits it to some things, or a file of them."""
    # To own nothing is a mistake to be told of, and not the same as no limit.
    owned = None if own is None else words(own) or [""]
    limits = options(unit=unit, swaps=swaps, lock=words(lock), own=owned, candidates=candidates)
    limits += options(against=words(against), fights=fights, seed=seed, threads=threads)
    return _ask("optimize", limits + about(scenario), lang)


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
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
    client: Client | None = None,
) -> Result:
    """Every preset against every other or, with `team`, what each adds to random teams of that size."""
    own = options(mode=mode, preset=words(presets), without=words(without), set=assignments(changes))
    own += options(team=team, budget=budget, cost=cost, depth=depth, matchups=matchups, repeats=repeats)
    own += options(fights=fights, seed=seed, threads=threads)
    return _ask("matrix", [*own, "--", rules_name(rules)], lang, client)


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
    fights: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    lang: Language = "en",
    client: Client | None = None,
) -> Result:
    """What a patch moves. `changes` are made to both rulesets, and `patch` to the second alone."""
    own = options(mode=mode, preset=words(presets), scenario=words(scenarios), without=words(without))
    own += options(set=assignments(changes), with_=assignments(patch), fail_over=fail_over)
    own += options(fights=fights, seed=seed, threads=threads)
    return _ask("diff", [*own, "--", rules_name(before), rules_name(after)], lang, client)


def _range(path: str, first: float, last: float, step: float | None = None) -> str:
    return f"{path}={word(first)}..{word(last)}" + ("" if step is None else f":{word(step)}")


def _ask(question: str, arguments: list[str], lang: Language, client: Client | None = None) -> Result:
    spanish = is_spanish(lang)
    post = None if client is None else Post(client, spanish)
    try:
        written, text, page, table, cautions = _native.ask([question, *arguments], spanish, post)
    finally:
        if post is not None:
            post.close()
    result = Result(written, text, page, table)
    # The command would tell this by its exit status.
    if faults := result.get("faults"):
        cautions.append(
            f"combates fallidos, que no cuentan en ninguna tasa: {faults}; mira `fault_causes`"
            if spanish
            else f"faulted fights, which no rate counts: {faults}; see `fault_causes`"
        )
    for caution in cautions:
        warnings.warn(caution, stacklevel=3)
    return result
