//! The places that a fight keeps for summons, so that it never grows while it runs.

use crate::{Error, Holder, MAX_UNITS, Rules, Scenario, Unit};
use liza_lang::ir::{Mention, Script};
use liza_lang::{Diagnostic, Span, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What an ability or a status can summon.
#[derive(Clone, Copy, Debug)]
pub struct Summons {
    pub preset: usize,
    pub count: usize,
    pub span: Span,
}

/// Who a place is kept for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summoner {
    /// A position in [`Scenario::units`].
    pub owner: usize,
    pub by: Holder,
}

impl Scenario {
    /// Works out [`Scenario::summons`] afresh.
    pub fn reserve_summons(&mut self) -> Result<(), Error> {
        self.summons.clear();
        let rules = self.rules.clone();
        let cards = rules.abilities.iter().map(|it| &it.card).chain(rules.statuses.iter().map(|it| &it.card));
        if cards.into_iter().all(|card| card.summons.is_none()) {
            return Ok(());
        }
        // A summon may summon in its turn, so the list grows as it is read.
        for owner in 0.. {
            let Some((side, unit)) = self.units().nth(owner) else { break };
            let (id, name) = (unit.id.clone(), unit.display_name(&rules));
            for by in self.usable_by(unit) {
                let Some(Summons { preset, count, span }) = rules.card(by).summons else { continue };
                if self.units().count() + count > MAX_UNITS {
                    let message = text!(
                        "the summons of `{id}` pass the limit of {MAX_UNITS} units in a fight",
                        "las invocaciones de `{id}` superan el límite de {MAX_UNITS} unidades en un combate"
                    );
                    return Err(rules.sources.error(Diagnostic::at(span, message)));
                }
                let about = &rules.presets[preset].about;
                for _ in 0..count {
                    let (id, number) = self.unused_id(&format!("{id}_{}", about.id));
                    let number = if number > 1 { format!(" {number}") } else { String::new() };
                    let name = text!("{name}'s {it}{number}", "{it}{number} de {name}", name = name, it = about.name);
                    let (name, preset, summoner) = (Some(name), Some(preset), Some(Summoner { owner, by }));
                    let place = Unit { id, name, preset, summoner, benched: true, span: Some(span), ..Unit::default() };
                    self.summons.push((side, place));
                }
            }
        }
        Ok(())
    }

    /// A unit's abilities and equipment, and all that they, its stats or the game's own scripts lead to.
    fn usable_by(&self, unit: &Unit) -> BTreeSet<Holder> {
        let rules = &*self.rules;
        let abilities = unit.abilities(rules).iter().map(|slot| slot.holds).chain(rules.game.abilities.iter().copied());
        let mut waiting: Vec<Mention> = abilities.map(Mention::Ability).collect();
        waiting.extend(unit.equipment(rules).iter().map(|slot| Mention::Status(slot.holds)));
        let stats = rules.stats.iter().enumerate();
        waiting.extend(stats.filter_map(|(stat, it)| Mention::of(it.setting.ty, unit.base_stat(stat, rules))));
        waiting.extend(common_scripts(rules).flat_map(|script| &script.uses.mentions));
        let mut found = BTreeSet::new();
        while let Some(mention) = waiting.pop() {
            let (holder, scripts): (_, Vec<&Script>) = match mention {
                Mention::Ability(index) => (Holder::Ability(index), rules.abilities[index].scripts().collect()),
                Mention::Status(index) => (Holder::Status(index), rules.statuses[index].scripts().collect()),
                _ => continue,
            };
            if found.insert(holder) {
                waiting.extend(scripts.iter().flat_map(|script| &script.uses.mentions));
                let values = (0..rules.card(holder).values.len()).map(|index| self.value(holder, index));
                waiting.extend(values.filter_map(|value| Mention::of(value.shape.ty, *value.items.first()?)));
            }
        }
        // Equipment is worn only by those whose loadout has it, however often a script asks about it.
        let wears = |index| unit.equipment(rules).iter().any(|slot| slot.holds == index);
        found.retain(|it| !matches!(*it, Holder::Status(index) if rules.statuses[index].is_equipment && !wears(index)));
        found
    }
}

/// The scripts that may act for any unit.
fn common_scripts(rules: &Rules) -> impl Iterator<Item = &Script> {
    let game = &rules.game;
    let meters = rules.clocks.iter().filter_map(|clock| clock.meter.as_ref()?.full.as_ref());
    [&game.setup, &game.start, &game.knockout, &game.at_limit].into_iter().flatten().chain(meters)
}
