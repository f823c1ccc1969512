//! TOML as a tree that remembers where each key and value stands, and can be merged.

use crate::{Loaded, Sources};
use liza_lang::{Diagnostic, FileId, Names, Snippet, Span, Text, text};
use std::collections::HashSet;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The parser limits brackets and dotted keys each alone, but together they multiply.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
    /// The key that the node stands under, or the node itself in a list.
    pub key: Span,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// With the span between the quotes.
    String(String, Span),
    Number(f64),
    Bool(bool),
    List(Vec<Node>),
    Table(Names<Node>),
}

pub fn parse(sources: &Sources, file: FileId) -> Loaded<Node> {
    let source = sources.text(file);
    let at = |range: std::ops::Range<usize>| Span { file, start: range.start as u32, end: range.end as u32 };
    let table = DeTable::parse(source).map_err(|error| {
        let cause = error.message();
        let message = text!("this is not valid TOML: {cause}", "esto no es TOML válido: {cause}");
        let span = at(error.span().unwrap_or(0..0));
        Diagnostic { help: likely_cause(&sources.place(span).line_text).map(Box::new), ..Diagnostic::at(span, message) }
    })?;
    convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), source, &at, 0)
}

/// What pasting from a page or typing a figure from a game does to a line, and the parser cannot name.
fn likely_cause(line: &str) -> Option<Text> {
    let shape = line.replace(|it: char| it.is_ascii_digit(), "0");
    let has_accent = |key: &str| key.chars().any(|it| it.is_alphabetic() && !it.is_ascii());
    Some(match line {
        _ if line.trim_end().contains('\r') => {
            text!("save the file with LF or CRLF line endings", "guarda el archivo con finales de línea LF o CRLF")
        }
        _ if line.starts_with("```") => text!("delete the lines of backticks", "borra las líneas de acentos graves"),
        _ if line.contains(['\u{a0}', '\u{202f}', '\u{200b}']) => text!(
            "this line has a no-break or invisible space: type it again",
            "esta línea tiene un espacio duro o invisible: vuelve a escribirla"
        ),
        _ if line.contains(['“', '”', '‘', '’']) => {
            text!("use straight quotes, not curly ones", "usa comillas rectas, no curvas")
        }
        _ if ["0,0", ".000.0", "0%"].iter().any(|figure| shape.contains(figure)) => text!(
            "write numbers as in 2640000 or 0.45: no thousands separator, decimal comma or `%`",
            "escribe los números como 2640000 o 0.45: sin separador de miles, coma decimal ni `%`"
        ),
        _ if line.split(['=', '"', '\'', '#']).next().is_some_and(has_accent) => text!(
            "a key has only a to z, digits and `_`: accents go in a `name`, between quotes",
            "una clave solo lleva de la a a la z, cifras y `_`: las tildes y la ñ van en un `name`, entre comillas"
        ),
        _ => return None,
    })
}

fn convert(
    spanned: Spanned<DeValue>,
    source: &str,
    at: &impl Fn(std::ops::Range<usize>) -> Span,
    depth: usize,
) -> Loaded<Node> {
    let (range, span) = (spanned.span(), at(spanned.span()));
    if depth > MAX_DEPTH {
        let message = text!(
            "this value is nested deeper than the limit of {MAX_DEPTH}",
            "este valor supera el límite de {MAX_DEPTH} niveles de anidamiento"
        );
        return Err(Diagnostic::at(span, message));
    }
    let nested = |value| convert(value, source, at, depth + 1);
    let number = |parsed: Option<f64>| {
        let message = || text!("a number must be finite", "un número debe ser finito");
        parsed.filter(|number| number.is_finite()).map(Value::Number).ok_or_else(|| Diagnostic::at(span, message()))
    };
    let value = match spanned.into_inner() {
        DeValue::String(string) => {
            let raw = &source[range.clone()];
            let quotes = if raw.starts_with("'''") || raw.starts_with("\"\"\"") { 3 } else { 1 };
            let inner = &raw[quotes..raw.len() - quotes];
            let inner = inner.strip_prefix("\r\n").or(inner.strip_prefix('\n')).unwrap_or(inner);
            let end = range.end - quotes;
            // Without escapes the raw text is the string, and its positions are the file's.
            Value::String(if inner.contains('\\') { &string } else { inner }.into(), at(end - inner.len()..end))
        }
        DeValue::Integer(whole) => {
            number(i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64))?
        }
        DeValue::Float(float) => number(float.as_str().parse().ok())?,
        DeValue::Boolean(truth) => Value::Bool(truth),
        DeValue::Datetime(_) => Value::String(source[range].into(), span),
        DeValue::Array(items) => {
            // Collecting results would lose the length, and these are most of a ruleset's memory.
            let mut list = Vec::with_capacity(items.len());
            for item in items {
                list.push(nested(item)?);
            }
            Value::List(list)
        }
        DeValue::Table(table) => {
            let mut entries = Names::with_capacity(table.len());
            for (key, value) in table {
                let at = at(key.span());
                entries.insert(key.into_inner().into_owned(), Node { key: at, ..nested(value)? });
            }
            Value::Table(entries)
        }
    };
    Ok(Node { value, span, key: span })
}

impl Node {
    pub fn empty(span: Span) -> Self {
        Self { value: Value::Table(Names::new()), span, key: span }
    }

    pub fn wrong(&self, wanted: Text) -> Diagnostic {
        let found = match self.value {
            Value::String(..) => text!("text", "texto"),
            Value::Number(_) => text!("a number", "un número"),
            Value::Bool(_) => text!("true or false", "true o false"),
            Value::List(_) => text!("a list", "una lista"),
            Value::Table(_) => text!("a table", "una tabla"),
        };
        let message = text!(
            "expected {wanted}, found {found}",
            "se esperaba {wanted} y hay {found}",
            wanted = wanted,
            found = found
        );
        Diagnostic::at(self.span, message)
    }

    pub fn number(&self) -> Loaded<f64> {
        if let Value::Number(number) = self.value {
            Ok(number)
        } else {
            Err(self.wrong(text!("a number", "un número")))
        }
    }

    pub fn whole(&self, allowed: std::ops::RangeInclusive<usize>) -> Loaded<usize> {
        let (number, (low, high)) = (self.number()?, allowed.into_inner());
        if number.fract() == 0.0 && (low as f64..=high as f64).contains(&number) {
            return Ok(number as usize);
        }
        Err(Diagnostic::at(
            self.span,
            text!("expected a whole number from {low} to {high}", "se esperaba un entero entre {low} y {high}"),
        ))
    }

    /// Two whole numbers from `low` to `high`, written as in `example`.
    pub fn pair(&self, (low, high): (i32, i32), example: &str) -> Loaded<(i32, i32)> {
        let whole = |it: &Node| {
            it.number().ok().filter(|it| it.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(it))
        };
        if let [first, second] = self.items()
            && let (Some(first), Some(second)) = (whole(first), whole(second))
        {
            return Ok((first as i32, second as i32));
        }
        let message = text!(
            "expected two whole numbers from {low} to {high}, as in `{example}`",
            "se esperaban dos enteros entre {low} y {high}, como en `{example}`"
        );
        Err(Diagnostic::at(self.span, message))
    }

    pub fn bool(&self) -> Loaded<bool> {
        if let Value::Bool(truth) = self.value {
            Ok(truth)
        } else {
            Err(self.wrong(text!("true or false", "true o false")))
        }
    }

    pub fn string(&self) -> Loaded<&str> {
        if let Value::String(string, _) = &self.value {
            Ok(string)
        } else {
            Err(self.wrong(text!("text in quotes", "texto entre comillas")))
        }
    }

    /// A script. A bare number or boolean is one too.
    pub fn snippet<'a>(&'a self, sources: &'a Sources) -> Loaded<Snippet<'a>> {
        match &self.value {
            Value::String(text, span) => Ok(Snippet { text, span: *span }),
            Value::Number(_) | Value::Bool(_) => Ok(Snippet { text: sources.slice(self.span), span: self.span }),
            _ => Err(self.wrong(text!("a script in quotes", "un script entre comillas"))),
        }
    }

    /// Plain words, or `{ en = "...", es = "..." }`.
    pub fn text(&self) -> Loaded<Text> {
        if let Value::String(words, _) = &self.value {
            return Ok(Text::same(words.trim()));
        }
        if self.table().is_err() {
            return Err(self.wrong(text!("text in quotes", "texto entre comillas")));
        }
        self.allow(&["en", "es"])?;
        let either =
            |first: &str, second: &str| self.get(first).map_or_else(|| self.need(second), Ok)?.string().map(str::trim);
        Ok(Text { en: either("en", "es")?.into(), es: either("es", "en")?.into() })
    }

    /// One of a few fixed words.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Loaded<T> {
        let word = self.string()?;
        let unknown = || {
            Diagnostic::unknown(self.span, &text!("choice", "la opción"), word, choices.iter().map(|choice| choice.0))
        };
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word)).map(|choice| choice.1).ok_or_else(unknown)
    }

    /// The items of a list. Anything else counts as a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn table(&self) -> Loaded<&Names<Node>> {
        if let Value::Table(table) = &self.value { Ok(table) } else { Err(self.wrong(text!("a table", "una tabla"))) }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn is_false(&self) -> bool {
        matches!(self.value, Value::Bool(false))
    }

    /// Refuses a key that is not one of `keys`, so that no misspelling is ignored.
    pub fn allow(&self, keys: &[&str]) -> Loaded<()> {
        match self.table()?.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            Some((key, node)) => {
                let (error, all) = (
                    Diagnostic::unknown(node.key, &text!("key", "la clave"), key, keys.iter().copied()),
                    keys.join(", "),
                );
                Err(if error.help.is_some() {
                    error
                } else {
                    error.help(text!("the choices are: {all}", "las opciones son: {all}"))
                })
            }
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        if let Value::Table(table) = &self.value { table.get(key) } else { None }
    }

    /// The value under `key`, unless it is `false`, which switches an inherited one off.
    pub fn given(&self, key: &str) -> Option<&Node> {
        self.get(key).filter(|node| !node.is_false())
    }

    pub fn need(&self, key: &str) -> Loaded<&Node> {
        self.get(key).ok_or_else(|| Diagnostic::at(self.key, text!("`{key}` is missing here", "aquí falta `{key}`")))
    }

    pub fn read<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Node) -> Loaded<T>) -> Loaded<Option<T>> {
        self.given(key).map(read).transpose()
    }

    pub fn flag(&self, key: &str) -> Loaded<bool> {
        Ok(self.read(key, Node::bool)?.unwrap_or(false))
    }

    pub fn list(&self, key: &str) -> &[Node] {
        self.given(key).map_or(&[], Node::items)
    }

    /// The entries of the table under `key`, if there is one.
    pub fn entries(&self, key: &str) -> Loaded<impl Iterator<Item = (&str, &Node)> + use<'_>> {
        Ok(self.read(key, Node::table)?.into_iter().flatten().map(|(key, node)| (key.as_str(), node)))
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        if let Value::Table(table) = &mut self.value { table.shift_remove(key) } else { None }
    }

    /// Lays `top` over this: tables merge key by key, `assumed` lists add up, and anything else is replaced.
    pub fn overlay(&mut self, top: Node) {
        let (table, entries) = match (&mut self.value, top.value) {
            (Value::Table(table), Value::Table(entries)) => (table, entries),
            (_, value) => return *self = Node { value, ..top },
        };
        (self.span, self.key) = (top.span, top.key);
        table.reserve_exact(entries.len());
        for (key, node) in entries {
            match table.get_mut(&key) {
                Some(old) if key == "assumed" && !node.is_false() && !old.is_false() => {
                    // A guess that arrives by several routes would otherwise multiply at each level.
                    let known: HashSet<Span> = old.items().iter().map(|item| item.span).collect();
                    let new = node.items().iter().filter(|item| !known.contains(&item.span));
                    old.value = Value::List(old.items().iter().chain(new).cloned().collect());
                }
                Some(old) => old.overlay(node),
                None => drop(table.insert(key, node)),
            }
        }
    }

    /// Joins two files of one ruleset, which may share a table but not a value.
    pub fn join(&mut self, other: Node, sources: &Sources) -> Loaded<()> {
        match (&mut self.value, other.value) {
            (Value::Table(table), Value::Table(entries)) => {
                for (key, node) in entries {
                    match table.get_mut(&key) {
                        Some(old) => old.join(node, sources)?,
                        None => drop(table.insert(key, node)),
                    }
                }
                Ok(())
            }
            _ => {
                // In a sheet the key is a header, which does not say which row is meant.
                let own = |key, span| if sources.place(key).cell().is_some() { span } else { key };
                let first = sources.place(own(self.key, self.span));
                let (path, line) = (&first.path, first.cell().map_or(first.line.to_string(), String::from));
                Err(Diagnostic::at(
                    own(other.key, other.span),
                    text!("this is already set at {path}:{line}", "esto ya está definido en {path}:{line}"),
                ))
            }
        }
    }
}
