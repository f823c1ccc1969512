//! TOML files. Every word from the data goes in as a value, so the library escapes it.

use crate::Marks;
use crate::effect::Reading;
use crate::read::Described;
use liza_lang::{Text, text};
use liza_rules::fold;
use std::collections::BTreeSet;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

const LONGEST_ID: usize = 48;

pub struct Document {
    heading: &'static str,
    pub root: Table,
    count: isize,
}

impl Document {
    pub fn new(heading: &'static str) -> Self {
        Self { heading, root: Table::new(), count: 0 }
    }

    /// Adds `[section.id]` below all that is there.
    pub fn add(&mut self, section: &str, id: &str, mut thing: Table) {
        self.count += 1;
        thing.set_position(Some(self.count));
        thing.decor_mut().set_prefix("\n");
        let mut parent = Table::new();
        parent.set_implicit(true);
        self.root.entry(section).or_insert(Item::Table(parent))[id] = Item::Table(thing);
    }

    pub fn finish(self) -> String {
        let heading: String = self.heading.lines().map(|line| format!("# {line}\n")).collect();
        heading + &DocumentMut::from(self.root).to_string()
    }
}

/// Sets `outer.key = value`.
pub fn set_dotted(thing: &mut Table, outer: &str, key: &str, value: impl Into<Value>) {
    let mut dotted = Table::new();
    dotted.set_dotted(true);
    thing.entry(outer).or_insert(Item::Table(dotted))[key] = Item::Value(value.into());
}

pub fn table<const N: usize>(entries: [(&str, Value); N]) -> Table {
    entries.into_iter().collect()
}

pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    items.into_iter().collect::<Array>().into()
}

pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

pub fn both_languages(text: Text) -> Value {
    InlineTable::from_iter([("en", text.en), ("es", text.es)]).into()
}

/// The first of these that is not blank.
pub fn name_of<'a, const N: usize>(names: [&'a Option<String>; N], otherwise: &'a str) -> &'a str {
    names.into_iter().flatten().find(|name| !name.trim().is_empty()).map_or(otherwise, |name| name)
}

/// A thing's name, description and mark, which also goes into `marks`.
pub fn about(id: &str, name: &str, described: &Described, marks: &mut Marks) -> Table {
    let Reading { deeds, rough, left_out, in_part, .. } = &described.reading;
    let mut thing = table([("name", name.into())]);
    if !described.description.is_empty() {
        thing["description"] = described.description.as_str().into();
    }
    let (among, mut note) = match (deeds.is_empty(), rough.is_empty() && left_out.is_empty() && in_part.is_empty()) {
        (true, _) => (&mut marks.unmodelled, text!("Unmodelled.", "Sin modelar.")),
        (false, false) => (&mut marks.approximated, text!("Approximated.", "Aproximado.")),
        (false, true) => {
            marks.modelled.push(id.into());
            return thing;
        }
    };
    among.push(id.into());
    let quoted = |said: &String| text!("{said}", "{said}");
    let parts = in_part.iter().map(|(what, said)| text!("{what} in “{said}”", "{what} de «{said}»", what = what));
    let lists: [(Text, Vec<Text>); 2] = [
        (text!("Left out", "Falta"), left_out.iter().map(quoted).chain(parts).collect()),
        (text!("Roughly", "A grandes rasgos"), rough.iter().map(quoted).collect()),
    ];
    for (label, sentences) in lists.into_iter().filter(|(_, sentences)| !sentences.is_empty()) {
        note = text!("{note} {label}:", "{note} {label}:", note = note, label = label);
        for said in sentences {
            note = text!("{note} {said}", "{note} {said}", note = note, said = said);
        }
    }
    set_dotted(&mut thing, "unmodelled", "en", note.en);
    set_dotted(&mut thing, "unmodelled", "es", note.es);
    thing
}

/// The ids of one namespace.
pub struct Ids(BTreeSet<String>);

impl Ids {
    pub fn without<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self(
            taken
                .into_iter()
                .chain(["none", "source", "field", "bearer", "option", "event"])
                .map(String::from)
                .collect(),
        )
    }

    /// An id like `name`, with `kind` or a number added where it needs one.
    pub fn claim(&mut self, name: &str, kind: &str) -> String {
        let folded = fold(name);
        let stem = folded[..folded.floor_char_boundary(LONGEST_ID)].trim_end_matches('_');
        let plain = [stem.into(), format!("{stem}_{kind}")].into_iter().filter(|_| !stem.is_empty());
        let prefixed = (1..).map(|number| match (stem, number) {
            ("", _) => format!("{kind}_{number}"),
            (_, 1) => format!("{kind}_{stem}"),
            _ => format!("{kind}_{stem}_{number}"),
        });
        let is_free = |id: &String| liza_lang::is_name(id) && !self.0.contains(id);
        let id = plain.chain(prefixed).find(is_free).expect("the numbers never run out");
        self.0.insert(id.clone());
        id
    }
}
