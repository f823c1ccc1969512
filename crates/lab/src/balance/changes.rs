//! What a patch changed in the rules.

use super::roster::Roster;
use liza_lang::Language;
use liza_rules::tree::Node;
use liza_rules::{Edit, Holder, Kind, Rules, Slot, is_wording};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Change {
    /// The key as a rules file writes it, `scenario.<name>`, or a path that was set.
    pub path: String,
    pub kind: ChangeKind,
    /// Of the preset, ability or other thing that it belongs to.
    pub name: Option<String>,
    /// Both are `None` for a whole thing. Of a script, only the lines that the other lacks.
    pub before: Option<String>,
    pub after: Option<String>,
    /// For a number that was not 0: how much it grew, as a fraction of what it was.
    pub growth: Option<f64>,
    /// A name, a description or a note, which no fight reads.
    pub wording: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

impl Change {
    pub(super) fn bare(path: String, was: bool, is: bool) -> Self {
        let kind = match (was, is) {
            (false, _) => ChangeKind::Added,
            (_, false) => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        };
        Self { path, kind, name: None, before: None, after: None, growth: None, wording: false }
    }

    /// Keeps the lines that differ, or all of them if only their order does.
    pub(super) fn with_lines(self, old: &[String], new: &[String]) -> Self {
        let only_in = |lines: &[String], others: &[String]| {
            let mut others = others.to_vec();
            let mut is_matched = |line| others.iter().position(|it| it == line).map(|at| others.remove(at)).is_some();
            lines.iter().filter(|line| !is_matched(*line)).cloned().collect::<Vec<_>>()
        };
        let [before, after] = match [only_in(old, new), only_in(new, old)] {
            [gone, come] if gone.is_empty() && come.is_empty() => [old.to_vec(), new.to_vec()],
            differing => differing,
        }
        .map(|lines| (!lines.is_empty()).then(|| lines.join("\n")));
        Self { before, after, ..self }
    }
}

pub(super) fn changes(before: &Rules, after: &Rules, language: Language) -> Vec<Change> {
    let change = |Edit { path, before: old, after: new }| {
        let (wording, is_whole) = (is_wording(&path), path.len() == 2 && (old.is_none() || new.is_none()));
        let lines = |node: Option<&Node>| match node {
            Some(node) if is_whole && node.is_table() => Vec::new(),
            Some(node) if wording => vec![node.spell()],
            node => node.map(Node::lines).unwrap_or_default(),
        };
        let number = |node: Option<&Node>| node?.number().ok();
        let growth = growth(number(old), number(new));
        let name = [after, before].into_iter().find_map(|rules| name_of(&path, rules, language));
        let bare = Change::bare(path.join("."), old.is_some(), new.is_some());
        Change { name, growth, wording, ..bare }.with_lines(&lines(old), &lines(new))
    };
    before.edits_to(after).into_iter().map(change).collect()
}

/// What one `PATH=VALUE` did to a roster, under the keys that a patch would have.
pub(super) fn assigned(assignment: &str, before: &Roster, after: &Roster, language: Language) -> Vec<Change> {
    let [old, new] = [before, after].map(|roster| settable(roster, after));
    let change = |((path, old), (_, new)): (([String; 3], String), (_, String))| Change {
        name: name_of(&path, after.rules(), language),
        growth: growth(old.parse().ok(), new.parse().ok()),
        before: Some(old),
        after: Some(new),
        ..Change::bare(path.join(".").trim_end_matches('.').into(), true, true)
    };
    let mut changes: Vec<_> = old.into_iter().zip(new).filter(|(old, new)| old.1 != new.1).map(change).collect();
    // It may still change a scenario, whose units have values of their own.
    if let Some((path, value)) = assignment.split_once('=').filter(|_| changes.is_empty()) {
        changes.push(Change { after: Some(value.trim().into()), ..Change::bare(path.trim().into(), true, true) });
    }
    changes
}

/// The options, the presets' sheets, and those named values that are set in `tweaked`: each one's key and value.
fn settable(roster: &Roster, tweaked: &Roster) -> Vec<([String; 3], String)> {
    let (rules, mut all) = (roster.rules(), Vec::new());
    let mut add = |path: [&str; 3], value| all.push((path.map(String::from), value));
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    for (option, value) in rules.options.iter().zip(&roster.base.options) {
        add(["option", &option.about.id, ""], rules.spell(option.ty, *value));
    }
    for &(holder, index) in tweaked.base.tweaks.keys() {
        let kind = match holder {
            Holder::Ability(_) => "ability",
            Holder::Status(status) if rules.statuses[status].is_equipment => "equipment",
            Holder::Status(_) => "status",
            Holder::Rule(_) => "rule",
        };
        let (card, value) = (rules.card(holder), roster.base.value(holder, index));
        let items: Vec<_> = value.items.iter().map(|item| rules.spell(value.shape.ty, *item)).collect();
        let key = format!("values.{}", card.values.keys().nth(index).map_or("", String::as_str));
        add([kind, &card.about.id, &key], if value.shape.list { list(items) } else { items.concat() });
    }
    let slots = |slots: &[Slot], holder: fn(usize) -> Holder| {
        let slot = |slot: &Slot| {
            let card = rules.card(holder(slot.holds));
            let value =
                |(name, value): (&String, &f64)| format!(" {name}={}", rules.spell(card.values[name].shape.ty, *value));
            card.about.id.clone() + &slot.values.iter().map(value).collect::<String>()
        };
        list(slots.iter().map(slot).collect())
    };
    for unit in (0..rules.presets.len()).map(|member| roster.unit(member)) {
        for (index, stat) in rules.stats.iter().enumerate() {
            let value = rules.spell(stat.setting.ty, unit.base_stat(index, rules));
            add(["preset", &unit.id, &format!("stats.{}", stat.about().id)], value);
        }
        add(["preset", &unit.id, "abilities"], slots(unit.abilities(rules), Holder::Ability));
        add(["preset", &unit.id, "equip"], slots(unit.equipment(rules), Holder::Status));
        add(["preset", &unit.id, "policy"], rules.policies[unit.policy(rules)].about.id.clone());
    }
    all
}

fn growth(old: Option<f64>, new: Option<f64>) -> Option<f64> {
    old.zip(new).map(|(old, new)| (new - old) / old.abs()).filter(|it| it.is_finite())
}

fn name_of(path: &[String], rules: &Rules, language: Language) -> Option<String> {
    let kind = match path.first()?.as_str() {
        "preset" => Kind::Preset,
        "lineup" => Kind::Lineup,
        "ability" => Kind::Ability,
        "equipment" => Kind::Equipment,
        "status" => Kind::Status,
        "stat" | "pool" => Kind::Stat,
        "option" => Kind::Option,
        "rule" => Kind::Rule,
        "table" => Kind::Table,
        "tally" => Kind::Tally,
        "policy" => Kind::Policy,
        "mode" => Kind::Mode,
        "slots" => Kind::Slots,
        _ => return None,
    };
    let (_, about) = rules.all(kind).into_iter().find(|(_, about)| Some(&about.id) == path.get(1))?;
    Some(about.name.get(language).into())
}
