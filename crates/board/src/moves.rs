//! Walking, landing and sliding. In each, `free` holds the mover's own cell, and `draw` picks one of so many, from 0.

use crate::{Cell, Cells, Grid, Offset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub to: Cell,
    pub steps: u32,
}

/// Keeps its working space from one walk to the next.
#[derive(Clone, Debug, Default)]
pub struct Walker {
    /// The free cells that are at most so many steps from the end of the walk.
    within: Vec<Cells>,
}

impl Walker {
    /// Up to `steps` along a shortest way to within `range` of `goal`, or to as near as there is a way to.
    pub fn walk(
        &mut self,
        grid: Grid,
        free: &Cells,
        (from, goal): (Cell, Cell),
        (steps, range): (u32, u32),
        mut draw: impl FnMut(usize) -> usize,
    ) -> Move {
        let mut walked = Move { to: from, steps: 0 };
        let distance = grid.distance(from, goal);
        if distance <= range || steps == 0 {
            return walked;
        }
        let ends = |range| Cells::around(grid, goal, range);
        let length = self.search(grid, free, from, ends(range).and(free)).or_else(|| {
            let open = grid.flood(free, from, u32::MAX);
            let nearest = (range + 1..distance).map(|range| ends(range).and(&open)).find(|ends| !ends.is_empty())?;
            self.search(grid, free, from, nearest)
        });
        for nearer in self.within[..length.unwrap_or(0)].iter().rev().take(steps as usize) {
            let (mut ways, mut count) = ([from; 6], 0);
            for way in grid.neighbours(walked.to).filter(|way| nearer.contains(*way)) {
                ways[count] = way;
                count += 1;
            }
            walked = Move { to: ways[if count > 1 { draw(count) } else { 0 }], steps: walked.steps + 1 };
        }
        walked
    }

    /// The length of the shortest way from `from` to any of `ends`.
    #[inline]
    fn search(&mut self, grid: Grid, free: &Cells, from: Cell, ends: Cells) -> Option<usize> {
        self.within.clear();
        self.within.push(ends);
        let mut length = 0;
        while !self.within[length].contains(from) {
            self.within.push(Cells::NONE);
            let (near, far) = self.within.split_at_mut(length + 1);
            if !near[length].spread(grid, free, &mut far[0]) {
                return None;
            }
            length += 1;
        }
        Some(length)
    }
}

impl Grid {
    /// The cells that a walk of up to `steps` can end on.
    pub fn flood(self, free: &Cells, from: Cell, steps: u32) -> Cells {
        let (mut reached, mut next) = (Cells::from_iter([from]), Cells::NONE);
        for _ in 0..steps {
            if !reached.spread(self, free, &mut next) {
                break;
            }
            reached.clone_from(&next);
        }
        reached
    }

    /// Whether a walk of up to `steps` can end within `range` of `goal`.
    pub fn reaches(self, free: &Cells, (from, goal): (Cell, Cell), (steps, range): (u32, u32)) -> bool {
        let least = self.distance(from, goal).saturating_sub(range);
        least == 0 || least <= steps && !self.flood(free, from, steps).and(&Cells::around(self, goal, range)).is_empty()
    }

    /// The free cell nearest to `goal`, and of those the nearest to `from`. `None` on a full board.
    pub fn landing(self, free: &Cells, (from, goal): (Cell, Cell), draw: impl FnOnce(usize) -> usize) -> Option<Cell> {
        if free.contains(goal) {
            return Some(goal);
        }
        let radii = 1..u32::from(self.columns) + u32::from(self.rows);
        let near = radii.map(|radius| Cells::around(self, goal, radius).and(free)).find(|near| !near.is_empty())?;
        let least = near.iter().map(|cell| self.distance(from, cell)).min()?;
        let best = || near.iter().filter(|cell| self.distance(from, *cell) == least);
        let count = best().count();
        best().nth(if count > 1 { draw(count) } else { 0 })
    }

    /// Straight away from `source`, or towards it if `steps` is negative, for as long as that goes on being so.
    pub fn slide(self, free: &Cells, from: Cell, source: Cell, steps: i32) -> Move {
        let mut slid = Move { to: from, steps: 0 };
        let Some(away) = self.facing(source, from) else { return slid };
        let away: Offset = self.tiling.steps()[away];
        let step = if steps < 0 { away.reversed() } else { away };
        while slid.steps < steps.unsigned_abs()
            && let Some(next) = self.shift(slid.to, step).filter(|next| free.contains(*next))
            && (steps > 0 || self.distance(next, source) < self.distance(slid.to, source))
        {
            slid = Move { to: next, steps: slid.steps + 1 };
        }
        slid
    }
}
