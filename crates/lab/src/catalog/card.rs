//! All that the rules say about one thing.

use super::{Catalog, Entry, Item, Sheet, Shelf};
use crate::figure::{label, name_of};
use crate::report::spell;
use crate::{cite, pairing};
use liza_lang::ir::Script;
use liza_lang::{Language, Span, Text, Type, id_index};
use liza_rules::{About, Holder, Kind, Layer, Rules, Scenario, Setting, Stacking, fold};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Card {
    #[serde(flatten)]
    pub item: Item,
    /// `file:line:column`.
    pub place: Option<String>,
    pub values: Vec<Fact>,
    pub scripts: Vec<Passage>,
    /// A preset's one unit, or a scenario's.
    pub units: Vec<Sheet>,
    pub table: Option<Grid>,
    pub assumed: Guesses,
    pub unmodelled: Option<String>,
}

/// What the author guessed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Guesses {
    /// Its values and keys.
    pub values: Vec<Key>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Key {
    pub id: String,
    pub name: String,
}

/// A key of the rules with its value, both as they are written there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fact {
    pub id: String,
    pub value: String,
    /// What players call a named value, or the tags.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Passage {
    pub id: String,
    pub script: String,
}

/// A table's entries. Each row begins with its key.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grid {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Key {
    pub(super) fn of(about: &About, language: Language) -> Self {
        Self { id: about.id.clone(), name: about.name.get(language).into() }
    }
}

impl Card {
    pub(super) fn new(catalog: &Catalog, entry: &Entry) -> Self {
        let Catalog { rules, language, .. } = *catalog;
        let (about, index) = (&entry.about, entry.index);
        let key = |id: &String| Key { id: id.clone(), name: label(id, rules, language) };
        let card = Self {
            item: catalog.item(entry),
            place: (about.span != Span::default()).then(|| cite(&rules.sources.place(about.span))),
            values: Vec::new(),
            scripts: Vec::new(),
            units: Vec::new(),
            table: None,
            assumed: Guesses {
                values: about.assumed.iter().map(key).collect(),
                notes: about.assumptions.iter().map(|note| note.get(language).into()).collect(),
            },
            unmodelled: about.unmodelled.as_ref().map(|note| note.get(language).into()),
        };
        let mut writer = Writer { rules, language, card };
        entry.holder().into_iter().for_each(|holder| writer.values(holder));
        entry.scenario.iter().for_each(|scenario| writer.scenario(scenario));
        match entry.shelf {
            Shelf::Functions => writer.script("gives", Some(&rules.routines[index].script)),
            Shelf::Content(Kind::Preset) => {
                writer.card.units = Sheet::of(&pairing(rules, index, index), language).into_iter().take(1).collect()
            }
            Shelf::Content(Kind::Lineup) => {
                for wave in rules.lineups[index].units.chunk_by(|one, next| one.wave == next.wave) {
                    let names: Vec<_> =
                        wave.iter().map(|unit| unit.display_name(rules).get(language).to_string()).collect();
                    writer.fact(&format!("waves.{}", wave[0].wave.unwrap_or(1)), names.join(", "));
                }
            }
            Shelf::Content(Kind::Ability) => writer.ability(index),
            Shelf::Content(Kind::Status | Kind::Equipment) => writer.status(index),
            Shelf::Content(Kind::Stat) => writer.stat(index),
            Shelf::Content(Kind::Option) => writer.setting(&rules.options[index]),
            Shelf::Content(Kind::Table) => writer.table(index),
            Shelf::Content(Kind::Policy) => {
                rules.policies[index].preferences.iter().for_each(|it| writer.script("prefer", Some(it)));
                writer.script("highest", rules.policies[index].score.as_ref());
            }
            Shelf::Content(Kind::Slots) => {
                writer.fact("count", rules.slots[index].count);
                rules.slots[index].legal.iter().for_each(|it| writer.script("legal", Some(&it.holds)));
            }
            _ => {}
        }
        writer.card
    }
}

struct Writer<'a> {
    rules: &'a Rules,
    language: Language,
    card: Card,
}

impl Writer<'_> {
    fn fact(&mut self, id: &str, value: impl ToString) {
        self.card.values.push(Fact { id: id.into(), value: value.to_string(), name: None, description: None });
    }

    /// Leaves out a name that only repeats the id or the value.
    fn named_fact(&mut self, id: &str, value: String, name: Option<String>, description: Option<String>) {
        let name = name.filter(|name| [id, &value].iter().all(|known| fold(known) != fold(name)));
        self.card.values.push(Fact { id: id.into(), value, name, description });
    }

    /// Leaves out a script that only repeats a value.
    fn script(&mut self, id: &str, script: Option<&Script>) {
        let Some(span) = script.map(|script| script.body.span) else { return };
        if self.card.values.iter().all(|fact| fact.id != id) {
            self.card.scripts.push(Passage { id: id.into(), script: self.rules.sources.slice(span).trim().into() });
        }
    }

    fn values(&mut self, holder: Holder) {
        let (rules, card) = (self.rules, self.rules.card(holder));
        let language = self.language;
        if let Some(Key { id, name }) = card.slot.map(|group| Key::of(&rules.slots[group].about, language)) {
            self.named_fact("slot", id, Some(name), None);
        }
        let say = |text: Text| text.get(language).to_string();
        if !card.tags.is_empty() {
            let (ids, names): (Vec<&str>, Vec<String>) =
                card.tags.iter().map(|tag| (&*rules.words.tags[*tag], say(rules.tag_name(*tag)))).unzip();
            self.named_fact("tags", ids.join(", "), Some(names.join(", ")), None);
        }
        for (id, value) in &card.values {
            let description = rules.word(id).and_then(|word| word.description).map(say);
            self.named_fact(id, spell(value, rules), name_of(id, rules).map(say), description);
        }
    }

    fn scenario(&mut self, scenario: &Scenario) {
        let rules = &*scenario.rules;
        rules.mode_id().into_iter().for_each(|mode| self.fact("mode", mode));
        for (option, value) in rules.options.iter().zip(&scenario.options) {
            self.fact(&format!("option.{}", option.about.id), rules.spell(option.ty, *value));
        }
        for ((holder, index), value) in &scenario.tweaks {
            let card = rules.card(*holder);
            let name = card.values.get_index(*index).map_or("", |(name, _)| name);
            self.fact(&format!("{}.{name}", card.about.id), spell(value, rules));
        }
        self.card.units = Sheet::of(scenario, self.language);
    }

    fn ability(&mut self, index: usize) {
        let (rules, ability) = (self.rules, &self.rules.abilities[index]);
        if ability.cooldown.is_some() {
            self.fact("clock", &rules.clocks[ability.clock].about.id);
        }
        if ability.hits.len() > 1 {
            self.fact("hits", format!("{:?}", ability.hits));
        }
        for (pool, cost) in &ability.costs {
            self.script(&format!("cost.{}", rules.stats[rules.pools[*pool].max].about().id), Some(cost));
        }
        // A target that is left out points at the ability's own id.
        self.script("target", Some(&ability.target).filter(|it| it.body.span != ability.card.about.span));
        for (id, script) in [
            ("if", &ability.condition),
            ("cooldown", &ability.cooldown),
            ("first_cooldown", &ability.first_cooldown),
            ("uses", &ability.uses),
            ("cast", &ability.cast),
            ("hit", &ability.hit),
            ("finish", &ability.finish),
        ] {
            self.script(id, script.as_ref());
        }
    }

    fn status(&mut self, index: usize) {
        let (rules, status) = (self.rules, &self.rules.statuses[index]);
        if status.duration.is_some() || status.tick.is_some() {
            self.fact("clock", &rules.clocks[status.clock].about.id);
        }
        if status.stacking != Stacking::Refresh {
            self.fact("stacking", format!("{:?}", status.stacking).to_lowercase());
        }
        for modifier in &status.modifiers {
            let layer = match modifier.layer {
                Layer::Add => "add",
                Layer::Percent => "percent",
                Layer::Multiply => "multiply",
            };
            self.script(&format!("{layer}.{}", rules.stats[modifier.stat].about().id), Some(&modifier.amount));
        }
        for trigger in &status.triggers {
            let hook = rules.words.hooks.get_index(trigger.hook).map_or("", |(id, _)| id);
            let key = format!("{}.{hook}", if trigger.before { "before" } else { "on" });
            for (part, script) in [("if", &trigger.filter), ("every", &trigger.every), ("limit", &trigger.limit)] {
                self.script(&format!("{key}.{part}"), script.as_ref());
            }
            self.script(&key, Some(&trigger.script));
        }
        for (id, script) in [
            ("duration", &status.duration),
            ("max_stacks", &status.max_stacks),
            ("period", &status.period),
            ("applied", &status.applied),
            ("tick", &status.tick),
            ("expired", &status.expired),
            ("removed", &status.removed),
        ] {
            self.script(id, script.as_ref());
        }
    }

    fn stat(&mut self, index: usize) {
        let stat = &self.rules.stats[index];
        if stat.formula.is_none() {
            self.setting(&stat.setting);
        }
        self.script("formula", stat.formula.as_ref());
        self.script("finish", stat.finish.as_ref());
    }

    fn setting(&mut self, setting: &Setting) {
        self.fact("default", self.rules.spell(setting.ty, setting.default));
        let choices: Vec<&str> = self.rules.words.constants(setting.ty).collect();
        if !choices.is_empty() {
            self.fact("type", choices.join(", "));
        }
        for (id, bound) in [("min", setting.min), ("max", setting.max)] {
            if setting.ty == Type::Number && bound.abs() < f64::MAX {
                self.fact(id, bound);
            }
        }
    }

    fn table(&mut self, index: usize) {
        let (rules, table, shape) = (self.rules, &self.rules.tables[index], &self.rules.words.tables[index]);
        table.default.into_iter().for_each(|default| self.fact("default", rules.spell(shape.gives, default)));
        if table.stepped {
            self.fact("stepped", true);
        }
        let column = |key: &f64| match shape.keys.get(1) {
            Some(ty) => rules.spell(*ty, *key),
            None => id_index(*key).and_then(|at| shape.columns.get_index(at)).cloned().unwrap_or_default(),
        };
        let columns: Vec<String> = table.axes.get(1).into_iter().flatten().map(column).collect();
        let cell = |cell: &Option<f64>| cell.map_or(String::new(), |value| rules.spell(shape.gives, value));
        let row = |(key, cells): (&f64, &[Option<f64>])| {
            [rules.spell(shape.keys[0], *key)].into_iter().chain(cells.iter().map(cell)).collect()
        };
        let rows = table.axes[0].iter().zip(table.cells.chunks(columns.len().max(1))).map(row).collect();
        self.card.table = Some(Grid { columns, rows });
    }
}
