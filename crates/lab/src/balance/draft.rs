//! Draws random teams within a budget.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Costs such as 0.1 do not add up exactly.
const SLACK: f64 = 1e-9;

pub(super) struct Draft {
    /// Each member with its cost, the cheapest first.
    pool: Vec<(usize, f64)>,
    size: usize,
    budget: f64,
    repeats: bool,
    dice: SplitMix64,
}

impl Draft {
    pub fn new(mut pool: Vec<(usize, f64)>, size: usize, budget: Option<f64>, repeats: bool, seed: u64) -> Self {
        pool.sort_by(|(_, one), (_, next)| one.total_cmp(next));
        let budget = budget.map_or(f64::INFINITY, |budget| budget + SLACK);
        Self { pool, size, budget, repeats, dice: SplitMix64::seed_from_u64(seed) }
    }

    /// The least that a whole team costs if it begins with these positions of the pool.
    fn least_cost(&self, team: &[usize]) -> f64 {
        let others = (0..).map(|at| if self.repeats { 0 } else { at }).filter(|at| self.repeats || !team.contains(at));
        team.iter().copied().chain(others).take(self.size).map(|at| self.pool[at].1).sum()
    }

    pub fn cheapest_team(&self) -> f64 {
        self.least_cost(&[])
    }

    pub fn can_afford(&self, member: usize) -> bool {
        self.pool.iter().position(|(it, _)| *it == member).is_some_and(|at| self.least_cost(&[at]) <= self.budget)
    }

    fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.dice.next_u64()) * count as u128) >> 64) as usize
    }

    /// Each pick is any member that leaves the team affordable.
    pub fn team(&mut self) -> Vec<usize> {
        let (mut team, mut open): (Vec<usize>, Vec<_>) = (Vec::new(), (0..self.pool.len()).collect());
        while team.len() < self.size {
            // The cheapest is affordable whatever the rounding says, since the pick before allowed for it.
            let affordable = open.partition_point(|at| self.least_cost(&[&team[..], &[*at]].concat()) <= self.budget);
            let pick = self.below(affordable.max(1));
            team.push(if self.repeats { open[pick] } else { open.remove(pick) });
        }
        // The last picks tend to be cheap, and a place in the team can matter.
        (1..team.len()).for_each(|place| team.swap(place, self.below(place + 1)));
        team.into_iter().map(|at| self.pool[at].0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn teams(repeats: bool) -> Vec<Vec<usize>> {
        let mut draft = Draft::new(vec![(5, 0.5), (1, 0.1), (2, 0.2), (3, 0.3)], 2, Some(0.5), repeats, 1);
        let sorted = |mut team: Vec<usize>| {
            team.sort_unstable();
            team
        };
        (0..200).map(|_| sorted(draft.team())).collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn every_affordable_team_is_drawn_and_no_other() {
        assert_eq!(teams(false), [[1, 2], [1, 3], [2, 3]]);
        assert_eq!(teams(true), [[1, 1], [1, 2], [1, 3], [2, 2], [2, 3]]);
    }
}
