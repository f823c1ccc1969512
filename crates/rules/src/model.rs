//! A loaded ruleset. It is immutable, and every name in it is resolved to a position.

use crate::library::Location;
use crate::tree::Node;
use crate::{Aiming, Area, Board, Lineup, Sheet, Sources, Summons, Word};
use liza_lang::ir::{Routine, Script};
use liza_lang::{Names, Shape, Span, Text, Type, Vocabulary};
use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct Rules {
    /// The built-in name, or the folder's.
    pub id: String,
    pub sources: Sources,
    pub words: Vocabulary,
    /// By id, or by `routine.id`.
    pub glossary: Names<Word>,
    pub routines: Names<Routine>,
    pub game: Game,
    pub board: Option<Board>,
    /// The named areas, and then those that abilities state in place.
    pub areas: Vec<Area>,
    pub modes: Vec<About>,
    pub mode: Option<usize>,
    /// The members of each enum.
    pub enums: Vec<Vec<About>>,
    pub stats: Vec<Stat>,
    /// Every stat, after those that it is worked out from.
    pub stat_order: Vec<usize>,
    pub pools: Vec<Pool>,
    pub variables: Vec<Variable>,
    pub clocks: Vec<Clock>,
    pub options: Vec<Setting>,
    pub rules: Vec<Card>,
    pub tables: Vec<Table>,
    pub tallies: Vec<Tally>,
    pub endings: Vec<About>,
    /// Statuses and equipment, which is a status that a loadout puts on.
    pub statuses: Vec<Status>,
    pub abilities: Vec<Ability>,
    pub slots: Vec<SlotGroup>,
    pub policies: Vec<Policy>,
    pub presets: Vec<Preset>,
    pub lineups: Vec<Lineup>,
    pub requirements: Vec<Requirement>,
    pub(crate) index: crate::index::Index,
    pub(crate) location: Location,
    pub(crate) scenarios: Names<Location>,
    pub(crate) tests: Vec<Node>,
    /// What was loaded, with all that each thing inherits filled in.
    pub(crate) tree: Node,
    pub(crate) removed: crate::patch::Removed,
    /// What a scenario laid over the ruleset.
    pub(crate) own_cards: Option<Node>,
    /// Whether the first of `sources` is a scenario.
    pub(crate) is_for_scenario: bool,
}

/// What every named thing has.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    /// The values and keys that are the author's guess.
    pub assumed: Vec<String>,
    /// Guesses that are not a single value.
    pub assumptions: Vec<Text>,
    /// The part of the thing that is not simulated.
    pub unmodelled: Option<Text>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Game {
    pub about: About,
    /// The field's counter that measures a fight's length.
    pub round: usize,
    pub limit: Option<Script>,
    /// Whether a hit's offset is time on the fight's clock, or only its place within the turn.
    pub real_time: bool,
    /// Seconds from the fall of one wave to the entry of the next.
    pub between_waves: Option<Script>,
    pub ties_by_lot: bool,
    pub policy: usize,
    /// Abilities that every unit has, after those in its slots.
    pub abilities: Vec<usize>,
    pub setup: Option<Script>,
    pub start: Option<Script>,
    pub knockout: Option<Script>,
    pub at_limit: Option<Script>,
    pub end: Option<Script>,
}

/// A value that a scenario may give: an option, or a stat's base.
#[derive(Debug)]
pub struct Setting {
    pub about: About,
    pub ty: Type,
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// Shown as a percentage.
    pub percent: bool,
}

#[derive(Debug)]
pub struct Stat {
    pub setting: Setting,
    /// Takes `unit`, and stands in for the base.
    pub formula: Option<Script>,
    /// Takes `unit` and `value`, after the modifiers.
    pub finish: Option<Script>,
    /// Only statuses change it; sheets do not show it.
    pub hidden: bool,
}

#[derive(Debug)]
pub struct Pool {
    /// The stat that holds the maximum, and the pool's names.
    pub max: usize,
    /// A unit falls when this runs out.
    pub vital: bool,
    /// Takes `unit`.
    pub start: Option<Script>,
}

#[derive(Debug)]
pub struct Variable {
    pub id: String,
    pub ty: Type,
    pub initial: f64,
    pub per_target: bool,
}

#[derive(Debug)]
pub struct Clock {
    pub about: About,
    pub on_field: bool,
    /// `None` for a counter.
    pub meter: Option<Meter>,
}

/// The built-in meter that fills once a second comes first among the clocks.
pub const SECONDS: usize = 0;

/// Its scripts take `unit`.
#[derive(Debug)]
pub struct Meter {
    pub every: Script,
    pub runs_while: Option<Script>,
    pub full: Option<Script>,
    /// Whether a replay shows its fills.
    pub quiet: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Value {
    pub shape: Shape,
    pub items: Vec<f64>,
}

/// A thing's names and tunable values.
#[derive(Debug)]
pub struct Card {
    pub about: About,
    pub values: Names<Value>,
    pub tags: Vec<usize>,
    /// The slot group that can hold it.
    pub slot: Option<usize>,
    pub summons: Option<Summons>,
}

/// Whose values these are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Holder {
    Ability(usize),
    Status(usize),
    Rule(usize),
}

#[derive(Debug)]
pub struct Table {
    pub about: About,
    /// The values of each key that has entries, ascending.
    pub axes: Vec<Vec<f64>>,
    /// A number between two keys takes the lower one's entry.
    pub stepped: bool,
    /// The entries, with the last key running fastest.
    pub cells: Vec<Option<f64>>,
    pub default: Option<f64>,
}

#[derive(Debug)]
pub struct Tally {
    pub about: About,
    pub feed: Option<Feed>,
    /// Reported as a ratio to this other tally.
    pub per: Option<usize>,
    /// Reported as a share of its side's total.
    pub share: bool,
    pub percent: bool,
    /// What the scene says of a blow that counted it, where the name will not do.
    pub mark: Option<Text>,
    /// The scene draws such a blow larger.
    pub strong: bool,
    /// The scene draws such a blow in this colour, which is `#rrggbb`.
    pub color: Option<String>,
    /// Left out of replays.
    pub untold: bool,
    /// Not even logged. One that others are `per` always is, since a replay tells blows apart by it.
    pub quiet: bool,
}

/// The engine's own tallies come first, in this order.
impl Tally {
    pub const CASTS: usize = 0;
    /// How often a status's triggers fired, credited to its bearer.
    pub const TRIGGERS: usize = 1;
    /// How often a status was put on its bearer.
    pub const APPLIED: usize = 2;
    /// How long a status was on its bearer.
    pub const UPTIME: usize = 3;
    pub const BUILT_IN: usize = 4;
}

/// A tally that the engine keeps from a pool's changes, so that it cannot disagree with them.
#[derive(Clone, Copy, Debug)]
pub struct Feed {
    pub pool: usize,
    pub gains: bool,
    /// Counts what did not fit (overkill, overhealing) instead of what did.
    pub excess: bool,
    pub credits_target: bool,
}

/// The engine's own endings come first.
pub const KNOCKOUT: usize = 0;
pub const LIMIT: usize = 1;

#[derive(Debug)]
pub struct Status {
    pub card: Card,
    pub is_equipment: bool,
    pub variables: Vec<Variable>,
    pub clock: usize,
    pub clock_of_source: bool,
    pub duration: Option<Script>,
    pub stacking: Stacking,
    pub max_stacks: Option<Script>,
    /// Stays on a cell instead of a unit.
    pub ground: bool,
    /// How many separate copies one unit can bear, or how many cells can bear a ground status.
    pub copies: usize,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    /// On a meter, the fills between ticks.
    pub period: Option<Script>,
    pub applied: Option<Script>,
    pub tick: Option<Script>,
    pub expired: Option<Script>,
    pub removed: Option<Script>,
    /// The variable that holds what it can still absorb.
    pub shield: Option<usize>,
    /// Left out of replays and uptimes.
    pub quiet: bool,
}

/// What applying a status does to a unit that already bears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    Refresh,
    Extend,
    Stack,
    Keep,
    Separate,
}

#[derive(Debug)]
pub struct Modifier {
    pub stat: usize,
    pub layer: Layer,
    pub amount: Script,
}

/// A stat is `(base + Σ add) × (1 + Σ percent) × Π multiply`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Add,
    Percent,
    Multiply,
}

/// Its scripts take the hook's parameters, then `event.source` and `event.ability`.
#[derive(Debug)]
pub struct Trigger {
    pub hook: usize,
    pub before: bool,
    pub hears: Hears,
    pub filter: Option<Script>,
    pub every: Option<Script>,
    pub limit: Option<Script>,
    /// May fire inside a chain that it caused.
    pub chains: bool,
    /// May fire once its bearer has fallen.
    pub posthumous: bool,
    pub script: Script,
}

/// Whose events a trigger hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hears {
    Bearer,
    Allies,
    Enemies,
    Anyone,
}

#[derive(Debug)]
pub struct Ability {
    pub card: Card,
    pub variables: Vec<Variable>,
    pub caster: Presence,
    pub condition: Option<Script>,
    pub costs: Vec<(usize, Script)>,
    pub clock: usize,
    pub cooldown: Option<Script>,
    pub first_cooldown: Option<Script>,
    pub uses: Option<Script>,
    /// Its body is a `pick`.
    pub target: Script,
    pub area: Option<usize>,
    /// Only with a board and a range.
    pub aiming: Option<Aiming>,
    /// Each hit's offset in seconds.
    pub hits: Vec<f64>,
    /// Takes `target`, as `finish` and the previews do.
    pub cast: Option<Script>,
    /// Takes `target`, `hit.number` and `hit.last`.
    pub hit: Option<Script>,
    pub finish: Option<Script>,
    pub previews: Vec<Preview>,
}

/// Where a unit must be to choose and cast an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Active,
    Benched,
    Fallen,
}

/// A figure to show a player who is choosing.
#[derive(Debug)]
pub struct Preview {
    pub about: About,
    pub percent: bool,
    pub gives: Script,
}

#[derive(Debug)]
pub struct SlotGroup {
    pub about: About,
    pub holds_abilities: bool,
    pub count: usize,
    /// Part of what a unit is, and not its player's choice.
    pub fixed: bool,
    /// The values that each slot may set for what it holds.
    pub values: Vec<String>,
    /// Each takes `item`, with its holder as `source`.
    pub legal: Vec<Requirement>,
}

#[derive(Debug)]
pub struct Requirement {
    pub holds: Script,
    pub reason: Text,
    /// Checked with each unit as `source`, instead of once.
    pub per_unit: bool,
}

#[derive(Debug)]
pub struct Policy {
    pub about: About,
    /// Each takes `ability`; the first ready ability that one accepts is chosen.
    pub preferences: Vec<Script>,
    /// Puts the one with the highest score in place of the first.
    pub score: Option<Script>,
    pub otherwise: Fallback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    First,
    Random,
    Pass,
}

#[derive(Debug)]
pub struct Preset {
    pub about: About,
    pub sheet: Sheet,
}

impl Rules {
    pub fn card(&self, holder: Holder) -> &Card {
        match holder {
            Holder::Ability(index) => &self.abilities[index].card,
            Holder::Status(index) => &self.statuses[index].card,
            Holder::Rule(index) => &self.rules[index],
        }
    }

    /// Its own scenarios and those of the rulesets that it extends.
    pub fn scenario_names(&self) -> impl Iterator<Item = &str> {
        self.scenarios.keys().map(String::as_str)
    }

    pub fn mode_id(&self) -> Option<&str> {
        self.mode.map(|mode| self.modes[mode].id.as_str())
    }

    /// A value as a script or scenario would write it.
    pub fn spell(&self, ty: Type, value: f64) -> String {
        match (ty, self.words.constant_name(ty, value)) {
            (Type::Bool, _) => (value != 0.0).to_string(),
            (_, Some(name)) => name.into(),
            _ => (value + 0.0).to_string(),
        }
    }
}

impl Stat {
    pub fn about(&self) -> &About {
        &self.setting.about
    }
}

impl Table {
    pub fn get(&self, keys: impl IntoIterator<Item = f64>) -> Option<f64> {
        let position = |(axis, key): (&Vec<f64>, f64)| {
            let below =
                axis.partition_point(|entry| *entry <= key + liza_lang::math::ROUNDING_TOLERANCE).checked_sub(1)?;
            (self.stepped || key - axis[below] <= liza_lang::math::ROUNDING_TOLERANCE).then_some((below, axis.len()))
        };
        let index =
            self.axes.iter().zip(keys).map(position).try_fold(0, |index, at| at.map(|(at, size)| index * size + at));
        index.and_then(|index| self.cells[index]).or(self.default)
    }
}

impl Status {
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let own =
            [&self.duration, &self.max_stacks, &self.period, &self.applied, &self.tick, &self.expired, &self.removed];
        let triggers = self
            .triggers
            .iter()
            .flat_map(|it| [&it.filter, &it.every, &it.limit].into_iter().flatten().chain([&it.script]));
        own.into_iter().flatten().chain(self.modifiers.iter().map(|modifier| &modifier.amount)).chain(triggers)
    }
}

impl Ability {
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let own =
            [&self.condition, &self.cooldown, &self.first_cooldown, &self.uses, &self.cast, &self.hit, &self.finish];
        let costs = self.costs.iter().map(|(_, cost)| cost);
        let aiming = self.aiming.iter().flat_map(|aiming| [&aiming.range, &aiming.steps]);
        own.into_iter()
            .flatten()
            .chain([&self.target])
            .chain(aiming)
            .chain(costs)
            .chain(self.previews.iter().map(|preview| &preview.gives))
    }
}
