//! Areas, worked out once for each direction.

use crate::{Cell, Cells, Direction, Grid, Offset, Tiling};
use hexx::Hex;

/// How far an area may reach from the cell that it lies on.
pub const MAX_REACH: i32 = 16;

/// The most cells in an area that may lie on any cell, since each of them is a way to aim it.
pub const MAX_AIMED_CELLS: usize = 64;

const WIDTH: usize = 2 * MAX_REACH as usize + 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Radius(i32),
    Block {
        across: i32,
        deep: i32,
    },
    Line(i32),
    Cone(i32),
    /// Each is so many steps ahead and so many aside, which is one turn clockwise from ahead.
    Listed(Vec<(i32, i32)>),
}

/// Where an area lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Target,
    Caster,
    /// Any cell from which it covers the target.
    Cell,
}

#[derive(Clone, Debug)]
pub struct Area {
    pub anchor: Anchor,
    /// Whether the direction makes any difference.
    pub(crate) turns: bool,
    /// No two of its cells are farther apart than this.
    pub(crate) width: u32,
    /// What it covers in any direction.
    pub(crate) swept: Vec<Offset>,
    offsets: Vec<Vec<Offset>>,
    /// The offsets again, as a word for each row.
    masks: Vec<[u64; WIDTH]>,
}

impl Figure {
    /// Its cells when it points right.
    pub fn offsets(&self, tiling: Tiling) -> Vec<Offset> {
        let covers = |&offset: &Offset| {
            let Offset { across: ahead, down: aside } = offset;
            let length = tiling.length(offset) as i32;
            match (self, tiling) {
                (Self::Radius(radius), _) => length <= *radius,
                (Self::Block { across, deep }, _) => ahead.abs() <= deep / 2 && aside.abs() <= across / 2,
                (Self::Line(cells), _) => aside == 0 && (1..=*cells).contains(&ahead),
                (Self::Cone(rows), Tiling::Square) => ahead <= *rows && aside.abs() < ahead,
                (Self::Cone(rows), Tiling::Hex) => (1..=*rows).contains(&length) && ahead >= 0 && ahead + aside >= 0,
                (Self::Listed(cells), _) => cells.contains(&(ahead, aside)),
            }
        };
        let reach = || -MAX_REACH..=MAX_REACH;
        reach().flat_map(|ahead| reach().map(move |aside| Offset::new(ahead, aside))).filter(covers).collect()
    }
}

impl Area {
    /// What lies beyond [`MAX_REACH`] is left out.
    pub fn new(tiling: Tiling, figure: &Figure, anchor: Anchor) -> Self {
        let turn = |offset: &Offset| match tiling {
            Tiling::Square => Offset::new(-offset.down, offset.across),
            Tiling::Hex => {
                let turned = Hex::new(offset.across, offset.down).clockwise();
                Offset::new(turned.x, turned.y)
            }
        };
        let mut first = figure.offsets(tiling);
        first.retain(|offset| tiling == Tiling::Square || tiling.length(*offset) <= MAX_REACH as u32);
        let apart = |a: &Offset, b: &Offset| tiling.length(Offset::new(a.across - b.across, a.down - b.down));
        let width = first.iter().flat_map(|a| first.iter().map(|b| apart(a, b))).max().unwrap_or(0);
        let offsets: Vec<Vec<Offset>> =
            std::iter::successors(Some(first), |last| Some(last.iter().map(turn).collect()))
                .take(tiling.steps().len())
                .collect();
        let mask = |offsets: &Vec<Offset>| {
            let mut rows = [0; WIDTH];
            offsets.iter().for_each(|it| rows[(it.down + MAX_REACH) as usize] |= 1 << (it.across + MAX_REACH));
            rows
        };
        let masks: Vec<_> = offsets.iter().map(mask).collect();
        let mut swept = offsets.concat();
        swept.sort();
        swept.dedup();
        Self { anchor, turns: masks[0] != masks[1], width, swept, offsets, masks }
    }

    /// The cell that it lies on and the way that it points. `forward` stands in when the caster aims at itself.
    #[inline]
    pub fn lie(&self, grid: Grid, caster: Cell, aim: Cell, forward: Direction) -> (Cell, Direction) {
        let direction = if self.turns { grid.facing(caster, aim).unwrap_or(forward) } else { 0 };
        (if self.anchor == Anchor::Caster { caster } else { aim }, direction)
    }

    #[inline]
    pub fn covers(&self, grid: Grid, (anchor, direction): (Cell, Direction), cell: Cell) -> bool {
        let Offset { across, down } = grid.offset(anchor, cell);
        let (column, row) = ((across + MAX_REACH) as usize, (down + MAX_REACH) as usize);
        column < WIDTH && row < WIDTH && self.masks[direction][row] >> column & 1 != 0
    }

    pub fn cells(&self, grid: Grid, (anchor, direction): (Cell, Direction)) -> Cells {
        self.offsets[direction].iter().filter_map(|offset| grid.shift(anchor, *offset)).collect()
    }
}
