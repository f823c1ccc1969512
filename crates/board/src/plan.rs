//! The choice of where to stand and where to aim.

use crate::{Anchor, Area, Cell, Cells, Direction, Grid, Offset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    MostTargets,
    ShortestWalk,
    BestTarget,
    MostDistance,
}

/// What one point of each priority is worth, so that a plan's merit is a single number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference([i64; 4]);

impl Preference {
    /// Those of the first three priorities that are left out follow, in their usual order.
    pub fn new(stated: &[Priority]) -> Self {
        // More than any count, walk, rank or distance.
        const BITS: u32 = 12;
        let (mut worth, mut next) = ([0; 4], 1 << (3 * BITS));
        for priority in stated.iter().chain(&[Priority::MostTargets, Priority::ShortestWalk, Priority::BestTarget]) {
            if worth[*priority as usize] == 0 {
                worth[*priority as usize] = next;
                next >>= BITS;
            }
        }
        Self(worth)
    }

    #[inline]
    fn merit(&self, caught: u32, walk: u32, rank: u32, distance: u32) -> i64 {
        let [per_caught, per_step, per_rank, per_distance] = self.0;
        i64::from(caught) * per_caught - i64::from(walk) * per_step - i64::from(rank) * per_rank
            + i64::from(distance) * per_distance
    }
}

/// A unit of the group that a cast is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// `None` for the caster, who is wherever it walks to.
    pub cell: Option<Cell>,
    /// How many are a better target; `None` if it counts when caught but may not be aimed at.
    pub rank: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cast<'a> {
    pub grid: Grid,
    pub free: &'a Cells,
    pub from: Cell,
    pub forward: Direction,
    pub steps: u32,
    pub range: u32,
    pub area: Option<&'a Area>,
    pub prefer: Preference,
    pub group: &'a [Target],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plan {
    pub stand: Cell,
    pub steps: u32,
    pub aim: Cell,
    /// A position in the group.
    pub target: usize,
}

/// Keeps its working space from one cast to the next.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// Where the caster can stand, nearest first. It is filled only as far as it is read.
    stands: Vec<(Cell, u32)>,
    best: Vec<Plan>,
    /// How many choices the last plan looked at.
    pub effort: usize,
}

struct Search<'a> {
    cast: &'a Cast<'a>,
    planner: &'a mut Planner,
    unseen: Cells,
    /// How many of the stands have had their neighbours listed.
    opened: usize,
    merit: i64,
}

impl Planner {
    /// Every plan that no other beats.
    pub fn plan(&mut self, cast: &Cast) -> &[Plan] {
        self.stands.clear();
        self.stands.push((cast.from, 0));
        self.best.clear();
        self.effort = 0;
        let mut search = Search { cast, planner: self, unseen: cast.free.clone(), opened: 0, merit: i64::MIN };
        search.unseen.remove(cast.from);
        let aims = cast.area.filter(|area| area.anchor == Anchor::Cell).map(|area| &area.swept[..]);
        for (index, target) in cast.group.iter().enumerate() {
            let Some(rank) = target.rank else { continue };
            let most = cast.most_caught_with(target.cell);
            for from_aim in aims.unwrap_or(&[Offset::new(0, 0)]) {
                search.weigh(index, rank, from_aim.reversed(), most);
            }
        }
        &self.best
    }

    /// What the last plan found.
    pub fn best(&self) -> &[Plan] {
        &self.best
    }
}

impl Cast<'_> {
    /// No way of catching the unit on `cell` catches more than this.
    #[inline]
    fn most_caught_with(&self, cell: Option<Cell>) -> u32 {
        let Some(area) = self.area else { return 1 };
        let is_near = |other: &&Target| match (cell, other.cell) {
            (Some(cell), Some(other)) if area.anchor != Anchor::Target => self.grid.distance(cell, other) <= area.width,
            _ => true,
        };
        self.group.iter().filter(is_near).count() as u32
    }

    /// How many are caught, unless the target is missed.
    #[inline]
    fn caught(&self, stand: Cell, aim: Cell, target: Cell) -> Option<u32> {
        let Some(area) = self.area else { return Some(1) };
        let lie = area.lie(self.grid, stand, aim, self.forward);
        let covers = |cell| area.covers(self.grid, lie, cell);
        let count = || self.group.iter().map(|unit| u32::from(covers(unit.cell.unwrap_or(stand)))).sum();
        (area.anchor == Anchor::Target || covers(target)).then(count)
    }

    /// Whether an aim catches the same from every stand.
    #[inline]
    fn ignores_stand(&self) -> bool {
        let is_fixed = |area: &Area| !area.turns && area.anchor != Anchor::Caster;
        self.area.is_none_or(|area| is_fixed(area) && self.group.iter().all(|unit| unit.cell.is_some()))
    }
}

impl Search<'_> {
    /// Tries each stand for one aim, which lies at `to_aim` from the target, while any could still be among the best.
    #[inline]
    fn weigh(&mut self, index: usize, rank: u32, to_aim: Offset, mut most: u32) {
        let Cast { grid, from, range, prefer, .. } = *self.cast;
        let fixed = self.cast.group[index].cell;
        let (mut least_walk, mut known) = (0, None);
        let farthest = range.min(1 << 8) + grid.tiling.length(to_aim);
        self.planner.effort += 1;
        if let Some(target) = fixed {
            let Some(aim) = grid.shift(target, to_aim) else { return };
            least_walk = grid.distance(from, aim).saturating_sub(range);
            if least_walk > self.cast.steps || prefer.merit(most, least_walk, rank, farthest) < self.merit {
                return;
            }
            if self.cast.ignores_stand() {
                known = self.cast.caught(from, aim, target);
                most = known.unwrap_or(0);
            }
        }
        if prefer.merit(most, least_walk, rank, farthest) < self.merit {
            return;
        }
        let mut next = 0;
        while let Some((stand, steps)) = self.stand(next) {
            next += 1;
            if prefer.merit(most, steps, rank, farthest) < self.merit {
                break;
            }
            let target = fixed.unwrap_or(stand);
            if steps >= least_walk
                && let Some(aim) = grid.shift(target, to_aim).filter(|aim| grid.distance(stand, *aim) <= range)
                && let Some(caught) = known.or_else(|| self.cast.caught(stand, aim, target))
            {
                let merit = prefer.merit(caught, steps, rank, grid.distance(stand, target));
                if merit > self.merit {
                    self.merit = merit;
                    self.planner.best.clear();
                }
                if merit == self.merit {
                    self.planner.best.push(Plan { stand, steps, aim, target: index });
                }
            }
        }
        self.planner.effort += next;
    }

    #[inline]
    fn stand(&mut self, index: usize) -> Option<(Cell, u32)> {
        let stands = &mut self.planner.stands;
        while index >= stands.len() {
            let (cell, steps) = *stands.get(self.opened).filter(|(_, steps)| *steps < self.cast.steps)?;
            self.opened += 1;
            for next in self.cast.grid.neighbours(cell) {
                if self.unseen.contains(next) {
                    self.unseen.remove(next);
                    stands.push((next, steps + 1));
                }
            }
        }
        Some(stands[index])
    }
}
