//! The board, and what code asks about it.
//!
//! Code moves the units itself, by writing their cells into memory. The running fight only answers questions.

use super::small;
use liza_board::{Area, Cell, Cells, Direction, Grid, MAX_SIDE, Offset};
use liza_lang::id_value;
use liza_rules::Scenario;

#[derive(Debug)]
pub(crate) struct Space {
    pub grid: Grid,
    pub cells: Cells,
    pub areas: Vec<Area>,
    /// By row: the way to the enemy's zone.
    pub forward: Vec<Direction>,
}

/// Each comment lists the arguments. No cell may be `none`, unless the comment says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Query {
    /// cell or `none`
    X,
    /// cell or `none`
    Y,
    /// x, y
    CellAt,
    /// cell. Gives the unit that takes it up.
    Holder,
    /// from, goal, steps, range
    Reaches,
    /// cell, caster, the caster's cell, aim; any may be `none`
    Covers {
        area: usize,
    },

    /// centre, radius. Offers each cell to the selector.
    Around {
        selector: usize,
    },
    /// caster, the caster's cell or `none`, aim
    Covered {
        selector: usize,
        area: usize,
    },

    /// from, goal, steps, range, the row that draws. Gives where it ends, and leaves [`Detail::Steps`].
    Walk {
        stream: u32,
    },
    /// from, the cell to move away from, steps. Gives the same.
    Slide,
    /// from, goal, the row that draws, the mover's own cell or `none`. Gives the cell, or `none` on a full board.
    Land {
        stream: u32,
    },

    /// Begins a cast's group.
    Gather,
    /// unit, its cell, whether it may be the target, keys
    Consider,
    /// caster, from, steps, range. Gives the target or `none`, and leaves each [`Detail`].
    Plan {
        ability: u32,
        ties: u32,
    },
    /// caster, from, steps, range. Whether there is any plan.
    CanPlan {
        ability: u32,
    },
    Detail(Detail),
}

/// What the last move or plan found, besides what it gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Detail {
    Steps,
    Stand,
    Aim,
}

impl Query {
    pub fn only_reads(self) -> bool {
        use Query::{CanPlan, CellAt, Covers, Detail, Holder, Reaches, X, Y};
        matches!(self, X | Y | CellAt | Holder | Reaches | Covers { .. } | CanPlan { .. } | Detail(_))
    }
}

impl Space {
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let (rules, board) = (&scenario.rules, scenario.rules.board.as_ref()?);
        let grid = board.grid;
        // `none` and the field face as the first side does.
        let sides = [0].into_iter().chain(scenario.units().map(|(side, _)| side)).chain([0]);
        Some(Self {
            grid,
            cells: Cells::all(grid),
            areas: rules.areas.iter().map(|area| Area::new(grid.tiling, &area.figure, area.anchor)).collect(),
            forward: sides.map(|side| grid.forward(&board.zones, side)).collect(),
        })
    }
}

/// The distance between any two cells, by their values. It is 0 from `none`.
#[derive(Debug, Default)]
pub(crate) struct Distances {
    /// By a cell's value: its coordinates as one number, so that subtracting two gives their offset.
    places: Vec<u16>,
    /// By offset.
    lengths: Vec<u8>,
}

impl Distances {
    /// Leaves room for any offset across, which on hexes leans by up to half the rows.
    const STRIDE: i32 = 4 * MAX_SIDE as i32;
    const MIDDLE: i32 = Self::STRIDE * MAX_SIDE as i32;

    pub fn of(grid: Grid) -> Self {
        let (side, origin) = (MAX_SIDE as i32, Cell::default());
        let place = |Offset { across, down }| Self::MIDDLE + down * Self::STRIDE + across;
        let places = (0..MAX_SIDE * MAX_SIDE).map(|index| place(grid.offset(origin, Cell::from_index(index))) as u16);
        let mut lengths = vec![0; 2 * Self::MIDDLE as usize];
        for offset in (1 - side..side).flat_map(|down| (-2 * side..2 * side).map(move |it| Offset::new(it, down))) {
            lengths[place(offset) as usize] = grid.tiling.length(offset) as u8;
        }
        Self { places: [0].into_iter().chain(places).collect(), lengths }
    }

    /// The same with no test for `none`: a number for each cell to start from and to go to, and lengths by their sum.
    #[cfg(target_arch = "x86_64")]
    pub fn as_sums(&self) -> (Vec<usize>, Vec<usize>, Vec<u8>) {
        let (middle, past) = (Self::MIDDLE as usize, 4 * Self::MIDDLE as usize);
        let places = || self.places.iter().skip(1).map(|place| usize::from(*place));
        let from = [past].into_iter().chain(places().map(|place| 2 * middle - place));
        let to = [past].into_iter().chain(places());
        let mut lengths = vec![0; 2 * past + 8];
        lengths[middle..][..self.lengths.len()].copy_from_slice(&self.lengths);
        (from.collect(), to.collect(), lengths)
    }

    #[inline(always)]
    pub fn between(&self, from: f64, to: f64) -> f64 {
        match (self.places[small(from)], self.places[small(to)]) {
            (0, _) | (_, 0) => 0.0,
            (from, to) => self.lengths[Self::MIDDLE as usize + usize::from(to) - usize::from(from)].into(),
        }
    }
}

pub(crate) fn cell_value(cell: Cell) -> f64 {
    id_value(cell.index())
}

#[inline(always)]
pub(crate) fn cell_of(value: f64) -> Option<Cell> {
    small(value).checked_sub(1).map(Cell::from_index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use liza_board::Tiling;

    #[test]
    fn the_table_agrees_with_the_geometry_on_the_largest_boards() {
        for tiling in [Tiling::Square, Tiling::Hex] {
            let grid = Grid { tiling, columns: MAX_SIDE as u8, rows: MAX_SIDE as u8 };
            let distances = Distances::of(grid);
            for (from, to) in grid.cells().flat_map(|from| grid.cells().map(move |to| (from, to))) {
                assert_eq!(distances.between(cell_value(from), cell_value(to)), f64::from(grid.distance(from, to)));
            }
            assert_eq!(distances.between(0.0, cell_value(Cell { x: 5, y: 5 })), 0.0);
        }
    }
}
