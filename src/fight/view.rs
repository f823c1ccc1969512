//! What a game draws: the units, and the menu of a turn.

use crate::Language;
use liza_lab::play;

/// One unit of a [`Fight`](crate::Fight), as it stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// What events and actions call it.
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// Its side's name.
    pub side: String,
    /// In the fight: not fallen, on the bench or waiting to be summoned.
    pub is_active: bool,
    /// Those whose maximum is above 0.
    pub pools: Vec<Pool>,
    /// Those that are not `quiet`.
    pub meters: Vec<Meter>,
    /// Those that are not `quiet`, and no equipment.
    pub statuses: Vec<Status>,
    /// One for each of its abilities that has a cooldown, ready or not.
    pub cooldowns: Vec<Cooldown>,
}

/// An amount such as HP or mana.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pool {
    /// Its id in the rules.
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// From 0 to `max`.
    pub value: f64,
    /// With every modifier.
    pub max: f64,
    /// Whether the unit falls at 0.
    pub is_vital: bool,
}

/// A bar that fills with time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meter {
    /// Its id in the rules.
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// From 0 to 1.
    pub filled: f64,
}

/// A status that a unit bears.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Its id in the rules.
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// How many times over.
    pub stacks: f64,
    /// On the status's own clock; `None` if it has no duration.
    pub left: Option<f64>,
}

/// The wait before an ability can be cast again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cooldown {
    /// The ability's id.
    pub ability: String,
    /// The ability's name for people.
    pub name: String,
    /// On the ability's own clock; 0 when it is over.
    pub left: f64,
}

/// A choice that a player must make.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The id of the unit that chooses.
    pub unit: String,
    /// One for each ready ability and each target that it allows. Never empty.
    pub actions: Vec<Action>,
}

/// An ability on a target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// The ability's id.
    pub ability: String,
    /// The ability's name for people.
    pub name: String,
    /// The ability's description, if it has one.
    pub description: Option<String>,
    /// A unit's id, or `field`.
    pub target: String,
    /// The figures that the rules show with it.
    pub previews: Vec<Preview>,
}

/// A figure to show a player who is choosing, such as the chance to hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// Its id in the rules.
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// A share, where it is a percentage: 0.5 is 50%.
    pub value: f64,
    /// Whether to show it as a percentage.
    pub is_percent: bool,
}

impl Unit {
    pub(super) fn of(unit: play::Standing, sides: &[liza_rules::Side], language: Language) -> Self {
        let say = |name: liza_lang::Text| name.get(language).to_owned();
        let pool =
            |it: play::Level| Pool { id: it.id, name: say(it.name), value: it.value, max: it.max, is_vital: it.vital };
        let meter = |it: play::Meter| Meter { id: it.id, name: say(it.name), filled: it.filled };
        let status = |it: play::Borne| Status { id: it.id, name: say(it.name), stacks: it.stacks, left: it.left };
        let cooldown = |it: play::Cooldown| Cooldown { ability: it.id, name: say(it.name), left: it.left };
        Self {
            id: unit.id,
            name: say(unit.name),
            side: sides[unit.side].name.clone(),
            is_active: unit.is_active,
            pools: unit.pools.into_iter().map(pool).collect(),
            meters: unit.meters.into_iter().map(meter).collect(),
            statuses: unit.statuses.into_iter().map(status).collect(),
            cooldowns: unit.cooldowns.into_iter().map(cooldown).collect(),
        }
    }
}

impl Turn {
    pub(super) fn of(turn: play::Turn, language: Language) -> Self {
        let say = |name: liza_lang::Text| name.get(language).to_owned();
        let preview =
            |it: play::Preview| Preview { id: it.id, name: say(it.name), value: it.value, is_percent: it.percent };
        let action = |it: play::Action| Action {
            ability: it.ability,
            name: say(it.name),
            description: it.description.map(say),
            target: it.target,
            previews: it.previews.into_iter().map(preview).collect(),
        };
        Self { unit: turn.unit, actions: turn.actions.into_iter().map(action).collect() }
    }
}
