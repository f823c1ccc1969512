//! A scenario: who fights, with what, under which options.

use crate::sheet::{check_slots, setting_value};
use crate::tree::Node;
use crate::{Error, Holder, Kind, Loaded, Placed, Rules, Sheet, Slot, Summoner, Value, fold};
use liza_lang::{Diagnostic, Names, Span, Text, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most units in a fight, summons included.
pub const MAX_UNITS: usize = 64;

/// The sections of a ruleset that a scenario may have too.
const CARDS: [&str; 4] = ["ability", "equipment", "status", "preset"];

#[derive(Clone, Debug)]
pub struct Scenario {
    /// `RULES/NAME`, or a file's stem.
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    pub rules: Arc<Rules>,
    pub options: Vec<f64>,
    pub sides: Vec<Side>,
    /// The places kept for summons, each with its side. Empty until [`Scenario::reserve_summons`].
    pub summons: Vec<(usize, Unit)>,
    /// Whether a unit may start outside its zone, as in a test.
    pub starts_anywhere: bool,
    /// Named values that differ from the ruleset's, by holder and position.
    pub tweaks: BTreeMap<(Holder, usize), Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    pub name: String,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unit {
    pub id: String,
    pub name: Option<Text>,
    pub preset: Option<usize>,
    pub sheet: Sheet,
    /// Starts out of the fight, waiting to enter.
    pub benched: bool,
    /// From 1. It enters once its side's wave before this one has fallen.
    pub wave: Option<usize>,
    pub at: Option<Placed>,
    /// Only a summon has one.
    pub summoner: Option<Summoner>,
    pub span: Option<Span>,
}

impl Scenario {
    /// No sides, and every option at its default.
    pub fn empty(rules: &Arc<Rules>) -> Self {
        Self {
            id: rules.id.clone(),
            name: rules.game.about.name.clone(),
            description: None,
            options: rules.options.iter().map(|option| option.default).collect(),
            rules: rules.clone(),
            sides: Vec::new(),
            summons: Vec::new(),
            starts_anywhere: false,
            tweaks: BTreeMap::new(),
        }
    }

    /// Every unit with its side, in the order that the engine numbers them. Summons come last.
    pub fn units(&self) -> impl Iterator<Item = (usize, &Unit)> + Clone {
        let listed = self.sides.iter().enumerate();
        let listed = listed.flat_map(|(index, side)| side.units.iter().map(move |unit| (index, unit)));
        listed.chain(self.summons.iter().map(|(side, unit)| (*side, unit)))
    }

    pub fn value(&self, holder: Holder, index: usize) -> &Value {
        self.tweaks.get(&(holder, index)).unwrap_or(&self.rules.card(holder).values[index])
    }

    /// Checks what needs no script: that loadouts fit their slots and that every unit can stand.
    pub fn validate(&self) -> Result<(), Error> {
        let rules = &*self.rules;
        let mut whole = self.clone();
        whole.reserve_summons()?;
        whole.units().try_for_each(|(_, unit)| unit.validate(rules)).map_err(|error| rules.sources.error(error))?;
        self.starting_cells().map(drop)
    }

    pub(crate) fn read_settings(&mut self, node: &Node) -> Loaded<()> {
        for (name, value) in node.entries("options")? {
            let option = self.rules.find(Kind::Option, name, Some(value.key))?;
            self.options[option] = setting_value(&self.rules.options[option], value, &self.rules)?;
        }
        node.read("set", |paths| self.set_all("", paths)).map(drop)
    }

    /// `stem`, with a number after it if a unit has that id already.
    pub(crate) fn unused_id(&self, stem: &str) -> (String, usize) {
        let mut ids = (1..).map(|number| (if number == 1 { stem.into() } else { format!("{stem}_{number}") }, number));
        ids.find(|(id, _)| self.units().all(|(_, unit)| unit.id != *id)).unwrap_or_default()
    }

    pub(crate) fn add_unit(&mut self, side: usize, unit: Unit) -> Loaded<()> {
        let id = &unit.id;
        let message = if self.units().any(|(_, other)| other.id == *id) {
            text!("two units have the id `{id}`", "dos unidades tienen el id `{id}`")
        } else if self.units().count() == MAX_UNITS {
            text!("a fight has a limit of {MAX_UNITS} units", "un combate tiene un límite de {MAX_UNITS} unidades")
        } else {
            self.sides[side].units.push(unit);
            return Ok(());
        };
        Err(Diagnostic { span: unit.span, ..Diagnostic::nowhere(message) })
    }
}

impl Unit {
    pub(crate) fn read(id: &str, node: &Node, rules: &Rules) -> Loaded<Self> {
        node.allow(&[&Sheet::KEYS[..], &["id", "name", "preset", "bench", "wave", "at"]].concat())?;
        let mut unit = Self {
            id: id.into(),
            name: node.read("name", Node::text)?,
            preset: node.read("preset", |preset| rules.find(Kind::Preset, preset.string()?, Some(preset.span)))?,
            sheet: Sheet::read(node, rules)?,
            benched: node.flag("bench")?,
            wave: None,
            at: node.read("at", Placed::read)?,
            summoner: None,
            span: Some(node.key),
        };
        node.read("wave", |wave| wave.whole(1..=MAX_UNITS).map(|wave| unit.set_wave(wave)))?;
        Ok(unit)
    }

    fn sheets<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a Sheet> {
        std::iter::once(&self.sheet).chain(self.preset.map(|preset| &rules.presets[preset].sheet))
    }

    pub fn base_stat(&self, stat: usize, rules: &Rules) -> f64 {
        self.sheets(rules)
            .find_map(|sheet| sheet.stats.get(&stat).copied())
            .unwrap_or(rules.stats[stat].setting.default)
    }

    pub fn abilities<'a>(&'a self, rules: &'a Rules) -> &'a [Slot] {
        self.sheets(rules).find_map(|sheet| sheet.abilities.as_deref()).unwrap_or_default()
    }

    pub fn equipment<'a>(&'a self, rules: &'a Rules) -> &'a [Slot] {
        self.sheets(rules).find_map(|sheet| sheet.equip.as_deref()).unwrap_or_default()
    }

    pub fn tags<'a>(&'a self, rules: &'a Rules) -> &'a [usize] {
        self.sheets(rules).find_map(|sheet| sheet.tags.as_deref()).unwrap_or_default()
    }

    pub fn policy(&self, rules: &Rules) -> usize {
        self.sheets(rules).find_map(|sheet| sheet.policy).unwrap_or(rules.game.policy)
    }

    /// Its own name; else its preset's, where the id says no more than that; else its id.
    pub fn display_name(&self, rules: &Rules) -> Text {
        let after_preset = |preset: usize| {
            let preset = &rules.presets[preset].about;
            match self.id.strip_prefix(&preset.id)? {
                "" => Some(preset.name.clone()),
                rest => {
                    let number: u8 = rest.strip_prefix('_')?.parse().ok()?;
                    Some(text!("{name} {number}", "{name} {number}", name = preset.name))
                }
            }
        };
        self.name.clone().or_else(|| after_preset(self.preset?)).unwrap_or_else(|| Text::same(&self.id))
    }

    fn validate(&self, rules: &Rules) -> Loaded<()> {
        check_slots(&self.id, self.abilities(rules), Kind::Ability, rules)?;
        check_slots(&self.id, self.equipment(rules), Kind::Equipment, rules)?;
        let mut vitals = rules.pools.iter().filter(|pool| pool.vital && rules.stats[pool.max].formula.is_none());
        let Some(empty) = vitals.find(|pool| self.base_stat(pool.max, rules) <= 0.0) else { return Ok(()) };
        let (id, pool) = (&self.id, &rules.stats[empty.max].about().id);
        let message =
            text!("`{id}` needs more than 0 `{pool}` to fight", "`{id}` necesita más de 0 de `{pool}` para combatir");
        Err(Diagnostic { span: self.span, ..Diagnostic::nowhere(message) })
    }
}

fn check_keys(root: &Node) -> Loaded<()> {
    root.allow(&[&["format", "rules", "mode", "name", "description", "options", "set", "side"][..], &CARDS].concat())
}

pub(crate) fn rules_named(root: &Node) -> Loaded<(&str, Span)> {
    let node = check_keys(root).and_then(|()| root.need("rules"))?;
    Ok((node.string()?, node.span))
}

/// The part of a scenario that is laid over its ruleset.
pub(crate) fn own_cards(root: &Node) -> Option<Node> {
    let sections = CARDS.iter().filter_map(|section| Some((section.to_string(), root.get(section)?.clone())));
    let sections = Some(sections.collect::<Names<Node>>()).filter(|sections| !sections.is_empty())?;
    Some(Node { value: crate::tree::Value::Table(sections), ..Node::empty(root.span) })
}

pub(crate) fn read(id: &str, root: &Node, rules: &Arc<Rules>) -> Loaded<Scenario> {
    check_keys(root)?;
    let name = root.read("name", Node::text)?.unwrap_or_else(|| Text::same(id));
    let mut scenario =
        Scenario { id: id.into(), name, description: root.read("description", Node::text)?, ..Scenario::empty(rules) };
    for (index, side) in root.list("side").iter().enumerate() {
        side.allow(&["name", "lineup", "unit"])?;
        let name = side.read("name", Node::string)?.map_or_else(|| side_letter(index), String::from);
        if scenario.sides.iter().any(|other| other.name == name) {
            return Err(Diagnostic::at(
                side.span,
                text!("two sides are named `{name}`", "dos bandos se llaman `{name}`"),
            ));
        }
        scenario.sides.push(Side { name: name.clone(), units: Vec::new() });
        for unit in side.list("unit") {
            let id = unit_id(unit, &scenario)?;
            scenario.add_unit(index, Unit::read(&id, unit, rules)?)?;
        }
        if let Some(lineup) = side.given("lineup") {
            scenario.enlist(index, rules.find(Kind::Lineup, lineup.string()?, Some(lineup.span))?)?;
        }
        if scenario.sides[index].units.iter().all(|unit| unit.benched) {
            let message = text!(
                "the side `{name}` has no units to start the fight",
                "el bando `{name}` no tiene unidades para empezar el combate"
            );
            return Err(
                Diagnostic::at(side.span, message).help(text!("add a `[[side.unit]]`", "añade un `[[side.unit]]`"))
            );
        }
    }
    if scenario.sides.len() < 2 {
        let message = text!("a scenario needs at least two sides", "un escenario necesita al menos dos bandos");
        return Err(Diagnostic::at(root.get("side").unwrap_or(root).key, message)
            .help(text!("add a `[[side]]`", "añade un `[[side]]`")));
    }
    scenario.read_settings(root)?;
    Ok(scenario)
}

/// The name of a side that has none.
pub(crate) fn side_letter(index: usize) -> String {
    let letter = char::from_u32('A' as u32 + index as u32).filter(char::is_ascii_uppercase);
    letter.map_or((index + 1).to_string(), String::from)
}

/// The stated id, or one made from the preset's name.
fn unit_id(node: &Node, scenario: &Scenario) -> Loaded<String> {
    if let Some(id) = node.get("id") {
        let message = || {
            text!(
                "a unit's id cannot be empty or hold `.` or `=`",
                "el id de una unidad no puede estar vacío ni llevar `.` o `=`"
            )
        };
        let usable = Some(id.string()?).filter(|id| !id.is_empty() && !id.contains(['.', '=']));
        return usable.map(String::from).ok_or_else(|| Diagnostic::at(id.span, message()));
    }
    let stem = node.read("preset", Node::string)?.map_or("unit".into(), fold);
    Ok(scenario.unused_id(&stem).0)
}
