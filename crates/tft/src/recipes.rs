//! Picks a set's components and what they craft out of `items`, which also holds augments, props and other sets' items.

use crate::data::{Item, Set, Trait};
use std::collections::{BTreeMap, BTreeSet};

/// Files without API names give the components the first ids.
const COMPONENT_IDS: std::ops::RangeInclusive<f64> = 1.0..=9.0;

pub struct Catalogue<'a> {
    pub components: Vec<&'a Item>,
    pub crafted: Vec<&'a Item>,
}

impl<'a> Catalogue<'a> {
    pub fn of(set: &Set, items: &'a [Item]) -> Self {
        let prefixes: BTreeSet<&str> =
            set.playable().filter_map(|it| it.api_name.as_ref()?.split('_').next()).collect();
        let listed: BTreeSet<&str> = set.items.iter().filter_map(|name| name.as_str()).collect();
        let belongs = |item: &&Item| match &item.api_name {
            Some(name) if !listed.is_empty() => listed.contains(name.as_str()),
            Some(name) => name.split_once("_Item_").is_some_and(|(set, _)| set == "TFT" || prefixes.contains(set)),
            None => !item.from.is_empty() || item.id.0.is_some_and(|id| COMPONENT_IDS.contains(&id)),
        };
        let (parts, wholes): (Vec<&Item>, Vec<&Item>) =
            items.iter().filter(belongs).partition(|item| item.from.is_empty() && item.composition.is_empty());
        let by_key: BTreeMap<String, usize> =
            parts.iter().enumerate().flat_map(|(index, part)| keys(part).map(move |key| (key, index))).collect();

        // Where two items share a recipe, one is a leftover: it lacks a name, or is another set's emblem.
        let standing = |item: &Item| (is_translated(item), granted_trait(item, set).is_some());
        let mut recipes: BTreeMap<Vec<usize>, &Item> = BTreeMap::new();
        for item in wholes {
            let Some(mut recipe) = recipe(item).map(|key| by_key.get(&key?).copied()).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            recipe.sort_unstable();
            let kept = recipes.entry(recipe).or_insert(item);
            if standing(item) > standing(kept) {
                *kept = item;
            }
        }
        let used: BTreeSet<usize> = recipes.keys().flatten().copied().collect();
        let sorted = |mut items: Vec<&'a Item>| {
            items.sort_by_key(|item| &item.name);
            items
        };
        Self {
            components: sorted(used.into_iter().map(|index| parts[index]).collect()),
            crafted: sorted(recipes.into_values().collect()),
        }
    }
}

fn keys(item: &Item) -> impl Iterator<Item = String> {
    item.api_name.clone().into_iter().chain(item.id.0.map(|id| id.to_string()))
}

fn recipe(item: &Item) -> impl Iterator<Item = Option<String>> {
    let by_id = item.from.iter().filter(|_| item.composition.is_empty()).map(|id| id.0.map(|id| id.to_string()));
    item.composition.iter().cloned().chain(by_id)
}

/// Retired items keep their translation key for a name.
fn is_translated(item: &Item) -> bool {
    item.name.as_ref().is_some_and(|name| !name.to_lowercase().starts_with("tft_item"))
}

/// The trait that an emblem gives its holder.
pub fn granted_trait<'a>(item: &Item, set: &'a Set) -> Option<&'a Trait> {
    let also = pattern!(r"is also (?:an? )?([^.<]+)").captures(item.desc.as_deref().unwrap_or_default());
    let name = also
        .and_then(|it| it.get(1))
        .map(|it| it.as_str())
        .or(item.name.as_ref().and_then(|it| it.strip_suffix(" Emblem")));
    let is_barred = |it: &Trait| it.api_name.is_some() && item.incompatible_traits.contains(&it.api_name);
    set.traits.iter().find(|it| is_barred(it) || name.is_some() && it.name.as_deref() == name)
}
