//! Finding content the way people name it: by id or by either name, in any case, with or without accents.

use crate::index::Among;
use crate::{About, Loaded, Rules};
use liza_lang::{Diagnostic, Span, Text, text};

/// Lower case, without accents, and with one `_` for each gap.
pub fn fold(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Which of `things` is meant by `name`. An id wins over a name, and a name that two share is refused.
pub fn find<'a, K: Copy>(
    things: impl Iterator<Item = (K, &'a About)> + Clone,
    name: &str,
    what: &Text,
    span: Option<Span>,
) -> Loaded<K> {
    if let Some((key, _)) = things.clone().find(|(_, about)| about.id == name) {
        return Ok(key);
    }
    let wanted = fold(name);
    let mut found: Vec<_> = things.clone().filter(|(_, about)| fold(&about.id) == wanted).collect();
    if found.is_empty() {
        found = things
            .clone()
            .filter(|(_, about)| [&about.name.en, &about.name.es].iter().any(|name| fold(name) == wanted))
            .collect();
    }
    let diagnostic = match found[..] {
        [(key, _)] => return Ok(key),
        [] => {
            let unknown =
                Diagnostic::unknown(Span::default(), what, name, things.clone().map(|(_, about)| about.id.as_str()));
            let names = things.clone().flat_map(|(_, about)| [&about.id, &about.name.en, &about.name.es]);
            match liza_lang::nearest(name, names.map(String::as_str)) {
                Some(nearest) => unknown.suggest(nearest, [nearest]),
                None => unknown,
            }
        }
        _ => {
            let ids = found.iter().map(|(_, about)| about.id.as_str()).collect::<Vec<_>>().join(", ");
            Diagnostic::nowhere(text!("`{name}` could be any of: {ids}", "`{name}` puede ser cualquiera de: {ids}"))
        }
    };
    Err(Diagnostic { span, ..diagnostic })
}

/// The kinds of content that can be listed and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Preset,
    Lineup,
    Ability,
    Equipment,
    Status,
    Stat,
    Option,
    Rule,
    Table,
    Tally,
    Policy,
    Mode,
    Slots,
}

/// One piece of content. Equipment and statuses both index [`Rules::statuses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: Kind,
    pub index: usize,
}

impl Kind {
    pub const ALL: [Kind; 13] = [
        Self::Preset,
        Self::Lineup,
        Self::Ability,
        Self::Equipment,
        Self::Status,
        Self::Stat,
        Self::Option,
        Self::Rule,
        Self::Table,
        Self::Tally,
        Self::Policy,
        Self::Mode,
        Self::Slots,
    ];

    /// How a message names one of this kind.
    pub fn noun(self) -> Text {
        match self {
            Self::Preset => text!("preset", "la plantilla"),
            Self::Lineup => text!("lineup", "la formación"),
            Self::Ability => text!("ability", "la habilidad"),
            Self::Equipment => text!("equipment", "el equipo"),
            Self::Status => text!("status", "el estado"),
            Self::Stat => text!("stat", "el atributo"),
            Self::Option => text!("option", "la opción"),
            Self::Rule => text!("rule", "la regla"),
            Self::Table => text!("table", "la tabla"),
            Self::Tally => text!("tally", "el recuento"),
            Self::Policy => text!("policy", "la táctica"),
            Self::Mode => text!("mode", "el modo"),
            Self::Slots => text!("slot group", "el grupo de huecos"),
        }
    }
}

impl Rules {
    /// Everything of one kind, with its position.
    pub fn all(&self, kind: Kind) -> Vec<(usize, &About)> {
        fn each<'a, T>(things: &'a [T], about: impl Fn(&'a T) -> &'a About) -> Vec<(usize, &'a About)> {
            things.iter().map(about).enumerate().collect()
        }
        match kind {
            Kind::Preset => each(&self.presets, |it| &it.about),
            Kind::Lineup => each(&self.lineups, |it| &it.about),
            Kind::Ability => each(&self.abilities, |it| &it.card.about),
            Kind::Equipment | Kind::Status => {
                let mut all = each(&self.statuses, |it| &it.card.about);
                all.retain(|(index, _)| self.statuses[*index].is_equipment == (kind == Kind::Equipment));
                all
            }
            Kind::Stat => each(&self.stats, |it| it.about()),
            Kind::Option => each(&self.options, |it| &it.about),
            Kind::Rule => each(&self.rules, |it| &it.about),
            Kind::Table => each(&self.tables, |it| &it.about),
            Kind::Tally => each(&self.tallies, |it| &it.about),
            Kind::Policy => each(&self.policies, |it| &it.about),
            Kind::Mode => each(&self.modes, |it| it),
            Kind::Slots => each(&self.slots, |it| &it.about),
        }
    }

    pub fn find(&self, kind: Kind, name: &str, span: Option<Span>) -> Loaded<usize> {
        let found = self.index.find(Among::Kind(kind), name, || self.all(kind));
        found.map_or_else(|| find(self.all(kind).into_iter(), name, &kind.noun(), span), Ok)
    }

    /// A member of the enum at this position.
    pub(crate) fn find_member(&self, of: usize, name: &str, span: Span) -> Loaded<usize> {
        let members = || self.enums[of].iter().enumerate();
        let found = self.index.find(Among::Enum(of), name, || members().collect());
        found.map_or_else(|| find(members(), name, &text!("value", "el valor"), Some(span)), Ok)
    }
}
