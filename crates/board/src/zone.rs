//! Where a side starts, and the order in which its units fill it.

use crate::{Cell, Direction, Grid, Offset, Tiling};

/// A rectangle, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    pub first: Cell,
    pub last: Cell,
}

impl Zone {
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// Twice its middle, which is whole.
    fn middle(self) -> (i32, i32) {
        (i32::from(self.first.x + self.last.x), i32::from(self.first.y + self.last.y))
    }
}

impl Grid {
    /// The top rows and the bottom rows. An odd row in the middle belongs to neither.
    pub fn halves(self) -> [Zone; 2] {
        let (x, deep) = (self.columns - 1, (self.rows / 2).max(1));
        let rows = |y| Zone { first: Cell { x: 0, y }, last: Cell { x, y: y + deep - 1 } };
        [rows(0), rows(self.rows - deep)]
    }

    /// The direction in which a side faces the others.
    pub fn forward(self, zones: &[Zone], side: usize) -> Direction {
        let (across, down) = heading(zones, side);
        // On hexes, straight down is half a cell back for each row.
        self.direction(if self.tiling == Tiling::Hex {
            Offset::new(2 * across - down, 2 * down)
        } else {
            Offset::new(across, down)
        })
    }

    /// A zone's cells, from the middle of its front outwards and then backwards.
    pub fn line_up(self, zones: &[Zone], side: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.cells().filter(|cell| zones[side].contains(*cell)).collect();
        if side == 1 {
            let mirrored: Vec<Cell> = self.line_up(zones, 0).into_iter().map(|cell| self.mirror(cell)).collect();
            if mirrored.len() == cells.len() && mirrored.iter().all(|cell| zones[side].contains(*cell)) {
                return mirrored;
            }
        }
        let ((across, down), (middle_x, middle_y)) = (heading(zones, side), zones[side].middle());
        cells.sort_by_key(|cell| {
            let (x, y) = (2 * i32::from(cell.x) - middle_x, 2 * i32::from(cell.y) - middle_y);
            let (ahead, aside) = (x * across + y * down, x * down - y * across);
            (-ahead, aside.abs(), aside)
        });
        cells
    }
}

/// One square step from a zone towards the others.
fn heading(zones: &[Zone], side: usize) -> (i32, i32) {
    let (x, y) = zones[side].middle();
    let (across, down) =
        zones.iter().map(|zone| zone.middle()).fold((0, 0), |sum, other| (sum.0 + other.0 - x, sum.1 + other.1 - y));
    match (across, down) {
        (0, 0) => (0, if side.is_multiple_of(2) { 1 } else { -1 }),
        _ if down.abs() >= across.abs() => (0, down.signum()),
        _ => (across.signum(), 0),
    }
}
