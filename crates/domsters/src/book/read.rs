//! Fills a [`Book`] from the ruleset's enums, tables and cards.

use super::economy::Economy;
use super::values::Values;
use super::{Book, CLASS, Growth, Item, Named, PageType, PerkKind, RARITY, Stone};
use crate::Stats;
use liza_lang::{Diagnostic, id_value, text};
use liza_rules::{About, Card, Error, Kind, Rules};
use std::sync::Arc;

/// A whole line of the last generation is 2 to this power creatures.
const MOST_GENERATIONS: u32 = 10;

impl Book {
    /// Refuses a ruleset that is neither `domsters` nor a patch of it.
    pub fn new(rules: Arc<Rules>) -> Result<Self, Error> {
        let (rarities, perks) = (members(&rules, RARITY)?, members(&rules, "perk")?);
        let (growth, fusion) = (Values::of_rule(&rules, "growth")?, Values::of_rule(&rules, "fusion")?);
        let stat_names = members(&rules, "creature_stat")?;
        if !stat_names.iter().map(|stat| &stat.id).eq(Stats::IDS) {
            return Err(lacks(&rules, &format!("enum.creature_stat = {:?}", Stats::IDS)));
        }
        let max_generation = fusion.whole("max_generation")?;
        if !(1..=MOST_GENERATIONS).contains(&max_generation) {
            return Err(fusion.wrong("max_generation", text!("1 to {MOST_GENERATIONS}", "de 1 a {MOST_GENERATIONS}")));
        }
        let page_type = |(row, Named { id, name })| {
            let base = (0..Stats::IDS.len()).map(|stat| cell(&rules, "base_stats", &[row, stat]));
            let base = base.collect::<Result<Vec<_>, _>>()?;
            let favoured = listed(&rules, "favoured_perks", row, &perks)?;
            Ok(PageType { id, name, base: Stats::from_fn(|stat| base[stat] as u32), favoured })
        };
        let by_level = |stat| Ok([cell(&rules, "stat_growth", &[stat, 0])?, cell(&rules, "stat_growth", &[stat, 1])?]);
        let items = items(&rules)?;
        Ok(Self {
            types: members(&rules, "page_type")?
                .into_iter()
                .enumerate()
                .map(page_type)
                .collect::<Result<_, Error>>()?,
            variants: members(&rules, "variant")?.split_off(1),
            classes: members(&rules, CLASS)?,
            perks: (1..perks.len()).map(|row| perk(&rules, row, &perks)).collect::<Result<_, _>>()?,
            stones: Values::of_rules(&rules, "stone_").map(Stone::read).collect::<Result<_, _>>()?,
            max_level: growth.whole("max_level")?.max(1),
            max_iv: growth.whole("max_iv")?,
            max_generation,
            wild_spread: Values::of_rule(&rules, "wild_creatures")?.number("spread")?,
            growth: Growth {
                by_level: (0..Stats::IDS.len()).map(by_level).collect::<Result<_, Error>>()?,
                by_rarity: (0..rarities.len())
                    .map(|tier| cell(&rules, "rarity_stats", &[tier]))
                    .collect::<Result<_, _>>()?,
                per_iv: growth.number("per_iv")?,
                per_generation: growth.number("per_generation")?,
                exp_linear: growth.number("exp_linear")?,
                exp_square: growth.number("exp_square")?,
            },
            economy: Economy::read(&rules, &rarities, &items)?,
            stat_names,
            rarities,
            items,
            rules,
        })
    }
}

pub(super) fn lacks(rules: &Rules, what: &str) -> Error {
    let id = &rules.id;
    let message = text!("the ruleset `{id}` lacks `{what}`", "al reglamento `{id}` le falta `{what}`");
    let help = text!("DOMsters needs one that extends `domsters`", "DOMsters necesita uno que extienda `domsters`");
    Diagnostic::nowhere(message).help(help).into()
}

fn members(rules: &Rules, id: &str) -> Result<Vec<Named>, Error> {
    let index = rules.words.enums.get_index_of(id).ok_or_else(|| lacks(rules, &format!("enum.{id}")))?;
    Ok(rules.enums[index].iter().map(|about| Named { id: about.id.clone(), name: about.name.clone() }).collect())
}

/// `keys` are positions in the table's enums or columns.
fn cell(rules: &Rules, table: &str, keys: &[usize]) -> Result<f64, Error> {
    let found = rules.words.tables.get_index_of(table).map(|index| &rules.tables[index]);
    let found = found.filter(|table| table.axes.len() == keys.len());
    let entry = found.and_then(|table| table.get(keys.iter().copied().map(id_value)));
    entry.ok_or_else(|| lacks(rules, &format!("table.{table}")))
}

/// The perks that are true in a row.
fn listed(rules: &Rules, table: &str, row: usize, perks: &[Named]) -> Result<Vec<String>, Error> {
    let id = |column: usize| Ok((cell(rules, table, &[row, column])? != 0.0).then(|| perks[column].id.clone()));
    (1..perks.len()).map(id).filter_map(Result::transpose).collect()
}

fn perk(rules: &Rules, row: usize, perks: &[Named]) -> Result<PerkKind, Error> {
    let id = &perks[row].id;
    let active = rules.words.abilities.get_index_of(id).map(|index| &rules.abilities[index].card);
    let card =
        active.map_or_else(|| rules.find(Kind::Equipment, id, None).map(|index| &rules.statuses[index].card), Ok)?;
    let (values, About { name, description, .. }) = (Values { rules, card }, card.about.clone());
    Ok(PerkKind {
        id: id.clone(),
        name,
        description,
        class: values.id("class", CLASS)?,
        rarity: values.id("natural_rarity", RARITY)?,
        passive: active.is_none(),
        sustains: values.flag("sustain"),
        partners: listed(rules, "synergy", row, perks)?,
        ally_partners: listed(rules, "ally_synergy", row, perks)?,
    })
}

fn items(rules: &Rules) -> Result<Vec<Item>, Error> {
    let (prices, tag) = (Values::of_rule(rules, "item_prices")?, rules.words.tags.get_index_of("item"));
    let item = |card: &Card| {
        let About { id, name, description, .. } = card.about.clone();
        Ok(Item { coins: prices.optional(&id, Values::whole)?, id, name, description })
    };
    let cards = rules.abilities.iter().map(|ability| &ability.card);
    cards.filter(|card| tag.is_some_and(|tag| card.tags.contains(&tag))).map(item).collect()
}
