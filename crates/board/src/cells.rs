//! A set of cells as one word a row, so that a whole frontier takes a step at once.

use crate::{Cell, Grid, MAX_SIDE, Tiling};

/// With an empty row above and below, so that spreading needs no test for the edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells([u32; MAX_SIDE + 2]);

/// Rows are worked on this many at a time, which the compiler turns into vector instructions.
const BATCH: usize = 4;

impl Cells {
    pub const NONE: Self = Self([0; MAX_SIDE + 2]);

    pub fn all(grid: Grid) -> Self {
        let mut all = Self::NONE;
        all.0[1..=usize::from(grid.rows)].fill(span(0, i32::from(grid.columns) - 1));
        all
    }

    /// The cells of the board within `radius` of `centre`.
    #[inline]
    pub fn around(grid: Grid, centre: Cell, radius: u32) -> Self {
        let (mut cells, radius) = (Self::NONE, radius.min(2 * MAX_SIDE as u32) as i32);
        let (x, y) = (i32::from(centre.x), i32::from(centre.y));
        for row in (y - radius).max(0)..=(y + radius).min(i32::from(grid.rows) - 1) {
            let down = row - y;
            let (left, right) = match grid.tiling {
                Tiling::Square => (radius - down.abs(), radius - down.abs()),
                Tiling::Hex => (radius + down.min(0), radius - down.max(0)),
            };
            let middle = x - grid.tiling.lean(y) + grid.tiling.lean(row);
            cells.0[row as usize + 1] = span((middle - left).max(0), (middle + right).min(i32::from(grid.columns) - 1));
        }
        cells
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[row(cell)] & bit(cell) != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[row(cell)] |= bit(cell);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[row(cell)] &= !bit(cell);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline]
    pub fn and(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(row, other)| *row &= other);
        self
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0[1..=MAX_SIDE].iter().zip(0..).flat_map(|(row, y)| {
            let rest = std::iter::successors(Some(*row), |row| Some(row & row.wrapping_sub(1)));
            rest.take_while(|row| *row != 0).map(move |row| Cell { x: row.trailing_zeros() as u8, y })
        })
    }

    /// Makes `into` these cells and their neighbours, of those that are `free`, and says whether that is a change.
    #[inline]
    pub(crate) fn spread(&self, grid: Grid, free: &Self, into: &mut Self) -> bool {
        let slant = if grid.tiling == Tiling::Hex { u32::MAX } else { 0 };
        let (even, odd) = ([slant, 0, slant, 0], [0, slant, 0, slant]);
        let mut changed = [0; BATCH];
        for top in (0..usize::from(grid.rows).min(MAX_SIDE).div_ceil(BATCH)).map(|batch| batch * BATCH) {
            let (rows, free) = (&self.0[top..top + BATCH + 2], &free.0[top + 1..top + BATCH + 1]);
            let into = &mut into.0[top + 1..top + BATCH + 1];
            for at in 0..BATCH {
                let (own, beside) = (rows[at + 1], rows[at] | rows[at + 2]);
                into[at] = (own | beside | (own | beside & even[at]) << 1 | (own | beside & odd[at]) >> 1) & free[at];
                changed[at] |= into[at] ^ own;
            }
        }
        changed != [0; BATCH]
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

#[inline]
fn row(cell: Cell) -> usize {
    usize::from(cell.y) % MAX_SIDE + 1
}

#[inline]
fn bit(cell: Cell) -> u32 {
    1 << (cell.x % u32::BITS as u8)
}

/// The bits from `first` to `last`.
#[inline]
fn span(first: i32, last: i32) -> u32 {
    if first > last { 0 } else { u32::MAX << first & u32::MAX >> (31 - last) }
}
