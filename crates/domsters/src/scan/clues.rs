//! Weighs the clues of `clues.toml`, to tell what type of page this is.

use super::count::{Count, Counts};
use liza_lang::{Text, text};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

/// Only the first words of a long text are searched, up to this many bytes of them.
const SEARCHED_BYTES: usize = 600;

/// Where in a page a phrase stands. `clues.toml` says what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    OgType,
    Schema,
    Generator,
    Meta,
    Host,
    Path,
    Title,
    Heading,
    Description,
    Markup,
    Assets,
    Links,
    Labels,
    Text,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Clue {
    Phrases { r#in: Place, any: String, worth: i32, up_to: Option<i32>, with: Option<Count> },
    Number { count: Count, from: Option<u32>, under: Option<u32>, worth: i32, with: Option<Count> },
}

struct Phrase {
    written: String,
    spaced: String,
}

/// A clue, and the positions of its phrases.
type Indexed = (Clue, Range<usize>);

#[derive(Default)]
struct Table {
    types: Vec<(String, Vec<Indexed>)>,
    phrases: Vec<Phrase>,
    /// For each place, the phrases that start with a word.
    starts: [FxHashMap<String, Vec<usize>>; Place::Text as usize + 1],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let types: toml::Table = toml::from_str(include_str!("clues.toml")).expect("the clues are valid");
    let mut table = Table::default();
    for (page_type, clues) in types {
        let clues: Vec<Clue> = clues.try_into().expect("the clues are valid");
        let clues = clues.into_iter().map(|clue| table.index(clue)).collect();
        table.types.push((page_type, clues));
    }
    table
});

impl Table {
    fn index(&mut self, clue: Clue) -> Indexed {
        let start = self.phrases.len();
        if let Clue::Phrases { r#in: place, any, .. } = &clue {
            for written in any.split(',').map(str::trim) {
                let spaced = spaced(*place, written);
                let first = spaced.split(' ').next().unwrap_or_default();
                self.starts[*place as usize].entry(first.into()).or_default().push(self.phrases.len());
                self.phrases.push(Phrase { written: written.into(), spaced });
            }
        }
        (clue, start..self.phrases.len())
    }
}

/// Lower-case words, each followed by one space. In scripts that use no spaces, each character is a word.
fn spaced(place: Place, text: &str) -> String {
    let has_humps = matches!(place, Place::Markup | Place::Links | Place::Path);
    let (mut words, mut last) = (String::with_capacity(text.len().min(SEARCHED_BYTES) + 1), ' ');
    let is_word = |letter| matches!(letter, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{d7af}');
    for letter in text.chars().chain([' ']) {
        if words.len() > SEARCHED_BYTES {
            break;
        }
        let is_break = !letter.is_alphanumeric()
            || is_word(letter)
            || is_word(last)
            || letter.is_ascii_digit() != last.is_ascii_digit()
            || has_humps && letter.is_uppercase() && last.is_lowercase();
        if is_break && last.is_alphanumeric() {
            words.push(' ');
        }
        match letter {
            _ if letter.is_ascii_alphanumeric() => words.push(letter.to_ascii_lowercase()),
            _ if letter.is_alphanumeric() => words.extend(letter.to_lowercase()),
            _ => {}
        }
        last = letter;
    }
    words
}

/// The phrases of the table that a page has.
#[derive(Default)]
pub(super) struct Seen(BTreeSet<usize>);

impl Seen {
    pub fn search(&mut self, place: Place, text: &str) {
        let (table, words) = (&*TABLE, spaced(place, text));
        let mut rest = &*words;
        while let Some((word, after)) = rest.split_once(' ') {
            let candidates = table.starts[place as usize].get(word).into_iter().flatten();
            self.0.extend(candidates.filter(|&&phrase| rest.starts_with(&table.phrases[phrase].spaced)));
            rest = after;
        }
    }
}

/// The type with the most points, the earlier of equals, and the clues for it from the weightiest down.
pub(super) fn classify(seen: &Seen, counts: &Counts) -> (&'static str, Vec<Text>) {
    let scored = TABLE.types.iter().map(|(page_type, clues)| {
        let met = clues.iter().filter_map(|(clue, phrases)| {
            let found = seen.0.range(phrases.clone()).map(|&phrase| &*TABLE.phrases[phrase].written);
            clue.weigh(&found.collect::<Vec<_>>(), counts)
        });
        (&**page_type, met.collect::<Vec<_>>())
    });
    let total = |met: &[(i32, Text)]| met.iter().map(|(points, _)| points).sum::<i32>();
    let (page_type, mut met) = scored.min_by_key(|(_, met)| Reverse(total(met))).expect("there are types");
    met.sort_by_key(|(points, _)| Reverse(*points));
    let mut told = Vec::new();
    for (points, evidence) in met {
        if points > 0 && !told.contains(&evidence) {
            told.push(evidence);
        }
    }
    (page_type, told)
}

impl Clue {
    fn weigh(&self, found: &[&str], counts: &Counts) -> Option<(i32, Text)> {
        match *self {
            Self::Phrases { with: Some(needed), .. } | Self::Number { with: Some(needed), .. }
                if counts[needed] == 0 =>
            {
                None
            }
            Self::Phrases { r#in: place, worth, up_to, .. } => (!found.is_empty()).then(|| {
                let points = up_to.map_or(worth, |most| most.min(worth * found.len() as i32));
                (points, place.tell(&found[..found.len().min(3)]))
            }),
            Self::Number { count, from, under, worth, .. } => {
                let range = from.unwrap_or(0)..under.unwrap_or(u32::MAX);
                range.contains(&counts[count]).then(|| match under {
                    Some(_) => (worth, text!("only {few}", "solo {few}", few = counts.tell(count))),
                    None => (worth, counts.tell(count)),
                })
            }
        }
    }
}

impl Place {
    fn tell(self, phrases: &[&str]) -> Text {
        let place = match self {
            Self::OgType => text!("as its og:type", "como su og:type"),
            Self::Schema => text!("in its structured data", "en sus datos estructurados"),
            Self::Generator => text!("as its generator", "como su generador"),
            Self::Meta => text!("in its meta tags", "en sus etiquetas meta"),
            Self::Host | Self::Path => text!("in its own address", "en su propia dirección"),
            Self::Title => text!("in its title", "en su título"),
            Self::Heading => text!("in a heading", "en un encabezado"),
            Self::Description => text!("in its description", "en su descripción"),
            Self::Markup => text!("in its markup", "en su marcado"),
            Self::Assets => text!("in the files that it uses", "en los archivos que usa"),
            Self::Links => text!("in its links", "en sus enlaces"),
            Self::Labels | Self::Text => text!("in its text", "en su texto"),
        };
        let (en, es) = (phrases.join("”, “"), phrases.join("», «"));
        text!("“{en}” {place}", "«{es}» {place}", place = place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_break_at_marks_digits_humps_and_ideographs() {
        assert_eq!(spaced(Place::Markup, "btn--addToCart2"), "btn add to cart 2 ");
        assert_eq!(spaced(Place::Title, "WordPress · ВХОД|ログイン"), "wordpress вход ロ グ イ ン ");
    }

    #[test]
    fn no_clue_has_an_empty_phrase_or_one_twice() {
        for (_, phrases) in TABLE.types.iter().flat_map(|(_, clues)| clues) {
            let mut earlier = BTreeSet::from([""]);
            for phrase in &TABLE.phrases[phrases.clone()] {
                assert!(earlier.insert(&phrase.spaced), "`{}`", phrase.written);
            }
        }
    }
}
