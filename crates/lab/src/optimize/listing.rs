//! Every loadout of a space, if there are few.

use super::space::{Loadout, Space, count, without};

/// Dead ends that may be met for each way of filling a group.
const PATIENCE: usize = 16;

impl Space<'_> {
    /// `None` if there are more than `most`.
    pub fn list(&self, most: usize) -> Option<Vec<Loadout>> {
        let mut all: Vec<Loadout> = vec![Vec::new()];
        for (index, group) in self.groups.iter().enumerate() {
            let mut filling = Filling { space: self, group: index, ways: Vec::new(), steps: most * PATIENCE };
            match group.is_locked {
                true => filling.ways.push(self.baseline[index].clone()),
                false if group.is_ordered => filling.extend(&mut Vec::new(), 0, most / all.len())?,
                false => filling.extend(&mut group.kept_items(), 0, most / all.len())?,
            }
            let with = |start: &Loadout, way: &Vec<usize>| [&start[..], std::slice::from_ref(way)].concat();
            all = all.iter().flat_map(|start| filling.ways.iter().map(|way| with(start, way))).collect();
        }
        Some(all.into_iter().map(|loadout| self.tidied(loadout)).filter(|loadout| self.admits(loadout)).collect())
    }
}

/// The ways to fill one group.
struct Filling<'a> {
    space: &'a Space<'a>,
    group: usize,
    ways: Vec<Vec<usize>>,
    steps: usize,
}

impl Filling<'_> {
    /// Where order is free, only items from `least` on are added, so that each way comes up once.
    fn extend(&mut self, items: &mut Vec<usize>, least: usize, most: usize) -> Option<()> {
        let (space, group) = (self.space, &self.space.groups[self.group]);
        let missing = without(&group.kept_items(), items).len();
        if items.len() + missing > group.room() {
            return Some(());
        }
        self.steps = self.steps.checked_sub(1)?;
        if missing == 0 && items.len() >= group.fewest {
            self.ways.push(items.clone());
        }
        if self.ways.len() > most {
            return None;
        }
        let pinned = group.pinned.get(&items.len()).copied();
        for item in space.items_of(self.group).filter(|item| *item >= least) {
            let fits = pinned.map_or_else(|| group.pinned.values().all(|it| *it != item), |it| it == item);
            if fits && items.len() < group.room() && count(items, item) < space.items[item].copies {
                items.push(item);
                self.extend(items, if group.is_ordered { 0 } else { item }, most)?;
                items.pop();
            }
        }
        Some(())
    }
}
