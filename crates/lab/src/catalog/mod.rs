//! What a ruleset holds, in one language. These types are the JSON of `liza list` and `liza show`.

mod card;
mod sheet;

pub use card::{Card, Fact, Grid, Guesses, Key, Passage};
pub use sheet::{Sheet, SlotLine, StatLine};

use liza_lang::{Diagnostic, Language, Span, Text, text};
use liza_rules::{About, Error, Kind, Library, Rules, Scenario, fold};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Item {
    pub id: String,
    pub name: String,
    pub kind: &'static str,
    pub description: Option<String>,
}

/// One kind of thing that can be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Scenarios,
    Content(Kind),
    Functions,
    /// What one slot group can hold.
    Slotted(usize),
}

impl Item {
    pub fn new(kind: &'static str, about: &About, language: Language) -> Self {
        let description = about.description.as_ref().map(|it| it.get(language).into());
        Self { id: about.id.clone(), name: about.name.get(language).into(), kind, description }
    }
}

impl Shelf {
    /// Between them, these hold everything once.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Scenarios].into_iter().chain(Kind::ALL.map(Self::Content)).chain([Self::Functions])
    }

    /// The `kind` of what is on it, and its title.
    fn names(self, rules: &Rules) -> (&'static str, Text) {
        match self {
            Self::Scenarios => ("scenario", text!("Scenarios", "Escenarios")),
            Self::Content(Kind::Preset) => ("preset", text!("Presets", "Plantillas")),
            Self::Content(Kind::Lineup) => ("lineup", text!("Lineups", "Formaciones")),
            Self::Content(Kind::Ability) => ("ability", text!("Abilities", "Habilidades")),
            Self::Content(Kind::Equipment) => ("equipment", text!("Equipment", "Equipo")),
            Self::Content(Kind::Status) => ("status", text!("Statuses", "Estados")),
            Self::Content(Kind::Stat) => ("stat", text!("Stats", "Atributos")),
            Self::Content(Kind::Option) => ("option", text!("Options", "Opciones")),
            Self::Content(Kind::Rule) => ("rule", text!("Rules", "Reglas")),
            Self::Content(Kind::Table) => ("table", text!("Tables", "Tablas")),
            Self::Content(Kind::Tally) => ("tally", text!("Tallies", "Recuentos")),
            Self::Content(Kind::Policy) => ("policy", text!("Policies", "Tácticas")),
            Self::Content(Kind::Mode) => ("mode", text!("Modes", "Modos")),
            Self::Content(Kind::Slots) => ("slots", text!("Slots", "Huecos")),
            Self::Functions => ("function", text!("Functions", "Funciones")),
            Self::Slotted(group) => {
                (Self::Content(held_by(group, rules)).names(rules).0, rules.slots[group].about.name.clone())
            }
        }
    }

    pub fn title(self, rules: &Rules) -> Text {
        self.names(rules).1
    }
}

fn held_by(group: usize, rules: &Rules) -> Kind {
    if rules.slots[group].holds_abilities { Kind::Ability } else { Kind::Equipment }
}

/// One ruleset, to be looked through.
pub struct Catalog<'a> {
    pub library: &'a Library,
    pub rules: &'a Arc<Rules>,
    pub language: Language,
}

/// A thing on a shelf. `index` is its position in the ruleset.
struct Entry {
    shelf: Shelf,
    index: usize,
    about: About,
    scenario: Option<Scenario>,
}

impl Catalog<'_> {
    /// The shelf that `name` stands for, in either language, or a slot group's.
    pub fn shelf(&self, name: &str) -> Result<Shelf, Error> {
        let rules = &**self.rules;
        let shelves = || Shelf::all().chain((0..rules.slots.len()).map(Shelf::Slotted));
        let is_meant = |shelf: &Shelf| {
            let (kind, title) = shelf.names(rules);
            let id = if let Shelf::Slotted(group) = shelf { &rules.slots[*group].about.id } else { kind };
            [id, &title.en, &title.es].map(fold).contains(&fold(name))
        };
        shelves().find(is_meant).ok_or_else(|| {
            let known: Vec<String> = shelves().map(|it| it.title(rules).get(self.language).to_lowercase()).collect();
            Diagnostic::unknown(Span::default(), &text!("kind", "la clase"), name, known.iter().map(String::as_str))
                .into()
        })
    }

    pub fn list(&self, shelf: Shelf) -> Result<Vec<Item>, Error> {
        let is_hidden = |entry: &Entry| shelf == Shelf::Content(Kind::Stat) && self.rules.stats[entry.index].hidden;
        Ok(self.entries(shelf)?.iter().filter(|entry| !is_hidden(entry)).map(|entry| self.item(entry)).collect())
    }

    /// The card of everything that goes by `name`, which may begin with a kind, as in `status.burn`.
    pub fn show(&self, name: &str) -> Result<Vec<Card>, Error> {
        let (shelves, name) = match name.split_once('.').and_then(|(kind, id)| Some((self.shelf(kind).ok()?, id))) {
            Some((shelf, id)) => (vec![shelf], id),
            None => (Shelf::all().collect(), name),
        };
        let mut entries = Vec::new();
        for shelf in shelves {
            entries.extend(self.entries(shelf)?);
        }
        let wanted = fold(name);
        let found = entries.iter().filter(|entry| entry.names().into_iter().any(|name| fold(name) == wanted));
        let cards: Vec<Card> = found.map(|entry| Card::new(self, entry)).collect();
        if cards.is_empty() {
            let known = entries.iter().flat_map(Entry::names);
            return Err(Diagnostic::unknown(Span::default(), &text!("name", "el nombre"), name, known).into());
        }
        Ok(cards)
    }

    /// The card of a scenario under these rules, with all of its units or the one that is named.
    pub fn scenario(&self, scenario: &Scenario, unit: Option<&str>) -> Result<Card, Error> {
        let mut card = Card::new(self, &Entry::of_scenario(scenario.id.clone(), scenario.clone()));
        if let Some(name) = unit {
            let about = |(_, unit): (_, &liza_rules::Unit)| About {
                id: unit.id.clone(),
                name: unit.display_name(self.rules),
                ..About::default()
            };
            let units: Vec<About> = scenario.units().map(about).collect();
            let wanted = liza_rules::find(units.iter().enumerate(), name, &text!("unit", "la unidad"), None)?;
            card.units = vec![card.units.swap_remove(wanted)];
        }
        Ok(card)
    }

    fn item(&self, entry: &Entry) -> Item {
        Item::new(entry.shelf.names(self.rules).0, &entry.about, self.language)
    }

    fn entries(&self, shelf: Shelf) -> Result<Vec<Entry>, Error> {
        let rules = &**self.rules;
        let entry = |index, about| Entry { shelf, index, about, scenario: None };
        Ok(match shelf {
            Shelf::Scenarios => {
                let load = |id: &str| Ok(Entry::of_scenario(id.into(), self.library.scenario_of(rules, id)?));
                rules.scenario_names().map(load).collect::<Result<_, Error>>()?
            }
            Shelf::Content(kind) => rules.all(kind).into_iter().map(|(index, it)| entry(index, it.clone())).collect(),
            Shelf::Functions => {
                let functions = rules.routines.iter().enumerate().filter(|(_, (_, routine))| !routine.is_procedure);
                let about = |id: &String, routine: &liza_lang::ir::Routine| {
                    let takes = routine.takes.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", ");
                    let name = Text::same(format!("{id}({takes})"));
                    About { id: id.clone(), name, span: routine.script.body.span, ..About::default() }
                };
                functions.map(|(index, (id, routine))| entry(index, about(id, routine))).collect()
            }
            Shelf::Slotted(group) => {
                let mut entries = self.entries(Shelf::Content(held_by(group, rules)))?;
                entries.retain(|entry| entry.holder().is_some_and(|holder| rules.card(holder).slot == Some(group)));
                entries
            }
        })
    }
}

impl Entry {
    fn of_scenario(id: String, scenario: Scenario) -> Self {
        let (name, description) = (scenario.name.clone(), scenario.description.clone());
        let about = About { id, name, description, ..About::default() };
        Self { shelf: Shelf::Scenarios, index: 0, about, scenario: Some(scenario) }
    }

    fn names(&self) -> [&str; 3] {
        [&self.about.id, &self.about.name.en, &self.about.name.es]
    }

    fn holder(&self) -> Option<liza_rules::Holder> {
        match self.shelf {
            Shelf::Content(Kind::Ability) => Some(liza_rules::Holder::Ability(self.index)),
            Shelf::Content(Kind::Status | Kind::Equipment) => Some(liza_rules::Holder::Status(self.index)),
            Shelf::Content(Kind::Rule) => Some(liza_rules::Holder::Rule(self.index)),
            _ => None,
        }
    }
}
