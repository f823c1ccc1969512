//! Each champion as a preset, with its ability.

use super::Shared;
use super::document::{Document, Ids, about, both_languages, list, name_of, number, table};
use super::scripts::{Holder, Writer, ordered};
use crate::Marks;
use crate::data::Champion;
use heck::ToSnakeCase;
use liza_lang::{Text, text};
use liza_rules::{Kind, Rules, fold};
use toml_edit::{InlineTable, Table};

/// Each stat in the file, and in `tft`.
const STATS: [(&str, &str); 10] = [
    ("hp", "hp"),
    ("damage", "ad"),
    ("attackSpeed", "attack_speed"),
    ("armor", "armor"),
    ("magicResist", "magic_resist"),
    ("range", "range"),
    ("mana", "mana"),
    ("initialMana", "start_mana"),
    ("critChance", "crit_chance"),
    ("critMultiplier", "crit_damage"),
];

const FIRST_SET_WITH_MANA_BY_ROLE: f64 = 15.0;

/// The file, and each champion's id.
pub fn champions<'a>(shared: &mut Shared<'a>, marks: &mut Marks) -> (String, Vec<(String, &'a Champion)>) {
    let mut file = Document::new(
        "The champions. A list holds a number for each star level, and a comment names its variable in the data.",
    );
    let taken = |kind| Ids::without(shared.base.all(kind).into_iter().map(|(_, about)| about.id.as_str()));
    let (mut preset_ids, mut ability_ids) = (taken(Kind::Preset), taken(Kind::Ability));
    let name = |champion: &'a Champion| name_of([&champion.name, &champion.api_name], "Champion");
    let mut all: Vec<&Champion> = shared.set.playable().collect();
    all.sort_by_cached_key(|champion| (fold(name(champion)), name(champion), &champion.api_name));
    let mut ids = Vec::new();
    for (index, forms) in all.chunk_by(|a, b| name(a) == name(b)).enumerate() {
        for champion in forms {
            // The forms of one champion share its name, and differ in their API names.
            let form = champion.api_name.as_ref().and_then(|it| it.split_once('_')).filter(|_| forms.len() > 1);
            let id =
                preset_ids.claim(&form.map_or(name(champion).into(), |(_, form)| form.to_snake_case()), "champion");
            let ability = ability_ids.claim(&format!("{id}_spell"), "ability");
            let shown = told_apart(name(champion), champion, forms, &id);
            file.add("preset", &id, preset(champion, &shown, index + 1, &ability, shared));
            add_ability(&mut file, champion, (&id, &ability), shared, marks);
            ids.push((id, *champion));
        }
    }
    (file.finish(), ids)
}

fn traits(champion: &Champion) -> impl Iterator<Item = &str> {
    champion.traits.iter().flatten().map(String::as_str)
}

/// Forms that share a name add the traits that only they have, or else their id.
fn told_apart(name: &str, champion: &Champion, forms: &[&Champion], id: &str) -> String {
    if forms.len() == 1 {
        return name.into();
    }
    let is_own = |own: &&str| forms.iter().filter(|form| traits(form).any(|it| it == *own)).count() == 1;
    let own = traits(champion).filter(is_own).collect::<Vec<_>>().join(", ");
    format!("{name} ({})", if own.is_empty() { id } else { &own })
}

fn description(champion: &Champion) -> Text {
    let traits = traits(champion).collect::<Vec<_>>().join(", ");
    match champion.cost.0 {
        Some(cost) => text!("Cost {cost}. Traits: {traits}.", "Coste {cost}. Rasgos: {traits}."),
        None => text!("Traits: {traits}.", "Rasgos: {traits}."),
    }
}

fn preset(champion: &Champion, name: &str, identity: usize, ability: &str, shared: &Shared) -> Table {
    let (mut stats, mut lacking) = (InlineTable::new(), Vec::new());
    for (key, id) in STATS {
        match champion.stat(key).filter(|value| is_allowed(id, *value, shared.base)) {
            Some(value) => drop(stats.insert(id, number(value))),
            None => lacking.push(id),
        }
    }
    stats.extend(by_role(champion, shared).iter().map(|(id, value)| (*id, number(*value))));
    stats.extend(champion.cost.0.filter(|cost| is_allowed("cost", *cost, shared.base)).map(|it| ("cost", number(it))));
    stats.insert("champion", number(identity as f64));
    let tags = champion.traits.iter().flatten().filter_map(|name| shared.trait_ids.get(name.as_str()));
    let mut preset = table([
        ("name", name.into()),
        ("description", both_languages(description(champion))),
        ("tags", list(tags)),
        ("stats", stats.into()),
        ("abilities", list([ability])),
    ]);
    if !lacking.is_empty() {
        let lacking = lacking.join(", ");
        let note = text!(
            "The data has no usable figure for {lacking}, so the default stands in.",
            "Los datos no traen una cifra válida para {lacking}, así que se usa la predeterminada."
        );
        preset["assumed"] = list([both_languages(note)]).into();
    }
    preset
}

fn is_allowed(id: &str, value: f64, base: &Rules) -> bool {
    let mut settings = base.stats.iter().map(|stat| &stat.setting).filter(|setting| setting.about.id == id);
    let fits = settings.any(|it| (it.min..=it.max).contains(&value) && (!it.whole || value.fract() == 0.0));
    fits && (id != "hp" || value > 0.0)
}

/// Where a role differs from `tft`'s defaults.
fn by_role(champion: &Champion, shared: &Shared) -> &'static [(&'static str, f64)] {
    let applies = shared.set.number.0.is_some_and(|number| number >= FIRST_SET_WITH_MANA_BY_ROLE);
    match champion.role.as_deref().filter(|_| applies) {
        None => &[],
        Some(role) if role.contains("Tank") => &[("mana_per_attack", 5.0)],
        Some(role) if role.contains("Caster") => {
            &[("mana_per_attack", 7.0), ("mana_per_second", 2.0), ("mana_when_hurt", 0.0)]
        }
        Some(role) if role.contains("Fighter") => &[("mana_when_hurt", 0.0), ("omnivamp", 0.1)],
        Some(_) => &[("mana_when_hurt", 0.0)],
    }
}

fn add_ability(file: &mut Document, champion: &Champion, ids: (&str, &str), shared: &mut Shared, marks: &mut Marks) {
    let (owner, id) = ids;
    let name = name_of([&champion.ability.name, &champion.name], id);
    let (described, aim) = crate::read::ability(champion);
    let mut ability = about(id, name, &described, marks);
    if let Some(order) = aim {
        ability["target"] = format!("u in enemies{}", ordered(order)).into();
    }
    let holder = Holder::Champion { base_ad: champion.stat("damage").unwrap_or(0.0) };
    let statuses =
        Writer::new(owner, name, holder, &mut shared.status_ids).ability(&mut ability, &described.reading.deeds);
    file.add("ability", id, ability);
    statuses.into_iter().for_each(|(id, status)| file.add("status", &id, status));
}
