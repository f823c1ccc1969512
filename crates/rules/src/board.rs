//! The board, and where a scenario's units start on it.

use crate::tree::Node;
use crate::{Error, Loaded, Scenario, Unit};
use liza_board::{Anchor, Cell, Figure, Grid, Preference, Zone};
use liza_lang::ir::Script;
use liza_lang::{Diagnostic, Span, text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Board {
    pub grid: Grid,
    /// Where each side starts.
    pub zones: Vec<Zone>,
    /// Whether a fallen unit, other than a summon, still takes up its cell.
    pub fallen_block: bool,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub figure: Figure,
    pub anchor: Anchor,
}

/// How a cast chooses where to stand and aim.
#[derive(Debug)]
pub struct Aiming {
    pub range: Script,
    /// How far the caster may walk first.
    pub steps: Script,
    pub prefer: Preference,
}

/// A unit's `at`, which may still be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    pub x: i32,
    pub y: i32,
    pub span: Option<Span>,
}

impl Placed {
    pub(crate) fn read(node: &Node) -> Loaded<Self> {
        let message = || {
            text!(
                "a cell is two whole numbers, its column and its row, as in `at = [3, 1]`",
                "una casilla son dos enteros, su columna y su fila, como en `at = [3, 1]`"
            )
        };
        let (x, y) = node.pair((i32::MIN, i32::MAX), "").map_err(|_| Diagnostic::at(node.span, message()))?;
        // What `--set` typed stands in no file.
        Ok(Self { x, y, span: Some(node.span).filter(|span| *span != Span::default()) })
    }
}

impl Scenario {
    /// Where each of [`Scenario::units`] starts, or would if it were not benched. Empty without a board.
    pub fn starting_cells(&self) -> Result<Vec<Cell>, Error> {
        let Some(board) = &self.rules.board else { return Ok(Vec::new()) };
        self.line_up(board).map_err(|error| self.rules.sources.error(error))
    }

    /// Reverses the order of the sides. On a board, each placed unit goes to the mirror of its cell.
    pub fn swap_sides(&mut self) {
        self.sides.reverse();
        self.summons.clear();
        let Some(Board { grid, .. }) = self.rules.board else { return };
        for at in self.sides.iter_mut().flat_map(|side| &mut side.units).filter_map(|unit| unit.at.as_mut()) {
            if let Some(Cell { x, y }) = grid.cell(at.x, at.y).map(|cell| grid.mirror(cell)) {
                (at.x, at.y) = (x.into(), y.into());
            }
        }
    }

    fn line_up(&self, board: &Board) -> Loaded<Vec<Cell>> {
        let (sides, zones) = (self.sides.len(), board.zones.len());
        if sides > zones {
            let message = text!(
                "the board has zones for {zones} sides, and the scenario has {sides}",
                "el tablero tiene zonas para {zones} bandos y el escenario tiene {sides}"
            );
            return Err(Diagnostic::at(board.span, message));
        }
        let mut taken: Vec<(Cell, &str)> = Vec::new();
        let mut stated = Vec::new();
        for (side, unit) in self.units() {
            let cell = unit.at.map(|at| self.stated_cell(board, side, unit, at, &taken)).transpose()?;
            taken.extend(cell.filter(|_| !unit.benched).map(|cell| (cell, unit.id.as_str())));
            stated.push(cell);
        }
        let orders: Vec<Vec<Cell>> = (0..sides).map(|side| board.grid.line_up(&board.zones, side)).collect();
        let mut cells = Vec::new();
        for ((side, unit), stated) in self.units().zip(stated) {
            let is_open = |cell: &Cell| unit.benched || taken.iter().all(|(other, _)| other != cell);
            let Some(cell) = stated.or_else(|| orders[side].iter().copied().find(is_open)) else {
                let (id, side, room) = (&unit.id, &self.sides[side].name, orders[side].len());
                let message = text!(
                    "there is no room for `{id}`: the zone of `{side}` has {room} cell(s)",
                    "no hay sitio para `{id}`: la zona de `{side}` tiene {room} casilla(s)"
                );
                return Err(Diagnostic { span: unit.span, ..Diagnostic::nowhere(message) });
            };
            taken.extend((!unit.benched).then_some((cell, unit.id.as_str())));
            cells.push(cell);
        }
        Ok(cells)
    }

    fn stated_cell(&self, board: &Board, side: usize, unit: &Unit, at: Placed, taken: &[(Cell, &str)]) -> Loaded<Cell> {
        let (Placed { x, y, span }, id) = (at, &unit.id);
        let refuse = |message| Diagnostic { span, ..Diagnostic::nowhere(message) };
        let (Zone { first, last }, name) = (board.zones[side], &self.sides[side].name);
        let own_zone = || {
            text!("the side `{name}` starts from {first} to {last}", "el bando `{name}` empieza de {first} a {last}")
        };
        let Some(cell) = board.grid.cell(x, y) else {
            let Grid { columns, rows, .. } = board.grid;
            let message = text!(
                "`{id}` is off the board at [{x}, {y}]: there are {columns} columns and {rows} rows, counted from 0",
                "`{id}` queda fuera del tablero en [{x}, {y}]: hay {columns} columnas y {rows} filas, contadas desde 0"
            );
            return Err(refuse(message).help(own_zone()));
        };
        if !self.starts_anywhere && !board.zones[side].contains(cell) {
            let message = if board.zones.iter().any(|zone| zone.contains(cell)) {
                text!("`{id}` is in the enemy's zone at {cell}", "`{id}` está en la zona enemiga, en {cell}")
            } else {
                text!("`{id}` is outside its side's zone at {cell}", "`{id}` está fuera de su zona, en {cell}")
            };
            return Err(refuse(message).help(own_zone()));
        }
        match taken.iter().find(|(other, _)| *other == cell && !unit.benched) {
            Some((_, other)) => Err(refuse(text!(
                "`{other}` and `{id}` are both on {cell}, and a cell holds one unit",
                "`{other}` y `{id}` están en {cell}, y en una casilla solo cabe una unidad"
            ))),
            None => Ok(cell),
        }
    }
}
