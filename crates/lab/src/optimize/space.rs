//! The loadouts that one unit can have, as far as slots, locks and owning go. The rules may still refuse some.

use liza_lang::Names;
use liza_rules::{Card, Fallback, Holder, Kind, Rules, Scenario, Slot, SlotGroup, Unit};
use std::collections::{BTreeMap, BTreeSet};

/// For each group, positions in [`Space::items`]. They are sorted where their order cannot matter.
pub(super) type Loadout = Vec<Vec<usize>>;

pub(super) struct Space<'a> {
    pub scenario: &'a Scenario,
    pub side: usize,
    pub place: usize,
    pub groups: Vec<Group<'a>>,
    pub items: Vec<Item>,
    /// What the unit has, in the order of its slots: abilities, then equipment.
    pub worn: Vec<usize>,
    pub baseline: Loadout,
}

pub(super) struct Group<'a> {
    pub kind: Kind,
    /// `None` where the rules have no groups of this kind.
    pub declared: Option<(usize, &'a SlotGroup)>,
    pub fewest: usize,
    pub most: usize,
    pub is_ordered: bool,
    pub is_locked: bool,
    /// Items that must stay, by the position that they have now.
    pub kept: BTreeMap<usize, usize>,
    /// Those of them that must also keep that position.
    pub pinned: BTreeMap<usize, usize>,
    /// Positions that must stay empty.
    pub shut: BTreeSet<usize>,
}

/// An ability or a piece of equipment, with the values that its slot gives it.
pub(super) struct Item {
    pub group: usize,
    pub slot: Slot,
    /// How many there are to put on.
    pub copies: usize,
}

impl<'a> Space<'a> {
    /// The scenario must be legal.
    pub fn new(scenario: &'a Scenario, side: usize, place: usize) -> Self {
        let (rules, unit) = (&*scenario.rules, &scenario.sides[side].units[place]);
        let mut space = Self { scenario, side, place, groups: vec![], items: vec![], worn: vec![], baseline: vec![] };
        for (kind, slots) in [(Kind::Ability, unit.abilities(rules)), (Kind::Equipment, unit.equipment(rules))] {
            space.add_groups(kind, slots.len());
            for slot in slots {
                let group = space.group_of(kind, slot.holds).expect("a legal loadout fits its slots");
                let item = space.item(group, slot.clone());
                space.worn.push(item);
            }
            for (holds, _) in rules.all(kind) {
                let Some(group) = space.group_of(kind, holds) else { continue };
                if slots.iter().all(|slot| slot.holds != holds) {
                    space.item(group, Slot { holds, values: space.usual_values(group), span: None });
                }
            }
        }
        space.baseline = space.tidied((0..space.groups.len()).map(|group| space.worn_in(group)).collect());
        space
    }

    fn add_groups(&mut self, kind: Kind, filled: usize) {
        let rules = self.rules();
        let is_ordered = kind == Kind::Ability && order_can_matter(self.unit(), rules);
        let group = |declared: Option<(usize, &'a SlotGroup)>| Group {
            kind,
            declared,
            fewest: declared.map_or(filled, |_| 0),
            most: declared.map_or(filled, |(_, it)| it.count),
            is_ordered,
            is_locked: declared.is_some_and(|(_, it)| it.fixed),
            kept: BTreeMap::new(),
            pinned: BTreeMap::new(),
            shut: BTreeSet::new(),
        };
        let declared = rules.slots.iter().enumerate().filter(|(_, it)| it.holds_abilities == (kind == Kind::Ability));
        self.groups.extend(declared.map(Some).map(group));
        if self.groups.iter().all(|group| group.kind != kind) {
            self.groups.push(group(None));
        }
    }

    pub fn rules(&self) -> &'a Rules {
        &self.scenario.rules
    }

    pub fn unit(&self) -> &'a Unit {
        &self.scenario.sides[self.side].units[self.place]
    }

    pub fn holder(&self, item: usize) -> Holder {
        holder(self.groups[self.items[item].group].kind, self.items[item].slot.holds)
    }

    pub fn card(&self, item: usize) -> &'a Card {
        self.rules().card(self.holder(item))
    }

    /// `None` for what no slot can hold.
    pub fn group_of(&self, kind: Kind, holds: usize) -> Option<usize> {
        let (rules, wanted) = (self.rules(), self.rules().card(holder(kind, holds)).slot);
        let is_everyones = kind == Kind::Ability && rules.game.abilities.contains(&holds);
        let fits = |group: &Group| group.kind == kind && group.declared.map(|(index, _)| index) == wanted;
        self.groups.iter().position(fits).filter(|_| !is_everyones)
    }

    /// Adds it if it is new.
    pub fn item(&mut self, group: usize, slot: Slot) -> usize {
        let is_same = |it: &Item| it.group == group && it.slot.holds == slot.holds && it.slot.values == slot.values;
        self.items.iter().position(is_same).unwrap_or_else(|| {
            self.items.push(Item { group, slot, copies: self.groups[group].most_copies() });
            self.items.len() - 1
        })
    }

    pub fn items_of(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.items.len()).filter(move |item| self.items[*item].group == group && self.items[*item].copies > 0)
    }

    pub fn worn_in(&self, group: usize) -> Vec<usize> {
        self.worn.iter().copied().filter(|item| self.items[*item].group == group).collect()
    }

    /// For something new: the middle one of the unit's own values, lest it win or lose by its rank alone. A value in
    /// which things differ by themselves stays each one's own.
    fn usual_values(&self, group: usize) -> Names<f64> {
        let Group { kind, declared: Some((_, declared)), .. } = self.groups[group] else { return Names::new() };
        let (worn, all) = (self.worn_in(group), self.rules().all(kind));
        let usual = |name: &String| {
            let inside = all.iter().filter(|(holds, _)| self.group_of(kind, *holds) == Some(group));
            let mut defaults = inside.map(|(holds, _)| {
                let holder = holder(kind, *holds);
                let index = self.rules().card(holder).values.get_index_of(name)?;
                self.scenario.value(holder, index).items.first().copied()
            });
            let default = defaults.next()??;
            let given = worn.iter().map(|item| self.items[*item].slot.values.get(name).copied().unwrap_or(default));
            let mut given: Vec<f64> = given.collect();
            given.sort_by(f64::total_cmp);
            let middle = *given.get(given.len().checked_sub(1)? / 2)?;
            (middle != default && defaults.all(|it| it == Some(default))).then(|| (name.clone(), middle))
        };
        declared.values.iter().filter_map(usual).collect()
    }

    pub fn tidied(&self, mut loadout: Loadout) -> Loadout {
        let unordered = loadout.iter_mut().zip(&self.groups).filter(|(_, group)| !group.is_ordered);
        unordered.for_each(|(items, _)| items.sort_unstable());
        loadout
    }

    pub fn admits(&self, loadout: &Loadout) -> bool {
        let fits = |((group, items), worn): ((&Group, &Vec<usize>), &Vec<usize>)| {
            (!group.is_locked || items == worn)
                && (group.fewest..=group.room()).contains(&items.len())
                && items.iter().all(|item| count(items, *item) <= self.items[*item].copies)
                && without(&group.kept_items(), items).is_empty()
                && group.pinned.iter().all(|(position, item)| items.get(*position) == Some(item))
        };
        // In a game without a limit, a unit that can do nothing may make a fight that cannot end.
        let can_act = |loadout: &Loadout| {
            let mut abilities = self.groups.iter().zip(loadout).filter(|(group, _)| group.kind == Kind::Ability);
            abilities.any(|(_, items)| !items.is_empty()) || !self.rules().game.abilities.is_empty()
        };
        self.groups.iter().zip(loadout).zip(&self.baseline).all(fits) && (can_act(loadout) || !can_act(&self.baseline))
    }

    /// One kind's items in the order of their slots. What stays keeps its slot, where the order is free.
    pub fn laid_out(&self, loadout: &Loadout, kind: Kind) -> Vec<usize> {
        let in_place = |(group, items): (usize, &Vec<usize>)| match &self.groups[group] {
            it if it.kind != kind => Vec::new(),
            it if it.is_ordered => items.clone(),
            _ => {
                let worn = self.worn_in(group);
                let (mut new, mut gone) = (without(items, &worn).into_iter(), without(&worn, items));
                let stays =
                    worn.into_iter().filter_map(|item| if take(&mut gone, item) { new.next() } else { Some(item) });
                stays.collect::<Vec<_>>().into_iter().chain(new).collect()
            }
        };
        let mut groups: Vec<_> = loadout.iter().enumerate().map(|it| in_place(it).into_iter()).collect();
        let mut all: Vec<usize> = self.worn.iter().filter_map(|item| groups[self.items[*item].group].next()).collect();
        all.extend(groups.into_iter().flatten());
        all
    }

    /// The scenario, with this loadout on the unit.
    pub fn wearing(&self, loadout: &Loadout) -> Scenario {
        let slots = |kind| self.laid_out(loadout, kind).iter().map(|item| self.items[*item].slot.clone()).collect();
        let mut scenario = self.scenario.clone();
        let sheet = &mut scenario.sides[self.side].units[self.place].sheet;
        (sheet.abilities, sheet.equip) = (Some(slots(Kind::Ability)), Some(slots(Kind::Equipment)));
        scenario
    }
}

impl Group<'_> {
    /// How many of its slots may be filled.
    pub fn room(&self) -> usize {
        self.most - self.shut.len()
    }

    pub fn kept_items(&self) -> Vec<usize> {
        self.kept.values().copied().collect()
    }

    pub fn most_copies(&self) -> usize {
        if self.kind == Kind::Ability { 1 } else { self.most }
    }
}

fn holder(kind: Kind, index: usize) -> Holder {
    if kind == Kind::Ability { Holder::Ability(index) } else { Holder::Status(index) }
}

/// It can if the policy takes the first ability that suits it, or if a script goes through them in turn.
fn order_can_matter(unit: &Unit, rules: &Rules) -> bool {
    let (policy, game) = (&rules.policies[unit.policy(rules)], &rules.game);
    let common = [&game.setup, &game.start, &game.knockout, &game.at_limit, &game.end].into_iter().flatten();
    let mut scripts = common
        .chain(rules.clocks.iter().filter_map(|clock| clock.meter.as_ref()?.full.as_ref()))
        .chain(rules.abilities.iter().flat_map(|ability| ability.scripts()))
        .chain(rules.statuses.iter().flat_map(|status| status.scripts()));
    policy.otherwise == Fallback::First
        || !policy.preferences.is_empty()
        || scripts.any(|script| script.uses.walks_abilities)
}

pub(super) fn count(items: &[usize], item: usize) -> usize {
    items.iter().filter(|it| **it == item).count()
}

/// Removes one copy, and says whether there was one.
fn take(items: &mut Vec<usize>, item: usize) -> bool {
    items.iter().position(|it| *it == item).map(|position| items.remove(position)).is_some()
}

/// `items`, less one copy for each of `others`.
pub(super) fn without(items: &[usize], others: &[usize]) -> Vec<usize> {
    let mut others = others.to_vec();
    items.iter().copied().filter(|item| !take(&mut others, *item)).collect()
}
