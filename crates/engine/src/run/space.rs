//! Answers what code asks about the board.

use super::Run;
use super::aiming::Group;
use crate::program::{Call, Cause, Detail, Memory, Query, Space, cell_of, cell_value, small};
use liza_board::{Anchor, Cell, Cells, Direction, Move, Planner, Walker};
use liza_lang::math;

/// A search counts as this many turns of a loop, so that the backstop on loops also bounds the time spent here.
pub(super) const SEARCH_COST: u32 = 16;

/// Working space. Nothing in it outlasts a job, so a copy of a fight does not take it along.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    walker: Walker,
    pub planner: Planner,
    pub group: Group,
    /// By [`Detail`].
    pub details: [f64; 3],
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

/// A number of steps, or a range. Below 0 it is 0.
pub(super) fn steps_in(value: f64) -> u32 {
    math::floor(value) as u32
}

impl<'a> Run<'a, '_> {
    pub(super) fn space(&self) -> &'a Space {
        self.program.space.as_ref().expect("only code for a board asks about it")
    }

    /// By row.
    fn taken<'m>(&self, memory: &'m Memory) -> &'m [f64] {
        &memory[self.program.watched.taken..][..self.program.rows]
    }

    /// The cells that the unit on `own` may use.
    pub(super) fn free(&self, own: Option<Cell>, memory: &Memory) -> Cells {
        let mut free = self.space().cells.clone();
        self.taken(memory).iter().filter_map(|cell| cell_of(*cell)).for_each(|cell| free.remove(cell));
        own.into_iter().for_each(|cell| free.insert(cell));
        free
    }

    #[inline(never)]
    pub(super) fn answer(&mut self, query: &Query, call: &Call, memory: &Memory) -> Result<f64, Cause> {
        let (space, value) = (self.space(), |at: usize| memory[usize::from(call.arguments[at])]);
        let (grid, cell) = (space.grid, |at: usize| cell_of(value(at)).unwrap_or_default());
        Ok(match *query {
            Query::X => cell(0).x.into(),
            Query::Y => cell(0).y.into(),
            Query::CellAt => {
                grid.cell(math::floor(value(0)) as i32, math::floor(value(1)) as i32).map_or(0.0, cell_value)
            }
            Query::Holder => self.taken(memory).iter().position(|cell| *cell == value(0)).unwrap_or(0) as f64,
            Query::Reaches => self.reaches((cell(0), cell(1)), (steps_in(value(2)), steps_in(value(3))), memory).into(),
            Query::Covers { area } => space.covers(area, [0, 1, 2, 3].map(value)).into(),
            Query::Around { selector } if value(1) >= 0.0 => {
                self.offer_cells(selector, &Cells::around(grid, cell(0), steps_in(value(1))))?
            }
            Query::Around { .. } => 0.0,
            Query::Covered { selector, area } => match space.lie(area, small(value(0)), cell_of(value(1)), cell(2)) {
                Some(lie) => self.offer_cells(selector, &space.areas[area].cells(grid, lie))?,
                None => 0.0,
            },
            Query::Walk { stream } => {
                self.state.progress.loops += SEARCH_COST;
                let (free, mut walker) =
                    (self.free(Some(cell(0)), memory), std::mem::take(&mut self.state.scratch.walker));
                let draw = |count| self.roll_position(stream, small(value(4)), count).unwrap_or(0);
                let walked =
                    walker.walk(grid, &free, (cell(0), cell(1)), (steps_in(value(2)), steps_in(value(3))), draw);
                self.state.scratch.walker = walker;
                self.leave(walked)
            }
            Query::Slide => {
                let steps = steps_in(value(2).abs()).min(i32::MAX as u32) as i32 * if value(2) < 0.0 { -1 } else { 1 };
                self.leave(grid.slide(&self.free(Some(cell(0)), memory), cell(0), cell(1), steps))
            }
            Query::Land { stream } => {
                self.state.progress.loops += SEARCH_COST;
                let free = self.free(cell_of(value(3)), memory);
                let draw = |count| self.roll_position(stream, small(value(2)), count).unwrap_or(0);
                grid.landing(&free, (cell(0), cell(1)), draw).map_or(0.0, cell_value)
            }
            Query::Gather => {
                self.state.scratch.group.clear();
                0.0
            }
            Query::Consider => {
                let keys = (3..call.arguments.len()).map(value);
                self.state.scratch.group.add(small(value(0)), cell(1), value(2) != 0.0, keys)?;
                0.0
            }
            Query::Plan { ability, ties } => self.plan(ability, [0, 1, 2, 3].map(value), ties, memory)?,
            Query::CanPlan { ability } => self.can_plan(ability, [0, 1, 2, 3].map(value), memory).into(),
            Query::Detail(detail) => self.state.scratch.details[detail as usize],
        })
    }

    #[inline]
    pub(super) fn reaches(&mut self, (from, goal): (Cell, Cell), (steps, range): (u32, u32), memory: &Memory) -> bool {
        let grid = self.space().grid;
        self.state.progress.loops += SEARCH_COST;
        grid.distance(from, goal) <= range || grid.reaches(&self.free(Some(from), memory), (from, goal), (steps, range))
    }

    fn leave(&mut self, Move { to, steps }: Move) -> f64 {
        self.state.scratch.details[Detail::Steps as usize] = steps.into();
        cell_value(to)
    }

    fn offer_cells(&mut self, selector: usize, cells: &Cells) -> Result<f64, Cause> {
        cells.iter().try_for_each(|cell| self.state.piles.offer(selector, cell_value(cell), std::iter::empty()))?;
        Ok(0.0)
    }
}

impl Space {
    /// Any of these may be `none`: a cell, a caster, the caster's cell and an aim.
    #[inline(always)]
    pub(super) fn covers(&self, area: usize, [cell, caster, from, aim]: [f64; 4]) -> bool {
        let Some((cell, aim)) = cell_of(cell).zip(cell_of(aim)) else { return false };
        self.lie(area, small(caster), cell_of(from), aim)
            .is_some_and(|lie| self.areas[area].covers(self.grid, lie, cell))
    }

    /// An area that lies on its caster covers nothing if the caster has no cell.
    #[inline(always)]
    fn lie(&self, area: usize, caster: usize, from: Option<Cell>, aim: Cell) -> Option<(Cell, Direction)> {
        let area = &self.areas[area];
        let from = from.or((area.anchor != Anchor::Caster).then_some(aim))?;
        Some(area.lie(self.grid, from, aim, self.forward[caster]))
    }
}
