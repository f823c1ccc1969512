//! What a player owns, read as people type it: `2x Deathblade`, `Giant Slayer x2`, `rebound rank=18`.

use super::space::{Space, count};
use liza_lang::{Diagnostic, Names, text};
use liza_rules::{Error, Kind, Slot, find, fold};

const MAX_ENTRIES: usize = 10_000;
const MAX_LINE: usize = 100_000;
/// Of a name with its count and values.
const MAX_WORDS: usize = 24;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const NAME_TITLES: [&str; 6] = ["name", "id", "item", "nombre", "objeto", "thing"];
const COUNT_TITLES: [&str; 7] = ["count", "copies", "quantity", "qty", "amount", "cantidad", "copias"];

/// One thing of a list.
struct Entry {
    kind: Kind,
    holds: usize,
    /// The words before and after its name.
    rest: Vec<String>,
}

impl Space<'_> {
    /// Leaves only what these lists name, and what the unit has on.
    pub fn keep_to_owned(&mut self, lists: &[String]) -> Result<(), Error> {
        self.items.iter_mut().for_each(|item| item.copies = 0);
        let mut entries = 0;
        for list in lists {
            let mut titles = None;
            for (number, line) in (1..).zip(list.split('\n').flat_map(|line| line.trim_end().split('\r'))) {
                let place = if list.contains(['\n', '\r']) {
                    text!("in line {number} of what is owned", "en la línea {number} de lo que tienes")
                } else {
                    text!("in what is owned", "en lo que tienes")
                };
                self.read_line(line, &mut titles, &mut entries).map_err(|error| {
                    let message = text!("{place}: {cause}", "{place}: {cause}", place = place, cause = error.message);
                    Diagnostic { message, ..error }
                })?;
            }
        }
        if !lists.is_empty() && self.items.iter().all(|item| item.copies == 0) {
            return Err(Error::new(text!(
                "the list of what is owned is empty",
                "la lista de lo que tienes está vacía"
            )));
        }
        for (index, item) in self.items.iter_mut().enumerate() {
            item.copies = item.copies.max(count(&self.worn, index)).min(self.groups[item.group].most_copies());
        }
        Ok(())
    }

    fn read_line(
        &mut self,
        line: &str,
        titles: &mut Option<Vec<String>>,
        entries: &mut usize,
    ) -> Result<(), Diagnostic> {
        let line = line.split('#').next().unwrap_or_default();
        let padding = |it: char| it.is_whitespace() || "\u{feff}\"'[]•*".contains(it);
        let cells: Vec<&str> = line.split(SEPARATORS).map(|cell| cell.trim_matches(padding)).collect();
        let filled = || cells.iter().filter(|cell| !fold(cell).is_empty());
        *entries += filled().count();
        if *entries > MAX_ENTRIES || line.len() > MAX_LINE {
            return Err(Diagnostic::nowhere(text!(
                "a list has a limit of {MAX_ENTRIES} entries, and a line of {MAX_LINE} bytes",
                "una lista tiene un límite de {MAX_ENTRIES} entradas, y una línea de {MAX_LINE} bytes"
            )));
        }
        let is_title = |cell: &&str| NAME_TITLES.contains(&&*fold(cell)) && self.thing(cell).is_err();
        let typed: Vec<String> = match titles {
            None if cells.iter().any(is_title) => {
                *titles = Some(cells.iter().map(|cell| fold(cell)).collect());
                return Ok(());
            }
            _ if filled().count() == 0 => return Ok(()),
            Some(titles) => vec![self.row(titles, &cells)],
            // A name may have a comma in it.
            None if self.thing(line).is_ok() => vec![line.into()],
            None => filled().fold(Vec::new(), |mut typed: Vec<String>, cell| {
                match typed.last_mut() {
                    Some(last) if number(cell).is_some() => *last += &format!(" {cell}"),
                    _ => typed.push(cell.to_string()),
                }
                typed
            }),
        };
        typed.iter().try_for_each(|typed| self.own(typed))
    }

    /// A row of a table as one would type it. Columns that mean nothing here are the player's own notes.
    fn row(&self, titles: &[String], cells: &[&str]) -> String {
        let is_value = |title: &str| self.rules().slots.iter().flat_map(|it| &it.values).any(|it| fold(it) == title);
        let name = titles.iter().position(|title| NAME_TITLES.contains(&title.as_str()));
        let mut typed = name.and_then(|name| cells.get(name)).copied().unwrap_or_default().to_string();
        for (title, cell) in titles.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            if COUNT_TITLES.contains(&title.as_str()) {
                typed += &format!(" x{cell}");
            } else if is_value(title) {
                typed += &format!(" {title}={}", cell.replace(' ', "_"));
            }
        }
        typed
    }

    fn thing(&self, name: &str) -> Result<(Kind, usize), Diagnostic> {
        let of = |kind| self.rules().all(kind).into_iter().map(move |(holds, about)| ((kind, holds), about));
        let all: Vec<_> = of(Kind::Ability).chain(of(Kind::Equipment)).collect();
        let what = text!("ability or equipment", "la habilidad o el equipo");
        let fitting = all.iter().copied().filter(|((kind, holds), _)| self.group_of(*kind, *holds).is_some());
        find(fitting, name, &what, None).or_else(|error| find(all.iter().copied(), name, &what, None).or(Err(error)))
    }

    /// The longest run of words that is a name is the name, since one may end in a number.
    fn entry(&self, typed: &str) -> Result<Entry, Diagnostic> {
        let gap = |it: char| it.is_whitespace() || ":=()".contains(it);
        let spaced = typed.replace('×', " x");
        let words: Vec<&str> =
            spaced.split(gap).filter(|word| !word.is_empty() && *word != "-").take(MAX_WORDS).collect();
        let counted = words.iter().take_while(|word| number(word).is_some() || word.eq_ignore_ascii_case("x")).count();
        for start in [0, counted] {
            for end in (start + 1..=words.len()).rev() {
                if let Ok((kind, holds)) = self.thing(&words[start..end].join(" ")) {
                    let rest = words[..start].iter().chain(&words[end..]).map(|word| word.to_string());
                    return Ok(Entry { kind, holds, rest: rest.collect() });
                }
            }
        }
        let is_name = |word: &&&str| {
            number(word).is_none() && !self.rules().slots.iter().any(|it| it.values.contains(&fold(word)))
        };
        let name: Vec<&str> = words[counted..].iter().take_while(is_name).copied().collect();
        let name = if name.is_empty() { typed.into() } else { name.join(" ") };
        self.thing(&name).map(|(kind, holds)| Entry { kind, holds, rest: Vec::new() })
    }

    fn own(&mut self, typed: &str) -> Result<(), Diagnostic> {
        if let Some(groups) = self.groups_named(typed).filter(|_| self.thing(typed).is_err()) {
            if typed.ends_with(':') {
                return Ok(());
            }
            self.items.iter_mut().filter(|it| groups.contains(&it.group)).for_each(|it| it.copies = usize::MAX);
            if let [group] = groups[..] {
                self.groups[group].is_locked = false;
            }
            return Ok(());
        }
        let Entry { kind, holds, rest } = self.entry(typed)?;
        let known = self
            .group_of(kind, holds)
            .and_then(|group| self.items.iter().position(|item| item.group == group && item.slot.holds == holds));
        let Some(known) = known else {
            return Err(Diagnostic::nowhere(text!("`{typed}` goes in no slot", "`{typed}` no va en ningún hueco")));
        };
        let (copies, values) = self.count_and_values(known, &rest, typed)?;
        let (group, mut slot) = (self.items[known].group, self.items[known].slot.clone());
        slot.values.extend(values);
        let before = self.items.len();
        let item = self.item(group, slot);
        let had = if item < before { self.items[item].copies } else { 0 };
        self.items[item].copies = had.saturating_add(copies);
        self.groups[group].is_locked = false;
        Ok(())
    }

    fn count_and_values(&self, item: usize, words: &[String], typed: &str) -> Result<(usize, Names<f64>), Diagnostic> {
        let declared = self.groups[self.items[item].group].declared;
        let names = declared.map_or(&[][..], |(_, group)| &group.values);
        let is_marked = words.iter().any(|word| word.eq_ignore_ascii_case("x"));
        let (mut copies, mut values) = (None, Names::new());
        let mut words = words.iter().filter(|word| !word.eq_ignore_ascii_case("x"));
        while let Some(word) = words.next() {
            let named = names.iter().find(|name| fold(name) == fold(word));
            match (number(word), names.first(), named.and_then(|name| Some((name, words.next()?)))) {
                (.., Some((name, value))) => drop(values.insert(name.clone(), self.value(item, name, value)?)),
                (Some(_), Some(name), _) if !is_marked && !word.contains(['x', 'X']) => {
                    let message = text!(
                        "in `{typed}`, {word} could be a count or a `{name}`",
                        "en `{typed}`, {word} puede ser una cantidad o un valor de `{name}`"
                    );
                    let help = text!("write `x{word}` or `{name}={word}`", "escribe `x{word}` o `{name}={word}`");
                    return Err(Diagnostic::nowhere(message).help(help));
                }
                (Some(number), ..) if copies.is_none() => copies = Some(number),
                _ => return Err(not_understood(word, typed, names)),
            }
        }
        Ok((copies.unwrap_or(1), values))
    }

    /// Read as `--set` would read it.
    fn value(&self, item: usize, name: &str, typed: &str) -> Result<f64, Diagnostic> {
        let mut scratch = self.scenario.clone();
        let (unit, slots) = (&mut scratch.sides[self.side].units[self.place], vec![self.items[item].slot.clone()]);
        let is_ability = self.groups[self.items[item].group].kind == Kind::Ability;
        *(if is_ability { &mut unit.sheet.abilities } else { &mut unit.sheet.equip }) = Some(slots);
        let path = format!("unit.{}.{}.1.{name}", unit.id, if is_ability { "abilities" } else { "equip" });
        scratch.set(&format!("{path}={typed}")).map_err(|error| Diagnostic {
            help: error.help().cloned().map(Box::new),
            ..Diagnostic::nowhere(text!("`{typed}` is not a `{name}`", "`{typed}` no es un valor de `{name}`"))
        })?;
        let (unit, rules) = (&scratch.sides[self.side].units[self.place], self.rules());
        let slots: &[Slot] = if is_ability { unit.abilities(rules) } else { unit.equipment(rules) };
        Ok(slots[0].values[name])
    }
}

/// `2`, `x2`, `2x`, or a spreadsheet's `2.0`.
fn number(word: &str) -> Option<usize> {
    word.trim_matches(['x', 'X', '×', ' ']).trim_end_matches(".0").parse().ok()
}

fn not_understood(word: &str, typed: &str, values: &[String]) -> Diagnostic {
    let values: String = values.iter().map(|name| format!(", `{name}=...`")).collect();
    let message = text!("cannot make out `{word}` in `{typed}`", "no se entiende `{word}` en `{typed}`");
    Diagnostic::nowhere(message).help(text!(
        "put a comma between two things; after a name may come `x2`{values}",
        "separa dos cosas con una coma; tras un nombre puede ir `x2`{values}"
    ))
}
