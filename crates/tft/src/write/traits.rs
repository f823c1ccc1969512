//! Each trait as a tag, a table of tiers and the statuses that carry its bonus.

use super::Shared;
use super::document::{Document, about, list, number, set_dotted, table};
use super::scripts::{Holder, Writer};
use crate::Marks;
use crate::data::{Tier, Trait};
use crate::effect::{Deed, Who};
use crate::read::Described;
use toml_edit::{InlineTable, Table};

pub fn traits(shared: &mut Shared, marks: &mut Marks) -> String {
    let mut file = Document::new(
        "The traits. A table gives the tier by the number of champions fielded, and a list holds a number for each tier.",
    );
    let (mut calls, undescribed) = (String::new(), Trait::default());
    for (name, id) in shared.trait_ids.clone() {
        let data = shared.set.traits.iter().find(|it| it.name.as_deref() == Some(name)).unwrap_or(&undescribed);
        let mut tiers: Vec<&Tier> = data.effects.iter().filter(|tier| fewest(tier) >= 1).collect();
        tiers.sort_by_key(|tier| fewest(tier));
        tiers.dedup_by_key(|tier| fewest(tier));
        let described = crate::read::team_trait(data, &tiers);
        let mut add = |status: &str, thing: Table, deeds: &[Deed], whole_side| {
            add_bonus(&mut file, (status, name), thing, deeds, shared);
            let side = if whole_side { ", whole_side: true" } else { "" };
            calls += &format!("activate(status.{status}, tag.{id}, {id}_tier[fielded(tag.{id})]{side})\n");
        };
        let (for_side, for_members) = by_reach(&described);
        add(&id, about(&id, name, &described, marks), &for_members, false);
        if !for_side.is_empty() {
            add(&format!("{id}__side"), table([("name", name.into())]), &for_side, true);
        }
        if described.reading.ambushes {
            calls += &format!("for u in allies where has_trait(u, tag.{id}) {{ apply(u, ambush) }}\n");
        }
        file.add("table", &format!("{id}_tier"), table([("stepped", true.into()), ("rows", rows(&tiers).into())]));
    }
    file.add("procedure", "traits", table([("do", calls.into())]));
    file.finish()
}

fn fewest(tier: &Tier) -> usize {
    tier.min_units.0.unwrap_or(0.0) as usize
}

/// A status on every ally gives each its own share of what the side gains.
fn by_reach(described: &Described) -> (Vec<Deed>, Vec<Deed>) {
    let (mut for_side, for_members): (Vec<Deed>, _) =
        described.reading.deeds.iter().cloned().partition(|deed| deed.who == Who::AllAllies);
    for_side.iter_mut().for_each(|deed| deed.who = Who::Owner);
    (for_side, for_members)
}

fn add_bonus(file: &mut Document, (id, name): (&str, &str), mut thing: Table, deeds: &[Deed], shared: &mut Shared) {
    thing["tags"] = list(["trait"]).into();
    set_dotted(&mut thing, "variables", "tier", 1);
    let statuses = Writer::new(id, name, Holder::Trait, &mut shared.status_ids).status(&mut thing, deeds);
    file.add("status", id, thing);
    statuses.into_iter().for_each(|(id, status)| file.add("status", &id, status));
}

fn rows(tiers: &[&Tier]) -> InlineTable {
    let mut rows = InlineTable::from_iter([("0", 0)]);
    for (index, tier) in tiers.iter().enumerate() {
        rows.insert(fewest(tier).to_string(), number((index + 1) as f64));
        // Some traits hold only at exact counts. A last tier's upper bound is otherwise far above any board.
        let past = tier.max_units.0.map(|most| most as usize + 1).filter(|past| *past > fewest(tier));
        if let Some(past) = past.filter(|past| tiers.get(index + 1).is_some_and(|next| *past < fewest(next))) {
            rows.insert(past.to_string(), 0.into());
        }
    }
    if tiers.is_empty() {
        rows.insert("1", 1.into());
    }
    rows
}
