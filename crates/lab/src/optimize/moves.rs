//! The loadouts that are one change away from another.

use super::space::{Loadout, Space};

impl Space<'_> {
    /// In families of rivals: for each slot what could take its place, then for each group what could be added, and
    /// then its other orders.
    ///
    /// Where the rules refuse an addition although its group has room, slots may be shared between groups. So it is
    /// also tried in place of what the other groups hold.
    pub fn moves(&self, from: &Loadout, is_legal: &mut dyn FnMut(&Loadout) -> bool) -> Vec<Vec<Loadout>> {
        let changed = |from: &Loadout, group: usize, change: &dyn Fn(&mut Vec<usize>)| {
            let mut loadout = from.clone();
            change(&mut loadout[group]);
            self.tidied(loadout)
        };
        let (mut rest, mut crowded) = (Vec::new(), Vec::new());
        for (group, items) in from.iter().enumerate() {
            let positions = if self.groups[group].is_ordered { 0 } else { items.len() }..=items.len();
            let mut added = Vec::new();
            for item in self.items_of(group) {
                let ways = positions.clone().map(|at| changed(from, group, &|items| items.insert(at, item)));
                let ways: Vec<_> = ways.filter(|loadout| self.admits(loadout)).collect();
                match ways.last().filter(|last| !is_legal(last)) {
                    Some(last) => crowded.push((group, last.clone())),
                    None => added.extend(ways),
                }
            }
            let moved = |(old, new): (usize, usize)| {
                changed(from, group, &|items| {
                    let item = items.remove(old);
                    items.insert(new, item);
                })
            };
            let pairs = (0..items.len()).flat_map(|old| (0..items.len()).map(move |new| (old, new)));
            rest.extend([added, pairs.filter(|_| self.groups[group].is_ordered).map(moved).collect()]);
        }
        let mut families = Vec::new();
        for (group, items) in from.iter().enumerate() {
            for at in 0..items.len() {
                let emptied = |from: &Loadout| changed(from, group, &|items| _ = items.remove(at));
                let replaced = self.items_of(group).map(|item| changed(from, group, &|items| items[at] = item));
                let traded = crowded.iter().filter(|(other, _)| *other != group).map(|(_, loadout)| emptied(loadout));
                families.push(replaced.chain(traded).chain([emptied(from)]).collect());
            }
        }
        families.extend(rest);
        families.iter_mut().for_each(|family: &mut Vec<_>| family.retain(|it| it != from && self.admits(it)));
        families
    }
}
