//! Where a drawn team stands on a board.

use super::roster::Roster;
use liza_rules::{Cell, Placed, Scenario};

/// Units with more of a stat, such as their range, stand further back.
pub(super) struct Placing {
    stat: usize,
    /// The values that the members have, each once and ascending.
    levels: Vec<f64>,
    /// For each side, its rows from the front, each from its middle outwards.
    rows: [Vec<Vec<Cell>>; 2],
}

impl Placing {
    /// `None` without a board for two sides.
    pub fn new(roster: &Roster, members: &[usize], stat: usize) -> Option<Self> {
        let board = roster.rules().board.as_ref().filter(|board| board.zones.len() >= 2)?;
        let mut levels: Vec<_> = members.iter().map(|it| roster.unit(*it).base_stat(stat, roster.rules())).collect();
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        let rows = [0, 1].map(|side| {
            let cells = board.grid.line_up(&board.zones, side);
            let faces_sideways = matches!(cells[..], [first, second, ..] if first.x == second.x);
            cells.chunk_by(|a, b| if faces_sideways { a.x == b.x } else { a.y == b.y }).map(Vec::from).collect()
        });
        Some(Self { stat, levels, rows })
    }

    /// A unit whose row is full takes the nearest that has room.
    pub fn place(&self, scenario: &mut Scenario) {
        for (side, rows) in scenario.sides.iter_mut().zip(&self.rows) {
            let mut used = vec![0; rows.len()];
            for unit in &mut side.units {
                let value = unit.base_stat(self.stat, &scenario.rules);
                let level = self.levels.partition_point(|level| *level < value);
                let wanted = (level * rows.len().saturating_sub(1)).div_ceil((self.levels.len() - 1).max(1));
                let open = (0..rows.len()).filter(|row| used[*row] < rows[*row].len());
                let Some(row) = open.min_by_key(|row| row.abs_diff(wanted)) else { break };
                let Cell { x, y } = rows[row][used[row]];
                unit.at = Some(Placed { x: x.into(), y: y.into(), span: None });
                used[row] += 1;
            }
        }
    }
}
