"""One fight, in which Python makes some units' choices."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from . import _native
from ._language import Language, is_spanish, mistake
from ._replay import Replay, recorded
from ._sources import AnyScenario, named
from ._words import whole, words


@dataclass(frozen=True, kw_only=True)
class Pool:
    """An amount such as HP or mana."""

    value: float
    max: float


@dataclass(frozen=True, kw_only=True)
class Status:
    """A status that a unit bears."""

    stacks: float
    left: float | None
    """On the status's own clock; `None` if it has no duration."""


@dataclass(frozen=True, kw_only=True)
class Unit:
    """One unit as it stands. Its mappings go by the ids in the rules."""

    id: str
    name: str
    side: str
    is_active: bool
    """In the fight: not fallen, on the bench or waiting to be summoned."""
    pools: Mapping[str, Pool]
    statuses: Mapping[str, Status]
    cooldowns: Mapping[str, float]
    """What is left of each, on the ability's own clock."""
    meters: Mapping[str, float]
    """How full each bar is, from 0 to 1."""


@dataclass(frozen=True, kw_only=True)
class Action:
    """An ability on a target."""

    ability: str
    name: str
    target: str
    """A unit's id, or `field`."""
    previews: Mapping[str, float] = field(hash=False)
    """The figures that the rules show a player, such as the chance to hit."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A choice that a player must make."""

    unit: str
    actions: Sequence[Action]
    """One for each ready ability and each target that it allows. Never empty."""


class Fight:
    """Fight 0 of a seed, paused at each turn of `players`: units' ids, or sides' names. Policies play the others."""

    def __init__(
        self, scenario: AnyScenario, players: Iterable[str], *, seed: int = 1, lang: Language | None = None
    ) -> None:
        self._native = _native.Fight(named(scenario), whole("seed", seed), words(players), is_spanish(lang))

    def restart(self, seed: int) -> None:
        """Begins again with this seed, which is far quicker than making a new `Fight`."""
        self._native.restart(whole("seed", seed))

    def copy(self) -> Fight:
        """The fight as it stands, to try a choice on. It meets the same dice."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy())
        return twin

    def __copy__(self) -> Fight:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Fight:
        return self.copy()

    @property
    def turn(self) -> Turn | None:
        """The choice that the fight waits for; `None` once it is over."""
        if (turn := self._native.turn()) is None:
            return None
        unit, offered = turn
        actions = [
            Action(ability=ability, name=name, target=target, previews=dict(previews))
            for ability, name, target, previews in offered
        ]
        return Turn(unit=unit, actions=actions)

    def choose(self, action: Action | str | None) -> None:
        """Takes one of the turn's actions, or with `None` passes, and plays on to the next turn or the end.

        An ability's id will do where it has only one target.
        """
        if (turn := self.turn) is None:
            raise mistake("the fight is over", "el combate ha terminado")
        if action is None:
            return self._native.choose(None)
        wanted = (action.ability, action.target) if isinstance(action, Action) else (action,)
        found = [place for place, it in enumerate(turn.actions) if (it.ability, it.target)[: len(wanted)] == wanted]
        if len(found) != 1:
            offered = ", ".join(f"{it.ability} → {it.target}" for it in turn.actions)
            raise mistake(
                f"{action!r} is not one action of `{turn.unit}` in this turn, which has: {offered}",
                f"{action!r} no es una acción de `{turn.unit}` en este turno, que tiene: {offered}",
            )
        return self._native.choose(found[0])

    @property
    def units(self) -> Mapping[str, Unit]:
        """By id, in the scenario's order."""
        return {
            id: Unit(
                id=id,
                name=name,
                side=side,
                is_active=is_active,
                pools={pool: Pool(value=value, max=most) for pool, (value, most) in pools},
                statuses={status: Status(stacks=stacks, left=left) for status, (stacks, left) in statuses},
                cooldowns=dict(cooldowns),
                meters=dict(meters),
            )
            for id, name, side, is_active, pools, statuses, cooldowns, meters in self._native.units()
        }

    @property
    def round(self) -> int:
        """From 1."""
        return self._native.round()

    @property
    def seconds(self) -> float:
        """The fight's clock."""
        return self._native.seconds()

    @property
    def winner(self) -> str | None:
        """The winning side's name; `None` until the end, and after a draw or a fault."""
        return self._native.winner()

    @property
    def ending(self) -> str | None:
        """`knockout`, `limit` or one of the ruleset's own endings; `None` until the end, and after a fault."""
        return self._native.ending()

    @property
    def fault(self) -> str | None:
        """Why the rules could not go on, if they could not."""
        return self._native.fault()

    def replay(self) -> Replay:
        """The fight so far, event by event."""
        return recorded(self._native.replay())

    def __repr__(self) -> str:
        state = f"turn of {turn.unit!r}" if (turn := self.turn) else f"over, winner {self.winner!r}"
        return f"<Fight in round {self.round}, {state}>"
