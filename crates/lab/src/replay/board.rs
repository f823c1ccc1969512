//! A replay's board, and what stands on it as the events go by.

use super::{Event, Kind, Replay};
use liza_board::{MAX_SIDE, Tiling};
use liza_lang::{Text, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::TS;

/// `[x, y]`.
pub type Cell = [u8; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayBoard")]
pub struct Board {
    pub shape: Shape,
    pub columns: u8,
    pub rows: u8,
    /// Whether a fallen unit, other than a summon, still takes up its cell.
    pub fallen_block: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ReplayShape")]
pub enum Shape {
    Square,
    /// Odd rows are shifted right.
    Hex,
}

impl Board {
    pub(super) fn of(board: &liza_rules::Board) -> Self {
        let shape = if board.grid.tiling == Tiling::Hex { Shape::Hex } else { Shape::Square };
        Self { shape, columns: board.grid.columns, rows: board.grid.rows, fallen_block: board.fallen_block }
    }
}

impl Kind {
    /// The cell that the event happens on, for the kinds that have one.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Placed { at, .. } | Self::Ground { at, .. } => Some(at),
            Self::Walked { to, .. } | Self::Leapt { to, .. } | Self::Pushed { to, .. } => Some(to),
            _ => None,
        }
    }
}

/// What takes up the board's cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Positions<'a> {
    /// Each unit's cell, and whether it has fallen.
    pub units: BTreeMap<&'a str, (Cell, bool)>,
    pub ground: BTreeSet<(Cell, &'a str)>,
}

impl<'a> Positions<'a> {
    pub fn follow(&mut self, event: &'a Event, replay: &Replay) {
        let blocks = |id| {
            replay.board.is_some_and(|board| board.fallen_block)
                && replay.units().any(|unit| unit.id == id && unit.owner.is_none())
        };
        match (&event.kind, event.kind.subject().and_then(Option::as_deref)) {
            (Kind::Ground { at, status, stacks }, _) if *stacks > 0.0 => drop(self.ground.insert((*at, status))),
            (Kind::Ground { at, status, .. }, _) => drop(self.ground.remove(&(*at, status))),
            (Kind::Death { .. }, Some(unit)) if blocks(unit) => {
                self.units.entry(unit).and_modify(|(_, has_fallen)| *has_fallen = true);
            }
            (Kind::Death { .. } | Kind::Withdrew { .. }, Some(unit)) => drop(self.units.remove(unit)),
            (kind, Some(unit)) => self.units.extend(kind.cell().map(|cell| (unit, (cell, false)))),
            _ => {}
        }
    }
}

pub(super) fn check_cells(replay: &Replay) -> Result<(), Text> {
    let (columns, rows) = replay.board.map_or((0, 0), |board| (board.columns, board.rows));
    if usize::from(columns.max(rows)) > MAX_SIDE {
        return Err(text!(
            "its board is past the limit of {MAX_SIDE} cells a side",
            "su tablero supera el límite de {MAX_SIDE} casillas por lado"
        ));
    }
    let is_off = |event: &Event| event.kind.cell().is_some_and(|[x, y]| x >= columns || y >= rows);
    match replay.events.iter().position(is_off) {
        Some(index) => Err(text!("`events[{index}]` is off its board", "`events[{index}]` queda fuera de su tablero")),
        None => Ok(()),
    }
}
