//! The creatures: listing them, and choosing, naming, teaching and releasing one.

use super::Player;
use super::shop::{scroll_id, scroll_name};
use crate::book::{Deed, check_name};
use crate::{Book, Creature, Entry, Perk, Stats, Synergy};
use liza_lang::{Diagnostic, Span, text};
use liza_rules::{Error, fold};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use ts_rs::TS;

pub const MAX_CREATURES: u32 = 50_000;

/// A creature, with what is worked out from it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "CreatureCard")]
pub struct Card {
    /// 0 for one that is not in the collection.
    pub id: u32,
    #[serde(flatten)]
    pub creature: Creature,
    /// What it fights with.
    pub stats: Stats,
    /// For its next level; `None` at the last.
    pub exp_needed: Option<u64>,
    pub synergy: Option<Synergy>,
    /// 0 for the lead, and 1 for its ally.
    pub team: Option<usize>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "CollectionFilter")]
pub struct Filter {
    pub page_type: Option<String>,
    pub rarity: Option<String>,
    pub generation: Option<u32>,
    /// Only those that can be fused with this one.
    pub mate_of: Option<u32>,
    pub sort: Sort,
}

/// Ids and names go up, and the rest down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "CollectionSort")]
pub enum Sort {
    #[default]
    Id,
    Name,
    Level,
    Rarity,
    Generation,
    /// The sum of its stats.
    Power,
}

impl Card {
    pub fn new(book: &Book, id: u32, creature: Creature) -> Self {
        let (stats, exp_needed) = (book.stats(&creature), book.exp_needed(creature.level));
        Self { id, stats, exp_needed, synergy: Synergy::of(book, &creature), team: None, creature }
    }
}

impl Player {
    pub fn collection(&mut self, filter: &Filter) -> Result<Vec<Card>, Error> {
        let book = self.book.clone();
        let page_type = filter.page_type.as_ref().map(|name| Entry::find(&book.types, name, None)).transpose()?;
        let rarity = filter.rarity.as_ref().map(|name| Entry::find(&book.rarities, name, None)).transpose()?;
        let mut cards: Vec<_> = self.read(|turn| {
            let mate = filter.mate_of.map(|id| turn.card(id)).transpose()?;
            let fits = |(id, creature): &(u32, Creature)| {
                page_type.is_none_or(|it| it.id == creature.page_type)
                    && rarity.is_none_or(|it| it.id == creature.rarity)
                    && filter.generation.is_none_or(|it| it == creature.generation)
                    && mate.as_ref().is_none_or(|it| {
                        it.id != *id && crate::Recipe::new(&book, [&it.creature, creature], None).is_ok()
                    })
            };
            Ok(turn.rows.creatures()?.into_iter().filter(fits).map(|(id, it)| turn.card_of(id, it)).collect())
        })?;
        match filter.sort {
            Sort::Id => {}
            Sort::Name => cards.sort_by_cached_key(|card| fold(&card.creature.name)),
            Sort::Level => cards.sort_by_cached_key(|card| Reverse(card.creature.level)),
            Sort::Rarity => cards.sort_by_cached_key(|card| Reverse(book.tier(&card.creature.rarity).ok())),
            Sort::Generation => cards.sort_by_cached_key(|card| Reverse(card.creature.generation)),
            Sort::Power => {
                cards.sort_by_cached_key(|card| Reverse(card.stats.each().map(u64::from).iter().sum::<u64>()))
            }
        }
        Ok(cards)
    }

    pub fn card(&mut self, id: u32) -> Result<Card, Error> {
        self.read(|turn| turn.card(id))
    }

    /// The id that a person means by `7`, `#7` or a name.
    pub fn find(&mut self, typed: &str) -> Result<u32, Error> {
        if let Some(id) = as_number(typed) {
            return Ok(id);
        }
        let (all, wanted) = (self.read(|turn| turn.rows.creatures())?, fold(typed));
        let named: Vec<u32> = all.iter().filter(|(_, it)| fold(&it.name) == wanted).map(|(id, _)| *id).collect();
        let names = all.iter().map(|(_, creature)| creature.name.as_str());
        match named[..] {
            [id] => Ok(id),
            [] => Err(Diagnostic::unknown(Span::default(), &text!("creature", "la criatura"), typed, names).into()),
            [first, second, ..] => Err(Error::new(text!(
                "several creatures are called `{typed}`: use a number, such as {first} or {second}",
                "hay varias criaturas llamadas `{typed}`: usa un número, como {first} o {second}"
            ))),
        }
    }

    /// The lead fights alone, and its ally joins it in 2v2.
    pub fn set_team(&mut self, lead: u32, ally: Option<u32>) -> Result<Vec<Card>, Error> {
        check_team(lead, ally)?;
        self.change(|turn| {
            (turn.profile.lead, turn.profile.ally) = (lead, ally);
            turn.team()
        })
    }

    /// Opts in to 2v2 against friends, or out.
    pub fn set_pairs(&mut self, pairs: bool) -> Result<(), Error> {
        self.change(|turn| {
            turn.profile.pairs = pairs;
            Ok(())
        })
    }

    pub fn rename(&mut self, id: u32, name: &str) -> Result<Card, Error> {
        check_name(name.trim())?;
        if as_number(name).is_some() {
            return Err(Error::new(text!(
                "a name cannot be a number, which would be taken for another creature's",
                "un nombre no puede ser un número, porque se confundiría con el de otra criatura"
            )));
        }
        self.change(|turn| {
            turn.rows.put(id, &Creature { name: name.trim().into(), ..turn.creature(id)? })?;
            turn.card(id)
        })
    }

    /// Gives the card that it had.
    pub fn release(&mut self, id: u32) -> Result<Card, Error> {
        self.change(|turn| {
            let card = turn.card(id)?;
            turn.rows.remove(id)?;
            let heir = match turn.profile.team().into_iter().find(|member| *member != id) {
                Some(member) => Some(member),
                None => turn.rows.creatures()?.iter().max_by_key(|(_, creature)| creature.level).map(|(id, _)| *id),
            };
            let last = || text!("you cannot release your last creature", "no puedes liberar tu última criatura");
            turn.hand_over(&[id], heir.ok_or_else(last)?);
            Ok(card)
        })
    }

    /// Uses up a Scroll. A perk that an earlier one taught is lost only with `replace`.
    pub fn teach(&mut self, id: u32, perk: &str, replace: bool) -> Result<Card, Error> {
        self.change(|turn| {
            let perks = &turn.book.perks;
            let (mut creature, perk) =
                (turn.creature(id)?, Entry::find(perks, perk.trim_start_matches("scroll_"), None)?);
            let name = &creature.name;
            if creature.all_perks().any(|known| known.id == perk.id) {
                return Err(text!("{name} already knows {perk}", "{name} ya conoce {perk}", perk = perk.name).into());
            }
            turn.spend(&scroll_id(perk), &scroll_name(perk), 1)?;
            if let Some(taught) = creature.taught.as_ref().filter(|_| !replace) {
                let message = text!(
                    "{name} has {taught} in its fourth slot",
                    "{name} tiene {taught} en su cuarto hueco",
                    taught = Entry::name_in(perks, &taught.id)
                );
                return Err(crate::refusal(
                    message,
                    text!("`--replace` makes it forget that", "con `--replace` lo olvida"),
                )
                .into());
            }
            creature.taught = Some(Perk { id: perk.id.clone(), rarity: perk.rarity.clone() });
            turn.achieve(Deed::SCROLLS);
            turn.rows.put(id, &creature)?;
            turn.card(id)
        })
    }
}

pub(super) fn check_team(lead: u32, ally: Option<u32>) -> Result<(), Error> {
    if ally == Some(lead) {
        return Err(Error::new(text!("#{lead} cannot be its own ally", "#{lead} no puede ser su propio aliado")));
    }
    Ok(())
}

fn as_number(typed: &str) -> Option<u32> {
    typed.trim().trim_start_matches('#').parse().ok()
}
