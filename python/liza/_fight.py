"""One fight, in which Python makes some units' choices."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from . import _native
from ._error import Error
from ._replay import Replay
from ._sources import AnyScenario, named
from ._words import Language, is_spanish, words


@dataclass(frozen=True)
class Pool:
    """An amount such as HP or mana."""

    value: float
    max: float


@dataclass(frozen=True)
class Status:
    """A status that a unit bears."""

    stacks: float
    left: float | None
    """On the status's own clock; `None` if it has no duration."""


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Action:
    """An ability on a target."""

    ability: str
    name: str
    target: str
    """A unit's id, or `field`."""
    previews: Mapping[str, float]
    """The figures that the rules show a player, such as the chance to hit."""


@dataclass(frozen=True)
class Turn:
    """A choice that a player must make."""

    unit: str
    actions: Sequence[Action]
    """One for each ready ability and each target that it allows. Never empty."""


class Fight:
    """Fight 0 of a seed, paused at each turn of `players`: units' ids, or sides' names. Policies play the others."""

    def __init__(self, scenario: AnyScenario, players: Iterable[str], *, seed: int = 1, lang: Language = "en") -> None:
        self._native = _native.Fight(named(scenario), seed, words(players), is_spanish(lang))

    @property
    def turn(self) -> Turn | None:
        """The choice that the fight waits for; `None` once it is over."""
        if (turn := self._native.turn()) is None:
            return None
        unit, actions = turn
        return Turn(unit, [Action(ability, name, target, dict(shown)) for ability, name, target, shown in actions])

    def choose(self, action: Action | None) -> None:
        """Takes one of the turn's actions, or with `None` passes, and plays on to the next turn or the end."""
        if (turn := self.turn) is None:
            raise Error("the fight is over")
        if action is None:
            return self._native.choose(None)
        offered = [(other.ability, other.target) for other in turn.actions]
        if (action.ability, action.target) not in offered:
            raise Error(f"`{turn.unit}` cannot use `{action.ability}` on `{action.target}` in this turn")
        return self._native.choose(offered.index((action.ability, action.target)))

    @property
    def units(self) -> Mapping[str, Unit]:
        """By id, in the scenario's order."""
        return {
            id: Unit(
                id,
                name,
                side,
                is_active,
                pools={pool: Pool(*level) for pool, level in pools},
                statuses={status: Status(*borne) for status, borne in statuses},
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
    def fault(self) -> str | None:
        """Why the rules could not go on, if they could not."""
        return self._native.fault()

    def replay(self) -> Replay:
        """The fight so far, event by event."""
        return Replay(self._native.replay())
