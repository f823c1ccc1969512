//! Fills in the files under `template/`.
//!
//! A line that begins with `@flag` or `@!flag` is kept only if the flag is or is not set. `«one|other»` is English or
//! Spanish, and `{{name}}` is a value.

use crate::Language;

pub(super) struct Template {
    language: Language,
    flags: Vec<&'static str>,
    values: Vec<(&'static str, String)>,
}

impl Template {
    pub fn new(language: Language) -> Self {
        Self { language, flags: vec![if language == Language::Spanish { "es" } else { "en" }], values: Vec::new() }
    }

    pub fn flag(&mut self, flag: &'static str, is_set: bool) -> &mut Self {
        self.flags.extend(is_set.then_some(flag));
        self
    }

    /// The value is written as it is, so a user's text must be [`quoted`].
    pub fn value(&mut self, name: &'static str, value: impl ToString) -> &mut Self {
        self.values.push((name, value.to_string()));
        self
    }

    pub fn fill(&self, template: &str) -> String {
        let lines = template.lines().filter_map(|line| self.kept(line));
        let text: String = lines.flat_map(|line| [line, "\n"]).collect();
        let text = replace_between(&text, ("«", "»"), |both| {
            both.split('|').nth(usize::from(self.language == Language::Spanish)).expect("a phrase is in both languages")
        });
        replace_between(&text, ("{{", "}}"), |name| {
            &self.values.iter().find(|(known, _)| *known == name).expect("a template's values are all given").1
        })
    }

    fn kept<'a>(&self, line: &'a str) -> Option<&'a str> {
        let Some(rest) = line.strip_prefix('@') else { return Some(line) };
        let (condition, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        let holds = self.flags.contains(&condition.trim_start_matches('!')) != condition.starts_with('!');
        holds.then(|| self.kept(rest))?
    }
}

/// What is put in is not looked at again.
fn replace_between<'a>(text: &'a str, (open, close): (&str, &str), with: impl Fn(&'a str) -> &'a str) -> String {
    let part = |part: &'a str| part.split_once(close).map_or(["", part], |(inside, after)| [with(inside), after]);
    let mut parts = text.split(open);
    parts.next().into_iter().chain(parts.flat_map(part)).collect()
}

/// As a TOML string, which differs from a JSON one only in refusing DEL.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
