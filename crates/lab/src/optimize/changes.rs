//! How a loadout differs from the one that the unit has.

use super::space::{Loadout, Space, without};

/// An item that goes, one that comes, or both. The same one twice has only moved.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub removed: Option<usize>,
    pub added: Option<usize>,
}

impl Space<'_> {
    pub fn steps_to(&self, loadout: &Loadout) -> Vec<Step> {
        let (mut steps, mut gone, mut new) = (Vec::new(), Vec::new(), Vec::new());
        for (group, items) in loadout.iter().enumerate() {
            let worn = self.worn_in(group);
            let (removed, added) = (without(&worn, items), without(items, &worn));
            steps.extend(removed.iter().zip(&added).map(|(old, new)| Step { removed: Some(*old), added: Some(*new) }));
            gone.extend(removed.iter().skip(added.len()));
            new.extend(added.iter().skip(removed.len()));
            if self.groups[group].is_ordered {
                steps.extend(moved(&worn, items).into_iter().map(|it| Step { removed: Some(it), added: Some(it) }));
            }
        }
        // Groups may share their slots, and then a trade between them is one change.
        let unpaired = 0..gone.len().max(new.len());
        steps.extend(unpaired.map(|at| Step { removed: gone.get(at).copied(), added: new.get(at).copied() }));
        steps
    }
}

/// The fewest of the items in both lists that must move: those outside a longest run that is still in order.
fn moved(before: &[usize], after: &[usize]) -> Vec<usize> {
    let places: Vec<usize> = after.iter().filter_map(|item| before.iter().position(|it| it == item)).collect();
    let mut runs: Vec<Vec<usize>> = Vec::new();
    for &place in &places {
        let longest = runs.iter().filter(|run| run.last() < Some(&place)).max_by_key(|run| run.len());
        runs.push([longest.map_or(&[][..], Vec::as_slice), &[place]].concat());
    }
    let staying = runs.into_iter().max_by_key(Vec::len).unwrap_or_default();
    without(&places, &staying).into_iter().map(|place| before[place]).collect()
}

#[cfg(test)]
mod tests {
    use super::moved;

    #[test]
    fn an_order_is_reached_by_the_fewest_moves() {
        assert_eq!(moved(&[1, 2, 3, 4], &[4, 1, 2, 3]), [4]);
        assert_eq!(moved(&[1, 2, 3, 4], &[2, 3, 4, 1]), [1]);
        assert_eq!(moved(&[1, 2, 3, 4], &[4, 3, 2, 1]).len(), 3);
        assert!(moved(&[1, 2, 3, 4], &[9, 1, 3]).is_empty());
    }
}
