//! The files of a new game: the starter, or the same fight with the designer's own units.

use super::plan::{Taken, What, of};
use super::roles::Role;
use super::sheet::Sheet;
use super::template::{Template, quoted};
use crate::Language;
use liza_lang::{Text, text};
use liza_rules::tables::without_unit;

/// How many blows an average unit takes, where the sheet gives only its health or only its attack.
const BLOWS: f64 = 8.0;

/// The round limit is this many times what the weakest needs against the toughest.
const SPARE_ROUNDS: f64 = 3.0;
const LIMITS: (f64, f64) = (100.0, 10_000.0);

pub(super) fn starter(name: &str, language: Language) -> Vec<(&'static str, String)> {
    let mut template = Template::new(language);
    template.flag("starter", true).value("hp_name", quoted(hp_name().get(language))).value("hp", 100);
    template.value("limit", LIMITS.0).value("first", "knight").value("second", "rogue");
    let units = template.fill(include_str!("template/units.toml"));
    files(template, name, units, |role| matches!(role, Role::Def | Role::Speed | Role::Crit))
}

/// `units` is the text of the file that names the sheet.
pub(super) fn from_sheet(
    name: &str,
    sheet: &Sheet,
    plan: &[Taken],
    units: String,
    language: Language,
) -> Vec<(&'static str, String)> {
    let mut template = Template::new(language);
    let (hp, atk) = usual(plan);
    let title = |role| of(plan, role).map(|taken| without_unit(&taken.column.title.text));
    let mut stats: Vec<String> = plan.iter().filter_map(|taken| stat(taken, plan)).collect();
    if title(Role::Atk).is_none() {
        stats.insert(
            0,
            format!("atk = {{ name = {}, default = {atk} }}", quoted(text!("Attack", "Ataque").get(language))),
        );
    }
    let mut ids = sheet.ids();
    let first = ids.next().unwrap_or_default();
    template.value("second", ids.next().unwrap_or(first.clone())).value("first", first);
    template.value("hp_name", quoted(title(Role::Hp).unwrap_or(hp_name().get(language)))).value("hp", hp);
    template.value("stats", stats.join("\n")).value("limit", round_limit(plan));
    template.flag("def_share", of(plan, Role::Def).is_some_and(|taken| taken.is_share));
    files(template, name, units, |role| title(role).is_some())
}

fn hp_name() -> Text {
    text!("HP", "Vida")
}

fn files(mut template: Template, name: &str, units: String, has: impl Fn(Role) -> bool) -> Vec<(&'static str, String)> {
    for role in Role::ALL {
        template.flag(role.id(), has(role));
    }
    let either = |role, with: &'static str, without| if has(role) { with } else { without };
    let chances = [(Role::Accuracy, "source.accuracy"), (Role::Dodge, "(1 - target.dodge)")];
    let chances: Vec<&str> = chances.into_iter().filter(|(role, _)| has(*role)).map(|(_, chance)| chance).collect();
    template.flag("timed", has(Role::AttackSpeed) || has(Role::Interval)).flag("misses", !chances.is_empty());
    template.value("name", quoted(name)).value("hit_chance", chances.join(" * "));
    template.value("hit", if chances.is_empty() { "" } else { "hit = true, " });
    template
        .value("no_crit", either(Role::Crit, ", crit = false", ""))
        .value("order", either(Role::Speed, "u.speed", "u.lot"));
    template.value("crit_damage", either(Role::CritDamage, "source.crit_damage", "combat.crit_damage"));
    vec![
        ("rules.toml", template.fill(include_str!("template/rules.toml"))),
        ("units.toml", units),
        ("abilities.toml", template.fill(include_str!("template/abilities.toml"))),
        ("scenarios/duel.toml", template.fill(include_str!("template/scenarios/duel.toml"))),
        ("scenarios/mirror.toml", template.fill(include_str!("template/scenarios/mirror.toml"))),
        ("tests/combat.toml", template.fill(include_str!("template/tests/combat.toml"))),
    ]
}

/// Its line under `[stat]`.
fn stat(taken: &Taken, plan: &[Taken]) -> Option<String> {
    let (value, limit) = match taken.what {
        What::Role(Role::Hp) => return None,
        What::Role(role) if taken.is_share && role != Role::CritDamage => (default(role, plan), ", max = 1"),
        What::Role(role) => (default(role, plan), ""),
        What::Spare(_) if taken.column.figures.iter().any(|figure| figure.value < 0.0) => (0.0, ", min = false"),
        What::Spare(_) => (0.0, ""),
        _ => return None,
    };
    let (name, percent) =
        (quoted(without_unit(&taken.column.title.text)), if taken.is_share { ", percent = true" } else { "" });
    Some(format!("{} = {{ name = {name}, default = {value}{limit}{percent} }}", taken.key()?))
}

/// For an empty cell.
pub(super) fn default(role: Role, plan: &[Taken]) -> f64 {
    match role {
        Role::Hp => usual(plan).0,
        Role::Atk => usual(plan).1,
        Role::AttackSpeed | Role::Interval | Role::Accuracy => 1.0,
        Role::CritDamage => 1.5,
        Role::Def | Role::Speed | Role::Crit | Role::Dodge => 0.0,
    }
}

/// A role's numbers above 0, ascending.
fn positive(plan: &[Taken], role: Role) -> Vec<f64> {
    let values = of(plan, role).map(|taken| taken.column.values(taken.out_of_100));
    values.into_iter().flatten().filter(|value| *value > 0.0).collect()
}

/// The health and the attack of a unit that the sheet does not give them.
fn usual(plan: &[Taken]) -> (f64, f64) {
    let median = |role| Some(positive(plan, role)).and_then(|values| values.get(values.len() / 2).copied());
    let hp = median(Role::Hp).unwrap_or_else(|| median(Role::Atk).map_or(100.0, |atk| atk * BLOWS)).min(1e15);
    (hp, median(Role::Atk).unwrap_or(hp / BLOWS))
}

fn round_limit(plan: &[Taken]) -> f64 {
    let (hp, atk) = usual(plan);
    let least = |role, otherwise| positive(plan, role).first().copied().unwrap_or(otherwise);
    let most = |role, otherwise| positive(plan, role).last().copied().unwrap_or(otherwise);
    let (atk, def) = (least(Role::Atk, atk), most(Role::Def, 0.0));
    let through = if of(plan, Role::Def).is_some_and(|it| it.is_share) { 1.0 - def } else { atk / (atk + def) };
    let pace = least(Role::AttackSpeed, 1.0) / most(Role::Interval, 1.0);
    let rounds = SPARE_ROUNDS * most(Role::Hp, hp) / (atk * through * pace);
    ((rounds / LIMITS.0).ceil() * LIMITS.0).max(LIMITS.0).min(LIMITS.1)
}
