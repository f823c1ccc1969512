//! Units taking, changing and leaving their cells.

use super::Linker;
use super::memory::Key;
use super::op::{Label, Value, ZERO};
use crate::program::{Detail, Note, Query};
use liza_lang::EngineHook;
use liza_lang::math::Compare;

impl Linker<'_> {
    pub(super) fn walk(&mut self, unit: Value, goal: Value, steps: Value, range: Value) -> Value {
        let (steps, range) = (self.finite(steps), self.finite(range));
        self.try_move(unit, goal, Note::Walked, |this, from| {
            let stream = this.live_stream("tie");
            let to = this.query(Query::Walk { stream }, &[from, goal, steps, range, this.actor.source]);
            (to, this.query(Query::Detail(Detail::Steps), &[]))
        })
    }

    pub(super) fn leap(&mut self, unit: Value, goal: Value) -> Value {
        self.try_move(unit, goal, Note::Leapt, |this, from| {
            let to = this.landing(from, goal, from);
            (to, this.distance(from, to))
        })
    }

    pub(super) fn push(&mut self, unit: Value, away_from: Value, steps: Value) -> Value {
        let steps = self.finite(steps);
        self.try_move(unit, away_from, Note::Pushed, |this, from| {
            let to = this.query(Query::Slide, &[from, away_from, steps]);
            (to, this.query(Query::Detail(Detail::Steps), &[]))
        })
    }

    /// `find` takes the unit's cell, and gives where it ends and how many cells away that is.
    fn try_move(
        &mut self,
        unit: Value,
        goal: Value,
        note: Note,
        find: impl FnOnce(&mut Self, Value) -> (Value, Value),
    ) -> Value {
        let moved = self.var(ZERO);
        self.block(|this, stays| {
            this.need(goal, Compare::Unequal, ZERO, stays);
            this.need(unit, Compare::Unequal, this.roster.field, stays);
            this.need_active(unit, stays);
            if !this.is_unreachable() {
                let from = this.cell_of(unit);
                let (to, steps) = find(this, from);
                this.set(moved, steps);
                this.relocate(unit, (from, to), steps, note);
            }
        });
        self.get(moved)
    }

    pub(super) fn relocate(&mut self, unit: Value, (from, to): (Value, Value), steps: Value, note: Note) {
        self.when(steps, Compare::Greater, ZERO, |this| {
            let walked = matches!(note, Note::Walked);
            this.stand_on(unit, to);
            this.log(note, &[unit, to, steps]);
            this.raise(EngineHook::Moved as usize, &[unit, from, walked.into()]);
        });
    }

    fn stand_on(&mut self, unit: Value, cell: Value) {
        self.write(Key::At, unit, cell);
        self.write(Key::Taken, unit, cell);
    }

    /// `own` counts as free.
    fn landing(&mut self, from: Value, goal: Value, own: Value) -> Value {
        let stream = self.live_stream("tie");
        self.query(Query::Land { stream }, &[from, goal, self.actor.source, own])
    }

    /// The free cell nearest to `goal`, on the side of `from`, which may be `none`. Without a board it is `none`.
    pub(super) fn need_room(&mut self, from: Value, goal: Value, own: Value, otherwise: Label) -> Value {
        if !self.has_board() || self.is_unreachable() {
            return ZERO;
        }
        let from = self.or_else(from, goal);
        let cell = self.landing(from, goal, own);
        self.need(cell, Compare::Unequal, ZERO, otherwise);
        cell
    }

    /// Where a unit comes back: as near as it can to where it last was, or would have started.
    pub(super) fn need_way_back(&mut self, unit: Value, otherwise: Label) -> Value {
        if !self.has_board() {
            return ZERO;
        }
        let (at, home, own) = (self.read(Key::At, unit), self.read(Key::Home, unit), self.read(Key::Taken, unit));
        let last = self.or_else(at, home);
        self.need_room(last, last, own, otherwise)
    }

    fn or_else(&mut self, cell: Value, other: Value) -> Value {
        let result = self.var(cell);
        self.when(cell, Compare::Equal, ZERO, |this| this.set(result, other));
        self.get(result)
    }

    pub(super) fn put_down(&mut self, unit: Value, cell: Value) {
        if self.has_board() {
            self.stand_on(unit, cell);
            self.log(Note::Placed, &[unit, cell]);
        }
    }

    pub(super) fn log_starting_cells(&mut self) {
        for row in self.roster.units.iter().filter(|_| self.rules.board.is_some()) {
            let cell = self.cell_of(row.into());
            self.when(cell, Compare::Unequal, ZERO, |this| this.log(Note::Placed, &[row.into(), cell]));
        }
    }

    /// For the bench.
    pub(super) fn pick_up(&mut self, unit: Value) {
        if self.has_board() {
            let cell = self.cell_of(unit);
            self.write(Key::Home, unit, cell);
            self.stand_on(unit, ZERO);
        }
    }

    /// Frees a fallen unit's cell, unless the board says that it still takes it up.
    pub(super) fn vacate(&mut self, unit: Value) {
        let Some(board) = &self.rules.board else { return };
        let leaves = self.by_row(unit, |this, row| f64::from(!board.fallen_block || this.roster.is_summon(row)));
        self.when(leaves, Compare::Unequal, false, |this| this.write(Key::Taken, unit, ZERO));
    }
}
