//! Cells, distances and directions.

/// The most columns, and the most rows.
pub const MAX_SIDE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    Square,
    /// Odd rows are shifted right.
    Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub tiling: Tiling,
    pub columns: u8,
    pub rows: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

/// The way from one cell to another. On hexes it is in axial coordinates, so it is the same from every row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    pub across: i32,
    pub down: i32,
}

/// Turns clockwise from the right.
pub type Direction = usize;

const SQUARE_STEPS: [Offset; 4] = [Offset::new(1, 0), Offset::new(0, 1), Offset::new(-1, 0), Offset::new(0, -1)];
const HEX_STEPS: [Offset; 6] = [
    Offset::new(1, 0),
    Offset::new(0, 1),
    Offset::new(-1, 1),
    Offset::new(-1, 0),
    Offset::new(0, -1),
    Offset::new(1, -1),
];

impl Cell {
    /// Its number, which does not depend on the size of the board.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.y) * MAX_SIDE + usize::from(self.x)
    }

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self { x: (index % MAX_SIDE) as u8, y: (index / MAX_SIDE % MAX_SIDE) as u8 }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "[{}, {}]", self.x, self.y)
    }
}

impl Offset {
    pub const fn new(across: i32, down: i32) -> Self {
        Self { across, down }
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self::new(-self.across, -self.down)
    }
}

impl Tiling {
    /// One step in each [`Direction`].
    #[inline]
    pub fn steps(self) -> &'static [Offset] {
        match self {
            Self::Square => &SQUARE_STEPS,
            Self::Hex => &HEX_STEPS,
        }
    }

    #[inline]
    pub fn length(self, Offset { across, down }: Offset) -> u32 {
        let straight = across.unsigned_abs() + down.unsigned_abs();
        match self {
            Self::Square => straight,
            Self::Hex => (straight + (across + down).unsigned_abs()) / 2,
        }
    }

    /// How far the axial coordinates of a row lean.
    #[inline]
    pub(crate) fn lean(self, y: i32) -> i32 {
        if self == Self::Hex { y >> 1 } else { 0 }
    }
}

impl Grid {
    #[inline]
    pub fn cell(self, x: i32, y: i32) -> Option<Cell> {
        let fits = (x as u32) < u32::from(self.columns) && (y as u32) < u32::from(self.rows);
        fits.then_some(Cell { x: x as u8, y: y as u8 })
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |y| (0..self.columns).map(move |x| Cell { x, y }))
    }

    #[inline]
    pub fn offset(self, from: Cell, to: Cell) -> Offset {
        let across = |cell: Cell| i32::from(cell.x) - self.tiling.lean(cell.y.into());
        Offset::new(across(to) - across(from), i32::from(to.y) - i32::from(from.y))
    }

    /// `None` past the edge.
    #[inline]
    pub fn shift(self, from: Cell, by: Offset) -> Option<Cell> {
        let y = i32::from(from.y) + by.down;
        self.cell(i32::from(from.x) - self.tiling.lean(from.y.into()) + by.across + self.tiling.lean(y), y)
    }

    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        self.tiling.length(self.offset(from, to))
    }

    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.tiling.steps().iter().filter_map(move |step| self.shift(cell, *step))
    }

    /// The same cell as the other side sees it.
    pub fn mirror(self, cell: Cell) -> Cell {
        Cell { x: if self.turns_round() { self.columns - 1 - cell.x } else { cell.x }, y: self.rows - 1 - cell.y }
    }

    /// Half a turn does not map an odd number of hex rows onto themselves; flipping them does.
    fn turns_round(self) -> bool {
        self.tiling == Tiling::Square || self.rows.is_multiple_of(2)
    }

    /// The direction nearest to the line between two cells, if they differ. Ties are settled so that mirrored cells
    /// face in mirrored directions.
    #[inline]
    pub fn facing(self, from: Cell, to: Cell) -> Option<Direction> {
        (from != to).then(|| self.direction(self.offset(from, to)))
    }

    #[inline]
    pub(crate) fn direction(self, Offset { across, down }: Offset) -> Direction {
        let along = |amount: i32, forth: Direction, back: Direction| if amount > 0 { forth } else { back };
        if self.tiling == Tiling::Square {
            return if down.abs() >= across.abs() { along(down, 1, 3) } else { along(across, 0, 2) };
        }
        // The dot products with the first three directions.
        let (level, falling, rising) = (2 * across + down, across + 2 * down, down - across);
        if level.abs() >= falling.abs().max(rising.abs()) {
            along(level, 0, 3)
        } else if level == 0 {
            along(down, 1, if self.turns_round() { 4 } else { 5 })
        } else if falling.abs() > rising.abs() {
            along(falling, 1, 4)
        } else {
            along(rising, 2, 5)
        }
    }
}
