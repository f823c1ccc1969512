//! Spells a set as the files of a ruleset.

mod champions;
mod document;
mod items;
mod scenarios;
mod scripts;
mod traits;

use crate::data::Set;
use crate::recipes::Catalogue;
use crate::{Import, Summary};
use document::{Document, Ids, both_languages, list, table};
use liza_lang::text;
use liza_rules::{Kind, Rules};
use std::collections::{BTreeMap, BTreeSet};
use toml_edit::{Item, Table};

/// What the files must agree on.
struct Shared<'a> {
    set: &'a Set,
    base: &'a Rules,
    /// Statuses and equipment share these.
    status_ids: Ids,
    /// By name: the id of each trait's tag and status.
    trait_ids: BTreeMap<&'a str, String>,
}

pub fn ruleset(set: &Set, catalogue: &Catalogue, base: &Rules) -> Import {
    let taken = base.words.statuses.keys().chain(&base.words.tags).map(String::as_str);
    let mut status_ids = Ids::without(taken);
    let names: BTreeSet<&str> = set.playable().flat_map(|it| &it.traits).flatten().map(String::as_str).collect();
    let trait_ids = names.into_iter().map(|name| (name, status_ids.claim(name, "trait"))).collect();
    let mut shared = Shared { set, base, status_ids, trait_ids };

    let mut summary = Summary { game_set: set.key(), ..Summary::default() };
    let items = items::items(catalogue, &mut shared, &mut summary);
    let traits = traits::traits(&mut shared, &mut summary.traits);
    let (champions, ids) = champions::champions(&mut shared, &mut summary.abilities);
    let [mirror, boards] = scenarios::scenarios(&ids);
    summary.champions = ids.len();
    let files = vec![
        ("rules.toml", main_file(&shared)),
        ("champions.toml", champions),
        ("items.toml", items),
        ("traits.toml", traits),
        ("scenarios/mirror.toml", mirror),
        ("scenarios/boards.toml", boards),
    ];
    Import { files, summary }
}

fn main_file(Shared { set, base, trait_ids, .. }: &Shared) -> String {
    let mut file = Document::new(
        "Written by `liza import tft`, which replaces these files each time.\n\
         Keep your corrections in a ruleset that extends this one.",
    );
    file.root = table([("format", 1.into()), ("extends", "tft".into()), ("scenarios", false.into())]);
    let key = set.key();
    let credit = text!(
        "Data by Riot Games, extracted by CommunityDragon. Effects are worked out from descriptions.",
        "Datos de Riot Games, extraídos por CommunityDragon. Los efectos se deducen de las descripciones."
    );
    let tags = trait_ids.values().map(String::as_str).chain(["unique", "trait"]);
    file.root["game"] = Item::Table(table([
        ("name", format!("Teamfight Tactics ({key})").into()),
        ("description", both_languages(credit)),
        ("tags", list(tags)),
    ]));

    let ids = |kind| base.all(kind).into_iter().map(|(_, about)| about.id.clone()).collect::<Vec<_>>();
    let tag = base.words.tags.get_index_of("trait");
    let own_traits = base.statuses.iter().filter(|status| tag.is_some_and(|tag| status.card.tags.contains(&tag)));
    let own_traits: Vec<String> = own_traits.map(|status| status.card.about.id.clone()).collect();
    let tiers = own_traits.iter().map(|id| format!("{id}_tier")).collect();
    let samples = [
        ("preset", ids(Kind::Preset)),
        ("ability", ids(Kind::Ability)),
        ("equipment", ids(Kind::Equipment)),
        ("status", own_traits),
        ("table", tiers),
    ];
    for (index, (section, ids)) in samples.into_iter().enumerate() {
        let mut removed: Table = ids.into_iter().map(|id| (id, false)).collect();
        if index == 0 {
            removed.decor_mut().set_prefix("\n# The built-in units, items and traits make way for the set's.\n");
        }
        file.root[section] = Item::Table(removed);
    }
    file.finish()
}
